//! Noise from a shift register. <https://www.nesdev.org/wiki/APU_Noise>

use super::{envelope::Envelope, length_counter::LengthCounter, timer::Timer};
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
            let tap = if self.is_tonal { 6 } else { 1 };
            let feedback = (self.shifter ^ self.shifter >> tap) & 1;
            self.shifter = self.shifter >> 1 | feedback << 14;
        }
    }

    pub(super) fn output(&self) -> u8 {
        if self.shifter & 1 == 0 && self.length.is_running() {
            self.envelope.volume()
        } else {
            0
        }
    }
}
