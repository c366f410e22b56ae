//! Color Dreams: all of PRG and all of CHR are switched.
//! <https://www.nesdev.org/wiki/Color_Dreams>

use super::Board;
use crate::cartridge::{
    banks::{Banks, KIB},
    header::Header,
};

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct ColorDreams;

impl ColorDreams {
    pub(super) fn new(header: &mut Header) -> Self {
        header.take_conflicts_if_nes_2();
        Self
    }
}

impl Board for ColorDreams {
    fn write(&mut self, address: u16, value: u8, banks: &mut Banks) {
        if address >= 0x8000 {
            banks.map_prg(0x8000, 32 * KIB, value & 3);
            banks.map_chr(0x0000, 8 * KIB, value >> 4);
        }
    }
}
