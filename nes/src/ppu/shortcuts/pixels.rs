//! Draws a stretch of a line, eight pixels at a time.

use super::{FETCH, PIXELS_END};
use crate::{
    cartridge::Cartridge,
    picture::Picture,
    ppu::{Ppu, background::Tile, sprites::SpriteUnit},
};

/// A line that is scrolled shows parts of so many.
const TILES: usize = 33;
const FIRST_SPRITE_ENTRY: u8 = 0x10;
/// Marks the background's entry where a sprite behind it hides all later sprites.
const TAKEN: u8 = 0x20;

/// For each byte, its eight bits as eight bytes, with bit 7 in the first.
static SPREAD: [u64; 256] = {
    let (mut table, mut bit) = ([0; 256], 0);
    while bit < 256 * 8 {
        table[bit / 8] |= ((bit as u64 / 8) >> (7 - bit % 8) & 1) << (bit % 8 * 8);
        bit += 1;
    }
    table
};

impl Ppu {
    /// Draws the pixels up to the dot `end`, and finds sprite 0's hit. It moves nothing on.
    pub(super) fn draw_pixels(
        &mut self,
        end: u16,
        cartridge: &Cartridge,
        mut picture: Option<&mut Picture>,
    ) {
        let (start, mask) = (self.dot, self.mask());
        if let Some(picture) = picture.as_mut().filter(|_| start == 0) {
            self.note_first_tile(picture);
        }
        let mut tiles = [[0; FETCH as usize]; TILES];
        self.draw_tiles(
            &mut tiles[usize::from(start / FETCH)..=usize::from(end / FETCH)],
            cartridge,
        );
        let entries = &mut tiles.as_flattened_mut()[self.scroll.fine_x.into()..][..Picture::WIDTH];
        match (mask.shows_background_at(0), mask.shows_background_at(FETCH)) {
            (_, false) => entries.fill(0),
            (false, true) => entries[..FETCH.into()].fill(0),
            (true, true) => {}
        }
        for (number, unit) in self.sprites.into_iter().enumerate() {
            if unit.planes != [0; 2] {
                let has_hit = self.draw_sprite(unit, start, end, entries);
                self.has_sprite_zero_hit |= has_hit && number == 0 && self.oam.has_sprite_zero;
            }
        }
        if let Some(picture) = picture {
            let colors: [u16; 32] = std::array::from_fn(|entry| {
                mask.tint(self.palette.read(entry as u16), self.region)
            });
            let span = start.into()..end.into();
            for (pixel, &entry) in picture.line(self.line)[span.clone()]
                .iter_mut()
                .zip(&entries[span])
            {
                *pixel = colors[usize::from(entry % TAKEN)];
            }
        }
    }

    /// Draws the next `dots` of a line with rendering off.
    pub(super) fn draw_backdrop(&self, dots: u16, picture: &mut Picture) {
        if self.dot == 0 {
            self.note_first_tile(picture);
        }
        let color = self.palette.backdrop(self.scroll.address());
        let [start, end] = [self.dot, self.dot + dots].map(|dot| usize::from(dot.min(PIXELS_END)));
        picture.line(self.line)[start..end].fill(self.mask().tint(color, self.region));
    }

    /// Each pixel's entry of the palette, or 0 where it is clear. The first two tiles are in the
    /// shifters, and the rest are yet to be fetched.
    fn draw_tiles(&self, tiles: &mut [[u8; FETCH as usize]], cartridge: &Cartridge) {
        let spread = |bits: u8| SPREAD[usize::from(bits)];
        for (tile, [low, high, third, fourth]) in
            tiles.iter_mut().zip(self.background.shifted_tiles())
        {
            let solid = low | high;
            *tile = (spread(low)
                | spread(high) << 1
                | spread(third & solid) << 2
                | spread(fourth & solid) << 3)
                .to_le_bytes();
        }
        let (mut scroll, memory) = (self.scroll.clone(), cartridge.video_memory());
        for tile in &mut tiles[2..] {
            let Tile {
                planes: [low, high],
                palette,
                ..
            } = self.tile_at(&scroll, |address| memory.read(address));
            *tile =
                (spread(low) | spread(high) << 1 | (spread(low | high) * u64::from(palette << 2)))
                    .to_le_bytes();
            scroll.next_tile();
        }
    }

    /// Says whether it met the background.
    fn draw_sprite(&self, unit: SpriteUnit, start: u16, end: u16, entries: &mut [u8]) -> bool {
        let [low, high] = unit.planes.map(|bits| SPREAD[usize::from(bits)]);
        let pixels = (low | high << 1).to_le_bytes();
        let mut has_hit = false;
        for (x, pixel) in (start + unit.pixels_to_wait()..end).zip(pixels) {
            let entry = &mut entries[usize::from(x)];
            if pixel == 0 || *entry >= FIRST_SPRITE_ENTRY || !self.mask().shows_sprites_at(x) {
                continue;
            }
            has_hit |= *entry != 0 && x < 255;
            *entry = if *entry != 0 && unit.is_behind() {
                *entry | TAKEN
            } else {
                unit.entry(pixel)
            };
        }
        has_hit
    }
}
