//! Takes stretches and presses out of a route, for as long as it still does.

use rayon::prelude::*;

use super::{Action, cost, replay::Trace, worker::Worker};
use crate::{buttons::Buttons, formats::script::Script, machines::bare_cpu::CallError};

/// In actions.
const STRETCHES: [usize; 5] = [16, 8, 4, 2, 1];
/// The places that are tried at once. It is fixed, so that the threads cannot change the answer.
const BATCH: usize = 4;

struct Candidate {
    route: Vec<Action>,
    trace: Trace,
    cost: u32,
    /// With what its slips need after the goal.
    ticks: usize,
}

/// Adds the ticks that it plays to the worker's, which is at the route's start.
pub(super) fn shorten(
    worker: &mut Worker<'_>,
    route: Vec<Action>,
    slack: u32,
) -> Result<Script, CallError> {
    let trace = Trace::new(worker, Action::inputs(&route).collect())?;
    let ticks = trace.check(worker, slack, 0)?.map_err(|miss| {
        CallError(format!("the route that was found {miss} when played again: does the problem depend on more than its arguments?"))
    })?;
    let mut best = Candidate {
        cost: cost_of(&trace),
        route,
        trace,
        ticks,
    };
    loop {
        let before = best.cost;
        for stretch in STRETCHES {
            let (mut at, stride) = (0, stretch.div_ceil(2));
            while at + stretch <= best.route.len() {
                let places = (0..BATCH).map(|index| at + index * stride);
                let edits = Vec::from_iter(places.flat_map(|at| edits(&best.route, at, stretch)));
                match best_edit(worker, &best, edits, slack)? {
                    Some(better) => best = better,
                    None => at += BATCH * stride,
                }
            }
        }
        if best.cost == before {
            return Ok(best.trace.inputs[..best.ticks].iter().copied().collect());
        }
    }
}

fn best_edit(
    worker: &mut Worker<'_>,
    best: &Candidate,
    edits: Vec<Vec<Action>>,
    slack: u32,
) -> Result<Option<Candidate>, CallError> {
    let tried: Vec<_> = (edits.into_par_iter())
        .map(|route| {
            let mut copy = worker.clone();
            let outcome = try_edit(&mut copy, best, route, slack);
            (outcome, copy.ticks - worker.ticks)
        })
        .collect();
    let mut better = Vec::new();
    for (outcome, ticks) in tried {
        worker.ticks += ticks;
        better.extend(outcome?);
    }
    Ok(better.into_iter().min_by_key(|candidate| candidate.cost))
}

fn try_edit(
    worker: &mut Worker<'_>,
    best: &Candidate,
    route: Vec<Action>,
    slack: u32,
) -> Result<Option<Candidate>, CallError> {
    let inputs = Vec::from_iter(Action::inputs(&route));
    let same = inputs
        .iter()
        .zip(&best.trace.inputs)
        .take_while(|(new, old)| new == old)
        .count();
    if same >= best.trace.len() {
        return Ok(None);
    }
    let trace = best.trace.edited(worker, inputs, same)?;
    let cost = cost_of(&trace);
    if !trace.is_found || cost >= best.cost {
        return Ok(None);
    }
    let ticks = trace.check(worker, slack, same)?.ok();
    Ok(ticks.map(|ticks| Candidate {
        route,
        trace,
        cost,
        ticks,
    }))
}

fn cost_of(trace: &Trace) -> u32 {
    let played = &trace.inputs[..trace.len()];
    let befores = [Buttons::NONE].into_iter().chain(played.iter().copied());
    befores
        .zip(played)
        .map(|(before, &buttons)| cost(before, Action { buttons, ticks: 1 }))
        .sum()
}

/// The route without a stretch, and with the stretch given the buttons from before or after it.
fn edits(route: &[Action], at: usize, stretch: usize) -> Vec<Vec<Action>> {
    let part = at..at + stretch;
    if part.end > route.len() {
        return Vec::new();
    }
    let mut edits = vec![[&route[..at], &route[part.end..]].concat()];
    let neighbours = [
        at.checked_sub(1).map(|index| &route[index]),
        route.get(part.end),
    ];
    for buttons in neighbours
        .into_iter()
        .flatten()
        .map(|action| action.buttons)
    {
        let mut edit = route.to_vec();
        edit[part.clone()]
            .iter_mut()
            .for_each(|action| action.buttons = buttons);
        if edit != route && !edits.contains(&edit) {
            edits.push(edit);
        }
    }
    edits
}
