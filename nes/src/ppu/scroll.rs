//! The registers that are both the scroll and the address of video memory.
//! <https://www.nesdev.org/wiki/PPU_scrolling>

const COARSE_X: u16 = 0x001F;
const COARSE_Y: u16 = 0x03E0;
const NAMETABLE_X: u16 = 0x0400;
const NAMETABLE_Y: u16 = 0x0800;
const FINE_Y: u16 = 0x7000;
const ACROSS: u16 = COARSE_X | NAMETABLE_X;

#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Scroll {
    /// The wiki's `v`.
    current: u16,
    /// The wiki's `t`.
    pub(super) written: u16,
    pub(super) fine_x: u8,
    /// The wiki's `w`, which $2005 and $2006 share.
    pub(super) is_second_write: bool,
}

fn replace_bits(register: &mut u16, bits: u16, value: u16) {
    *register = *register & !bits | value & bits;
}

impl Scroll {
    pub(super) fn reset(&mut self) {
        *self = Self {
            current: self.current,
            ..Self::default()
        };
    }

    pub(super) fn write_control(&mut self, value: u8) {
        replace_bits(
            &mut self.written,
            NAMETABLE_X | NAMETABLE_Y,
            u16::from(value) << 10,
        );
    }

    pub(super) fn write_scroll(&mut self, value: u8) {
        let pixels = u16::from(value);
        if self.is_second_write {
            replace_bits(&mut self.written, COARSE_Y, pixels << 2);
            replace_bits(&mut self.written, FINE_Y, pixels << 12);
        } else {
            replace_bits(&mut self.written, COARSE_X, pixels >> 3);
            self.fine_x = value & 7;
        }
        self.is_second_write ^= true;
    }

    /// Returns whether the address is now whole.
    pub(super) fn write_address(&mut self, value: u8) -> bool {
        if self.is_second_write {
            replace_bits(&mut self.written, 0x00FF, value.into());
        } else {
            replace_bits(&mut self.written, 0x7F00, u16::from(value & 0x3F) << 8);
        }
        self.is_second_write ^= true;
        !self.is_second_write
    }

    pub(super) fn go_to_written_address(&mut self) {
        self.current = self.written;
    }

    pub(super) fn step(&mut self, bytes: u16) {
        self.current = (self.current + bytes) & 0x7FFF;
    }

    pub(super) fn next_tile(&mut self) {
        if self.current & COARSE_X == COARSE_X {
            self.current ^= ACROSS;
        } else {
            self.current += 1;
        }
    }

    /// Rows 30 and 31 are the attributes. A scroll that begins there wraps in the same nametable.
    pub(super) fn next_line(&mut self) {
        self.current += 0x1000;
        if self.current & 0x8000 == 0 {
            return;
        }
        self.current &= 0x7FFF;
        let row = (self.current & COARSE_Y) >> 5;
        if row == 29 {
            self.current = self.current & !COARSE_Y ^ NAMETABLE_Y;
        } else {
            replace_bits(&mut self.current, COARSE_Y, (row + 1) << 5);
        }
    }

    pub(super) fn return_to_left(&mut self) {
        replace_bits(&mut self.current, ACROSS, self.written);
    }

    pub(super) fn return_to_top(&mut self) {
        replace_bits(&mut self.current, !ACROSS, self.written);
    }

    pub(super) fn address(&self) -> u16 {
        self.current & 0x3FFF
    }

    pub(super) fn tile_address(&self) -> u16 {
        0x2000 | self.current & 0x0FFF
    }

    pub(super) fn attribute_address(&self) -> u16 {
        0x23C0 | self.current & 0x0C00 | self.current >> 4 & 0x38 | self.current >> 2 & 0x07
    }

    /// Where this tile's two bits lie in its attribute byte.
    pub(super) fn attribute_shift(&self) -> u16 {
        self.current >> 4 & 4 | self.current & 2
    }

    pub(super) fn fine_y(&self) -> u16 {
        self.current >> 12
    }
}

/// Shortcuts.
impl Scroll {
    pub(super) fn go_right(&mut self, tiles: u16) {
        let column = (self.current >> 5 & 0x20 | self.current & COARSE_X) + tiles;
        replace_bits(
            &mut self.current,
            ACROSS,
            (column & 0x20) << 5 | column & COARSE_X,
        );
    }

    pub(super) fn go_down(&mut self, mut lines: u16) {
        const HEIGHT: u16 = 240;
        let y = |scroll: &Self| (scroll.current & COARSE_Y) >> 2 | scroll.fine_y();
        while y(self) >= HEIGHT {
            if lines == 0 {
                return;
            }
            self.next_line();
            lines -= 1;
        }
        let (tables, y) = ((y(self) + lines) / HEIGHT, (y(self) + lines) % HEIGHT);
        self.current ^= tables % 2 * NAMETABLE_Y;
        replace_bits(&mut self.current, COARSE_Y, y << 2);
        replace_bits(&mut self.current, FINE_Y, y << 12);
    }
}
