//! Fetches the background's tiles, and shifts their pixels out.
//! <https://www.nesdev.org/wiki/PPU_rendering>

use super::{Ppu, scroll::Scroll};
use crate::cartridge::Cartridge;

#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Background {
    /// The tile that is being fetched.
    pub(super) tile: u8,
    next_palette: u8,
    next_planes: [u8; 2],
    /// Sixteen pixels of each bit plane, with the next to be drawn in bit 15.
    planes: [u16; 2],
    /// Eight pixels of each bit of the palette's number, and the number that is shifted in.
    palette_bits: [u8; 2],
    palette: u8,
}

impl Background {
    /// The entry of the palette, unless the pixel is clear.
    pub(super) fn pixel(&self, fine_x: u8) -> Option<u8> {
        let [low, high] = self.planes.map(|plane| (plane >> (15 - fine_x) & 1) as u8);
        let [third, fourth] = self.palette_bits.map(|bits| bits >> (7 - fine_x) & 1);
        (low | high != 0).then_some(fourth << 3 | third << 2 | high << 1 | low)
    }

    /// The high plane shifts in ones, which show if rendering is off whenever a tile is due.
    fn shift(&mut self) {
        let ([low, high], [third, fourth]) = (self.planes, self.palette_bits);
        self.planes = [low << 1, high << 1 | 1];
        self.palette_bits = [
            third << 1 | self.palette & 1,
            fourth << 1 | self.palette >> 1,
        ];
    }

    fn load_next_tile(&mut self) {
        for (plane, next) in self.planes.iter_mut().zip(self.next_planes) {
            *plane = *plane & 0xFF00 | u16::from(next);
        }
        self.palette = self.next_palette;
    }
}

impl Ppu {
    #[inline(always)]
    fn tile_pattern(&self, tile: u8, scroll: &Scroll) -> u16 {
        self.control.background_table() | u16::from(tile) << 4 | scroll.fine_y()
    }

    /// Runs a dot outside the sprites' part of the line.
    pub(super) fn fetch_background(&mut self, cartridge: &mut Cartridge) {
        let pattern = self.tile_pattern(self.background.tile, &self.scroll);
        let (dot, background, scroll) = (self.dot, &mut self.background, &mut self.scroll);
        if dot == 0 {
            // Nothing is read, but a mapper sees the address. A short line ends with no such dot.
            if self.line < super::VISIBLE_LINES && !(self.line == 0 && self.skips_a_dot) {
                self.bus.show(pattern, self.now, cartridge);
            }
            return;
        }

        let mut fetch = |address| self.bus.fetch(address, (dot, self.now), cartridge);
        // The line ends with two more fetches of a tile's number.
        let part = if dot > 336 { 0 } else { (dot - 1) % 8 / 2 };
        match part {
            0 => background.tile = fetch(scroll.tile_address()).unwrap_or(background.tile),
            1 => {
                if let Some(attributes) = fetch(scroll.attribute_address()) {
                    background.next_palette = attributes >> scroll.attribute_shift() & 3;
                }
            }
            _ => {
                if let Some(bits) = fetch(pattern + 8 * (part - 2)) {
                    background.next_planes[usize::from(part - 2)] = bits;
                }
            }
        }
        if dot <= 336 {
            background.shift();
            if dot % 8 == 0 {
                background.load_next_tile();
                scroll.next_tile();
            }
        }
    }
}

/// All that eight dots fetch.
pub(super) struct Tile {
    pub(super) number: u8,
    pub(super) palette: u8,
    pub(super) pattern: u16,
    pub(super) planes: [u8; 2],
}

/// Shortcuts.
impl Ppu {
    #[inline(always)]
    pub(super) fn tile_at(&self, scroll: &Scroll, read: impl Fn(u16) -> u8) -> Tile {
        let number = read(scroll.tile_address());
        let pattern = self.tile_pattern(number, scroll);
        Tile {
            number,
            palette: read(scroll.attribute_address()) >> scroll.attribute_shift() & 3,
            pattern,
            planes: [read(pattern), read(pattern | 8)],
        }
    }
}

/// Shortcuts, from the first dot of a tile.
impl Background {
    /// For each of the two tiles in the shifters, the four bits of its eight pixels' entries.
    pub(super) fn shifted_tiles(&self) -> [[u8; 4]; 2] {
        let [low, high] = self.planes.map(u16::to_be_bytes);
        let (first, second) = (self.palette_bits, self.palette_fill());
        [
            [low[0], high[0], first[0], first[1]],
            [low[1], high[1], second[0], second[1]],
        ]
    }

    #[inline(always)]
    pub(super) fn take_whole_tile(&mut self, tile: &Tile) {
        self.planes = [self.planes[0] << 8, self.planes[1] << 8];
        self.palette_bits = self.palette_fill();
        (self.tile, self.next_palette, self.next_planes) = (tile.number, tile.palette, tile.planes);
        self.load_next_tile();
    }

    /// What eight shifts bring in.
    #[inline(always)]
    fn palette_fill(&self) -> [u8; 2] {
        [
            (self.palette & 1).wrapping_neg(),
            (self.palette >> 1).wrapping_neg(),
        ]
    }
}
