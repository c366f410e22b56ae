//! Seeded choices.

use std::ops::Range;

pub(super) struct Dice(fastrand::Rng);

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub(super) fn within(&mut self, range: Range<usize>) -> usize {
        // Not `usize`, whose sequence depends on the platform.
        self.0.u32(range.start as u32..range.end as u32) as usize
    }

    pub(super) fn one_in(&mut self, count: usize) -> bool {
        self.within(0..count) == 0
    }

    /// `choices` has ` | ` between them.
    pub(super) fn pick<'a>(&mut self, choices: &'a str) -> &'a str {
        let choices: Vec<_> = choices.split(" | ").collect();
        choices[self.within(0..choices.len())]
    }
}
