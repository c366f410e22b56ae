//! `lag-frame` and `dpcm-pad-read`.

use super::{
    Check,
    findings::{Findings, Occurrence},
    rules::Rule,
};
use crate::{
    analyses::waits::{Activity, Waits},
    machines::{
        console::Console,
        machine::{View, step::Step},
    },
    registers::{FIRST_PAD, OAM_DMA},
    units::{Cycles, Frames, Site},
};

const BUTTONS: u32 = 8;
/// A read that begins this soon after an OAM DMA can be timed so that no sample's fetch meets it.
const IN_STEP_WITH_A_DMA: Cycles = Cycles(514 + 30);

#[derive(Default)]
pub(super) struct Lag {
    waits: Waits,
    /// Whether the last vblank found the screen on.
    was_rendering: bool,
    /// A game that never waits cannot be late.
    has_waited: bool,
    first: Option<Occurrence>,
    late: Frames,
}

impl Check for Lag {
    fn step(&mut self, step: &Step, view: View, findings: &mut Findings) {
        let activity = self.waits.observe(step, view);
        let [_, beam] = step.beam;
        self.was_rendering &= beam.is_rendering || !beam.is_on_drawn_line;
        if !step.begins_vblank() {
            return;
        }
        if std::mem::replace(&mut self.was_rendering, beam.is_rendering) && beam.is_rendering {
            if activity == Activity::Working {
                self.late.0 += 1;
                self.first.get_or_insert(findings.occurrence(step.site));
            } else {
                self.has_waited = true;
            }
        }
    }

    fn end_run(&mut self, findings: &mut Findings) {
        if let Some(first) = self.first.filter(|_| self.has_waited) {
            let cause = format!(
                "vblank finds the game still at work with the screen on, in {}",
                self.late
            );
            findings.add_past(Rule::LagFrame, first, cause);
        }
    }
}

/// A sample's fetch can clock the pad once more, and so drop a button. Reading twice shows it.
#[derive(Default)]
pub(super) struct PadReads {
    since_dma: Option<Cycles>,
    /// In this frame.
    reads: u32,
    at_risk: Option<Site>,
    first: Option<Occurrence>,
    /// Two reads can fall either side of a frame's end, so the game's habit is what counts.
    read_once: Frames,
    read_again: Frames,
}

impl Check for PadReads {
    fn step(&mut self, step: &Step, view: View, _: &mut Findings) {
        self.since_dma = match step.written {
            Some(OAM_DMA) => Some(Cycles(0)),
            _ => self.since_dma.map(|time| Cycles(time.0 + step.cycles.0)),
        };
        if step.read == Some(FIRST_PAD) {
            let is_in_step = self
                .since_dma
                .is_some_and(|time| time <= IN_STEP_WITH_A_DMA);
            if self.reads == 0 && !is_in_step && view.is_playing_a_sample() {
                self.at_risk = Some(step.site);
            }
            self.reads += step.runs();
        }
    }

    fn end_frame(&mut self, _: &Console, findings: &mut Findings) {
        let reads = std::mem::take(&mut self.reads);
        match self.at_risk.take() {
            Some(site) if reads < 2 * BUTTONS => {
                self.read_once.0 += 1;
                self.first.get_or_insert(findings.occurrence(site));
            }
            Some(_) => self.read_again.0 += 1,
            None => {}
        }
    }

    fn end_run(&mut self, findings: &mut Findings) {
        if let Some(first) = self.first.filter(|_| self.read_once > self.read_again) {
            let cause = format!(
                "the pad is read once while a sample plays, in {}; an NTSC console then sees false presses",
                self.read_once
            );
            findings.add_past(Rule::DpcmPadRead, first, cause);
        }
    }
}
