//! Tells the checks that need it whether the game is waiting or at work. That is costly to know.

use super::{Check, findings::Findings, interrupts::Clobbers, timing::Lag};
use crate::{
    analyses::waits::Waits,
    machines::machine::{View, step::Step},
};

#[derive(Default)]
pub(super) struct Waiting {
    waits: Waits,
    lag: Lag,
    clobbers: Clobbers,
}

impl Check for Waiting {
    #[inline]
    fn step(&mut self, step: &Step, view: View, findings: &mut Findings) {
        let activity = self.waits.observe(step, view);
        self.lag.step(step, activity, findings);
        self.clobbers.step(step, activity, view, findings);
    }

    fn end_run(&mut self, findings: &mut Findings) {
        self.lag.end_run(findings);
    }
}
