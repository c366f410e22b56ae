//! A square wave, and its sweep. <https://www.nesdev.org/wiki/APU_Pulse>

use super::{Tone, envelope::Envelope, length_counter::LengthCounter, timer::Timer};

/// A bit for each of the wave's eight steps, from bit 7.
const DUTIES: [u8; 4] = [0b0100_0000, 0b0110_0000, 0b0111_1000, 0b1001_1111];

/// How a sweep upwards subtracts. It is all that tells the two channels apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Negation {
    OnesComplement,
    TwosComplement,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Pulse {
    pub(super) envelope: Envelope,
    pub(super) length: LengthCounter,
    timer: Timer,
    duty: u8,
    step: u8,
    negation: Negation,
    sweep: Sweep,
}

/// <https://www.nesdev.org/wiki/APU_Sweep>
#[derive(Clone, Default, PartialEq, Eq)]
struct Sweep {
    timer: Timer,
    is_enabled: bool,
    is_negative: bool,
    shift: u8,
    is_restarting: bool,
}

impl Pulse {
    pub(super) fn new(negation: Negation) -> Self {
        Self {
            envelope: Envelope::default(),
            length: LengthCounter::default(),
            timer: Timer::default(),
            duty: DUTIES[0],
            step: 0,
            negation,
            sweep: Sweep::default(),
        }
    }

    pub(super) fn write(&mut self, register: u16, value: u8) {
        match register {
            0 => {
                self.duty = DUTIES[usize::from(value >> 6)];
                self.length.halt(value & 0x20 != 0);
                self.envelope.write(value);
            }
            1 => {
                self.sweep.is_enabled = value & 0x80 != 0;
                self.sweep.timer.period = u16::from(value >> 4 & 7);
                self.sweep.is_negative = value & 8 != 0;
                self.sweep.shift = value & 7;
                self.sweep.is_restarting = true;
            }
            2 => self.timer.set_low_byte(value),
            _ => {
                self.timer.set_high_bits(value);
                self.length.load(value);
                self.envelope.start();
                self.step = 0;
            }
        }
    }

    pub(super) fn tick(&mut self) {
        if self.timer.clock() {
            self.step = (self.step + 1) % 8;
        }
    }

    pub(super) fn clock_sweep(&mut self) {
        let is_due = self.sweep.timer.clock();
        if is_due && self.sweep.is_enabled && self.sweep.shift > 0 && !self.is_muted() {
            self.timer.period = self.swept_period();
        }
        if std::mem::take(&mut self.sweep.is_restarting) {
            self.sweep.timer.restart();
        }
    }

    pub(super) fn output(&self) -> u8 {
        let is_high = self.duty << self.step & 0x80 != 0;
        if is_high && self.is_heard() {
            self.envelope.volume()
        } else {
            0
        }
    }

    pub(super) fn tone(&self) -> Tone {
        (
            u8::from(self.is_heard()) * self.envelope.volume(),
            16 * self.timer.length(),
        )
    }

    fn is_heard(&self) -> bool {
        self.length.is_running() && self.envelope.volume() > 0 && !self.is_muted()
    }

    /// A sweep that would overflow mutes the channel even while it is turned off.
    fn is_muted(&self) -> bool {
        self.timer.period < 8 || self.swept_period() > 0x7FF
    }

    fn swept_period(&self) -> u16 {
        let (period, change) = (self.timer.period, self.timer.period >> self.sweep.shift);
        match self.negation {
            _ if !self.sweep.is_negative => period + change,
            Negation::OnesComplement => period.saturating_sub(change + 1),
            Negation::TwosComplement => period - change,
        }
    }
}

/// Shortcuts.
impl Pulse {
    pub(super) fn pass(&mut self, clocks: u32) {
        self.step = ((u32::from(self.step) + self.timer.pass(clocks)) % 8) as u8;
    }

    /// How long its output is sure to stay, unless its timer cannot change that.
    pub(super) fn steady_clocks(&self) -> Option<u32> {
        self.is_heard().then(|| self.timer.steady_clocks())
    }
}
