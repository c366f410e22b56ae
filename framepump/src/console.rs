//! A whole console, run a frame at a time.

use std::fmt;

use crate::{
    Address, Buttons, Failure, Frames, Memory, Movie, Picture, RAM_SIZE, Region, Result, Rom,
    Symbols,
    emulator::{Emulator, Jam},
    memory::expect_address,
    movie::Input,
    watch::Watch,
};

/// The samples in one second of [`Console::sound`].
pub const SAMPLE_RATE: u32 = 48_000;

const CARTRIDGE_MEMORY_START: Address = Address(0x6000);

/// A whole console. A clone is an exact snapshot, the input so far included.
#[derive(Clone)]
pub struct Console {
    emulator: Emulator,
    rom: Rom,
    movie: Movie,
    watch: Watch,
}

/// What RAM holds at power-on. On real consoles it varies, so a game must not depend on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PowerOnRam {
    /// Every byte is zero.
    Zeros,
    /// Every byte is this one.
    Filled(u8),
    /// Noise, the same for the same seed.
    Seeded(u64),
}

/// One entry of the PPU's sprite memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sprite {
    /// The left edge.
    pub x: u8,
    /// The line above the top edge. From $EF on, the sprite is off the screen.
    pub y: u8,
    /// The tile's number.
    pub tile: u8,
    /// The palette, priority and flip bits.
    pub attributes: u8,
}

impl PowerOnRam {
    pub(crate) fn fill(self, ram: &mut [u8; RAM_SIZE]) {
        match self {
            Self::Zeros => ram.fill(0),
            Self::Filled(byte) => ram.fill(byte),
            Self::Seeded(seed) => {
                // Whole words in a fixed byte order, so that a seed means the same on any host.
                let mut random = fastrand::Rng::with_seed(seed);
                let (words, _) = ram.as_chunks_mut();
                words.fill_with(|| random.u64(..).to_le_bytes());
            }
        }
    }
}

impl Console {
    /// Powers on. As on hardware, the PPU ignores writes for about the first frame.
    pub fn new(rom: &Rom, region: Region, ram: PowerOnRam) -> Result<Self> {
        let emulator = Emulator::new(rom, region, ram)?;
        let movie = Movie::new(rom, region, ram);
        Ok(Self {
            emulator,
            rom: rom.clone(),
            movie,
            watch: Watch::default(),
        })
    }

    /// Runs one frame with `buttons` held, up to just before vblank. The game's answer to them is
    /// in RAM at once, and usually in the picture a frame later.
    ///
    /// # Panics
    ///
    /// If the CPU jams, with the report that [`try_step`](Self::try_step) would return.
    #[track_caller]
    pub fn step(&mut self, buttons: Buttons) {
        if let Err(failure) = self.try_step(buttons) {
            panic!("{failure}");
        }
    }

    /// Runs one frame, and fails if the CPU jams.
    pub fn try_step(&mut self, buttons: Buttons) -> Result<(), Failure> {
        self.play(buttons.into())
    }

    /// Calls [`step`](Self::step) for each of `frames`.
    #[track_caller]
    pub fn run(&mut self, frames: Frames, buttons: Buttons) {
        for _ in 0..frames.0 {
            self.step(buttons);
        }
    }

    /// Holds `buttons` until `condition` is true, and returns how long that took: no time at all
    /// if it is true already. `what` completes the sentence "waited for ...".
    pub fn wait_until(
        &mut self,
        what: &str,
        timeout: Frames,
        buttons: Buttons,
        mut condition: impl FnMut(&Self) -> bool,
    ) -> Result<Frames, Failure> {
        let mut waited = Frames(0);
        while !condition(self) {
            if waited == timeout {
                return Err(self.fail(format!("timed out after {timeout} waiting for {what}")));
            }
            self.try_step(buttons)?;
            waited.0 += 1;
        }
        Ok(waited)
    }

    /// The frames run since power-on.
    pub fn frame(&self) -> Frames {
        Frames(self.movie.inputs().len() as u32)
    }

    /// The region that the console was made for.
    pub fn region(&self) -> Region {
        self.movie.region()
    }

    /// The sprites in the PPU's own memory, which drew the last picture.
    pub fn sprites(&self) -> [Sprite; 64] {
        let (entries, _) = self.emulator.oam().as_chunks();
        std::array::from_fn(|index| {
            let [y, tile, attributes, x] = entries[index];
            Sprite {
                x,
                y,
                tile,
                attributes,
            }
        })
    }

    /// The last frame's picture.
    pub fn picture(&self) -> Picture {
        Picture::new(self.emulator.pixels())
    }

    /// The last frame's sound: mono, at [`SAMPLE_RATE`].
    pub fn sound(&self) -> &[f32] {
        self.emulator.sound()
    }

    /// Chooses the bytes that a [`Failure`] shows, from the next frame on.
    ///
    /// # Panics
    ///
    /// If a label is unknown.
    #[track_caller]
    pub fn watch(&mut self, labels: &[&str]) {
        let mut columns = Vec::new();
        for &label in labels {
            columns.push((label.to_owned(), expect_address(label, self.symbols())));
        }
        self.watch = Watch::new(columns);
    }

    /// A failure at this moment, with the evidence for it.
    pub fn fail(&self, message: impl Into<String>) -> Failure {
        Failure::with_evidence(
            message.into(),
            self.watch.table(),
            self.picture(),
            self.movie(),
            self.rom.clone(),
        )
    }

    /// The input since power-on.
    pub fn movie(&self) -> Movie {
        self.movie.clone()
    }

    pub(crate) fn rom(&self) -> &Rom {
        &self.rom
    }

    pub(crate) fn emulator(&self) -> &Emulator {
        &self.emulator
    }

    /// The emulator, to change in a way that no movie holds.
    pub(crate) fn tamper(&mut self) -> &mut Emulator {
        self.movie.record_poke(self.frame());
        &mut self.emulator
    }

    /// Runs one frame with both pads and the reset button.
    pub(crate) fn play(&mut self, input: Input) -> Result<(), Failure> {
        let outcome = self.emulator.run_frame(input);
        self.finish_frame(input, outcome)
    }

    /// The same, and tells `observe` of each instruction.
    #[cfg(feature = "command")]
    pub(crate) fn play_traced(
        &mut self,
        input: Input,
        observe: &mut dyn FnMut(&crate::emulator::Step, &Emulator),
    ) -> Result<(), Failure> {
        let outcome = self.emulator.run_frame_traced(input, observe);
        self.finish_frame(input, outcome)
    }

    /// Adds a byte to those that a [`Failure`] shows.
    pub(crate) fn watch_too(&mut self, name: &str, address: Address) {
        self.watch.add(name, address);
    }

    fn finish_frame(&mut self, input: Input, outcome: Result<(), Jam>) -> Result<(), Failure> {
        self.movie.record(input);
        self.watch.record(self.frame(), input, &self.emulator);
        outcome.map_err(|Jam(site)| {
            let opcode = self.emulator.peek(site.address);
            let place = self.symbols().describe_site(site);
            self.fail(format!("the CPU jammed on opcode ${opcode:02X} at {place}"))
        })
    }
}

impl Memory for Console {
    fn ram(&self) -> &[u8; RAM_SIZE] {
        self.emulator.ram()
    }

    fn ram_mut(&mut self) -> &mut [u8; RAM_SIZE] {
        self.tamper().ram_mut()
    }

    #[inline]
    fn symbols(&self) -> &Symbols {
        self.rom.symbols()
    }

    fn cartridge_byte(&self, address: Address) -> Option<u8> {
        (address >= CARTRIDGE_MEMORY_START).then(|| self.emulator.peek(address))
    }
}

impl fmt::Debug for Console {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Console({}, {}, frame {})",
            self.rom.name(),
            self.region(),
            self.frame().0
        )
    }
}
