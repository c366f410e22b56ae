//! Lists the instructions of chosen frames or routines.

use std::ops::RangeInclusive;

use super::listing::operand_address;
use crate::{
    formats::{movie::Input, place::Place},
    machines::{
        console::Console,
        failure::Failure,
        machine::{
            View,
            step::{Operation, Step},
        },
    },
    units::{Frames, Site},
};

pub(crate) struct Choice {
    pub(crate) frames: RangeInclusive<Frames>,
    /// With none, every instruction of those frames is chosen.
    pub(crate) routines: Vec<Place>,
    pub(crate) limit: usize,
}

#[derive(Default)]
pub(crate) struct Trace {
    pub(crate) lines: Vec<Traced>,
    /// Whether there was more than the limit.
    pub(crate) is_cut: bool,
    /// What ended the run early.
    pub(crate) failure: Option<Failure>,
    /// The stack pointer with which a chosen routine was entered, until it returns.
    depth: Option<u8>,
    is_jammed: bool,
}

pub(crate) struct Traced {
    pub(crate) frame: Frames,
    pub(crate) step: Step,
    /// What its operand names, in the bank that was switched in.
    pub(crate) operand: Site,
}

pub(crate) fn trace(mut console: Console, inputs: Vec<Input>, choice: &Choice) -> Trace {
    let mut trace = Trace::default();
    for (frame, input) in (1..=choice.frames.end().0).map(Frames).zip(inputs) {
        let played = match choice.frames.contains(&frame) {
            true => console.play_traced(input, |step, view| trace.hear(frame, step, view, choice)),
            false => console.play(input),
        };
        trace.failure = played.err();
        if trace.is_cut || trace.failure.is_some() {
            break;
        }
    }
    trace
}

impl Trace {
    fn hear(&mut self, frame: Frames, step: &Step, view: View, choice: &Choice) {
        let is_entry = |routine: &Place| routine.distance_to(step.site) == Some(0);
        if self.depth.is_none() && choice.routines.iter().any(is_entry) {
            self.depth = Some(step.before.stack_pointer);
        }
        let is_chosen = choice.routines.is_empty() || self.depth.is_some();
        // A jammed CPU runs its last instruction for ever.
        let was_jammed = std::mem::replace(&mut self.is_jammed, step.operation == Operation::JAM);
        if is_chosen && !was_jammed {
            self.is_cut |= self.lines.len() == choice.limit;
            if !self.is_cut {
                self.lines.push(Traced {
                    frame,
                    step: *step,
                    operand: view.site(operand_address(step)),
                });
            }
        }
        self.depth
            .take_if(|depth| step.after.stack_pointer.wrapping_sub(*depth).cast_signed() > 0);
    }
}
