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
