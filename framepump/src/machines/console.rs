//! A whole console, run a frame at a time.

pub(crate) mod edits;
pub(crate) mod frames;
mod setup;
pub(crate) mod watchpoints;

use std::fmt;

use self::frames::{OpenFrame, Plan};
use crate::{
    buttons::Buttons,
    cpu_registers::CpuRegisters,
    error::{Error, Result},
    formats::{
        movie::{
            Input, Movie, Restart,
            edit::{Edit, TimedEdit},
            tape::Tape,
        },
        picture::Picture,
        place::Place,
        power_on_ram::PowerOnRam,
        rom::Rom,
        symbols::Symbols,
    },
    machines::{
        failure::Failure,
        machine::{
            Emulator, Machine, View,
            state::{PpuState, SoundChannel},
        },
        memory::{Location, Memory, expect_place, refuse},
        watch::{Variable, Watch},
    },
    memory_map::{RAM_MIRRORS_END, RAM_SIZE},
    registers::CARTRIDGE_RAM,
    units::{Address, Cycles, Frames, Region},
};

/// The samples in one second of [`Console::sound`].
pub const SAMPLE_RATE: u32 = framepump_nes::SAMPLE_RATE;

/// A whole console. A clone is an exact snapshot, the input so far included.
#[derive(Clone)]
pub struct Console {
    machine: Machine,
    rom: Rom,
    tape: Tape,
    watch: Watch,
    /// What is held in the frame in progress, or was in the last one.
    pads: [Buttons; 2],
    /// There is one while the console is stopped inside a frame.
    open_frame: Option<OpenFrame>,
    /// The cycles that have been traced. Only a traced frame can be stopped, so this times each stop.
    traced: Cycles,
    /// Whether watchpoints have been told of the next instruction.
    is_announced: bool,
    plan: Plan,
    /// RAM as it was when [`Memory::ram_mut`] lent it out. What differs goes on the tape as pokes.
    lent_ram: Option<Box<[u8; RAM_SIZE]>>,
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
            pads: Default::default(),
            open_frame: None,
            traced: Cycles(0),
            is_announced: false,
            plan: Plan::default(),
            lent_ram: None,
        })
    }

    /// Runs one frame with `buttons` held, up to just before vblank. The game's answer to them is
    /// in RAM at once, and usually in the picture a frame later. If the console is stopped inside a
    /// frame, it runs the rest of that one.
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

    /// The same, with the buttons of both pads.
    pub fn step_pads(&mut self, pads: [Buttons; 2]) -> Result<(), Failure> {
        self.play(pads.into())
    }

    /// Presses the reset button at once, and runs one frame with `buttons` held.
    pub fn reset(&mut self, buttons: Buttons) -> Result<(), Failure> {
        self.play(Input {
            restart: Some(Restart::Reset),
            ..buttons.into()
        })
    }

    /// The same with the power switch. Flash memory and RAM with a battery keep their contents.
    pub fn power_cycle(&mut self, buttons: Buttons) -> Result<(), Failure> {
        self.play(Input {
            restart: Some(Restart::Power),
            ..buttons.into()
        })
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

    /// The frames run since power-on, with one that it is stopped in.
    pub fn frame(&self) -> Frames {
        self.tape.length()
    }

    /// The region that the console was made for.
    pub fn region(&self) -> Region {
        self.tape.region()
    }

    /// The CPU's registers.
    pub fn cpu(&self) -> CpuRegisters {
        self.view().registers()
    }

    /// Where the PPU is, and what its registers hold.
    pub fn ppu(&self) -> PpuState {
        self.view().ppu()
    }

    /// The byte at an address of the PPU's: CHR from $0000, the nametables from $2000 and the
    /// palette from $3F00.
    pub fn peek_video(&self, address: u16) -> u8 {
        self.view().peek_video(address)
    }

    /// The two pulses, the triangle, the noise and the DMC. On tetanes this is an error.
    pub fn channels(&self) -> Result<[SoundChannel; 5]> {
        let refusal = || Error::input("tetanes does not say what its sound channels are playing");
        self.view().channels().ok_or_else(refusal)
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
            columns.push(Variable::byte(label, expect_place(label, self.symbols())));
        }
        self.watch = Watch::new(columns);
    }

    /// A failure at this moment, with the evidence for it.
    pub fn fail(&self, message: impl Into<String>) -> Failure {
        let mut watch = self.watch.clone();
        if let Some(open) = self.open_frame {
            watch.record(self.frame(), open.input, self.view());
        }
        Failure::with_evidence(
            message.into(),
            watch.table(),
            self.picture(),
            self.movie(),
            self.rom.clone(),
        )
    }

    /// The input since power-on, with each poke, call and jump.
    pub fn movie(&self) -> Movie {
        let (mut tape, moment) = (self.tape.clone(), self.moment());
        let stop = self.open_frame.map(|_| Edit::Stop);
        for edit in self.pokes_of_lent_ram().into_iter().chain(stop) {
            tape.record_edit(TimedEdit { moment, edit });
        }
        tape.to_movie()
    }

    pub(crate) fn rom(&self) -> &Rom {
        &self.rom
    }

    #[inline]
    pub(crate) fn view(&self) -> View<'_> {
        self.machine.view()
    }

    #[inline]
    #[track_caller]
    fn peek_place(&self, place: Place) -> u8 {
        if (Address(RAM_MIRRORS_END)..CARTRIDGE_RAM.start).contains(&place.address) {
            refuse("peek", place.address, self.symbols(), "neither RAM nor ROM");
        }
        self.view().byte_at(place)
    }
}

#[cfg(feature = "command")]
impl Console {
    pub(crate) fn machine(&self) -> &Machine {
        &self.machine
    }

    /// A small copy to keep, which has a picture only once it has run a frame.
    pub(crate) fn lightened(&self) -> Self {
        Self {
            machine: self.machine.lightened(),
            ..self.clone()
        }
    }

    /// Whether it is inside a frame.
    pub(crate) fn is_stopped(&self) -> bool {
        self.open_frame.is_some()
    }

    /// Adds to what a [`Failure`] shows.
    pub(crate) fn watch_too(&mut self, variable: &Variable) {
        self.watch.add(variable);
    }
}

impl Memory for Console {
    fn ram(&self) -> &[u8; RAM_SIZE] {
        self.view().ram()
    }

    fn ram_mut(&mut self) -> &mut [u8; RAM_SIZE] {
        if self.lent_ram.is_none() {
            self.lent_ram = Some(Box::new(*self.ram()));
        }
        self.machine.ram_mut()
    }

    #[inline]
    #[track_caller]
    fn peek(&self, location: impl Location) -> u8 {
        self.peek_place(expect_place(location, self.symbols()))
    }

    #[inline]
    #[track_caller]
    fn peek_word(&self, location: impl Location) -> u16 {
        let place = expect_place(location, self.symbols());
        u16::from_le_bytes([self.peek_place(place), self.peek_place(place + 1)])
    }

    #[inline]
    fn symbols(&self) -> &Symbols {
        self.rom.symbols()
    }

    fn cartridge_byte(&self, address: Address) -> Option<u8> {
        (address >= CARTRIDGE_RAM.start).then(|| self.view().peek(address))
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
