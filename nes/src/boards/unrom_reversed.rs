//! UNROM with another gate: 16 KiB of PRG is switched in after the first.
//! <https://www.nesdev.org/wiki/INES_Mapper_180>

use super::Board;
use crate::cartridge::{
    banks::{Banks, KIB},
    header::Header,
};

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct UnromReversed;

impl UnromReversed {
    pub(super) fn new(header: &mut Header) -> Self {
        header.take_conflicts_if_nes_2();
        Self
    }
}

impl Board for UnromReversed {
    fn power_on(&self, banks: &mut Banks) {
        banks.map_prg(0xC000, 16 * KIB, 0_u8);
    }

    fn write(&mut self, address: u16, value: u8, banks: &mut Banks) {
        if address >= 0x8000 {
            banks.map_prg(0xC000, 16 * KIB, value);
        }
    }
}
