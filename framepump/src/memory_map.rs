//! Where things lie on the CPU's bus.

use crate::units::Address;

/// The bytes of RAM in a console.
pub const RAM_SIZE: usize = framepump_nes::RAM_SIZE;

/// RAM repeats up to here, where the PPU's registers begin.
pub(crate) const RAM_MIRRORS_END: u16 = 0x2000;

pub(crate) const PRG_START: Address = Address(0x8000);
pub(crate) const RESET_VECTOR: Address = Address(0xFFFC);
