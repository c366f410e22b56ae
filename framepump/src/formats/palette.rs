//! The red, green and blue of each colour. The table is tetanes', and reference pictures hold it.

use tetanes_core::prelude::Ppu;

/// How many different values a pixel can hold.
pub(crate) const PIXEL_VALUES: usize = 512;

pub(crate) fn rgb(pixel: u16) -> [u8; 3] {
    Ppu::NTSC_PALETTE.as_chunks().0[usize::from(pixel)]
}
