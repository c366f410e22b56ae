//! MMC1, whose four registers are written a bit at a time.
//! <https://www.nesdev.org/wiki/MMC1>

use super::Board;
use crate::cartridge::{
    banks::{Banks, KIB, Mirroring, RamAccess},
    header::Header,
};

/// The shift register. Its 1 reaches bit 0 when four bits have come in.
const EMPTY: u8 = 0x10;
const RESET: u8 = 0x80;

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Mmc1 {
    shifter: u8,
    control: u8,
    chr_banks: [u8; 2],
    prg_bank: u8,
    /// Boards with 8 KiB of CHR use its spare lines for more PRG and more RAM.
    has_spare_chr_lines: bool,
    has_two_ram_banks: bool,
}

impl Mmc1 {
    pub(super) fn new(header: &mut Header) -> Self {
        Self {
            shifter: EMPTY,
            control: 0x0C,
            chr_banks: [0; 2],
            prg_bank: 0,
            has_spare_chr_lines: header.chr_rom_size + header.chr_ram_size <= 8 * KIB,
            has_two_ram_banks: header.work_ram_size == 16 * KIB,
        }
    }

    fn shift(&mut self, address: u16, bit: u8) {
        let is_last = self.shifter & 1 == 1;
        self.shifter = self.shifter >> 1 | bit << 4;
        if is_last {
            let register = match address {
                ..0xA000 => &mut self.control,
                0xA000..0xC000 => &mut self.chr_banks[0],
                0xC000..0xE000 => &mut self.chr_banks[1],
                _ => &mut self.prg_bank,
            };
            *register = std::mem::replace(&mut self.shifter, EMPTY);
        }
    }

    fn map(&self, banks: &mut Banks) {
        banks.mirror(Mirroring::of_mmc1(self.control));
        let [first, second] = self.chr_banks;
        if self.control & 0x10 != 0 {
            banks.map_chr(0x0000, 4 * KIB, first);
            banks.map_chr(0x1000, 4 * KIB, second);
        } else {
            banks.map_chr(0x0000, 8 * KIB, first >> 1);
        }

        let spare = if self.has_spare_chr_lines { first } else { 0 };
        let bank = self.prg_bank & 0x0F;
        let [low, high] = match self.control >> 2 & 3 {
            2 => [0, bank],
            3 => [bank, 0x0F],
            _ => [bank & !1, bank | 1],
        };
        banks.map_prg(0x8000, 16 * KIB, spare & 0x10 | low);
        banks.map_prg(0xC000, 16 * KIB, spare & 0x10 | high);
        banks.work_ram_bank = usize::from(if self.has_two_ram_banks {
            spare >> 3 & 1
        } else {
            spare >> 2 & 3
        });
        banks.work_ram = if self.prg_bank & 0x10 == 0 {
            RamAccess::ReadWrite
        } else {
            RamAccess::Off
        };
    }
}

impl Board for Mmc1 {
    fn power_on(&self, banks: &mut Banks) {
        self.map(banks);
    }

    fn write(&mut self, address: u16, value: u8, banks: &mut Banks) {
        if address < 0x8000 {
            return;
        }
        if value & RESET != 0 {
            self.shifter = EMPTY;
            self.control |= 0x0C;
        } else {
            self.shift(address, value & 1);
        }
        if self.shifter == EMPTY {
            self.map(banks);
        }
    }

    fn choose_prg(&mut self, _: u16, bank: usize) {
        self.prg_bank = self.prg_bank & 0x10 | bank as u8 & 0x0F;
    }

    /// It is too soon to shift another bit in.
    fn write_again(&mut self, address: u16, value: u8, banks: &mut Banks) {
        if value & RESET != 0 {
            self.write(address, value, banks);
        }
    }
}
