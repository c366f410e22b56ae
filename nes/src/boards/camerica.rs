//! Camerica's boards, which are like UxROM.
//! <https://www.nesdev.org/wiki/INES_Mapper_071>

use super::Board;
use crate::cartridge::{
    banks::{Banks, KIB, Mirroring},
    header::Header,
};

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Camerica;

impl Camerica {
    pub(super) fn new(_: &mut Header) -> Self {
        Self
    }
}

impl Board for Camerica {
    fn power_on(&self, banks: &mut Banks) {
        banks.map_prg(0xC000, 16 * KIB, banks.last_prg_bank(16 * KIB));
    }

    fn write(&mut self, address: u16, value: u8, banks: &mut Banks) {
        match address {
            // Only one board has this register, but no game for the others writes there.
            0x9000..0xA000 => banks.mirror(Mirroring::one_screen(value & 0x10 != 0)),
            0xC000.. => banks.map_prg(0x8000, 16 * KIB, value),
            _ => {}
        }
    }
}
