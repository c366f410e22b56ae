//! The divider that each part of the APU counts with.

/// Fires once in every `period + 1` clocks.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Timer {
    pub(super) period: u16,
    count: u16,
}

impl Timer {
    pub(super) fn clock(&mut self) -> bool {
        let has_fired = self.count == 0;
        self.count = if has_fired {
            self.period
        } else {
            self.count - 1
        };
        has_fired
    }

    /// Runs so many clocks, and says how often it fired.
    pub(super) fn pass(&mut self, clocks: u32) -> u32 {
        let Some(after_first) = clocks.checked_sub(self.steady_clocks() + 1) else {
            self.count -= clocks as u16;
            return 0;
        };
        let length = self.length();
        self.count = self.period - (after_first % length) as u16;
        after_first / length + 1
    }

    /// The clocks from one firing to the next.
    pub(super) fn length(&self) -> u32 {
        u32::from(self.period) + 1
    }

    /// The clocks before the one that fires.
    pub(super) fn steady_clocks(&self) -> u32 {
        self.count.into()
    }

    pub(super) fn restart(&mut self) {
        self.count = self.period;
    }

    pub(super) fn set_low_byte(&mut self, value: u8) {
        self.period = self.period & 0x700 | u16::from(value);
    }

    pub(super) fn set_high_bits(&mut self, value: u8) {
        self.period = self.period & 0xFF | u16::from(value & 7) << 8;
    }
}
