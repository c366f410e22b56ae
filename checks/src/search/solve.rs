//! Finds a way through a room without a hit: first any, and then one that a person could play.

use framepump::{Coverage, Miss, Outcome, Problem, Region, Script, Stepper, Ticks, Verdict};
use rayon::prelude::*;

use super::{heuristic::Heuristic, jitter, reader::Resolution, replay, stage::Stage};
use crate::{Check, Machine, Mode, Position};

/// How early or late any one press or release of a route may come.
pub(super) const SLACK: Ticks = Ticks(2);
/// Pixels. It is about what a dash gains on a run, so a route dashes only where that helps. One
/// that dashes all the way is hard to find slack in, and is not how a person first plays.
const DASH_COST: u32 = 36;
/// Tried in turn. A coarse resolution is quick, but can miss a narrow way.
const ANY_WAY: [Attempt; 4] = [
    Attempt::new(12, 64, 3, 25_000),
    Attempt::new(12, 32, 3, 100_000),
    Attempt::new(8, 32, 2, 200_000),
    Attempt::new(3, 16, 2, 600_000),
];
/// A greedy search that starts badly stays slow, so several short tries come before a long one.
const HUMAN_WAY: [Attempt; 5] = [
    Attempt::new(12, 32, 4, 20_000),
    Attempt::new(9, 16, 4, 15_000),
    Attempt::new(6, 16, 3, 10_000),
    Attempt::new(4, 16, 3, 30_000),
    Attempt::new(2, 8, 2, 50_000),
];

/// What [`solve`] came to.
pub enum Solution {
    /// A route that survives any one press or release being two ticks off.
    Human(Script),
    /// A route that does not, and the search that found none better.
    Tight(Script, Miss, Coverage),
    /// No route.
    Stuck {
        /// The input that came closest to the door.
        closest: Script,
        /// Everywhere that the player got to.
        reached: Vec<Position>,
        /// The last and finest search.
        coverage: Coverage,
    },
}

#[derive(Clone, Copy)]
struct Attempt {
    resolution: Resolution,
    /// Ticks of cost that a pixel of distance is worth.
    greed: u32,
    most_states: u64,
}

impl Attempt {
    const fn new(pixels: u8, ticks: u8, greed: u32, most_states: u64) -> Self {
        Self {
            resolution: Resolution::new(pixels, ticks),
            greed,
            most_states,
        }
    }
}

/// The door, unhurt, and with no press left over for the next room.
pub(super) struct ThroughTheDoor<'a>(pub(super) &'a Stage<'a>);

/// The same, with a sense of where it is. The memo counts the dashes.
struct ToTheDoor<'a> {
    stage: &'a Stage<'a>,
    heuristic: &'a Heuristic,
    attempt: Attempt,
}

/// Searches the room, and plays what it finds on whole consoles before it returns it. The same
/// cartridge always gives the same solution.
pub fn solve(stage: &Stage<'_>) -> Check<Solution> {
    solve_showing(stage, &mut |_| {})
}

/// The same as [`solve`]. If the first and quickest search finds no way, `on_reach` hears where it
/// got to before the finer ones begin.
pub fn solve_showing(stage: &Stage<'_>, on_reach: &mut dyn FnMut(&[Position])) -> Check<Solution> {
    let solution = search(stage, on_reach)?;
    match &solution {
        Solution::Human(route) | Solution::Tight(route, ..) => confirm(stage, route)?,
        Solution::Stuck { closest, .. } => drop(stage.show(Mode::Normal, closest)?),
    }
    Ok(solution)
}

/// Plays a route to the door at 60 Hz and at 50.
pub(super) fn confirm(stage: &Stage<'_>, route: &Script) -> Check {
    [Region::Ntsc, Region::Pal]
        .into_par_iter()
        .try_for_each(|region| {
            replay(
                &mut stage.cart.start(Machine::Console(region), Mode::Normal)?,
                route,
            )
        })
}

fn search(stage: &Stage<'_>, on_reach: &mut dyn FnMut(&[Position])) -> Check<Solution> {
    let (heuristic, (quickest, finer)) = (Heuristic::to_the_door(stage), ANY_WAY.split_at(1));
    let reach_of = |outcome: &Outcome| {
        Vec::from_iter(
            outcome
                .reached()
                .map(|state| stage.reader.position(&state.game())),
        )
    };
    let mut outcome = first_success(stage, &heuristic, quickest, Ticks(0))?;
    if outcome.route().is_none() {
        on_reach(&reach_of(&outcome));
        outcome = first_success(stage, &heuristic, finer, Ticks(0))?;
    }
    let Some(route) = outcome.route().map(to_an_even_length) else {
        return Ok(Solution::Stuck {
            closest: outcome.closest().route(),
            reached: reach_of(&outcome),
            coverage: outcome.coverage().clone(),
        });
    };
    let Some(miss) = check_route(stage, &route)? else {
        return Ok(Solution::Human(jitter::steady(stage, &route)?));
    };
    let heuristic = Heuristic::along(stage, &route)?;
    let outcome = first_success(stage, &heuristic, &HUMAN_WAY, SLACK)?;
    Ok(match outcome.route() {
        Some(human) => Solution::Human(jitter::steady(stage, &to_an_even_length(human))?),
        None => Solution::Tight(route, miss, outcome.coverage().clone()),
    })
}

/// Says how a route fails, as it stands or with one press or release two ticks off.
pub(super) fn check_route(stage: &Stage<'_>, route: &Script) -> Check<Option<Miss>> {
    Ok(stage
        .search(&stage.start, &ThroughTheDoor(stage), ANY_WAY[0].resolution)
        .slack(SLACK)
        .check(route)?
        .err())
}

fn first_success(
    stage: &Stage<'_>,
    heuristic: &Heuristic,
    attempts: &[Attempt],
    slack: Ticks,
) -> Check<Outcome> {
    let (&attempt, finer) = attempts.split_first().expect("there is an attempt");
    let problem = ToTheDoor {
        stage,
        heuristic,
        attempt,
    };
    let search = stage.search(&stage.start, &problem, attempt.resolution);
    let outcome = search.slack(slack).most_states(attempt.most_states).run()?;
    if outcome.route().is_some() || finer.is_empty() {
        return Ok(outcome);
    }
    first_success(stage, heuristic, finer, slack)
}

fn to_an_even_length(route: &Script) -> Script {
    let mut inputs = Vec::from_iter(route.inputs());
    if inputs.len() % 2 == 1 {
        inputs.extend(inputs.last().copied());
    }
    inputs.into_iter().collect()
}

impl Problem for ThroughTheDoor<'_> {
    fn judge(&self, game: &Stepper, _: &mut u32) -> Verdict {
        let reader = &self.0.reader;
        if reader.is_hurt(game) {
            Verdict::Closed
        } else if !reader.reported(game, reader.door_event) {
            Verdict::Open
        } else if reader.has_a_press_waiting(game) {
            Verdict::Closed
        } else {
            Verdict::Found
        }
    }
}

impl Problem for ToTheDoor<'_> {
    fn judge(&self, game: &Stepper, memo: &mut u32) -> Verdict {
        let reader = &self.stage.reader;
        *memo += u32::from(reader.reported(game, reader.dash_event));
        ThroughTheDoor(self.stage).judge(game, memo)
    }

    fn key(&self, game: &Stepper, _: u32) -> Option<u64> {
        Some(self.stage.reader.key(game, self.attempt.resolution, []))
    }

    fn distance(&self, game: &Stepper, dashes: u32) -> u32 {
        (self.heuristic.distance(game) + DASH_COST * dashes) * self.attempt.greed
    }
}
