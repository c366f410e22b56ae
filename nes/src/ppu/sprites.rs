//! The eight units that each draw one sprite of a line. <https://www.nesdev.org/wiki/PPU_OAM>

use super::{Ppu, evaluation::SpriteLine, registers::Control};
use crate::cartridge::Cartridge;

const BEHIND: u8 = 0x20;
const FLIP_X: u8 = 0x40;
const FLIP_Y: u8 = 0x80;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct SpriteUnit {
    y: u8,
    tile: u8,
    attributes: u8,
    /// Pixels until it begins.
    pub(super) x: u8,
    /// Whether it is counting those. If not, it draws at once.
    pub(super) is_waiting: bool,
    /// The next pixel is in bit 7.
    pub(super) planes: [u8; 2],
}

pub(super) struct SpritePixel {
    pub(super) entry: u8,
    pub(super) is_behind: bool,
    pub(super) is_sprite_zero: bool,
}

impl SpriteUnit {
    pub(super) fn begin_line(&mut self) {
        self.is_waiting = self.x > 0;
    }

    pub(super) fn is_behind(&self) -> bool {
        self.attributes & BEHIND != 0
    }

    /// The palette's entry for a pixel that is not clear.
    pub(super) fn entry(&self, pixel: u8) -> u8 {
        0x10 | (self.attributes & 3) << 2 | pixel
    }

    /// The address of the first plane of its next line.
    pub(super) fn pattern(&self, line: SpriteLine, control: Control) -> u16 {
        let height = control.sprite_height();
        let flip = if self.attributes & FLIP_Y != 0 {
            0xFF
        } else {
            0
        };
        let row = u16::from((line.y.wrapping_sub(self.y) ^ flip) & (height - 1));
        let tile = u16::from(self.tile);
        let first_byte = match height {
            8 => control.sprite_table() | tile << 4,
            _ => (tile & 1) << 12 | ((tile & 0xFE) + row / 8) << 4,
        };
        first_byte + row % 8
    }

    /// What it makes of a plane that was fetched for it.
    pub(super) fn as_drawn(&self, bits: u8, line: SpriteLine, control: Control) -> u8 {
        match line.row_of(self.y, control.sprite_height()) {
            None => 0,
            Some(_) if self.attributes & FLIP_X != 0 => bits.reverse_bits(),
            Some(_) => bits,
        }
    }

    /// Its next pixel, from 0 for clear to 3. With rendering off it still counts, but does not shift.
    fn next_pixel(&mut self, is_rendering: bool) -> u8 {
        if self.is_waiting {
            self.x = self.x.saturating_sub(1);
            self.is_waiting = self.x > 0;
            return 0;
        }
        let [low, high] = self.planes;
        if is_rendering {
            self.planes = [low << 1, high << 1];
        }
        high >> 7 << 1 | low >> 7
    }
}

impl Ppu {
    pub(super) fn sprite_line(&self) -> SpriteLine {
        SpriteLine::of(self.line)
    }

    /// Moves every unit on, and returns the pixel of the first that has one.
    pub(super) fn next_sprite_pixel(&mut self) -> Option<SpritePixel> {
        let (is_rendering, mut first) = (self.mask().is_rendering(), None);
        for (number, unit) in self.sprites.iter_mut().enumerate() {
            let pixel = unit.next_pixel(is_rendering);
            if pixel != 0 && first.is_none() {
                first = Some(SpritePixel {
                    entry: unit.entry(pixel),
                    is_behind: unit.is_behind(),
                    is_sprite_zero: number == 0 && self.oam.has_sprite_zero,
                });
            }
        }
        first
    }

    /// Runs one of the dots from 257 to 320. An empty slot is fetched too, which MMC3 counts on.
    pub(super) fn fetch_sprites(&mut self, cartridge: &mut Cartridge) {
        let (line, control, moment) = (self.sprite_line(), self.control, (self.dot, self.now));
        let (number, step) = (usize::from(self.dot - 257) / 8, (self.dot - 257) % 8);
        let unit = &mut self.sprites[number];
        match step {
            0 => unit.y = self.oam.buffer,
            1 => unit.tile = self.oam.buffer,
            2 => unit.attributes = self.oam.buffer,
            3 => unit.x = self.oam.buffer,
            _ => {}
        }
        if step < 4 {
            self.bus
                .fetch(self.scroll.tile_address(), moment, cartridge);
            return;
        }

        let plane = step / 2 - 2;
        let address = unit.pattern(line, control) + 8 * plane;
        if let Some(bits) = self.bus.fetch(address, moment, cartridge) {
            unit.planes[usize::from(plane)] = unit.as_drawn(bits, line, control);
        }
    }
}

/// Shortcuts.
impl SpriteUnit {
    pub(super) fn with_bytes(self, [y, tile, attributes, x]: [u8; 4]) -> Self {
        Self {
            y,
            tile,
            attributes,
            x,
            ..self
        }
    }

    pub(super) fn pixels_to_wait(&self) -> u16 {
        if self.is_waiting {
            self.x.max(1).into()
        } else {
            0
        }
    }

    /// So many pixels, with rendering on.
    pub(super) fn pass(&mut self, pixels: u16) {
        let Some(shifts) = pixels.checked_sub(self.pixels_to_wait()) else {
            self.x -= pixels as u8;
            return;
        };
        if std::mem::take(&mut self.is_waiting) {
            self.x = 0;
        }
        self.planes = self.planes.map(|bits| bits.unbounded_shl(shifts.into()));
    }
}
