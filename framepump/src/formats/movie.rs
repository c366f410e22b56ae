//! A run's input from power-on.

mod fm2;
pub(crate) mod tape;

use std::{collections::BTreeMap, path::Path};

use crate::{
    buttons::Buttons,
    error::Result,
    files,
    formats::{power_on_ram::PowerOnRam, rom::Rom},
    units::{Frames, Region},
};

/// The input on every frame since power-on, with the console that it was played on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Movie {
    rom_name: String,
    rom_checksum: Option<[u8; 16]>,
    region: Region,
    ram: PowerOnRam,
    first_poke: Option<Frames>,
    inputs: Vec<Buttons>,
    /// The frames that have more to them than the first pad, by their index.
    extras: BTreeMap<usize, Input>,
}

/// All that the player does in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Input {
    pub(crate) pads: [Buttons; 2],
    /// It comes before the frame.
    pub(crate) restart: Option<Restart>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Restart {
    Reset,
    Power,
}

impl From<Buttons> for Input {
    fn from(buttons: Buttons) -> Self {
        Self {
            pads: [buttons, Buttons::NONE],
            restart: None,
        }
    }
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

    /// The buttons held on the first pad, on each frame.
    pub fn inputs(&self) -> &[Buttons] {
        &self.inputs
    }

    pub(crate) fn rom_name(&self) -> &str {
        &self.rom_name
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
            extras: BTreeMap::new(),
        }
    }

    pub(crate) fn region(&self) -> Region {
        self.region
    }

    pub(crate) fn power_on_ram(&self) -> PowerOnRam {
        self.ram
    }

    /// Whether it was recorded on this ROM, or does not say.
    pub(crate) fn is_for(&self, rom: &Rom) -> bool {
        (self.rom_checksum).is_none_or(|checksum| checksum == rom.checksum())
    }

    pub(crate) fn frames(&self) -> impl Iterator<Item = Input> {
        let input = |(index, &buttons): (usize, &Buttons)| {
            self.extras.get(&index).copied().unwrap_or(buttons.into())
        };
        self.inputs.iter().enumerate().map(input)
    }

    pub(crate) fn record(&mut self, input: Input) {
        if input != input.pads[0].into() {
            self.extras.insert(self.inputs.len(), input);
        }
        self.inputs.push(input.pads[0]);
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
