//! A board with PRG alone. The console's 2 KiB of nametable RAM serves as CHR too.
//! <https://www.nesdev.org/wiki/INES_Mapper_218>

use super::Board;
use crate::cartridge::{banks::Banks, header::Header};

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct MagicFloor {
    /// The line of the PPU's address that chooses between the two KiB.
    address_line: u8,
}

impl MagicFloor {
    pub(super) fn new(header: &mut Header) -> Self {
        let address_line = match (
            std::mem::take(&mut header.is_four_screen),
            header.is_vertical,
        ) {
            (false, true) => 10,
            (false, false) => 11,
            (true, false) => 12,
            (true, true) => 13,
        };
        Self { address_line }
    }
}

impl Board for MagicFloor {
    fn power_on(&self, banks: &mut Banks) {
        for page in 0..16 {
            banks.map_nametable_ram(page, page >> (self.address_line - 10) & 1);
        }
    }
}
