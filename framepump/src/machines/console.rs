//! A whole console, run a frame at a time.

use std::fmt;

use crate::{
    buttons::Buttons,
    error::Result,
    formats::{
        movie::{Input, Movie, tape::Tape},
        picture::Picture,
        power_on_ram::PowerOnRam,
        rom::Rom,
        symbols::Symbols,
    },
    machines::{
        failure::Failure,
        machine::{Emulator, Jam, Machine, View},
        memory::{Memory, expect_address},
        watch::Watch,
    },
    memory_map::RAM_SIZE,
    units::{Address, Frames, Region},
};

/// The samples in one second of [`Console::sound`].
pub const SAMPLE_RATE: u32 = framepump_nes::SAMPLE_RATE;

const CARTRIDGE_MEMORY_START: Address = Address(0x6000);

/// A whole console. A clone is an exact snapshot, the input so far included.
#[derive(Clone)]
pub struct Console {
    machine: Machine,
    rom: Rom,
    tape: Tape,
    watch: Watch,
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

impl Console {
    /// Powers on, with framepump's own emulator if it has the ROM's mapper, and else with tetanes.
    /// As on hardware, the PPU ignores writes for about the first frame.
    pub fn new(rom: &Rom, region: Region, ram: PowerOnRam) -> Result<Self> {
        Self::on(Emulator::best_for(rom), rom, region, ram)
    }

    /// The same, with a choice of emulator. Refuses a mapper that it lacks.
    pub fn on(emulator: Emulator, rom: &Rom, region: Region, ram: PowerOnRam) -> Result<Self> {
        Ok(Self {
            machine: Machine::new(emulator, rom, region, ram)?,
            rom: rom.clone(),
            tape: Tape::new(rom, region, ram),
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
        self.tape.length()
    }

    /// The region that the console was made for.
    pub fn region(&self) -> Region {
        self.tape.region()
    }

    /// The sprites in the PPU's own memory, which drew the last picture.
    pub fn sprites(&self) -> [Sprite; 64] {
        let (entries, _) = self.view().oam().as_chunks();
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
        Picture::new(self.machine.pixels())
    }

    /// The last frame's sound: mono, at [`SAMPLE_RATE`]. Once it has been asked for, every frame's
    /// is mixed, and frames run more slowly. The first one asked for begins from silence.
    pub fn sound(&self) -> &[f32] {
        self.machine.sound()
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
        self.tape.to_movie()
    }

    pub(crate) fn rom(&self) -> &Rom {
        &self.rom
    }

    #[inline]
    pub(crate) fn view(&self) -> View<'_> {
        self.machine.view()
    }

    /// The machine, to change in a way that no movie holds.
    pub(crate) fn tamper(&mut self) -> &mut Machine {
        self.tape.record_poke();
        &mut self.machine
    }

    /// Runs one frame with both pads and the reset button.
    pub(crate) fn play(&mut self, input: Input) -> Result<(), Failure> {
        let outcome = self.machine.run_frame(input);
        self.finish_frame(input, outcome)
    }

    fn finish_frame(&mut self, input: Input, outcome: Result<(), Jam>) -> Result<(), Failure> {
        self.tape.record(input);
        self.watch.record(self.frame(), input, self.machine.view());
        outcome.map_err(|Jam(site)| {
            let opcode = self.view().peek(site.address);
            let place = self.symbols().describe_site(site);
            self.fail(format!("the CPU jammed on opcode ${opcode:02X} at {place}"))
        })
    }
}

#[cfg(feature = "command")]
impl Console {
    pub(crate) fn machine(&self) -> &Machine {
        &self.machine
    }

    /// Runs one frame, and tells `hear` of each instruction.
    pub(crate) fn play_traced(
        &mut self,
        input: Input,
        hear: impl FnMut(&super::machine::step::Step, View),
    ) -> Result<(), Failure> {
        let outcome = self.machine.run_frame_traced(input, hear);
        self.finish_frame(input, outcome)
    }

    /// Adds a byte to those that a [`Failure`] shows.
    pub(crate) fn watch_too(&mut self, name: &str, address: Address) {
        self.watch.add(name, address);
    }
}

impl Movie {
    /// Plays the movie on a fresh console of its own region and power-on RAM, and returns that
    /// console. Fails if the movie was recorded on another ROM, or the CPU jams.
    pub fn play(&self, rom: &Rom) -> Result<Console, Failure> {
        self.play_on(Emulator::best_for(rom), rom)
    }

    /// The same, with a choice of emulator.
    pub fn play_on(&self, emulator: Emulator, rom: &Rom) -> Result<Console, Failure> {
        if !self.is_for(rom) {
            return Err(Failure::new(format!(
                "the movie was recorded on `{}`, whose checksum is not that of {}; \
                 delete its romChecksum line to play it anyway",
                self.rom_name(),
                rom.name(),
            )));
        }
        let mut console = Console::on(emulator, rom, self.region(), self.power_on_ram())?;
        for input in self.frames() {
            console.play(input)?;
        }
        Ok(console)
    }
}

impl Memory for Console {
    fn ram(&self) -> &[u8; RAM_SIZE] {
        self.view().ram()
    }

    fn ram_mut(&mut self) -> &mut [u8; RAM_SIZE] {
        self.tamper().ram_mut()
    }

    #[inline]
    fn symbols(&self) -> &Symbols {
        self.rom.symbols()
    }

    fn cartridge_byte(&self, address: Address) -> Option<u8> {
        (address >= CARTRIDGE_MEMORY_START).then(|| self.view().peek(address))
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
