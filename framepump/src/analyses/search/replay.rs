//! Checks a route from the start, with each of its presses and releases moved in turn.

use std::fmt;

use rustc_hash::FxHashSet;

use super::{
    Verdict,
    problem::{changes, toggled},
    worker::Worker,
};
use crate::{
    buttons::Buttons, formats::script::Script, machines::bare_cpu::CallError, units::Ticks,
};

/// Why a route does not do. It displays as the rest of a sentence that begins "the route".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Miss {
    inputs: Script,
    slip: Option<Slip>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Slip {
    button: Buttons,
    is_press: bool,
    at: usize,
    is_late: bool,
    by: Ticks,
}

impl Miss {
    /// The input that missed, as far as the tick on which it did.
    pub fn inputs(&self) -> &Script {
        &self.inputs
    }
}

impl fmt::Display for Miss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Slip {
            button,
            is_press,
            at,
            is_late,
            by,
        }) = self.slip
        else {
            return f.write_str("does not reach its goal");
        };
        let edge = if is_press { "press" } else { "release" };
        let when = if is_late { "late" } else { "early" };
        write!(
            f,
            "fails if the {edge} of {button} on tick {at} is {by} {when}"
        )
    }
}

/// Slips are compared this often, and one that has met an earlier one is played no further.
const MEETING_TICKS: usize = 4;

/// A route as it plays, with no slip.
pub(super) struct Trace {
    pub(super) inputs: Vec<Buttons>,
    /// A record for the start, and for after each tick that was played.
    states: Vec<u8>,
    record_size: usize,
    pub(super) is_found: bool,
}

impl Trace {
    /// Plays from where the worker is.
    pub(super) fn new(worker: &mut Worker<'_>, inputs: Vec<Buttons>) -> Result<Self, CallError> {
        let mut states = Vec::new();
        worker.save(&mut states);
        Self::go_on(worker, inputs, states)
    }

    /// Plays other input, of which the first `same` ticks are as they were.
    pub(super) fn edited(
        &self,
        worker: &mut Worker<'_>,
        inputs: Vec<Buttons>,
        same: usize,
    ) -> Result<Self, CallError> {
        worker.load(self.state(same));
        Self::go_on(
            worker,
            inputs,
            self.states[..(same + 1) * self.record_size].to_vec(),
        )
    }

    /// The ticks played.
    pub(super) fn len(&self) -> usize {
        self.states.len() / self.record_size - 1
    }

    /// The ticks of input that the route and all its slips need to find the goal. Slips are tried
    /// outwards from the tick `suspect`.
    pub(super) fn check(
        &self,
        worker: &mut Worker<'_>,
        slack: u32,
        suspect: usize,
    ) -> Result<Result<usize, Miss>, CallError> {
        if !self.is_found {
            let inputs = self.inputs[..self.len()].iter().copied().collect();
            return Ok(Err(Miss { inputs, slip: None }));
        }
        let mut slips = self.slips(slack);
        slips.sort_by_key(|slip| slip.at.abs_diff(suspect));

        let (mut needed, mut met) = (self.len(), FxHashSet::default());
        for slip in slips {
            let moved = slip.ticks();
            let (mut verdict, mut tick) = (Verdict::Open, moved.start);
            let mut is_known = false;
            worker.load(self.state(tick));
            while verdict == Verdict::Open && tick < self.inputs.len() && !is_known {
                verdict = worker.play([slip.apply(tick, self.inputs[tick])])?;
                tick += 1;
                if verdict == Verdict::Open && tick >= moved.end && tick % MEETING_TICKS == 0 {
                    let mut record = Vec::with_capacity(self.record_size);
                    worker.save(&mut record);
                    is_known = tick < self.len() && record == self.state(tick)
                        || !met.insert((tick, record));
                }
            }
            if verdict != Verdict::Found && !is_known {
                let inputs = (0..tick)
                    .map(|tick| slip.apply(tick, self.inputs[tick]))
                    .collect();
                return Ok(Err(Miss {
                    inputs,
                    slip: Some(slip),
                }));
            }
            needed = needed.max(tick);
        }
        Ok(Ok(needed))
    }

    fn go_on(
        worker: &mut Worker<'_>,
        inputs: Vec<Buttons>,
        mut states: Vec<u8>,
    ) -> Result<Self, CallError> {
        let record_size = worker.record_size();
        let mut verdict = Verdict::Open;
        for &buttons in &inputs[states.len() / record_size - 1..] {
            verdict = worker.play([buttons])?;
            worker.save(&mut states);
            if verdict != Verdict::Open {
                break;
            }
        }
        Ok(Self {
            inputs,
            states,
            record_size,
            is_found: verdict == Verdict::Found,
        })
    }

    fn state(&self, tick: usize) -> &[u8] {
        &self.states[tick * self.record_size..][..self.record_size]
    }

    /// Each way to move a press or release that could act before the goal.
    fn slips(&self, slack: u32) -> Vec<Slip> {
        let befores = [Buttons::NONE]
            .into_iter()
            .chain(self.inputs.iter().copied());
        let edges = befores
            .zip(&self.inputs)
            .enumerate()
            .flat_map(|(at, (before, &buttons))| {
                changes(before, buttons).map(move |button| (at, button, buttons.contains(button)))
            });
        let both_ways = edges.flat_map(|(at, button, is_press)| {
            [false, true].map(|is_late| Slip {
                button,
                is_press,
                at,
                is_late,
                by: Ticks(slack),
            })
        });
        both_ways
            .filter(|slip| !slip.ticks().is_empty() && slip.ticks().start < self.len())
            .collect()
    }
}

impl Slip {
    /// The ticks on which it changes the input.
    fn ticks(self) -> std::ops::Range<usize> {
        match self.is_late {
            true => self.at..self.at + self.by.0 as usize,
            false => self.at.saturating_sub(self.by.0 as usize)..self.at,
        }
    }

    fn apply(self, tick: usize, buttons: Buttons) -> Buttons {
        let is_down = self.is_press != self.is_late;
        match self.ticks().contains(&tick) && buttons.contains(self.button) != is_down {
            true => toggled(buttons, self.button),
            false => buttons,
        }
    }
}
