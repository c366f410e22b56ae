//! The eight units that each draw one sprite of a line. <https://www.nesdev.org/wiki/PPU_OAM>

use super::{Ppu, VISIBLE_LINES, evaluation::SpriteLine};
use crate::cartridge::Cartridge;

const BEHIND: u8 = 0x20;
const FLIP_X: u8 = 0x40;
const FLIP_Y: u8 = 0x80;

#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct SpriteUnit {
    y: u8,
    tile: u8,
    attributes: u8,
    /// Pixels until it begins.
    x: u8,
    /// Whether it is counting those. If not, it draws at once.
    is_waiting: bool,
    /// The next pixel is in bit 7.
    planes: [u8; 2],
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
    /// Only the low byte of the line is compared, so the pre-render line passes for an early one.
    pub(super) fn sprite_line(&self) -> SpriteLine {
        SpriteLine {
            y: self.line as u8,
            is_searched: self.line < VISIBLE_LINES,
        }
    }

    /// Moves every unit on, and returns the pixel of the first that has one.
    pub(super) fn next_sprite_pixel(&mut self) -> Option<SpritePixel> {
        let (is_rendering, mut first) = (self.mask().is_rendering(), None);
        for (number, unit) in self.sprites.iter_mut().enumerate() {
            let pixel = unit.next_pixel(is_rendering);
            if pixel != 0 && first.is_none() {
                first = Some(SpritePixel {
                    entry: 0x10 | (unit.attributes & 3) << 2 | pixel,
                    is_behind: unit.attributes & BEHIND != 0,
                    is_sprite_zero: number == 0 && self.oam.has_sprite_zero,
                });
            }
        }
        first
    }

    /// Runs one of the dots from 257 to 320. An empty slot is fetched too, which MMC3 counts on.
    pub(super) fn fetch_sprites(&mut self, cartridge: &mut Cartridge) {
        let (line, height) = (self.sprite_line(), self.control.sprite_height());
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
                .fetch(self.scroll.tile_address(), self.dot, cartridge);
            return;
        }

        let flip = if unit.attributes & FLIP_Y != 0 {
            0xFF
        } else {
            0
        };
        let row = u16::from((line.y.wrapping_sub(unit.y) ^ flip) % height);
        let tile = u16::from(unit.tile);
        let first_byte = match height {
            8 => self.control.sprite_table() | tile << 4,
            _ => (tile & 1) << 12 | ((tile & 0xFE) + row / 8) << 4,
        };
        let plane = step / 2 - 2;
        if let Some(bits) = self
            .bus
            .fetch(first_byte + 8 * plane + row % 8, self.dot, cartridge)
        {
            unit.planes[usize::from(plane)] = match line.row_of(unit.y, height) {
                None => 0,
                Some(_) if unit.attributes & FLIP_X != 0 => bits.reverse_bits(),
                Some(_) => bits,
            };
        }
    }
}
