//! A built cartridge, and the ways to start a game on it.

use std::fmt;

use dash_rom::{Build, Cartridge};
use framepump::{
    BareCpu, Buttons, Console, Emulator, Failure, Frames, Memory, PowerOnRam, Region, Registers,
    Rom, Symbols, Ticks,
};

use crate::{Check, Game, State};

const WATCHED: [&str; 8] = [
    "game_state",
    "lives",
    "health",
    "hurt_timer",
    "freeze_timer",
    "room_clock",
    "player_x",
    "player_y",
];
/// By now the title takes input in every region.
const BOOT: Frames = Frames(8);

/// A ROM, with the build that made it, so that a variant keeps that build's changes.
#[derive(Clone)]
pub struct Cart {
    build: Build,
    rom: Rom,
    room_names: Vec<String>,
}

/// The title's two choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Six health.
    Normal,
    /// One health.
    Arcade,
}

/// One of a cartridge's rooms. It counts from 0, and displays from 1 as the files do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Room(pub u8);

/// What a game runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Machine {
    /// `sim_tick` alone: many times faster, with no menus, picture or next room.
    Bare,
    /// The whole cartridge, from power-on.
    Console(Region),
    /// The same on tetanes, as a second opinion.
    Tetanes(Region),
}

impl Mode {
    /// Both modes.
    pub const ALL: [Self; 2] = [Self::Normal, Self::Arcade];
}

impl Machine {
    /// The console that runs one tick a frame.
    pub const NTSC: Self = Self::Console(Region::Ntsc);
    /// The three consoles.
    pub const CONSOLES: [Self; 3] = [
        Self::NTSC,
        Self::Console(Region::Pal),
        Self::Console(Region::Dendy),
    ];
}

impl fmt::Display for Room {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&format!("room {}", self.0 + 1))
    }
}

impl Cart {
    /// Builds the cartridge.
    pub fn build(build: &Build) -> Result<Self, dash_rom::Error> {
        let cartridge = build.run()?;
        Ok(Self {
            build: build.clone(),
            room_names: cartridge.room_names().to_vec(),
            rom: load(&cartridge)
                .expect("framepump takes the ROM and symbols that dash-asm writes"),
        })
    }

    /// This cartridge with further changes.
    pub fn variant(&self, change: impl FnOnce(&mut Build) -> &mut Build) -> Check<Self> {
        Self::build(change(&mut self.build.clone()))
            .map_err(|error| Failure::new(error.to_string()))
    }

    /// The same code with one room in place of the game's.
    pub fn with_room(&self, text: &str) -> Check<Self> {
        self.variant(|build| build.rooms(&[text]).define("FIRST_ROOM", 0))
    }

    /// The same game, with a run that begins in this room.
    pub fn starting_in(&self, room: Room) -> Check<Self> {
        self.variant(|build| build.define("FIRST_ROOM", room.0.into()))
    }

    /// The rooms, in order.
    pub fn rooms(&self) -> Vec<Room> {
        (0..self.room_names.len() as u8).map(Room).collect()
    }

    /// The name of a room's file, without its ending.
    pub fn room_name(&self, room: Room) -> &str {
        &self.room_names[usize::from(room.0)]
    }

    /// The names of all the rooms, in order.
    pub fn room_names(&self) -> &[String] {
        &self.room_names
    }

    /// The ROM and its symbols.
    pub fn rom(&self) -> &Rom {
        &self.rom
    }

    /// A console at the title.
    pub fn boot(&self, region: Region, ram: PowerOnRam) -> Check<Console> {
        self.boot_on(Emulator::Framepump, region, ram)
    }

    /// The same, with a choice of emulator.
    pub fn boot_on(&self, emulator: Emulator, region: Region, ram: PowerOnRam) -> Check<Console> {
        let mut console = Console::on(emulator, &self.rom, region, ram)?;
        console.watch(&WATCHED);
        console.run(BOOT, Buttons::NONE);
        Ok(console)
    }

    /// A game in Normal mode on the bare CPU.
    pub fn bare(&self) -> Check<Game> {
        self.start(Machine::Bare, Mode::Normal)
    }

    /// A game just before the first room's first tick.
    pub fn start(&self, machine: Machine, mode: Mode) -> Check<Game> {
        self.start_on(machine, mode, PowerOnRam::Zeros)
    }

    /// The same as [`start`](Self::start), with a choice of what RAM held at power-on.
    pub fn start_on(&self, machine: Machine, mode: Mode, ram: PowerOnRam) -> Check<Game> {
        let mut console = match machine {
            Machine::Bare => return self.start_bare(mode, ram),
            Machine::Console(region) => self.boot(region, ram)?,
            Machine::Tetanes(region) => self.boot_on(Emulator::Tetanes, region, ram)?,
        };
        if mode == Mode::Arcade {
            console.step(Buttons::DOWN);
        }
        console.step(Buttons::START);
        console.wait_until("the first room", Frames(60), Buttons::NONE, |console| {
            State::of(console) == State::Playing
        })?;
        Ok(Game::on_console(console))
    }

    /// A constant of the source that is a number of ticks.
    pub fn ticks(&self, constant: &str) -> Check<Ticks> {
        Ok(Ticks(self.rom.symbols().value(constant)? as u32))
    }

    /// Does what the title does, without the reset code. So RAM is not cleared, and the sim must
    /// set all that it reads.
    fn start_bare(&self, mode: Mode, ram: PowerOnRam) -> Check<Game> {
        let mut cpu = match ram {
            PowerOnRam::Zeros => BareCpu::new(&self.rom)?,
            _ => BareCpu::from_console(&Console::new(&self.rom, Region::Ntsc, ram)?)?,
        };
        cpu.poke("menu_cursor", u8::from(mode == Mode::Arcade));
        cpu.call("game_begin", Registers::default())?;
        self.deliver_room(&mut cpu)?;
        Ok(Game::on_bare_cpu(cpu))
    }

    /// Finishes the entry into a room on a bare CPU. That has no PPU to read CHR through, so this
    /// does what `room_fetch` would.
    pub fn deliver_room(&self, cpu: &mut BareCpu) -> Check {
        let address = |label| self.rom.symbols().address(label);
        let room = u16::from(cpu.peek("room"));
        let spot = [address("room_spot_lo")?, address("room_spot_hi")?]
            .map(|table| cpu.peek(table + room));
        let mut bytes = self.chr()[usize::from(u16::from_le_bytes(spot))..].iter();
        for page in [address("packed_things")?, address("packed_runs")?] {
            let length = bytes.next().copied().unwrap_or(0);
            (0..length)
                .zip(&mut bytes)
                .for_each(|(offset, &byte)| cpu.poke(page + offset.into(), byte));
        }
        cpu.call("room_arrive", Registers::default())?;
        Ok(())
    }

    /// All the banks of CHR, end to end.
    pub fn chr(&self) -> &[u8] {
        const HEADER_AND_PRG: usize = 16 + 0x8000;
        &self.rom.bytes()[HEADER_AND_PRG..]
    }

    /// The 16 bytes of a tile, counted through both pattern tables, in the bank that a machine shows.
    pub fn tile(&self, machine: &impl Memory, number: usize) -> &[u8] {
        let bank = usize::from(machine.peek("picture_bank"));
        &self.chr()[bank * 0x2000 + number * 16..][..16]
    }
}

/// A cartridge as framepump takes it.
pub fn load(cartridge: &Cartridge) -> framepump::Result<Rom> {
    let output = cartridge.output();
    let symbols = Symbols::from_debug_info("dash.dbg", &output.debug_info("dash.nes"))?;
    Rom::new("dash.nes", output.bytes().to_vec(), symbols)
}
