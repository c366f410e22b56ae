//! A run's input from power-on.

mod fm2;

use std::path::Path;

use crate::{Buttons, Console, Failure, Frames, PowerOnRam, Region, Result, Rom, files};

/// One pad's input on every frame since power-on, with the console that it was played on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Movie {
    rom_name: String,
    rom_checksum: Option<[u8; 16]>,
    region: Region,
    ram: PowerOnRam,
    first_poke: Option<Frames>,
    inputs: Vec<Buttons>,
}

impl Movie {
    /// Reads the text of an FCEUX movie. Errors call the file `name`.
    pub fn from_fm2(name: &str, text: &str) -> Result<Self> {
        fm2::parse(name, text)
    }

    /// The text of an FCEUX movie. What that format has no key for goes in its comments.
    pub fn to_fm2(&self) -> String {
        fm2::format(self)
    }

    /// Reads an .fm2 file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::from_fm2(&path.to_string_lossy(), &files::read_text(path)?)
    }

    /// Writes an .fm2 file, making its folder if need be.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        files::write(path.as_ref(), self.to_fm2().as_bytes())
    }

    /// The buttons held on each frame.
    pub fn inputs(&self) -> &[Buttons] {
        &self.inputs
    }

    /// Plays the movie on a fresh console of its own region and power-on RAM, and returns that
    /// console. Fails if the movie was recorded on another ROM, or the CPU jams.
    pub fn play(&self, rom: &Rom) -> Result<Console, Failure> {
        if self
            .rom_checksum
            .is_some_and(|checksum| checksum != rom.checksum())
        {
            return Err(Failure::new(format!(
                "the movie was recorded on `{}`, whose checksum is not that of {}; \
                 delete its romChecksum line to play it anyway",
                self.rom_name,
                rom.name(),
            )));
        }
        let mut console = Console::new(rom, self.region, self.ram)?;
        for &buttons in &self.inputs {
            console.try_step(buttons)?;
        }
        Ok(console)
    }

    pub(crate) fn new(rom: &Rom, region: Region, ram: PowerOnRam) -> Self {
        let stem = Path::new(rom.name()).file_stem().unwrap_or_default();
        Self {
            rom_name: stem.to_string_lossy().replace(char::is_control, " "),
            rom_checksum: Some(rom.checksum()),
            region,
            ram,
            first_poke: None,
            inputs: Vec::new(),
        }
    }

    pub(crate) fn region(&self) -> Region {
        self.region
    }

    pub(crate) fn record(&mut self, buttons: Buttons) {
        self.inputs.push(buttons);
    }

    pub(crate) fn record_poke(&mut self, frame: Frames) {
        self.first_poke.get_or_insert(frame);
    }

    /// Each reason why playing the .fm2 file may not give the same run.
    pub(crate) fn caveats(&self) -> Vec<String> {
        let only_here = |what: String| {
            format!("{what}: framepump replays that from the movie, other emulators do not")
        };
        let poke = self.first_poke.map(|Frames(frame)| {
            format!("RAM was poked after frame {frame}, so the movie alone does not reproduce this")
        });
        let ram = match self.ram {
            PowerOnRam::Zeros => None,
            ram => Some(only_here(format!(
                "power-on RAM was {}",
                fm2::format_ram(ram)
            ))),
        };
        let dendy =
            (self.region == Region::Dendy).then(|| only_here("the region was Dendy".into()));
        [poke, ram, dendy].into_iter().flatten().collect()
    }
}
