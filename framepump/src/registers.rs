//! The addresses and bits of the console's hardware.

use std::ops::Range;

use crate::units::Address;

pub(crate) const PPU_CONTROL: Address = Address(0x2000);
pub(crate) const PPU_MASK: Address = Address(0x2001);
pub(crate) const PPU_STATUS: Address = Address(0x2002);
pub(crate) const OAM_ADDRESS: Address = Address(0x2003);
pub(crate) const OAM_DATA: Address = Address(0x2004);
pub(crate) const PPU_SCROLL: Address = Address(0x2005);
pub(crate) const PPU_ADDRESS: Address = Address(0x2006);
pub(crate) const PPU_DATA: Address = Address(0x2007);
/// Those of the two pulses, the triangle and the noise.
pub(crate) const NOTE_REGISTERS: Range<Address> = Address(0x4000)..Address(0x4010);
pub(crate) const OAM_DMA: Address = Address(0x4014);
pub(crate) const FIRST_PAD: Address = Address(0x4016);
pub(crate) const PADS: [Address; 2] = [FIRST_PAD, Address(0x4017)];
pub(crate) const REGISTERS_END: Address = Address(0x4020);

/// Bits of [`PPU_CONTROL`].
pub(crate) const NMI_ON: u8 = 0x80;
pub(crate) const STEP_DOWN: u8 = 0x04;
/// A bit of [`PPU_STATUS`].
pub(crate) const VBLANK_FLAG: u8 = 0x80;
/// The bits of [`PPU_MASK`] that show the background and the sprites.
pub(crate) const BOTH_LAYERS: u8 = 0x18;
/// On the PPU's own bus.
pub(crate) const PALETTE: u16 = 0x3F00;

/// The numbers of two mappers.
pub(crate) const MMC1: u16 = 1;
pub(crate) const MMC3: u16 = 4;
/// MMC1 takes a register's bits in so many writes, and begins again at one with this bit.
pub(crate) const MMC1_BITS: u8 = 5;
pub(crate) const MMC1_RESET: u8 = 0x80;
/// The bits of an address that choose a register of MMC3.
pub(crate) const MMC3_DECODED: u16 = 0xE001;

pub(crate) const STACK: Address = Address(0x0100);
pub(crate) const CARTRIDGE_RAM: Range<Address> = Address(0x6000)..Address(0x8000);

/// The bits of a sprite's Y, tile, attributes and X that OAM keeps.
pub(crate) const SPRITE_BITS: [u8; 4] = [0xFF, 0xFF, 0xE3, 0xFF];
/// From this Y on, a sprite is below the picture.
pub(crate) const FIRST_HIDDEN_Y: u8 = 0xEF;

/// The lowest address that reaches the same byte of RAM, or the same register of the PPU.
#[inline(always)]
pub(crate) fn unmirrored(address: u16) -> Address {
    Address(match address {
        ..0x2000 => address & 0x07FF,
        0x2000..0x4000 => address & 0x2007,
        _ => address,
    })
}
