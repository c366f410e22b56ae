//! OAM, and the search of it for the next line's eight sprites.
//! <https://www.nesdev.org/wiki/PPU_sprite_evaluation>

mod shortcuts;

/// Bits 2 to 4 of a sprite's third byte do not exist.
const ATTRIBUTE_BITS: u8 = 0xE3;
const ROW_BYTES: usize = 8;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Oam {
    pub(super) primary: [u8; 256],
    /// The sprites found so far.
    secondary: [u8; 32],
    pub(super) address: u8,
    secondary_address: u8,
    /// The byte on its way from one to the other, which is what $2004 reads during rendering.
    pub(super) buffer: u8,
    is_full: bool,
    /// Whether the search has reached the end of OAM, or found a ninth sprite.
    is_done: bool,
    /// Of the sprite that was found last.
    bytes_to_copy: u8,
    /// Whether the first sprite that was looked at is on the next line, and on this one.
    finds_sprite_zero: bool,
    pub(super) has_sprite_zero: bool,
    pub(super) has_overflowed: bool,
    pub(super) was_rendering: bool,
    /// The row that turning rendering off in mid-line has left selected.
    row_to_corrupt: Option<u8>,
}

/// The line that sprites are being found or fetched for, as their Y has it.
#[derive(Clone, Copy)]
pub(super) struct SpriteLine {
    pub(super) y: u8,
    /// The line before the picture has no search. It fetches whatever was found last.
    pub(super) is_searched: bool,
}

impl Default for Oam {
    fn default() -> Self {
        Self {
            primary: [0; 256],
            secondary: [0xFF; 32],
            address: 0,
            secondary_address: 0,
            buffer: 0,
            is_full: false,
            is_done: false,
            bytes_to_copy: 0,
            finds_sprite_zero: false,
            has_sprite_zero: false,
            has_overflowed: false,
            was_rendering: false,
            row_to_corrupt: None,
        }
    }
}

impl SpriteLine {
    /// Only the low byte of the line is compared, so the pre-render line passes for an early one.
    pub(super) fn of(line: u16) -> Self {
        Self {
            y: line as u8,
            is_searched: line < super::VISIBLE_LINES,
        }
    }

    /// Which line of a sprite this is, if the sprite is on it.
    pub(super) fn row_of(self, top: u8, height: u8) -> Option<u8> {
        self.y.checked_sub(top).filter(|&row| row < height)
    }
}

impl Oam {
    pub(super) fn read(&self, is_rendering: bool) -> u8 {
        if is_rendering {
            self.buffer
        } else {
            self.primary[usize::from(self.address)]
        }
    }

    /// During rendering nothing is written, and the address goes to the next sprite.
    pub(super) fn write(&mut self, value: u8, is_rendering: bool) {
        if is_rendering {
            self.address = self.address.wrapping_add(4) & 0xFC;
            return;
        }
        let bits = if self.address % 4 == 2 {
            ATTRIBUTE_BITS
        } else {
            0xFF
        };
        self.primary[usize::from(self.address)] = value & bits;
        self.address = self.address.wrapping_add(1);
    }

    /// Runs a dot of a drawn line on which rendering is off.
    pub(super) fn interrupt(&mut self) {
        if std::mem::take(&mut self.was_rendering) {
            self.row_to_corrupt = Some(self.secondary_address);
        }
    }

    /// Runs a dot of rendering.
    pub(super) fn tick(&mut self, dot: u16, line: SpriteLine, height: u8) {
        // <https://www.nesdev.org/wiki/Errata>
        if let Some(row) = self.row_to_corrupt.take() {
            self.primary
                .copy_within(..ROW_BYTES, usize::from(row) * ROW_BYTES);
        }
        self.was_rendering = true;
        match dot {
            1..=256 if !line.is_searched => {}
            1..=64 => self.clear(dot),
            65..=256 if dot % 2 == 1 => self.read_primary(dot),
            65..=256 => self.search(dot, line.row_of(self.buffer, height).is_some()),
            257..=320 => self.read_secondary(dot - 257),
            _ => self.rest(),
        }
    }

    pub(super) fn rest(&mut self) {
        self.secondary_address = 0;
        self.buffer = self.secondary[0];
    }

    fn clear(&mut self, dot: u16) {
        self.buffer = 0xFF;
        self.secondary[usize::from(dot - 1) / 2] = self.buffer;
        self.secondary_address = (dot / 2 % 32) as u8;
    }

    fn read_primary(&mut self, dot: u16) {
        if dot == 65 {
            (self.is_full, self.is_done) = (false, false);
            (self.secondary_address, self.bytes_to_copy) = (0, 0);
        }
        self.buffer = self.primary[usize::from(self.address)];
    }

    /// The byte in the buffer is tested as a Y whether or not it is one.
    fn search(&mut self, dot: u16, is_in_range: bool) {
        if dot == 66 {
            self.finds_sprite_zero = is_in_range;
        }
        let slot = &mut self.secondary[usize::from(self.secondary_address)];
        if self.is_full || self.is_done {
            self.buffer = *slot;
        } else {
            *slot = self.buffer;
        }

        if self.bytes_to_copy > 0 {
            self.bytes_to_copy -= 1;
            self.keep_byte();
            if self.bytes_to_copy == 0 && (self.is_full && self.has_overflowed || !is_in_range) {
                // This shows only if the search began in the middle of a sprite.
                self.address &= 0xFC;
            }
        } else if is_in_range && !self.is_done {
            self.bytes_to_copy = 3;
            self.has_overflowed |= self.is_full;
            self.is_done = self.is_full;
            self.keep_byte();
        } else if self.is_full && !self.is_done {
            // The overflow bug: the byte within the sprite moves on too.
            let byte = self.address.wrapping_add(1) & 3;
            self.step_address(4);
            self.address = self.address & 0xFC | byte;
        } else {
            self.step_address(4);
            self.address &= 0xFC;
        }
    }

    fn keep_byte(&mut self) {
        if !self.is_full && !self.is_done {
            self.secondary_address = (self.secondary_address + 1) % 32;
            self.is_full = self.secondary_address == 0;
        }
        self.step_address(1);
    }

    fn step_address(&mut self, bytes: u8) {
        let has_wrapped;
        (self.address, has_wrapped) = self.address.overflowing_add(bytes);
        self.is_done |= has_wrapped;
    }

    /// Each sprite has eight dots. Its X is read on the last five.
    fn read_secondary(&mut self, dots: u16) {
        self.address = 0;
        self.has_sprite_zero = self.finds_sprite_zero;
        self.secondary_address = (dots / 8 * 4 + (dots % 8).min(3)) as u8;
        self.buffer = self.secondary[usize::from(self.secondary_address)];
    }
}
