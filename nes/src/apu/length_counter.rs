//! Silences a channel when its note is over. <https://www.nesdev.org/wiki/APU_Length_Counter>

const LENGTHS: [u8; 32] = [
    10, 254, 20, 2, 40, 4, 80, 6, 160, 8, 60, 10, 14, 12, 26, 14, 12, 16, 24, 18, 48, 20, 96, 22,
    192, 24, 72, 26, 16, 28, 32, 30,
];

/// A write takes effect after the next cycle's clock, if that cycle has one.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct LengthCounter {
    count: u8,
    is_enabled: bool,
    is_halted: bool,
    written_halt: bool,
    written_count: Option<u8>,
}

impl LengthCounter {
    pub(super) fn tick(&mut self, is_clocked: bool) {
        let written = self.written_count.take();
        if is_clocked && !self.is_halted && self.count > 0 {
            // A reload that meets a step of the count is lost.
            self.count -= 1;
        } else if let Some(count) = written {
            self.count = count;
        }
        self.is_halted = self.written_halt;
    }

    pub(super) fn halt(&mut self, is_halted: bool) {
        self.written_halt = is_halted;
    }

    /// From the top five bits of a channel's last register.
    pub(super) fn load(&mut self, value: u8) {
        self.written_count = self.is_enabled.then_some(LENGTHS[usize::from(value >> 3)]);
    }

    pub(super) fn enable(&mut self, is_enabled: bool) {
        self.is_enabled = is_enabled;
        if !is_enabled {
            self.count = 0;
        }
    }

    pub(super) fn is_running(&self) -> bool {
        self.count > 0
    }
}
