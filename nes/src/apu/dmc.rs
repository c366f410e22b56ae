//! Plays one-bit samples, which DMA fetches a byte at a time. <https://www.nesdev.org/wiki/APU_DMC>

use super::{FULL_VOLUME, Tone, timer::Timer};
use crate::{clock::Cycle, region::Region};

/// In CPU cycles. The timer is clocked on every second one.
const NTSC_PERIODS: [u16; 16] = [
    428, 380, 340, 320, 286, 254, 226, 214, 190, 160, 142, 128, 106, 84, 72, 54,
];
const PAL_PERIODS: [u16; 16] = [
    398, 354, 316, 298, 276, 236, 210, 198, 176, 148, 132, 118, 98, 78, 66, 50,
];

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Dmc {
    pub(super) irq: bool,
    pub(super) output: u8,
    region: Region,
    timer: Timer,
    raises_irq: bool,
    loops: bool,
    sample_start: u16,
    sample_length: u16,

    pub(crate) address: u16,
    bytes_left: u16,
    buffer: Option<u8>,
    /// The byte that is being played, or `None` for eight bits of silence.
    shifter: Option<u8>,
    bits_left: u8,

    /// Whether DMA may fetch. It follows `bytes_left` a few cycles late, so a fetch can begin for a
    /// sample that has just stopped. <https://www.nesdev.org/wiki/DMA#Bugs>
    may_fetch: bool,
    /// Cycles until it next follows.
    follow_in: u8,
    /// Cycles after a fetch in which there can be no other.
    rest: u8,
}

impl Dmc {
    pub(super) fn new(region: Region) -> Self {
        let mut dmc = Self {
            irq: false,
            output: 0,
            region,
            timer: Timer::default(),
            raises_irq: false,
            loops: false,
            sample_start: 0xC000,
            sample_length: 1,
            address: 0xC000,
            bytes_left: 0,
            buffer: None,
            shifter: None,
            bits_left: 8,
            may_fetch: false,
            follow_in: 0,
            rest: 0,
        };
        dmc.write(0, 0);
        dmc
    }

    pub(super) fn write(&mut self, register: u16, value: u8) {
        match register {
            0 => {
                let periods = if self.region == Region::Pal {
                    PAL_PERIODS
                } else {
                    NTSC_PERIODS
                };
                self.timer.period = periods[usize::from(value & 15)] / 2 - 1;
                self.loops = value & 0x40 != 0;
                self.raises_irq = value & 0x80 != 0;
                self.irq &= self.raises_irq;
            }
            1 => self.output = value & 0x7F,
            2 => self.sample_start = 0xC000 | u16::from(value) << 6,
            _ => self.sample_length = u16::from(value) << 4 | 1,
        }
    }

    pub(super) fn enable(&mut self, is_enabled: bool, now: Cycle) {
        self.irq = false;
        if !is_enabled {
            self.bytes_left = 0;
        } else if self.bytes_left == 0 {
            self.start_sample();
        }
        self.follow_in = if now.is_get() { 3 } else { 2 };
    }

    pub(crate) fn stop_at_once(&mut self) {
        (self.bytes_left, self.may_fetch) = (0, false);
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.bytes_left > 0
    }

    pub(super) fn tone(&self) -> Tone {
        let is_heard = self.is_playing() || self.buffer.is_some() || self.shifter.is_some();
        (u8::from(is_heard) * FULL_VOLUME, 2 * self.timer.length())
    }

    pub(super) fn tick(&mut self, now: Cycle) {
        if self.follow_in == 1 {
            self.may_fetch = self.is_playing();
        }
        self.follow_in = self.follow_in.saturating_sub(1);
        self.rest = self.rest.saturating_sub(1);
        if now.is_get() && self.timer.clock() {
            self.play_bit();
        }
    }

    pub(crate) fn wants_a_byte(&self) -> bool {
        self.may_fetch && self.buffer.is_none() && self.rest == 0
    }

    pub(crate) fn receive(&mut self, byte: u8) {
        self.buffer = Some(byte);
        self.address = self.address.wrapping_add(1) | 0x8000;
        self.rest = 2;
        if self.bytes_left == 1 && self.loops {
            self.start_sample();
        } else if self.bytes_left == 1 {
            self.bytes_left = 0;
            self.irq = self.raises_irq;
            self.follow_in = 3;
        } else {
            self.bytes_left = self.bytes_left.saturating_sub(1);
        }
    }

    fn start_sample(&mut self) {
        self.address = self.sample_start;
        self.bytes_left = self.sample_length;
    }

    fn play_bit(&mut self) {
        if let Some(bits) = &mut self.shifter {
            match (*bits & 1, self.output) {
                (1, ..=125) => self.output += 2,
                (0, 2..) => self.output -= 2,
                _ => {}
            }
            *bits >>= 1;
        }
        self.bits_left -= 1;
        if self.bits_left == 0 {
            self.bits_left = 8;
            self.shifter = self.buffer.take();
        }
    }
}

/// Shortcuts.
impl Dmc {
    /// Whether its timer is all that runs.
    pub(super) fn is_settled(&self) -> bool {
        self.follow_in == 0
    }

    /// Whether DMA may want to know of it on the very next cycle.
    pub(super) fn is_about_to_change(&self) -> bool {
        self.follow_in > 0 || self.may_fetch && self.buffer.is_none() && self.rest > 0
    }

    /// Until the buffer is emptied, if there is more to put in it.
    pub(super) fn clocks_without_a_fetch(&self) -> Option<u32> {
        let later_bits = u32::from(self.bits_left - 1) * u32::from(self.timer.period + 1);
        (self.may_fetch && self.buffer.is_some()).then(|| self.timer.steady_clocks() + later_bits)
    }

    pub(super) fn pass(&mut self, cycles: u32, clocks: u32) {
        self.rest = u32::from(self.rest).saturating_sub(cycles) as u8;
        let mut bits = self.timer.pass(clocks);
        while bits > 0 && !self.is_silent() {
            self.play_bit();
            bits -= 1;
        }
        self.bits_left = (self.bits_left + 7 - (bits % 8) as u8) % 8 + 1;
    }

    /// How long its output is sure to stay, unless its timer cannot change that.
    pub(super) fn steady_clocks(&self) -> Option<u32> {
        (!self.is_silent()).then(|| self.timer.steady_clocks())
    }

    fn is_silent(&self) -> bool {
        self.shifter.is_none() && self.buffer.is_none()
    }
}
