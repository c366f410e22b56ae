//! Runs many dots at once, to the very state that [`Ppu::tick`] would reach a dot at a time.
//!
//! No register is written while the PPU catches up. So each of its parts can run through a stretch
//! of the line by itself, and lines that nobody sees can be left out.

mod forecast;
mod lines;
mod pixels;

use super::{LAST_DOT, LINE_DOTS, Position, Ppu, VISIBLE_LINES, sprites::SpriteUnit};
use crate::{cartridge::Cartridge, clock::Dot, picture::Picture};

/// A tile, or a sprite, takes this many dots to fetch.
const FETCH: u16 = 8;
/// The last dot of each part of a line.
const PIXELS_END: u16 = 256;
const SPRITES_END: u16 = 320;
const TILES_END: u16 = 336;

impl Ppu {
    pub(crate) fn catch_up(
        &mut self,
        target: Dot,
        cartridge: &mut Cartridge,
        mut picture: Option<&mut Picture>,
    ) {
        while self.now < target {
            let (before, dots) = (self.now, (target - self.now) as u32);
            if self.is_fetching() {
                self.render_ahead(dots, cartridge, picture.as_deref_mut());
            } else {
                self.rest(dots, cartridge, picture.as_deref_mut());
            }
            if self.now == before {
                self.tick(cartridge, picture.as_deref_mut());
            }
        }
    }

    /// Whether all that the CPU has begun is over, so that one dot follows from the last.
    pub(crate) fn is_settled(&self) -> bool {
        self.is_mask_settled() && self.bus.address_in == 0 && self.bus.access_in == 0
    }

    pub(crate) fn is_in_picture(&self) -> bool {
        self.line < VISIBLE_LINES
    }

    /// Whether a board that counts has seen the address of $2007.
    pub(crate) fn shows_its_address(&self, cartridge: &Cartridge) -> bool {
        self.bus.shows(self.scroll.address(), cartridge)
    }

    /// Whether the next step of that address can be one that such a board sees.
    pub(crate) fn may_change_a12(&self) -> bool {
        self.scroll.address() % 0x1000 + self.control.address_step() >= 0x1000
    }

    fn is_mask_settled(&self) -> bool {
        self.masks == [self.mask(); 3]
    }

    /// Runs up to `most` dots on which nothing is fetched.
    fn rest(&mut self, most: u32, cartridge: &mut Cartridge, picture: Option<&mut Picture>) {
        let is_in_picture = self.is_in_picture();
        let is_winding_down = self.is_on_a_drawn_line() && self.oam.was_rendering
            || is_in_picture && self.sprites.iter().any(|unit| unit.is_waiting)
            || !self.shows_its_address(cartridge);
        if is_winding_down || !self.is_mask_settled() {
            return;
        }
        let mut dots = most.min(self.dots_to_landmark() - 1);
        for delay in [self.bus.address_in, self.bus.access_in] {
            if delay > 0 {
                dots = dots.min(delay.into());
            }
        }
        if let Some(picture) = picture.filter(|_| is_in_picture) {
            dots = dots.min((LAST_DOT - self.dot).into());
            self.draw_backdrop(dots as u16, picture);
        }
        if dots > 0 {
            self.pass(dots);
            self.bus.pass(dots - 1);
            self.finish_accesses(cartridge);
        }
    }

    /// Runs up to `most` dots of rendering, in whole fetches.
    fn render_ahead(
        &mut self,
        most: u32,
        cartridge: &mut Cartridge,
        picture: Option<&mut Picture>,
    ) {
        let is_steady = self.dot.is_multiple_of(FETCH) && self.oam.is_steady() && self.is_settled();
        if !is_steady {
            return;
        }
        if self.dot == PIXELS_END && picture.is_none() {
            self.skip_lines(most, cartridge);
        }
        let dot = self.dot;
        let end_within =
            |part_end: u16| dot + most.min((part_end - dot).into()) as u16 / FETCH * FETCH;
        match dot {
            ..PIXELS_END => self.run_pixels(end_within(PIXELS_END), cartridge, picture),
            PIXELS_END..SPRITES_END => self.run_sprite_fetches(end_within(SPRITES_END), cartridge),
            SPRITES_END..TILES_END => self.run_first_tiles(end_within(TILES_END), cartridge),
            _ if most >= LINE_DOTS - u32::from(dot) && self.line < VISIBLE_LINES - 1 => {
                self.run_into_next_line(cartridge)
            }
            _ => {}
        }
    }

    fn run_pixels(&mut self, end: u16, cartridge: &mut Cartridge, picture: Option<&mut Picture>) {
        let start = self.dot;
        if start == end {
            return;
        }
        let is_in_picture = self.is_in_picture();
        if is_in_picture && (picture.is_some() || self.may_hit_on_this_line()) {
            self.draw_pixels(end, cartridge, picture);
        } else if !is_in_picture && start == 0 {
            self.end_vblank();
        }
        self.skip_tiles(end, cartridge);
        if is_in_picture {
            for unit in &mut self.sprites {
                unit.pass(end - start);
            }
            self.oam
                .search_through(start, end, self.sprite_line(), self.control.sprite_height());
        }
        if end == PIXELS_END {
            self.scroll.next_line();
        }
    }

    fn run_sprite_fetches(&mut self, end: u16, cartridge: &mut Cartridge) {
        while self.dot < end {
            self.fetch_whole_sprite(cartridge);
            match self.dot {
                264 => self.scroll.return_to_left(),
                280..=304 if self.line >= VISIBLE_LINES => self.scroll.return_to_top(),
                _ => {}
            }
        }
    }

    /// The next line's first two tiles.
    fn run_first_tiles(&mut self, end: u16, cartridge: &mut Cartridge) {
        while self.dot < end {
            self.fetch_whole_tile(cartridge);
            self.oam.rest();
        }
    }

    /// The last four dots of a line, which fetch a tile's number twice, and the next line's first.
    fn run_into_next_line(&mut self, cartridge: &mut Cartridge) {
        let address = self.scroll.tile_address();
        let tile = self.tile_at(&self.scroll, |address| cartridge.read_video(address));
        self.bus.show(address, self.now + 1, cartridge);
        self.bus.hold(address, tile.number);
        self.background.tile = tile.number;
        self.sprites.iter_mut().for_each(SpriteUnit::begin_line);
        self.oam.rest();
        self.pass(LINE_DOTS - u32::from(TILES_END));
        self.bus.show(tile.pattern, self.now, cartridge);
    }

    /// Only the last two tiles stay in the shifters, and only the first can make a mapper count.
    fn skip_tiles(&mut self, end: u16, cartridge: &mut Cartridge) {
        self.fetch_whole_tile(cartridge);
        let unseen = ((end - self.dot) / FETCH).saturating_sub(2);
        self.scroll.go_right(unseen);
        self.pass_on_line(unseen * FETCH);
        while self.dot < end {
            self.fetch_whole_tile(cartridge);
        }
    }

    fn fetch_whole_tile(&mut self, cartridge: &mut Cartridge) {
        let tile = self.tile_at(&self.scroll, |address| cartridge.read_video(address));
        self.end_whole_fetch(tile.pattern, tile.planes[1], cartridge);
        self.background.take_whole_tile(&tile);
        self.scroll.next_tile();
    }

    fn fetch_whole_sprite(&mut self, cartridge: &mut Cartridge) {
        let slot = usize::from((self.dot - PIXELS_END) / FETCH);
        let mut unit = self.sprites[slot].with_bytes(self.oam.read_whole_slot(slot));
        let (line, control) = (self.sprite_line(), self.control);
        let pattern = unit.pattern(line, control);
        let planes = cartridge.read_planes(pattern);
        unit.planes = planes.map(|bits| unit.as_drawn(bits, line, control));
        self.sprites[slot] = unit;
        self.end_whole_fetch(pattern, planes[1], cartridge);
    }

    /// Leaves the bus as four dots at the nametables and four at a pattern do.
    fn end_whole_fetch(&mut self, pattern: u16, last_byte: u8, cartridge: &mut Cartridge) {
        self.bus
            .show(self.scroll.tile_address(), self.now + 1, cartridge);
        self.bus.show(pattern, self.now + 5, cartridge);
        self.bus.hold(pattern + 8, last_byte);
        self.pass_on_line(FETCH);
    }

    fn pass_on_line(&mut self, dots: u16) {
        self.dot += dots;
        self.now += dots.into();
    }

    /// It must not pass the end of the pre-render line.
    fn pass(&mut self, dots: u32) {
        Position {
            line: self.line,
            dot: self.dot,
        } = self.position() + dots;
        self.now += dots.into();
    }
}
