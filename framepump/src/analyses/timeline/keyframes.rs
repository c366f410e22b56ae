//! Consoles at even distances along a run. They thin out as it grows, to stay within their memory.

use rayon::prelude::*;

use super::play;
use crate::{formats::movie::Movie, machines::console::Console, units::Frames};

const FIRST_SPACING: Frames = Frames(120);
const MOST_BYTES: usize = 64 << 20;

pub(super) struct Keyframes {
    /// The first is at power-on.
    consoles: Vec<Console>,
    spacing: Frames,
}

impl Keyframes {
    pub(super) fn new(at_power_on: &Console) -> Self {
        Self {
            consoles: vec![at_power_on.lightened()],
            spacing: FIRST_SPACING,
        }
    }

    /// Call after each new frame of the run.
    pub(super) fn note(&mut self, console: &Console) {
        if !console.frame().0.is_multiple_of(self.spacing.0) {
            return;
        }
        self.consoles.push(console.lightened());
        if self.consoles.len() * console.view().size() > MOST_BYTES {
            self.spacing.0 *= 2;
            self.consoles
                .retain(|kept| kept.frame().0.is_multiple_of(self.spacing.0));
        }
    }

    /// The last that is earlier, so that a frame is left to draw. For frame 0 it is the first.
    pub(super) fn before(&self, frame: Frames) -> &Console {
        &self.consoles[(frame.0.saturating_sub(1) / self.spacing.0) as usize]
    }

    /// `run` has been cut to this length.
    pub(super) fn truncate(&mut self, length: Frames, run: &Movie) {
        self.consoles.retain(|console| console.frame() <= length);
        for console in &mut self.consoles {
            console.follow_instead(run);
        }
    }

    /// What `look` sees at power-on, and after each frame of the run.
    pub(super) fn each_frame(&self, run: &Movie, look: impl Fn(&Console) -> u8 + Sync) -> Vec<u8> {
        let stretch = |start: &Console| {
            let (mut console, first) = (start.clone(), start.frame().0 as usize);
            let inputs = (first..)
                .take(self.spacing.0 as usize)
                .map_while(|index| run.input(index));
            Vec::from_iter(inputs.map(|input| {
                play(&mut console, input);
                look(&console)
            }))
        };
        let mut seen = vec![look(&self.consoles[0])];
        seen.par_extend(self.consoles.par_iter().flat_map_iter(stretch));
        seen
    }
}
