//! What an iNES header says of the cartridge.

use std::ops::Range;

pub(crate) struct Header {
    pub(crate) mapper: u16,
    pub(crate) has_battery: bool,
    /// Where PRG ROM lies in the file.
    pub(crate) prg: Range<usize>,
}

pub(crate) const BANK_SIZE: usize = 0x4000;

impl Header {
    pub(crate) fn read(rom: &[u8]) -> Option<Self> {
        const SIZE: usize = 16;
        const TRAINER_SIZE: usize = 512;
        const HAS_BATTERY: u8 = 0b010;
        const HAS_TRAINER: u8 = 0b100;
        let &[
            b'N',
            b'E',
            b'S',
            0x1A,
            banks,
            _,
            low,
            middle,
            high,
            sizes,
            ..,
        ] = rom
        else {
            return None;
        };
        let is_version_2 = middle & 0x0C == 0x08;
        let [high, sizes] = [high, sizes].map(|byte| if is_version_2 { byte & 0x0F } else { 0 });
        let start = SIZE
            + if low & HAS_TRAINER == 0 {
                0
            } else {
                TRAINER_SIZE
            };
        let size = usize::from(u16::from_le_bytes([banks, sizes])) * BANK_SIZE;
        Some(Self {
            mapper: u16::from_le_bytes([middle & 0xF0 | low >> 4, high]),
            has_battery: low & HAS_BATTERY != 0,
            prg: start..rom.len().clamp(start, start + size),
        })
    }
}
