//! What the commands need of a machine beyond playing it: pokes, calls, banks and tiles.

use framepump_nes::Cpu;

use super::{Emulator, Machine, Own, View};
use crate::{
    machines::bare_cpu::{CYCLE_LIMIT, Registers, Returned},
    memory_map::{RAM_MIRRORS_END, RAM_SIZE, RESET_VECTOR},
    registers::STACK,
    units::{Address, Cycles},
};

pub(super) const ROWS: usize = 30;
pub(super) const TILE_SIZE: usize = 8;
const COLUMNS: u16 = 32;
const NEXT_NAMETABLE: u16 = 0x0400;
/// No code can lie here, so reaching it means that the routine has returned.
const RETURN_ADDRESS: Address = Address(0x4018);

/// The tiles across the screen, or `None` where the background was off.
pub(crate) type TileRow = Option<[u8; COLUMNS as usize]>;

impl Machine {
    /// Whether there was RAM there to take it.
    pub(crate) fn poke(&mut self, address: Address, value: u8) -> bool {
        let nes = match self {
            Self::Own(own) => own.tamper(),
            Self::Tetanes(tetanes) => return tetanes.poke(address, value),
        };
        let byte = match nes.cartridge().work_ram_offset(address.0) {
            Some(offset) => &mut nes.cartridge_mut().work_ram_mut()[offset],
            None if address.0 < RAM_MIRRORS_END => {
                &mut nes.ram_mut()[usize::from(address.0) % RAM_SIZE]
            }
            None => return false,
        };
        *byte = value;
        true
    }

    /// Writes to the mapper, as the program would, but in no time.
    pub(crate) fn write_to_mapper(&mut self, address: Address, value: u8) {
        match self {
            Self::Own(own) => own
                .tamper()
                .cartridge_mut()
                .write_to_board(address.0, value),
            Self::Tetanes(tetanes) => tetanes.write_to_mapper(address, value),
        }
    }

    /// Starts again from the reset vector of the bank that is switched in now.
    pub(crate) fn take_reset_vector(&mut self) {
        let start = u16::from_le_bytes([0, 1].map(|byte| self.view().peek(RESET_VECTOR + byte)));
        match self {
            Self::Own(own) => own.tamper().cpu_mut().pc = start,
            Self::Tetanes(tetanes) => tetanes.jump(Address(start)),
        }
    }

    /// Runs a routine with interrupts and samples off. What it wrote to RAM stays; the rest of the
    /// console is as it was. An error gives the cause, and where the routine stopped.
    pub(crate) fn call(
        &mut self,
        routine: Address,
        registers: Registers,
    ) -> Result<Returned, (String, Address)> {
        let mut copy = self.view().to_blind_machine();
        let mut stack_pointer = self.view().cpu_state().stack_pointer;
        // `rts` adds one to the address that it pulls.
        for byte in (RETURN_ADDRESS.0 - 1).to_be_bytes() {
            copy.poke(STACK + stack_pointer.into(), byte);
            stack_pointer = stack_pointer.wrapping_sub(1);
        }
        let cycles = copy.run_routine(routine, registers, stack_pointer);
        let end = copy.view().next_address();
        if copy.view().check_for_a_jam().is_err() {
            return Err(("jammed the CPU".to_owned(), end));
        } else if end != RETURN_ADDRESS {
            return Err((format!("did not return within {CYCLE_LIMIT} cycles"), end));
        }
        *self.ram_mut() = *copy.view().ram();
        self.cartridge_ram_mut()
            .copy_from_slice(copy.cartridge_ram_mut());
        Ok(Returned {
            registers: copy.view().cpu_state().registers(),
            cycles,
        })
    }

    /// Which background tiles the last picture showed, through any scrolling and splits. Each row
    /// is taken as it was on its middle line.
    pub(crate) fn tiles(&self) -> [TileRow; ROWS] {
        let starts = match self {
            Self::Own(own) => std::array::from_fn(|row| {
                own.picture().first_tiles[row * TILE_SIZE + TILE_SIZE / 2]
            }),
            Self::Tetanes(tetanes) => tetanes.first_tiles(),
        };
        let tile = |start: u16, column: usize| {
            let x = start % COLUMNS + column as u16;
            let address = (start - start % COLUMNS + x % COLUMNS) ^ (x / COLUMNS * NEXT_NAMETABLE);
            match self.view() {
                View::Own(nes) => nes.cartridge().read_video(address),
                View::Tetanes(tetanes) => tetanes.read_video(address),
            }
        };
        starts.map(|start| start.map(|start| std::array::from_fn(|column| tile(start, column))))
    }

    fn run_routine(&mut self, routine: Address, registers: Registers, stack_pointer: u8) -> Cycles {
        let is_over = |view: View, cycles: u64| {
            view.next_address() == RETURN_ADDRESS
                || cycles > CYCLE_LIMIT.into()
                || view.check_for_a_jam().is_err()
        };
        match self {
            Self::Own(own) => {
                let nes = own.tamper();
                let start = nes.now();
                *nes.cpu_mut() = Cpu {
                    stack_pointer,
                    ..registers.at(routine)
                };
                nes.run_undisturbed(&mut |nes| is_over(View::Own(nes), nes.now() - start));
                Cycles(nes.now() - start)
            }
            Self::Tetanes(tetanes) => {
                let mut cycles = Cycles(0);
                tetanes.begin_call(routine, registers, stack_pointer);
                while !is_over(View::Tetanes(tetanes), cycles.0) {
                    cycles.0 += tetanes.run_instruction_without_nmi().0;
                }
                cycles
            }
        }
    }

    fn cartridge_ram_mut(&mut self) -> &mut [u8] {
        match self {
            Self::Own(own) => own.tamper().cartridge_mut().work_ram_mut(),
            Self::Tetanes(tetanes) => tetanes.cartridge_ram_mut(),
        }
    }
}

impl View<'_> {
    pub(crate) fn emulator(self) -> Emulator {
        match self {
            Self::Own(_) => Emulator::Framepump,
            Self::Tetanes(_) => Emulator::Tetanes,
        }
    }

    /// A copy to play on, which is never asked for a picture or sound.
    pub(crate) fn to_blind_machine(self) -> Machine {
        match self {
            Self::Own(nes) => Machine::Own(Own::blind(nes.clone()).into()),
            Self::Tetanes(tetanes) => Machine::Tetanes(tetanes.clone().into()),
        }
    }

    /// About how many bytes such a copy takes.
    pub(crate) fn size(self) -> usize {
        match self {
            Self::Own(nes) => nes.size(),
            Self::Tetanes(tetanes) => tetanes.size(),
        }
    }

    /// Which byte of the cartridge's RAM an address reaches, if it reaches any.
    pub(crate) fn cartridge_ram_index(self, address: Address) -> Option<usize> {
        match self {
            Self::Own(nes) => nes.cartridge().work_ram_offset(address.0),
            Self::Tetanes(tetanes) => tetanes.cartridge_ram_index(address),
        }
    }

    /// Whether the DPCM channel is fetching a sample.
    pub(crate) fn is_playing_a_sample(self) -> bool {
        match self {
            Self::Own(nes) => nes.is_playing_a_sample(),
            Self::Tetanes(tetanes) => tetanes.is_playing_a_sample(),
        }
    }
}
