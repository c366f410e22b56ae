//! MMC3, which has small banks and counts lines to raise an IRQ.
//! <https://www.nesdev.org/wiki/MMC3>

use super::Board;
use crate::cartridge::{
    banks::{Banks, KIB, Mirroring, RamAccess},
    header::Header,
};

/// A rise of the line counts only after it has been low for this many CPU cycles.
const A12_FILTER: u64 = 3;
const MMC6: u8 = 1;

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Mmc3 {
    select: u8,
    bank_numbers: [u8; 8],
    /// By $A001. MMC6 gives that register other meanings, and an iNES 1 header does not tell the two apart.
    guards_its_ram: bool,
    pub(super) counter: LineCounter,
}

/// It counts the rises of the PPU's address line 12, of which a drawn line usually has one.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct LineCounter {
    pub(crate) irq: bool,
    reload: u8,
    count: u8,
    is_reloading: bool,
    raises_irq: bool,
    /// The early chip, which raises no IRQ when its count merely stays at 0.
    is_revision_a: bool,
}

impl Mmc3 {
    pub(super) fn new(header: &mut Header) -> Self {
        Self {
            select: 0,
            bank_numbers: [0, 2, 4, 5, 6, 7, 0, 1],
            guards_its_ram: header.submapper.is_some_and(|submapper| submapper != MMC6),
            counter: LineCounter {
                is_revision_a: header.submapper == Some(4),
                ..LineCounter::default()
            },
        }
    }

    fn map(&self, banks: &mut Banks) {
        let [first, second, small @ .., swappable, middle] = self.bank_numbers;
        let chr_flip = u16::from(self.select & 0x80) << 5;
        banks.map_chr(chr_flip, 2 * KIB, first >> 1);
        banks.map_chr(chr_flip ^ 0x0800, 2 * KIB, second >> 1);
        for (address, bank) in [0x1000, 0x1400, 0x1800, 0x1C00].into_iter().zip(small) {
            banks.map_chr(chr_flip ^ address, KIB, bank);
        }

        let (prg_flip, last) = (
            u16::from(self.select & 0x40) << 8,
            banks.last_prg_bank(8 * KIB),
        );
        banks.map_prg(0x8000 ^ prg_flip, 8 * KIB, swappable);
        banks.map_prg(0xA000, 8 * KIB, middle);
        banks.map_prg(0xC000 ^ prg_flip, 8 * KIB, last.saturating_sub(1));
        banks.map_prg(0xE000, 8 * KIB, last);
    }
}

impl LineCounter {
    /// The first address of its registers.
    pub(crate) const START: u16 = 0xC000;

    pub(crate) fn see_rise(&mut self, cycles_low: u64) {
        if cycles_low >= A12_FILTER {
            self.count_line();
        }
    }

    /// The fewest counts that can raise its IRQ, if that is on and not yet raised.
    pub(crate) fn counts_until_irq(&self) -> Option<u16> {
        let counts = match self.count {
            0 => u16::from(self.reload) + 1,
            count => count.into(),
        };
        (self.raises_irq && !self.irq).then_some(counts)
    }

    fn write(&mut self, register: u16, value: u8) {
        match register {
            0xC000 => self.reload = value,
            0xC001 => (self.count, self.is_reloading) = (0, true),
            0xE000 => (self.raises_irq, self.irq) = (false, false),
            _ => self.raises_irq = true,
        }
    }

    pub(crate) fn count_line(&mut self) {
        let has_changed = std::mem::take(&mut self.is_reloading) || self.count > 0;
        self.count = self.count.checked_sub(1).unwrap_or(self.reload);
        self.irq |= self.count == 0 && self.raises_irq && (has_changed || !self.is_revision_a);
    }
}

impl Board for Mmc3 {
    fn power_on(&self, banks: &mut Banks) {
        self.map(banks);
    }

    fn choose_prg(&mut self, address: u16, bank: usize) {
        self.bank_numbers[if address == 0xA000 { 7 } else { 6 }] = bank as u8;
    }

    fn write(&mut self, address: u16, value: u8, banks: &mut Banks) {
        match address & 0xE001 {
            // Most such writes only choose the register for the next.
            0x8000 if (self.select ^ value) & 0xC0 == 0 => {
                self.select = value;
                return;
            }
            0x8000 => self.select = value,
            0x8001 => self.bank_numbers[usize::from(self.select & 7)] = value,
            0xA000 if value & 1 == 0 => banks.mirror(Mirroring::VERTICAL),
            0xA000 => banks.mirror(Mirroring::HORIZONTAL),
            0xA001 if self.guards_its_ram => {
                banks.work_ram = match value >> 6 {
                    0b10 => RamAccess::ReadWrite,
                    0b11 => RamAccess::ReadOnly,
                    _ => RamAccess::Off,
                }
            }
            register @ LineCounter::START.. => self.counter.write(register, value),
            _ => {}
        }
        if (0x8000..0xA000).contains(&address) {
            self.map(banks);
        }
    }
}
