//! Noise from a shift register. <https://www.nesdev.org/wiki/APU_Noise>

use super::{Tone, envelope::Envelope, length_counter::LengthCounter, timer::Timer};
use crate::region::Region;

/// In CPU cycles. The timer is clocked on every second one.
const NTSC_PERIODS: [u16; 16] = [
    4, 8, 16, 32, 64, 96, 128, 160, 202, 254, 380, 508, 762, 1016, 2034, 4068,
];
const PAL_PERIODS: [u16; 16] = [
    4, 8, 14, 30, 60, 88, 118, 148, 188, 236, 354, 472, 708, 944, 1890, 3778,
];

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Noise {
    pub(super) envelope: Envelope,
    pub(super) length: LengthCounter,
    region: Region,
    timer: Timer,
    shifter: u16,
    is_tonal: bool,
}

impl Noise {
    pub(super) fn new(region: Region) -> Self {
        let mut noise = Self {
            envelope: Envelope::default(),
            length: LengthCounter::default(),
            region,
            timer: Timer::default(),
            shifter: 1,
            is_tonal: false,
        };
        noise.write(2, 0);
        noise
    }

    pub(super) fn write(&mut self, register: u16, value: u8) {
        match register {
            0 => {
                self.length.halt(value & 0x20 != 0);
                self.envelope.write(value);
            }
            2 => {
                let periods = if self.region == Region::Pal {
                    PAL_PERIODS
                } else {
                    NTSC_PERIODS
                };
                self.timer.period = periods[usize::from(value & 15)] / 2 - 1;
                self.is_tonal = value & 0x80 != 0;
            }
            3 => {
                self.length.load(value);
                self.envelope.start();
            }
            _ => {}
        }
    }

    pub(super) fn tick(&mut self) {
        if self.timer.clock() {
            self.shifter = shift(self.shifter, self.is_tonal);
        }
    }

    pub(super) fn tone(&self) -> Tone {
        (
            u8::from(self.length.is_running()) * self.envelope.volume(),
            2 * self.timer.length(),
        )
    }

    pub(super) fn output(&self) -> u8 {
        if self.shifter & 1 == 0 && self.length.is_running() {
            self.envelope.volume()
        } else {
            0
        }
    }
}

const fn shift(bits: u16, is_tonal: bool) -> u16 {
    let tap = if is_tonal { 6 } else { 1 };
    bits >> 1 | ((bits ^ bits >> tap) & 1) << 14
}

/// Shortcuts.
impl Noise {
    pub(super) fn pass(&mut self, clocks: u32) {
        let mut shifts = self.timer.pass(clocks);
        while shifts > 0 {
            self.shifter = leap(
                self.shifter,
                &LEAPS[usize::from(self.is_tonal)][shifts.trailing_zeros() as usize],
            );
            shifts &= shifts - 1;
        }
    }

    /// How long its output is sure to stay, unless its timer cannot change that.
    pub(super) fn steady_clocks(&self) -> Option<u32> {
        let is_heard = self.length.is_running() && self.envelope.volume() > 0;
        is_heard.then(|| self.timer.steady_clocks())
    }
}

/// What some number of shifts makes of each value of each nibble. Shifting only moves bits and
/// takes their exclusive or, so the four results can be put together in the same way.
type Leap = [[u16; 16]; 4];

/// For each mode, the leaps of 1, 2, 4 and so on shifts. No step of the frame counter is longer.
static LEAPS: [[Leap; 16]; 2] = [leaps(false), leaps(true)];

const fn leap(bits: u16, leap: &Leap) -> u16 {
    let bits = bits as usize;
    leap[0][bits & 15] ^ leap[1][bits >> 4 & 15] ^ leap[2][bits >> 8 & 15] ^ leap[3][bits >> 12]
}

const fn leaps(is_tonal: bool) -> [Leap; 16] {
    let (mut leaps, mut entry) = ([[[0; 16]; 4]; 16], 0);
    while entry < 16 * 4 * 16 {
        let (power, nibble, value) = (entry / 64, entry / 16 % 4, entry % 16);
        let bits = (value << (4 * nibble)) as u16;
        leaps[power][nibble][value] = match power {
            0 => shift(bits, is_tonal),
            _ => leap(leap(bits, &leaps[power - 1]), &leaps[power - 1]),
        };
        entry += 1;
    }
    leaps
}
