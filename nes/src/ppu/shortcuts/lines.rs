//! Leaves whole lines out. All that lasts of one is its step of the scroll, its flags in $2002 and
//! the mapper's count: the fetches at the end of the next line replace the rest.

use super::{PIXELS_END, SPRITES_END};
use crate::{
    cartridge::Cartridge,
    ppu::{
        LAST_DOT, LINE_DOTS, Position, Ppu, VISIBLE_LINES,
        evaluation::{Oam, SpriteLine},
        scroll::Scroll,
    },
};

/// After this many dots at the first pattern table, the second is sure to make a mapper count.
const LONG_ENOUGH_TO_COUNT: u64 = 16;
/// From the first dot after the sprites' fetches to the end of the next line's pixels.
const BACKGROUND_DOTS: u32 = LINE_DOTS - (SPRITES_END + 1 - PIXELS_END) as u32;

impl Ppu {
    /// From the end of one line's pixels to the end of another's. It leaves enough of `most` dots
    /// for the rest of that line.
    pub(super) fn skip_lines(&mut self, most: u32, cartridge: &mut Cartridge) {
        let lines = most.saturating_sub((LAST_DOT - PIXELS_END).into()) / LINE_DOTS;
        let lines = lines.min((VISIBLE_LINES - 1).saturating_sub(self.line).into()) as u16;
        if lines == 0 {
            return;
        }
        let counts = match cartridge.counts_lines() {
            true => self.counts_each_line(),
            false => Some(false),
        };
        let Some(counts) = counts else {
            return;
        };

        let last = self.line + lines;
        self.has_sprite_zero_hit |= self
            .next_hit(&self.oam, &self.scroll, last, cartridge)
            .is_some();
        self.oam.has_overflowed |= self.next_overflow(last).is_some();
        self.scroll.go_down(lines);
        self.pass(u32::from(lines) * LINE_DOTS - BACKGROUND_DOTS);
        if counts {
            cartridge.count_lines(lines);
            self.bus.forget_time_low(self.now);
        }
        self.pass(BACKGROUND_DOTS);
        self.oam.address = 0;
        self.oam.search_through(
            0,
            PIXELS_END,
            self.sprite_line(),
            self.control.sprite_height(),
        );
    }

    /// Whether a mapper will count once on every line or on none, if it is one of those.
    fn counts_each_line(&self) -> Option<bool> {
        let is_background_high = self.control.background_table() != 0;
        let is_in_step = match self.bus.time_low(self.now) {
            None => is_background_high,
            Some(dots) => !is_background_high && dots >= LONG_ENOUGH_TO_COUNT,
        };
        Some(self.are_sprites_high()? != is_background_high).filter(|_| is_in_step)
    }

    /// Whether every sprite to come is from the second pattern table, or none is, if it is one of those.
    pub(super) fn are_sprites_high(&self) -> Option<bool> {
        match self.control.sprite_height() {
            8 => Some(self.control.sprite_table() != 0),
            _ => self.oam.uses_odd_tiles_only().then_some(true),
        }
    }

    /// The dot of sprite 0's hit, if it is still to come, and on a line after this one up to `last`.
    /// `oam` and `scroll` are as the end of this line's pixels leaves them.
    pub(super) fn next_hit(
        &self,
        oam: &Oam,
        scroll: &Scroll,
        last: u16,
        cartridge: &Cartridge,
    ) -> Option<Position> {
        if self.has_sprite_zero_hit || !self.mask().shows_both_layers() {
            return None;
        }
        let next = self.line + 1;
        // The search for the next line is over, and may not have begun at sprite 0.
        let found = oam.found_as_sprite_zero().map(|sprite| (next, sprite));
        let sprite = oam.sprite_zero();
        let top = u16::from(sprite[0]) + 1;
        let later = top.max(next + 1)..top + u16::from(self.control.sprite_height());
        let lines = found.into_iter().chain(later.map(|line| (line, sprite)));
        lines
            .take_while(|&(line, _)| line <= last)
            .find_map(|(line, sprite)| {
                let mut scroll = scroll.clone();
                scroll.return_to_left();
                scroll.go_down(line - next);
                let x = self.hit_on(line, sprite, scroll, cartridge)?;
                Some(Position { line, dot: x + 1 })
            })
    }

    /// The first line after this one, up to `last`, that raises the overflow flag.
    pub(super) fn next_overflow(&self, last: u16) -> Option<u16> {
        if self.oam.has_overflowed {
            return None;
        }
        self.oam
            .first_overflow(self.line + 1..last + 1, self.control.sprite_height())
    }

    /// Whether sprite 0's unit holds pixels that could still raise the flag.
    pub(super) fn may_hit_on_this_line(&self) -> bool {
        self.oam.has_sprite_zero && !self.has_sprite_zero_hit && self.sprites[0].planes != [0; 2]
    }

    /// The first pixel at which a sprite meets the background. `scroll` is at the line's left edge.
    fn hit_on(
        &self,
        line: u16,
        sprite: [u8; 4],
        mut scroll: Scroll,
        cartridge: &Cartridge,
    ) -> Option<u16> {
        let unit = self.sprites[0].with_bytes(sprite);
        let fetched_on = SpriteLine::of(line - 1);
        let [low, high] = cartridge.read_planes(unit.pattern(fetched_on, self.control));
        let solid = unit.as_drawn(low | high, fetched_on, self.control);
        if solid == 0 {
            return None;
        }

        let left = u16::from(unit.x);
        let across = left + u16::from(scroll.fine_x);
        scroll.go_right(across / 8);
        let tiles = [(); 2].map(|()| {
            let [low, high] = self
                .tile_at(&scroll, |address| cartridge.read_video(address))
                .planes;
            scroll.next_tile();
            low | high
        });
        let [behind, _] = (u16::from_be_bytes(tiles) << (across % 8)).to_be_bytes();
        let (met, mask) = (solid & behind, self.mask());
        (left..255.min(left + 8))
            .take_while(|_| met != 0)
            .find(|&x| {
                met << (x - left) & 0x80 != 0
                    && mask.shows_background_at(x)
                    && mask.shows_sprites_at(x)
            })
    }
}
