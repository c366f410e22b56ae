//! A triangle wave of 32 steps. <https://www.nesdev.org/wiki/APU_Triangle>

use super::{FULL_VOLUME, Tone, length_counter::LengthCounter, timer::Timer};

#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Triangle {
    pub(super) length: LengthCounter,
    timer: Timer,
    step: u8,
    linear_count: u8,
    linear_length: u8,
    is_reloading: bool,
    keeps_reloading: bool,
}

impl Triangle {
    pub(super) fn write(&mut self, register: u16, value: u8) {
        match register {
            0 => {
                self.keeps_reloading = value & 0x80 != 0;
                self.length.halt(self.keeps_reloading);
                self.linear_length = value & 0x7F;
            }
            2 => self.timer.set_low_byte(value),
            3 => {
                self.timer.set_high_bits(value);
                self.length.load(value);
                self.is_reloading = true;
            }
            _ => {}
        }
    }

    /// When a note ends the wave stands still, and does not drop to 0.
    pub(super) fn tick(&mut self) {
        if self.timer.clock() && self.is_running() {
            self.step = (self.step + 1) % 32;
        }
    }

    pub(super) fn clock_linear_counter(&mut self) {
        self.linear_count = if self.is_reloading {
            self.linear_length
        } else {
            self.linear_count.saturating_sub(1)
        };
        self.is_reloading &= self.keeps_reloading;
    }

    pub(super) fn output(&self) -> u8 {
        if self.step < 16 {
            15 - self.step
        } else {
            self.step - 16
        }
    }

    /// Games silence it with a period so short that it cannot be heard.
    pub(super) fn tone(&self) -> Tone {
        let is_heard = self.is_running() && self.timer.period >= 2;
        (u8::from(is_heard) * FULL_VOLUME, 32 * self.timer.length())
    }

    fn is_running(&self) -> bool {
        self.linear_count > 0 && self.length.is_running()
    }
}

/// Shortcuts.
impl Triangle {
    pub(super) fn pass(&mut self, clocks: u32) {
        let steps = self.timer.pass(clocks);
        if self.is_running() {
            self.step = ((u32::from(self.step) + steps) % 32) as u8;
        }
    }

    /// How long its output is sure to stay, unless its timer cannot change that.
    pub(super) fn steady_clocks(&self) -> Option<u32> {
        self.is_running().then(|| self.timer.steady_clocks())
    }
}
