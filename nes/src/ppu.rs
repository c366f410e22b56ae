//! The picture processor, a dot at a time. <https://www.nesdev.org/wiki/PPU_rendering>

mod background;
mod evaluation;
mod io_latch;
mod memory;
mod position;
mod registers;
mod scroll;
mod shortcuts;
mod sprites;

pub use self::registers::PpuRegisters;
pub(crate) use self::registers::{PPUCTRL, PPUDATA, PPUSTATUS};
use self::{
    background::Background,
    evaluation::Oam,
    io_latch::IoLatch,
    memory::{PALETTE_START, Palette, VideoBus},
    position::Position,
    registers::{Control, Mask},
    scroll::Scroll,
    sprites::SpriteUnit,
};
use crate::{cartridge::Cartridge, clock::Dot, observer::Beam, picture::Picture, region::Region};

const VISIBLE_LINES: u16 = 240;
const LAST_DOT: u16 = 340;
const LINE_DOTS: u32 = 341;

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Ppu {
    /// How many pictures it has finished since the last reset.
    pub(crate) frame: u32,
    region: Region,
    /// The last dot that it ran, and where that was.
    pub(crate) now: Dot,
    line: u16,
    dot: u16,
    /// Whether this line is a dot short.
    skips_a_dot: bool,

    control: Control,
    /// What was last written to $2001, and what that was on each of the last few dots.
    masks: [Mask; 3],
    is_in_vblank: bool,
    is_vblank_suppressed: bool,
    has_sprite_zero_hit: bool,
    is_warming_up: bool,
    io_latch: IoLatch,

    scroll: Scroll,
    bus: VideoBus,
    palette: Palette,
    background: Background,
    oam: Oam,
    sprites: [SpriteUnit; 8],
}

impl Ppu {
    pub(crate) fn new(region: Region) -> Self {
        Self {
            frame: 0,
            region,
            now: Dot::default(),
            line: 0,
            dot: 0,
            skips_a_dot: false,
            control: Control::default(),
            masks: Default::default(),
            is_in_vblank: false,
            is_vblank_suppressed: false,
            has_sprite_zero_hit: false,
            is_warming_up: true,
            io_latch: IoLatch::default(),
            scroll: Scroll::default(),
            bus: VideoBus::new(region),
            palette: Palette::default(),
            background: Background::default(),
            oam: Oam::default(),
            sprites: Default::default(),
        }
    }

    /// As on a front-loading NES. <https://www.nesdev.org/wiki/PPU_power_up_state>
    pub(crate) fn reset(&mut self) {
        (self.frame, self.line, self.dot) = (0, 0, 0);
        self.control = Control::default();
        self.masks = Default::default();
        self.scroll.reset();
        self.bus.reset();
        self.is_warming_up = true;
    }

    /// What a palette holds at power-on is not defined. After a power cycle tetanes has the old one.
    pub(crate) fn take_palette_of(&mut self, other: &Self) {
        self.palette = other.palette.clone();
    }

    pub(crate) fn nmi_line(&self) -> bool {
        self.is_in_vblank && self.control.raises_nmi()
    }

    /// A reset takes some cycles before its first frame, and they would leave the last picture showing.
    pub(crate) fn draw_missed_pixels(&self, picture: &mut Picture) {
        if self.line == 0 {
            self.note_first_tile(picture);
            picture
                .line(0)
                .fill(self.palette.backdrop(self.scroll.address()).into());
        }
    }

    pub(crate) fn tick(&mut self, cartridge: &mut Cartridge, picture: Option<&mut Picture>) {
        self.now += 1;
        self.advance();
        self.update_flags();
        if self.line < VISIBLE_LINES && (1..=256).contains(&self.dot) {
            let color = self.draw_pixel();
            if let Some(picture) = picture {
                if self.dot == 1 {
                    self.note_first_tile(picture);
                }
                picture.line(self.line)[usize::from(self.dot - 1)] =
                    self.mask().tint(color, self.region);
            }
        }
        if self.is_fetching() {
            self.oam
                .tick(self.dot, self.sprite_line(), self.control.sprite_height());
            self.fetch(cartridge);
        } else if self.is_on_a_drawn_line() {
            self.oam.interrupt();
        }
        self.finish_accesses(cartridge);
        self.masks = [self.masks[0], self.masks[0], self.masks[1]];
    }

    fn advance(&mut self) {
        let is_pre_render = self.line == self.region.pre_render_line();
        // <https://www.nesdev.org/wiki/PPU_frame_timing>
        if is_pre_render && self.dot == LAST_DOT - 2 {
            let is_odd = self.frame % 2 == 1;
            self.skips_a_dot =
                is_odd && self.region == Region::Ntsc && self.masks[1].is_rendering();
        }
        if self.dot < LAST_DOT - u16::from(is_pre_render && self.skips_a_dot) {
            self.dot += 1;
            return;
        }
        self.dot = 0;
        self.line = if is_pre_render { 0 } else { self.line + 1 };
        if self.line == self.region.vblank_line() - 1 {
            self.frame = self.frame.wrapping_add(1);
            self.io_latch.decay();
        }
    }

    fn update_flags(&mut self) {
        if self.dot > 1 {
            return;
        }
        if self.line == self.region.vblank_line() && self.dot == 1 {
            self.is_in_vblank = !std::mem::take(&mut self.is_vblank_suppressed);
        } else if self.line == self.region.pre_render_line() && self.dot == 0 {
            // A read takes vblank's flag a dot before these two, so they seem to clear sooner.
            self.has_sprite_zero_hit = false;
            self.oam.has_overflowed = false;
        } else if self.line == self.region.pre_render_line() {
            self.end_vblank();
        }
    }

    fn end_vblank(&mut self) {
        self.is_in_vblank = false;
        self.is_warming_up = false;
    }

    fn position(&self) -> Position {
        Position::new(self.line, self.dot)
    }

    fn note_first_tile(&self, picture: &mut Picture) {
        let mut scroll = self.scroll.clone();
        scroll.return_to_left();
        picture.first_tiles[usize::from(self.line)] = self
            .mask()
            .shows_background_at(8)
            .then(|| scroll.tile_address());
    }

    /// A write to $2001 takes some dots to reach the circuits that render.
    fn mask(&self) -> Mask {
        self.masks[2]
    }

    fn is_on_a_drawn_line(&self) -> bool {
        self.line < VISIBLE_LINES || self.line == self.region.pre_render_line()
    }

    /// Whether the PPU is using video memory and OAM itself.
    fn is_fetching(&self) -> bool {
        self.mask().is_rendering() && self.is_on_a_drawn_line()
    }

    fn fetch(&mut self, cartridge: &mut Cartridge) {
        match self.dot {
            257..=320 => self.fetch_sprites(cartridge),
            _ => self.fetch_background(cartridge),
        }
        match self.dot {
            256 => self.scroll.next_line(),
            257 => self.scroll.return_to_left(),
            280..=304 if self.line >= VISIBLE_LINES => self.scroll.return_to_top(),
            339 => self.sprites.iter_mut().for_each(SpriteUnit::begin_line),
            _ => {}
        }
    }

    /// Returns its colour. <https://www.nesdev.org/wiki/PPU_sprite_priority>
    fn draw_pixel(&mut self) -> u8 {
        let (mask, x) = (self.mask(), self.dot - 1);
        let sprite = self
            .next_sprite_pixel()
            .filter(|_| mask.shows_sprites_at(x));
        if !mask.is_rendering() {
            return self.palette.backdrop(self.scroll.address());
        }
        let background = self
            .background
            .pixel(self.scroll.fine_x)
            .filter(|_| mask.shows_background_at(x));
        let entry = match (sprite, background) {
            (Some(sprite), Some(background)) => {
                self.has_sprite_zero_hit |= sprite.is_sprite_zero && x < 255;
                if sprite.is_behind {
                    background
                } else {
                    sprite.entry
                }
            }
            (Some(sprite), None) => sprite.entry,
            (None, background) => background.unwrap_or(0),
        };
        self.palette.read(entry.into())
    }
}

/// What can be seen of it from outside.
impl Ppu {
    pub(crate) fn oam(&self) -> &[u8; 256] {
        &self.oam.primary
    }

    pub(crate) fn peek(&self, address: u16, cartridge: &Cartridge) -> u8 {
        match address & 0x3FFF {
            PALETTE_START.. => self.palette.read(address),
            _ => cartridge.read_video(address),
        }
    }

    /// As it will be at a dot of this frame that it may not have reached.
    #[inline]
    pub(crate) fn beam_at(&self, now: Dot) -> Beam {
        let line = (self.position() + (now - self.now) as u32).line;
        let pre_render = self.region.pre_render_line();
        Beam {
            line,
            is_on_drawn_line: line < VISIBLE_LINES || line == pre_render,
            is_in_vblank: (self.region.vblank_line()..pre_render).contains(&line),
            is_rendering: self.masks[0].is_rendering(),
            shows_sprites: self.masks[0].shows_sprites_at(8),
            sprite_height: self.control.sprite_height().into(),
            is_warming_up: self.is_warming_up,
            vram_address: self.scroll.address(),
        }
    }

    /// In the order of [`PpuEvent`](crate::PpuEvent).
    pub(crate) fn signals(&self) -> [bool; 4] {
        [
            self.line >= self.region.vblank_line(),
            self.line == self.region.pre_render_line(),
            self.has_sprite_zero_hit,
            self.oam.has_overflowed,
        ]
    }
}
