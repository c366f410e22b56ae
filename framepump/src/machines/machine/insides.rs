//! What the commands need of a machine beyond playing it: pokes, banks and copies.

use super::{Emulator, Machine, Own, View};
use crate::{
    memory_map::{RAM_MIRRORS_END, RAM_SIZE, RESET_VECTOR},
    units::Address,
};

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
