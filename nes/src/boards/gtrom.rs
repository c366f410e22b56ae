//! GTROM: flash memory in banks of 32 KiB, and two sets each of CHR RAM and of nametables.
//! <https://www.nesdev.org/wiki/GTROM>

use super::Board;
use crate::cartridge::{
    banks::{Banks, KIB},
    flash::Flash,
    header::Header,
};

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Gtrom {
    flash: Flash,
}

impl Gtrom {
    pub(super) fn new(header: &mut Header) -> Self {
        header.work_ram_size = 0;
        header.chr_ram_size = 32 * KIB;
        Self {
            flash: Flash::default(),
        }
    }

    fn map(value: u8, banks: &mut Banks) {
        banks.map_prg(0x8000, 32 * KIB, value & 0x0F);
        banks.map_chr(0x0000, 8 * KIB, value >> 4 & 1);
        // The nametables are the second half of the same RAM.
        banks.map_chr(0x2000, 8 * KIB, 2 + (value >> 5 & 1));
    }
}

impl Board for Gtrom {
    fn power_on(&self, banks: &mut Banks) {
        Self::map(0, banks);
    }

    fn write(&mut self, address: u16, value: u8, banks: &mut Banks) {
        if matches!(address, 0x5000..0x6000 | 0x7000..0x8000) {
            Self::map(value, banks);
        }
    }

    fn flash_at(&mut self, _: u16) -> Option<&mut Flash> {
        Some(&mut self.flash)
    }
}
