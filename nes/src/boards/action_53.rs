//! Action 53, a multicart that can act as several simpler boards within an outer bank.
//! <https://www.nesdev.org/wiki/Action_53_mapper>

use super::Board;
use crate::cartridge::{
    banks::{Banks, KIB, Mirroring},
    header::Header,
};

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Action53 {
    selected: u8,
    chr_bank: u8,
    inner_bank: u8,
    mode: u8,
    outer_bank: u8,
}

impl Action53 {
    pub(super) fn new(header: &mut Header) -> Self {
        header.default_chr_ram(32 * KIB);
        // The last 16 KiB is at $C000.
        Self {
            selected: 0,
            chr_bank: 0,
            inner_bank: 0,
            mode: 0,
            outer_bank: 0xFF,
        }
    }

    fn map(&self, banks: &mut Banks) {
        banks.mirror(Mirroring::of_mmc1(self.mode));
        banks.map_chr(0x0000, 8 * KIB, self.chr_bank);
        let (outer, inner) = (
            usize::from(self.outer_bank) << 1,
            usize::from(self.inner_bank),
        );
        let inner_bits = (2 << (self.mode >> 4 & 3)) - 1;
        for (half, address) in [0x8000, 0xC000].into_iter().enumerate() {
            let bank = match usize::from(self.mode >> 2 & 3) {
                0 | 1 => outer & !inner_bits | (inner << 1 | half) & inner_bits,
                fixed if fixed & 1 == half => outer | half,
                _ => outer & !inner_bits | inner & inner_bits,
            };
            banks.map_prg(address, 16 * KIB, bank);
        }
    }
}

impl Board for Action53 {
    fn power_on(&self, banks: &mut Banks) {
        self.map(banks);
    }

    fn write(&mut self, address: u16, value: u8, banks: &mut Banks) {
        match (address, self.selected) {
            (0x5000..0x6000, _) => self.selected = value & 0x81,
            (..0x8000, _) => {}
            (_, 0x80) => self.mode = value,
            (_, 0x81) => self.outer_bank = value,
            (_, register) => {
                if register == 0 {
                    self.chr_bank = value & 3;
                } else {
                    self.inner_bank = value & 0x0F;
                }
                // With one screen, either of these registers chooses it, as on AxROM.
                if self.mode & 2 == 0 {
                    self.mode = self.mode & !1 | value >> 4 & 1;
                }
            }
        }
        self.map(banks);
    }
}
