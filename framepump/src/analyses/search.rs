//! Explores a game's input on the bare CPU, for a way to a goal or to a broken invariant.

mod explorer;
mod frontier;
mod outcome;
mod problem;
mod replay;
mod shorten;
mod store;
mod worker;

use std::num::NonZeroUsize;

use self::{explorer::Explorer, replay::Trace, worker::Worker};
pub use self::{
    outcome::{Coverage, Outcome, Reached},
    problem::{Action, Problem, Verdict},
    replay::Miss,
};
use crate::{
    buttons::Buttons,
    error::{Error, Result},
    formats::script::Script,
    machines::{bare_cpu::CallError, stepper::Stepper},
    units::Ticks,
};

const DEFAULT_MOST_BYTES: u64 = 2 << 30;
/// In ticks. It makes a route with few presses win over a twitchy one that is barely faster.
const COST_OF_A_CHANGE: u32 = 2;

/// A search of the inputs that can follow a state, which explores no state twice.
///
/// With no [`distance`](Problem::distance) it tries the cheapest routes first. A route costs its
/// ticks, and two more for each press or release. The same search and seed give the same outcome
/// on any number of threads.
#[derive(Clone)]
pub struct Search<'a> {
    start: &'a Stepper,
    problem: &'a dyn Problem,
    actions: Option<Vec<Action>>,
    given_routes: Vec<Script>,
    slack: u32,
    seed: u64,
    shortens: bool,
    most_states: u64,
    most_bytes: u64,
    threads: Option<NonZeroUsize>,
    on_progress: Option<&'a (dyn Fn(&Coverage) + Sync)>,
}

impl<'a> Search<'a> {
    /// A search of all 256 values of the pad on every tick, on all cores, within 2 GiB.
    pub fn new(start: &'a Stepper, problem: &'a dyn Problem) -> Self {
        Self {
            start,
            problem,
            actions: None,
            given_routes: Vec::new(),
            slack: 0,
            seed: 0,
            shortens: true,
            most_states: u64::MAX,
            most_bytes: DEFAULT_MOST_BYTES,
            threads: None,
            on_progress: None,
        }
    }

    /// Tries only these from each state. Every tick of an action is judged.
    pub fn actions(mut self, actions: impl IntoIterator<Item = Action>) -> Self {
        self.actions = Some(actions.into_iter().collect());
        self
    }

    /// Also explores from the states along a known route, to reach the far parts of a game.
    pub fn along(mut self, route: &Script) -> Self {
        self.given_routes.push(route.clone());
        self
    }

    /// Accepts only a route that still works when any one press or release comes this much early,
    /// or this much late. An action that is shorter is an error; those of [`new`](Self::new) become
    /// this long.
    pub fn slack(mut self, slack: Ticks) -> Self {
        self.slack = slack.0;
        self
    }

    /// Decides the order of the actions, and so between states that are equally promising.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Leaves a route as it was found, for when it matters only that there is one.
    pub fn without_shortening(mut self) -> Self {
        self.shortens = false;
        self
    }

    /// Stops at this many states.
    pub fn most_states(mut self, count: u64) -> Self {
        self.most_states = count;
        self
    }

    /// Stops before it takes more memory than this, or than 16 GiB.
    pub fn most_bytes(mut self, bytes: u64) -> Self {
        self.most_bytes = bytes;
        self
    }

    /// Uses this many threads.
    pub fn threads(mut self, count: NonZeroUsize) -> Self {
        self.threads = Some(count);
        self
    }

    /// Calls `report` many times a second.
    pub fn on_progress(mut self, report: &'a (dyn Fn(&Coverage) + Sync)) -> Self {
        self.on_progress = Some(report);
        self
    }

    /// Searches. It fails as [`Stepper::tick`] does, and the error then also gives the input.
    pub fn run(&self) -> Result<Outcome> {
        if self.slack > 0 && !self.given_routes.is_empty() {
            return Err(Error::input(
                "a search cannot have both slack and a route to go along",
            ));
        }
        if let Some(Action { buttons, ticks }) = self
            .all_actions()
            .iter()
            .find(|action| u32::from(action.ticks) < self.slack)
        {
            let slack = Ticks(self.slack);
            return Err(Error::input(format!(
                "the action `{ticks}:{buttons}` is shorter than the slack of {slack}"
            )));
        }
        let Some(threads) = self.threads else {
            return Explorer::run(self).map_err(into_error);
        };
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads.get())
            .build();
        let pool =
            pool.map_err(|cause| Error::input(format!("cannot start {threads} threads: {cause}")))?;
        pool.install(|| Explorer::run(self)).map_err(into_error)
    }

    /// Plays a route, and says whether this search would accept it. The outer error is a tick's.
    pub fn check(&self, route: &Script) -> Result<Result<(), Miss>> {
        let mut worker = self.worker();
        let trace = Trace::new(&mut worker, route.inputs().collect()).map_err(into_error)?;
        Ok(trace
            .check(&mut worker, self.slack, 0)
            .map_err(into_error)?
            .map(drop))
    }

    fn all_actions(&self) -> Vec<Action> {
        let ticks = self.slack.clamp(1, u16::MAX.into()) as u16;
        let every_input = (0..=u8::MAX).map(|bits| Action {
            buttons: Buttons::from_bits(bits),
            ticks,
        });
        self.actions
            .clone()
            .unwrap_or_else(|| every_input.collect())
    }

    fn worker(&self) -> Worker<'a> {
        Worker::new(self.start, self.problem, self.slack)
    }
}

fn cost(before: Buttons, action: Action) -> u32 {
    u32::from(action.ticks)
        + COST_OF_A_CHANGE * (before.bits() ^ action.buttons.bits()).count_ones()
}

fn into_error(CallError(message): CallError) -> Error {
    Error::input(message)
}
