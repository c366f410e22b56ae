//! AxROM: all of PRG is switched, and one nametable is shown.
//! <https://www.nesdev.org/wiki/AxROM>

use super::Board;
use crate::cartridge::{
    banks::{Banks, KIB, Mirroring},
    header::Header,
};

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Axrom;

impl Axrom {
    pub(super) fn new(header: &mut Header) -> Self {
        header.take_conflicts_from_submapper();
        Self
    }
}

impl Board for Axrom {
    fn power_on(&self, banks: &mut Banks) {
        banks.mirror(Mirroring::one_screen(false));
    }

    fn write(&mut self, address: u16, value: u8, banks: &mut Banks) {
        if address >= 0x8000 {
            banks.map_prg(0x8000, 32 * KIB, value & 0x0F);
            banks.mirror(Mirroring::one_screen(value & 0x10 != 0));
        }
    }
}
