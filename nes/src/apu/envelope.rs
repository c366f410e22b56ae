//! A volume that is steady, or falls from 15. <https://www.nesdev.org/wiki/APU_Envelope>

use super::timer::Timer;

#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Envelope {
    /// Its period is also the steady volume.
    timer: Timer,
    is_steady: bool,
    loops: bool,
    is_starting: bool,
    decay: u8,
}

impl Envelope {
    pub(super) fn write(&mut self, value: u8) {
        self.loops = value & 0x20 != 0;
        self.is_steady = value & 0x10 != 0;
        self.timer.period = u16::from(value & 0x0F);
    }

    pub(super) fn start(&mut self) {
        self.is_starting = true;
    }

    pub(super) fn clock(&mut self) {
        if std::mem::take(&mut self.is_starting) {
            self.decay = 15;
            self.timer.restart();
        } else if self.timer.clock() && (self.decay > 0 || self.loops) {
            self.decay = self.decay.wrapping_sub(1) & 15;
        }
    }

    pub(super) fn volume(&self) -> u8 {
        if self.is_steady {
            self.timer.period as u8
        } else {
            self.decay
        }
    }
}
