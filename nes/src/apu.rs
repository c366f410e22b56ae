//! The five sound channels, and the frame counter that paces them. <https://www.nesdev.org/wiki/APU>

mod dmc;
mod envelope;
mod frame_counter;
mod length_counter;
mod noise;
mod pulse;
mod shortcuts;
mod timer;
mod triangle;

use self::{
    dmc::Dmc,
    frame_counter::{FrameCounter, Step},
    length_counter::LengthCounter,
    noise::Noise,
    pulse::{Negation, Pulse},
    triangle::Triangle,
};
use crate::{clock::Cycle, region::Region, speaker::Speaker};

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Apu {
    /// The last cycle that it ran.
    pub(crate) now: Cycle,
    pulses: [Pulse; 2],
    triangle: Triangle,
    noise: Noise,
    pub(crate) dmc: Dmc,
    frame_counter: FrameCounter,
}

/// What one channel is playing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Voice {
    /// From 0, for one that is silent, to 15. The triangle and the DMC have only those two.
    pub volume: u8,
    /// Waves a second. For the noise it is shifts, and for the DMC bits.
    pub hertz: f64,
}

/// A channel's volume, and the CPU cycles in one of whatever [`Voice::hertz`] counts.
type Tone = (u8, u32);

const FULL_VOLUME: u8 = 15;

impl Apu {
    pub(crate) fn new(region: Region) -> Self {
        Self {
            now: Cycle::default(),
            pulses: [Negation::OnesComplement, Negation::TwosComplement].map(Pulse::new),
            triangle: Triangle::default(),
            noise: Noise::new(region),
            dmc: Dmc::new(region),
            frame_counter: FrameCounter::new(region),
        }
    }

    /// <https://www.nesdev.org/wiki/CPU_power_up_state>
    pub(crate) fn reset(&mut self) {
        self.write(0x4015, 0);
        self.frame_counter.reset(self.now);
    }

    pub(crate) fn tick(&mut self, speaker: Option<&mut Speaker>) {
        self.now += 1;
        let now = self.now;
        let step = self.frame_counter.tick(now);
        if step.is_some() {
            self.pulses
                .iter_mut()
                .for_each(|pulse| pulse.envelope.clock());
            self.noise.envelope.clock();
            self.triangle.clock_linear_counter();
        }
        let is_half_frame = step == Some(Step::Half);
        if is_half_frame {
            self.pulses.iter_mut().for_each(Pulse::clock_sweep);
        }
        for length in self.lengths() {
            length.tick(is_half_frame);
        }

        self.triangle.tick();
        self.dmc.tick(now);
        if now.is_get() {
            self.pulses.iter_mut().for_each(Pulse::tick);
            self.noise.tick();
        }
        if let Some(speaker) = speaker {
            speaker.hear(now, self.level());
        }
    }

    pub(crate) fn write(&mut self, address: u16, value: u8) {
        let (register, now) = (address & 3, self.now);
        match address {
            0x4000..0x4004 => self.pulses[0].write(register, value),
            0x4004..0x4008 => self.pulses[1].write(register, value),
            0x4008..0x400C => self.triangle.write(register, value),
            0x400C..0x4010 => self.noise.write(register, value),
            0x4010..=0x4013 => self.dmc.write(register, value),
            0x4015 => {
                for (bit, length) in self.lengths().into_iter().enumerate() {
                    length.enable(value >> bit & 1 == 1);
                }
                self.dmc.enable(value & 0x10 != 0, now);
            }
            0x4017 => self.frame_counter.write(value, now),
            _ => {}
        }
    }

    /// $4015, with a 0 in bit 5, which nothing drives.
    pub(crate) fn read_status(&mut self) -> u8 {
        let lengths = self.lengths().into_iter().rev();
        let playing = lengths.fold(0, |bits, length| bits << 1 | u8::from(length.is_running()));
        playing
            | u8::from(self.dmc.is_playing()) << 4
            | u8::from(self.frame_counter.read_flag()) << 6
            | u8::from(self.dmc.irq) << 7
    }

    pub(crate) fn irq_line(&self) -> bool {
        self.frame_counter.irq_line() || self.dmc.irq
    }

    /// <https://www.nesdev.org/wiki/APU_Mixer>
    pub(crate) fn level(&self) -> f32 {
        let pulses = f32::from(self.pulses[0].output() + self.pulses[1].output()) / 8128.0;
        let others = f32::from(self.triangle.output()) / 8227.0
            + f32::from(self.noise.output()) / 12241.0
            + f32::from(self.dmc.output) / 22638.0;
        95.88 * pulses / (1.0 + 100.0 * pulses) + 159.79 * others / (1.0 + 100.0 * others)
    }

    pub(crate) fn voices(&self, region: Region) -> [Voice; 5] {
        let [first, second] = self.pulses.each_ref().map(Pulse::tone);
        let tones = [
            first,
            second,
            self.triangle.tone(),
            self.noise.tone(),
            self.dmc.tone(),
        ];
        tones.map(|(volume, cycles)| Voice {
            volume,
            hertz: region.cycles_a_second() as f64 / f64::from(cycles),
        })
    }

    /// In the order of their bits in $4015.
    fn lengths(&mut self) -> [&mut LengthCounter; 4] {
        let [first, second] = &mut self.pulses;
        [
            &mut first.length,
            &mut second.length,
            &mut self.triangle.length,
            &mut self.noise.length,
        ]
    }
}
