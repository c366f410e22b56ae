//! Turns the APU's changes of level into samples.
//!
//! A sharp step holds pitches that the sample rate cannot, and they would come back as whines. So
//! each step is spread over a few samples, in the shape that it has without them.

use std::{f32::consts::PI, sync::LazyLock};

use crate::{clock::Cycle, region::Region};

/// The samples in a second of sound.
pub const SAMPLE_RATE: u32 = 48_000;

const RATE: u64 = SAMPLE_RATE as u64;
/// The samples that a step is spread over, and the places between two at which it can begin.
const WIDTH: usize = 16;
const PHASES: usize = 64;
/// In Hz. A console's own low-pass filter is about here. <https://www.nesdev.org/wiki/APU_Mixer>
const HIGHEST_PITCH: f32 = 14_000.0;
/// In Hz. They take the APU's steady level away, and leave the triangle's bass.
const HIGH_PASSES: [f32; 2] = [14.0, 70.0];
/// It leaves room for a jump from silence to the loudest level.
const GAIN: f32 = 0.4715;
/// A filter that has died down to this is silent. Smaller numbers are slow to multiply.
const SILENCE: f32 = 1e-12;

/// For each phase, the share of a step that falls in each sample: a sinc in a Hann window.
static STEPS: LazyLock<[[f32; WIDTH]; PHASES]> = LazyLock::new(|| {
    std::array::from_fn(|phase| {
        let shares: [f32; WIDTH] = std::array::from_fn(|sample| {
            let delay = (WIDTH / 2 - 1) as f32 + (phase as f32 + 0.5) / PHASES as f32;
            let distance = sample as f32 - delay;
            let angle = 2.0 * PI * HIGHEST_PITCH / SAMPLE_RATE as f32 * distance;
            angle.sin() / angle * (1.0 + (2.0 * PI * distance / WIDTH as f32).cos())
        });
        let whole: f32 = shares.iter().sum();
        shares.map(|share| share / whole)
    })
});

/// The sound of the last frame that was run with it. It has a history, so one speaker should hear
/// frame after frame.
#[derive(Clone, Default, PartialEq)]
pub struct Speaker {
    samples: Vec<f32>,
    /// How far the level moves in each sample, from this frame's first.
    changes: Vec<f32>,
    level: f32,
    filters: [f32; HIGH_PASSES.len()],
    frame_start: Cycle,
    cycles_a_second: u64,
}

impl Speaker {
    /// Mono, at [`SAMPLE_RATE`], from -1 to 1.
    pub fn samples(&self) -> &[f32] {
        &self.samples
    }

    pub(crate) fn begin_frame(&mut self, now: Cycle, level: f32, region: Region) {
        (self.frame_start, self.cycles_a_second) = (now, region.cycles_a_second());
        // To begin listening makes no click.
        if self.changes.is_empty() {
            self.level = level;
        }
    }

    /// The APU's output is `level`, from 0 to 1, from this cycle on.
    pub(crate) fn hear(&mut self, now: Cycle, level: f32) {
        let step = level - std::mem::replace(&mut self.level, level);
        if step == 0.0 {
            return;
        }
        let (sample, phase) = self.position(now);
        if self.changes.len() < sample + WIDTH {
            self.changes.resize(sample + WIDTH, 0.0);
        }
        for (change, share) in self.changes[sample..].iter_mut().zip(&STEPS[phase]) {
            *change += step * share;
        }
    }

    pub(crate) fn end_frame(&mut self, now: Cycle) {
        let (length, _) = self.position(now);
        self.changes.resize(length + WIDTH, 0.0);
        let keeps = HIGH_PASSES.map(|pitch| 1.0 / (1.0 + 2.0 * PI * pitch / SAMPLE_RATE as f32));
        self.samples.clear();
        for change in self.changes.drain(..length) {
            let [first, second] = self.filters;
            let passed = keeps[0] * (first + change * GAIN);
            self.filters = [passed, keeps[1] * (second + passed - first)];
            self.samples.push(self.filters[1]);
        }
        for filter in self
            .filters
            .iter_mut()
            .filter(|level| level.abs() < SILENCE)
        {
            *filter = 0.0;
        }
    }

    /// The sample of this frame that a cycle falls in, and the phase within it.
    fn position(&self, now: Cycle) -> (usize, usize) {
        let head_start = (self.frame_start - Cycle::default()) * RATE % self.cycles_a_second;
        let time = head_start + (now - self.frame_start) * RATE;
        let phases = (time * PHASES as u64 / self.cycles_a_second) as usize;
        (phases / PHASES, phases % PHASES)
    }
}
