//! CNROM: all of CHR is switched.
//! <https://www.nesdev.org/wiki/CNROM>

use super::Board;
use crate::cartridge::{
    banks::{Banks, KIB},
    header::Header,
};

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Cnrom;

impl Cnrom {
    pub(super) fn new(header: &mut Header) -> Self {
        header.take_conflicts_from_submapper();
        Self
    }
}

impl Board for Cnrom {
    fn write(&mut self, address: u16, value: u8, banks: &mut Banks) {
        if address >= 0x8000 {
            banks.map_chr(0x0000, 8 * KIB, value);
        }
    }
}
