//! The first 16 bytes of a ROM file. <https://www.nesdev.org/wiki/NES_2.0>

use super::{RomError, banks::KIB};

pub(super) const HEADER_SIZE: usize = 16;
pub(super) const TRAINER_SIZE: usize = 512;
/// Far more than any board maps.
pub(super) const MOST_ROM: u64 = 1 << 30;

/// What the file says. A board then corrects what its own wiring decides.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Header {
    pub(crate) mapper: u16,
    /// `None` in an iNES 1 file.
    pub(crate) submapper: Option<u8>,
    pub(crate) prg_size: usize,
    pub(crate) chr_rom_size: usize,
    pub(crate) chr_ram_size: usize,
    pub(crate) work_ram_size: usize,
    pub(crate) has_trainer: bool,
    pub(crate) has_battery: bool,
    /// Bits 0 and 3 of byte 6, to which some boards give other meanings.
    pub(crate) is_vertical: bool,
    pub(crate) is_four_screen: bool,
    pub(crate) has_bus_conflicts: bool,
}

impl Header {
    pub(super) fn parse(file: &[u8]) -> Result<Self, RomError> {
        let bytes = file
            .first_chunk::<HEADER_SIZE>()
            .filter(|bytes| bytes.starts_with(b"NES\x1A"));
        let mut bytes = *bytes.ok_or(RomError::NotINes)?;
        let is_nes_2 = bytes[7] & 0x0C == 0x08;
        if !is_nes_2 {
            // Old tools signed their names from byte 7 on. <https://www.nesdev.org/wiki/INES>
            let is_signed = bytes[12..] != [0; 4];
            bytes[if is_signed { 7 } else { 8 }..].fill(0);
        }

        let has_trainer = bytes[6] & 4 != 0;
        let prg_size = rom_size(bytes[4], bytes[9] & 15, 16 * KIB);
        let chr_rom_size = rom_size(bytes[5], bytes[9] >> 4, 8 * KIB);
        let before = HEADER_SIZE + usize::from(has_trainer) * TRAINER_SIZE;
        let wanted = prg_size
            .saturating_add(chr_rom_size)
            .saturating_add(before as u64);
        if wanted > file.len() as u64 {
            return Err(RomError::CutOff {
                found: file.len(),
                wanted,
            });
        }
        if !(1..MOST_ROM).contains(&prg_size) || !prg_size.is_multiple_of(4 * KIB as u64) {
            return Err(RomError::OddSize {
                memory: "PRG ROM",
                size: prg_size,
            });
        }
        if chr_rom_size >= MOST_ROM || !chr_rom_size.is_multiple_of(KIB as u64) {
            return Err(RomError::OddSize {
                memory: "CHR ROM",
                size: chr_rom_size,
            });
        }

        Ok(Self {
            mapper: u16::from(bytes[8] & 15) << 8 | u16::from(bytes[7] & 0xF0 | bytes[6] >> 4),
            submapper: is_nes_2.then_some(bytes[8] >> 4),
            prg_size: prg_size as usize,
            chr_rom_size: chr_rom_size as usize,
            // A board with no CHR ROM has RAM, whatever its header forgets to say.
            chr_ram_size: match chr_rom_size {
                0 => ram_size(bytes[11]).max(8 * KIB).next_multiple_of(KIB),
                _ => 0,
            },
            work_ram_size: if is_nes_2 {
                ram_size(bytes[10])
            } else {
                8 * KIB
            },
            has_trainer,
            has_battery: bytes[6] & 2 != 0,
            is_vertical: bytes[6] & 1 != 0,
            is_four_screen: bytes[6] & 8 != 0,
            has_bus_conflicts: false,
        })
    }

    /// For a board that is made both with and without bus conflicts.
    /// <https://www.nesdev.org/wiki/NES_2.0_submappers>
    pub(crate) fn take_conflicts_from_submapper(&mut self) {
        self.has_bus_conflicts = self.submapper == Some(2);
    }

    /// For a board that always has them. Games in iNES 1 files have long been run without.
    pub(crate) fn take_conflicts_if_nes_2(&mut self) {
        self.has_bus_conflicts = self.submapper.is_some();
    }

    /// For a board with more than 8 KiB of CHR RAM, which an iNES 1 file cannot say.
    pub(crate) fn default_chr_ram(&mut self, size: usize) {
        if self.submapper.is_none() && self.chr_rom_size == 0 {
            self.chr_ram_size = size;
        }
    }
}

/// A count of banks, or with a high nibble of 15, an exponent and a multiplier.
fn rom_size(low: u8, high: u8, bank_size: usize) -> u64 {
    match high {
        15 => (1_u64 << (low >> 2)).saturating_mul(u64::from(low & 3) * 2 + 1),
        _ => u64::from(u16::from_le_bytes([low, high])) * bank_size as u64,
    }
}

/// The two nibbles are the RAM without a battery and the RAM with one.
fn ram_size(shifts: u8) -> usize {
    [shifts & 15, shifts >> 4]
        .into_iter()
        .filter(|&shift| shift > 0)
        .map(|shift| 64 << shift)
        .sum()
}
