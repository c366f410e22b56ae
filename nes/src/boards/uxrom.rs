//! UxROM: 16 KiB of PRG is switched in before the last.
//! <https://www.nesdev.org/wiki/UxROM>

use super::Board;
use crate::cartridge::{
    banks::{Banks, KIB},
    header::Header,
};

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Uxrom;

impl Uxrom {
    pub(super) fn new(header: &mut Header) -> Self {
        header.take_conflicts_from_submapper();
        Self
    }
}

impl Board for Uxrom {
    fn power_on(&self, banks: &mut Banks) {
        banks.map_prg(0xC000, 16 * KIB, banks.last_prg_bank(16 * KIB));
    }

    fn write(&mut self, address: u16, value: u8, banks: &mut Banks) {
        if address >= 0x8000 {
            banks.map_prg(0x8000, 16 * KIB, value);
        }
    }
}
