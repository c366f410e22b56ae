//! Eight banks of 4 KiB, as in an NSF file.
//! <https://www.nesdev.org/wiki/INES_Mapper_031>

use super::Board;
use crate::cartridge::{
    banks::{Banks, KIB},
    header::Header,
};

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct NsfBanks;

impl NsfBanks {
    pub(super) fn new(_: &mut Header) -> Self {
        Self
    }
}

impl Board for NsfBanks {
    fn power_on(&self, banks: &mut Banks) {
        banks.map_prg(0xF000, 4 * KIB, 0xFF_u8);
    }

    fn write(&mut self, address: u16, value: u8, banks: &mut Banks) {
        if (0x5000..0x6000).contains(&address) {
            banks.map_prg(0x8000 | (address & 7) << 12, 4 * KIB, value);
        }
    }
}
