//! Follows the scroll down the picture, for tests that read the screen's tiles.

use tetanes_core::{ppu::scroll::Scroll, prelude::Ppu};

use crate::machines::machine::tiles::{ROWS, TILE_SIZE};

const NAMETABLES: u16 = 0x2000;
const HORIZONTAL_BITS: u16 = Scroll::COARSE_X_MASK | Scroll::NT_X_MASK;

/// For each row of the screen, the nametable address of its first tile.
#[derive(Clone, Default)]
pub(crate) struct Scrolls {
    pub(crate) starts: [Option<u16>; ROWS],
    line: u16,
}

impl Scrolls {
    /// Call after each instruction. It takes each row as it is on its middle line.
    #[inline]
    pub(super) fn sample(&mut self, ppu: &Ppu) {
        let line = usize::from(ppu.scanline);
        if std::mem::replace(&mut self.line, ppu.scanline) != ppu.scanline
            && line % TILE_SIZE == TILE_SIZE / 2
            && let Some(start) = self.starts.get_mut(line / TILE_SIZE)
        {
            // The PPU's own address has moved on along the line, from where `t` still says.
            let Scroll { v, t, .. } = ppu.scroll;
            let address = v & !HORIZONTAL_BITS | t & HORIZONTAL_BITS;
            *start = ppu
                .show_bg()
                .then_some(NAMETABLES | address & !Scroll::FINE_Y_MASK);
        }
    }
}
