//! Plays a route as a person would who is up to two ticks off with every change of the pad.

use framepump::{Buttons, Script};
use rayon::prelude::*;

use super::{
    Stage,
    solve::{SLACK, check_route},
};
use crate::Check;

/// The plays that a rate is taken from.
pub(super) const PLAYS: u64 = 500;
/// Ticks for which the pad stays as it was at a route's end, for a play that is late.
const OVERTIME: u32 = 30;
/// The plays that a change to a route is judged by. Their seeds are none of the rate's.
const TRIALS: u64 = 48;
/// The most changes that are tried on a route, times its ticks.
const EFFORT: u32 = 120_000;

/// A route as the ticks on which the pad changes. The last is its end.
#[derive(Clone)]
struct Changes(Vec<(u32, Buttons)>);

/// How many of [`PLAYS`] reach the door unhurt.
pub(super) fn clears(stage: &Stage<'_>, route: &Script) -> Check<u64> {
    Changes::of(route).clears(stage, 0..PLAYS)
}

/// A search stops at the first route that will do, which often has little to spare. This moves
/// each change of the pad to where more plays get through.
pub(super) fn steady(stage: &Stage<'_>, route: &Script) -> Check<Script> {
    let seeds = || PLAYS..PLAYS + TRIALS;
    let mut best = Changes::of(route);
    let mut most = best.clears(stage, seeds())?;
    let last = best.0.len() - 1;
    let moves = (1..last).flat_map(|first| [first + 1, last + 1].map(|end| first..end));
    let moves = Vec::from_iter(moves.flat_map(|moved| [2, -2].map(|by| (moved.clone(), by))));
    let tries = (EFFORT / best.0[last].0.max(1)) as usize;
    for (moved, by) in moves.iter().cycle().take(tries.min(2 * moves.len())) {
        if most == TRIALS {
            break;
        }
        let mut other = best.clone();
        (other.0[moved.clone()].iter_mut())
            .for_each(|(tick, _)| *tick = tick.saturating_add_signed(*by));
        if !other.0.is_sorted_by(|a, b| a.0 < b.0) || !other.gets_through(stage)? {
            continue;
        }
        let clears = other.clears(stage, seeds())?;
        if clears > most && check_route(stage, &other.script())?.is_none() {
            (best, most) = (other, clears);
        }
    }
    Ok(best.script())
}

impl Changes {
    fn of(route: &Script) -> Self {
        let mut changes = Vec::from_iter((0..).zip(route.inputs()));
        let end = changes
            .last()
            .map_or((0, Buttons::NONE), |&(tick, pad)| (tick + 1, pad));
        changes.dedup_by_key(|(_, pad)| *pad);
        changes.push(end);
        Self(changes)
    }

    fn clears(&self, stage: &Stage<'_>, seeds: std::ops::Range<u64>) -> Check<u64> {
        let play = |seed| Ok(u64::from(self.jittered(seed).gets_through(stage)?));
        seeds.into_par_iter().map(play).sum::<Check<u64>>()
    }

    /// The first change is the pad as the room opens, and stays.
    fn jittered(&self, seed: u64) -> Self {
        let (mut random, slack) = (fastrand::Rng::with_seed(seed), SLACK.0 as i32);
        let mut changes = self.0.clone();
        for index in 1..changes.len() {
            let tick = changes[index]
                .0
                .saturating_add_signed(random.i32(-slack..=slack));
            changes[index].0 = tick.max(changes[index - 1].0 + 1);
        }
        Self(changes)
    }

    fn inputs(&self) -> impl Iterator<Item = Buttons> {
        let held = |pair: &[(u32, Buttons)]| {
            std::iter::repeat_n(pair[0].1, (pair[1].0 - pair[0].0) as usize)
        };
        let overtime = self.0.last().map(|&(_, pad)| [pad; OVERTIME as usize]);
        self.0
            .windows(2)
            .flat_map(held)
            .chain(overtime.into_iter().flatten())
    }

    /// Whether the player reaches the door unhurt.
    fn gets_through(&self, stage: &Stage<'_>) -> Check<bool> {
        let (reader, mut game) = (&stage.reader, stage.start.clone());
        for buttons in self.inputs() {
            game.tick(buttons)?;
            if reader.is_hurt(&game) {
                break;
            }
            if reader.reported(&game, reader.door_event) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// To its end, which may lie past the door: a play that is late needs those ticks.
    fn script(&self) -> Script {
        let end = self.0.last().map_or(0, |&(tick, _)| tick);
        self.inputs().take(end as usize).collect()
    }
}
