//! How long the PPU can be left behind, if no register is touched. Each answer is the first dot on
//! which the CPU could notice something. One that is too early only costs time.

use super::{FETCH, PIXELS_END, SPRITES_END};
use crate::{
    cartridge::Cartridge,
    clock::Dot,
    ppu::{LAST_DOT, LINE_DOTS, Position, Ppu, VISIBLE_LINES},
};

/// The dots at which the first sprite's pattern, and the first tile's, goes on the bus.
const FIRST_SPRITE_PATTERN: u16 = PIXELS_END + 5;
const FIRST_TILE_PATTERN: u16 = SPRITES_END + 5;
/// Tall sprites can come from either table, and so make a mapper count this often on one line.
const MOST_COUNTS_A_LINE: u32 = 5;
/// The search cannot have found nine sprites before this dot.
const EARLIEST_OVERFLOW: u16 = 128;

impl Ppu {
    /// The start of vblank, the end of the frame, or a mapper's IRQ.
    pub(crate) fn next_interruption(&self, cartridge: &Cartridge) -> Dot {
        let vblank = self.region.vblank_line();
        let to_end = self.dots_to(Position::new(vblank - 1, 0));
        let mut dots = to_end.min(self.dots_to(Position::new(vblank, 1)));
        if let Some(counts) = cartridge.counts_until_irq() {
            dots = dots.min(self.dots_to_count(counts.into(), cartridge));
        }
        self.now + dots.into()
    }

    /// A change in what $2002 reads.
    pub(crate) fn next_status_change(&self, cartridge: &Cartridge) -> Dot {
        let dots = if !self.is_settled() {
            1
        } else if self.is_fetching() && self.line < VISIBLE_LINES {
            self.dots_to_sprite_flag(cartridge)
        } else {
            self.dots_to_landmark()
        };
        self.now + dots.into()
    }

    /// A fetch, during which OAM cannot be written, or the end of the frame.
    pub(crate) fn next_fetch(&self) -> Dot {
        let is_resting = self.is_settled() && !self.is_fetching();
        self.now
            + if is_resting {
                self.dots_to_landmark().into()
            } else {
                1
            }
    }

    /// To the next dot that does something even with rendering off, or on which fetching ends.
    pub(super) fn dots_to_landmark(&self) -> u32 {
        let (vblank, pre_render) = (self.region.vblank_line(), self.region.pre_render_line());
        let next = match (self.line, self.dot) {
            (..VISIBLE_LINES, _) => Position::new(VISIBLE_LINES, 0),
            (line, _) if line < vblank - 1 => Position::new(vblank - 1, 0),
            (line, _) if line < vblank => Position::new(vblank, 0),
            (line, 0) if line == vblank || line == pre_render => return 1,
            (line, _) if line < pre_render => Position::new(pre_render, 0),
            (_, dot) if dot < LAST_DOT - 1 => Position::new(pre_render, LAST_DOT - 1),
            _ => return 1,
        };
        next.index() - self.position().index()
    }

    /// It takes the pre-render line to be a short one.
    fn dots_to(&self, place: Position) -> u32 {
        let (from, to) = (self.position().index(), place.index());
        if from < to {
            return to - from;
        }
        let frame = Position::new(self.region.pre_render_line(), LAST_DOT).index();
        (frame + to - from).max(1)
    }

    fn dots_to_sprite_flag(&self, cartridge: &Cartridge) -> u32 {
        if !self.oam.is_steady() {
            return 1;
        }
        if self.dot >= PIXELS_END {
            return LINE_DOTS - u32::from(self.dot);
        }
        let (line, height) = (self.sprite_line(), self.control.sprite_height());
        let (mut oam, mut scroll) = (self.oam.clone(), self.scroll.clone());
        let aligned = self.dot.next_multiple_of(FETCH);
        (self.dot + 1..=aligned).for_each(|dot| oam.tick(dot, line, height));
        oam.search_through(aligned, PIXELS_END, line, height);
        scroll.next_line();
        if oam.has_overflowed != self.oam.has_overflowed {
            return EARLIEST_OVERFLOW.saturating_sub(self.dot).max(1).into();
        }

        let last = VISIBLE_LINES - 1;
        let overflow = self.next_overflow(last).map(|line| Position::new(line, 0));
        let hit = self.next_hit(&oam, &scroll, last, cartridge);
        let later = [overflow, hit]
            .into_iter()
            .flatten()
            .map(|place| self.dots_to(place));
        let here = self
            .may_hit_on_this_line()
            .then(|| u32::from(self.sprites[0].pixels_to_wait()) + 1);
        later.chain(here).fold(self.dots_to_landmark(), u32::min)
    }

    /// To the earliest dot by which a mapper can have counted so often.
    fn dots_to_count(&self, counts: u32, cartridge: &Cartridge) -> u32 {
        let is_resting = !self.is_fetching();
        if !self.is_settled() || is_resting && !self.shows_its_address(cartridge) {
            return 1;
        }
        if is_resting {
            return self.dots_to_landmark();
        }
        let is_background_high = self.control.background_table() != 0;
        let are_sprites_high = self.are_sprites_high();
        let (first, last, a_line) = match (are_sprites_high, is_background_high) {
            (Some(_), false) => (FIRST_SPRITE_PATTERN, FIRST_SPRITE_PATTERN, 1),
            (Some(_), true) => (FIRST_TILE_PATTERN, FIRST_TILE_PATTERN, 1),
            _ => (FIRST_SPRITE_PATTERN, FIRST_TILE_PATTERN, MOST_COUNTS_A_LINE),
        };
        // The next pattern from the second table counts too, if the bus has long been away from it.
        let is_fetching_sprites = (PIXELS_END..SPRITES_END).contains(&self.dot);
        let is_next_high = match is_fetching_sprites {
            true => is_background_high || are_sprites_high == Some(true),
            false => is_background_high,
        };
        if is_next_high && self.bus.time_low(self.now).is_some() {
            return 1;
        }
        let to_first = match self.dot {
            dot if dot < first => u32::from(first - dot),
            dot if dot < last => 1,
            dot => u32::from(first) + LINE_DOTS - 1 - u32::from(dot),
        };
        let dots = to_first + (counts - 1) / a_line * (LINE_DOTS - 1);
        // A short pre-render line, and the next one's start, can each add a count.
        dots.min(self.dots_to_landmark())
    }
}
