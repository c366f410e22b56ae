//! Which background tiles the last picture showed, through any scrolling and splits.

use tetanes_core::{ppu::scroll::Scroll, prelude::Ppu};

use super::Emulator;

const ROWS: usize = 30;
const COLUMNS: usize = 32;
const TILE_SIZE: u16 = 8;
const NAMETABLES: u16 = 0x2000;
const HORIZONTAL_BITS: u16 = Scroll::COARSE_X_MASK | Scroll::NT_X_MASK;

/// The tiles across the screen, or `None` where the background was off.
pub(crate) type TileRow = Option<[u8; COLUMNS]>;

/// For each row of the screen, the nametable address of its first tile.
#[derive(Clone, Default)]
pub(super) struct Scrolls {
    starts: [Option<u16>; ROWS],
    line: u16,
}

impl Scrolls {
    /// Call after each instruction. It takes each row as it is on its middle line.
    #[inline]
    pub(super) fn sample(&mut self, ppu: &Ppu) {
        if std::mem::replace(&mut self.line, ppu.scanline) != ppu.scanline
            && ppu.scanline % TILE_SIZE == TILE_SIZE / 2
            && let Some(start) = self.starts.get_mut(usize::from(ppu.scanline / TILE_SIZE))
        {
            // The PPU's own address has moved on along the line, from where `t` still says.
            let Scroll { v, t, .. } = ppu.scroll;
            let address = v & !HORIZONTAL_BITS | t & HORIZONTAL_BITS;
            *start = ppu.show_bg().then_some(address & !Scroll::FINE_Y_MASK);
        }
    }
}

impl Emulator {
    pub(crate) fn tiles(&self) -> [TileRow; ROWS] {
        let tile = |start: u16, column: usize| {
            let x = (start & Scroll::COARSE_X_MASK) + column as u16;
            let crossing = if x > Scroll::COARSE_X_MASK {
                Scroll::NT_X_MASK
            } else {
                0
            };
            let address = (start & !Scroll::COARSE_X_MASK | x & Scroll::COARSE_X_MASK) ^ crossing;
            self.bus().chr_peek(NAMETABLES | address)
        };
        let row = |start| std::array::from_fn(|column| tile(start, column));
        self.scrolls.starts.map(|start| start.map(row))
    }
}
