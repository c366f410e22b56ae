//! Lists the instructions of chosen frames or routines.

use std::ops::{ControlFlow, RangeInclusive};

use super::listing::operand_address;
use crate::{
    formats::{
        movie::{Input, edit::Edit},
        place::Place,
    },
    machines::{
        console::{Console, frames::Listener},
        failure::Failure,
        machine::{
            View,
            step::{Access, Operation, Step},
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
}

pub(crate) struct Traced {
    pub(crate) frame: Frames,
    pub(crate) step: Step,
    /// What its operand names, in the bank that was switched in.
    pub(crate) operand: Site,
}

struct Recorder<'a> {
    choice: &'a Choice,
    trace: Trace,
    frame: Frames,
    /// The stack pointer with which a chosen routine was entered, until it returns.
    depth: Option<u8>,
    is_jammed: bool,
}

pub(crate) fn trace(mut console: Console, inputs: Vec<Input>, choice: &Choice) -> Trace {
    let mut recorder = Recorder {
        choice,
        trace: Trace::default(),
        frame: Frames(0),
        depth: None,
        is_jammed: false,
    };
    let failure = recorder.play(&mut console, inputs).err();
    Trace {
        failure,
        ..recorder.trace
    }
}

impl Listener for Recorder<'_> {
    fn hear(&mut self, step: &Step, _: &[Access], view: View) -> ControlFlow<()> {
        self.record(step, view);
        ControlFlow::Continue(())
    }

    fn hear_edit(&mut self, edit: Edit, view: View) {
        if let Edit::Call(start, bank) = edit
            && self.choice.frames.contains(&self.frame)
            && let Ok(mut copy) = view.about_to_call(start, bank)
        {
            let interrupted = self.depth.take();
            copy.trace_routine(|step, _, view| self.record(step, view));
            self.depth = interrupted;
        }
    }
}

impl Recorder<'_> {
    fn play(&mut self, console: &mut Console, inputs: Vec<Input>) -> Result<(), Failure> {
        console.make_due_edits(|edit, view| self.hear_edit(edit, view))?;
        for input in inputs {
            if self.trace.is_cut || console.frame() >= *self.choice.frames.end() {
                break;
            }
            console.begin_frame(input)?;
            self.frame = console.frame();
            let is_chosen = self.choice.frames.contains(&self.frame);
            console.run_on(is_chosen.then_some(&mut *self as &mut dyn Listener))?;
        }
        Ok(())
    }

    fn record(&mut self, step: &Step, view: View) {
        let (choice, frame) = (self.choice, self.frame);
        let is_entry = |routine: &Place| routine.distance_to(step.site) == Some(0);
        if self.depth.is_none() && choice.routines.iter().any(is_entry) {
            self.depth = Some(step.before.stack_pointer);
        }
        let is_chosen = choice.routines.is_empty() || self.depth.is_some();
        // A jammed CPU runs its last instruction for ever.
        let was_jammed = std::mem::replace(&mut self.is_jammed, step.operation == Operation::JAM);
        if is_chosen && !was_jammed {
            self.trace.is_cut |= self.trace.lines.len() == choice.limit;
            if !self.trace.is_cut {
                self.trace.lines.push(Traced {
                    frame,
                    step: *step,
                    operand: view.site(operand_address(step)),
                });
            }
        }
        self.depth.take_if(|depth| step.leaves_stack_above(*depth));
    }
}
