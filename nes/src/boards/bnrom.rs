//! BNROM, which switches all of PRG, and NINA-001, which shares its number.
//! <https://www.nesdev.org/wiki/INES_Mapper_034>

use super::Board;
use crate::cartridge::{
    banks::{Banks, KIB},
    header::Header,
};

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Bnrom {
    is_nina: bool,
}

impl Bnrom {
    pub(super) fn new(header: &mut Header) -> Self {
        let is_nina = match header.submapper {
            Some(1) => true,
            Some(2) => false,
            _ => header.chr_rom_size > 8 * KIB,
        };
        if !is_nina {
            header.take_conflicts_if_nes_2();
        }
        Self { is_nina }
    }
}

impl Board for Bnrom {
    fn write(&mut self, address: u16, value: u8, banks: &mut Banks) {
        match (self.is_nina, address) {
            (false, 0x8000..) | (true, 0x7FFD) => banks.map_prg(0x8000, 32 * KIB, value),
            (true, 0x7FFE) => banks.map_chr(0x0000, 4 * KIB, value),
            (true, 0x7FFF) => banks.map_chr(0x1000, 4 * KIB, value),
            _ => {}
        }
    }
}
