//! `lag-frame`, `vblank-poll` and `dpcm-pad-read`.

use super::{
    Check,
    findings::{Findings, Occurrence},
    rules::Rule,
};
use crate::{
    analyses::waits::Activity,
    machines::{
        console::Console,
        machine::{
            View,
            step::{Operation, Step},
        },
    },
    registers::{FIRST_PAD, OAM_DMA, PPU_STATUS, VBLANK_FLAG},
    units::{Cycles, Frames, Site},
};

const BUTTONS: u32 = 8;

/// A few polls in a row, as between two screens, lose nothing that a player would feel.
const POLLS_THAT_SET_THE_PACE: Frames = Frames(20);
/// The longest lap of a loop that does nothing but poll.
const LONGEST_POLL: Cycles = Cycles(20);

#[derive(Default)]
pub(super) struct Lag {
    /// Whether the last vblank found the screen on.
    was_rendering: bool,
    /// A game that never waits cannot be late.
    has_waited: bool,
    first: Option<Occurrence>,
    late: Frames,
}

impl Lag {
    #[inline]
    pub(super) fn step(&mut self, step: &Step, activity: Activity, findings: &mut Findings) {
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

    pub(super) fn end_run(&mut self, findings: &mut Findings) {
        if let Some(first) = self.first.filter(|_| self.has_waited) {
            let cause = format!(
                "vblank finds the game still at work with the screen on, in {}",
                self.late
            );
            findings.add_past(Rule::LagFrame, first, cause);
        }
    }
}

/// A read of $2002 just as vblank begins clears the flag unseen, and the loop waits a frame more.
#[derive(Default)]
pub(super) struct VblankPoll {
    /// The last instruction, if it read $2002.
    read: Option<Site>,
    /// The last read whose bit 7 was then tested, and how long ago that was.
    poll: Option<(Site, Cycles)>,
    in_a_row: Frames,
}

impl Check for VblankPoll {
    #[inline]
    fn step(&mut self, step: &Step, _: View, findings: &mut Findings) {
        use Operation::*;
        self.poll = (self.poll)
            .map(|(site, age)| (site, Cycles(age.0 + step.cycles.0)))
            .filter(|&(_, age)| age <= LONGEST_POLL);
        if let Some(site) = self.read.take()
            && matches!(
                (step.operation, step.operand as u8),
                (BPL | BMI | ASL | ROL, _) | (AND | CMP, VBLANK_FLAG)
            )
        {
            self.poll = Some((site, Cycles(0)));
        }
        if step.read == Some(PPU_STATUS) {
            self.read = Some(step.site);
        }
        if !step.begins_vblank() {
            return;
        }
        let Some((site, _)) = self.poll.filter(|_| step.beam[1].is_rendering) else {
            self.in_a_row = Frames(0);
            return;
        };
        self.in_a_row.0 += 1;
        if self.in_a_row >= POLLS_THAT_SET_THE_PACE {
            findings.add(Rule::VblankPoll, site, |_| {
                "the game paces itself by polling $2002, which misses a vblank now and then".into()
            });
        }
    }
}

/// A sample's fetch can clock the pad once more, and so drop a button. Reading twice shows it.
#[derive(Default)]
pub(super) struct PadReads {
    /// An OAM DMA ends on a known half of the APU's cycle, so the code after it can keep its reads
    /// off the half on which samples are fetched. <https://www.nesdev.org/wiki/Controller_reading_code>
    follows_a_dma: bool,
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
        if step.written == Some(OAM_DMA) {
            self.follows_a_dma = true;
        } else if step.operation == Operation::RTI || step.interrupt.is_some() {
            self.follows_a_dma = false;
        }
        if step.read == Some(FIRST_PAD) {
            let is_in_step = self.follows_a_dma && view.was_on_a_get_cycle();
            if !is_in_step && view.is_playing_a_sample() {
                self.at_risk.get_or_insert(step.site);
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
