//! What a search found, and how much that shows.

use std::fmt;

use super::{
    Action,
    store::{NodeId, Store},
};
use crate::{formats::script::Script, machines::stepper::Stepper};

/// The result of a search.
#[must_use = "a search that found nothing is no error: look at `route` and `coverage`"]
pub struct Outcome {
    pub(super) route: Option<Script>,
    pub(super) coverage: Coverage,
    pub(super) closest: NodeId,
    pub(super) store: Store,
    pub(super) start: Stepper,
}

/// How much a search has tried. It displays as a phrase that says whether that is a proof.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coverage {
    pub(super) states: u64,
    pub(super) unexplored: u64,
    pub(super) ticks: u64,
    /// `None` for every value of the pad on every tick.
    pub(super) actions: Option<usize>,
    pub(super) is_approximate: bool,
    pub(super) end: End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    NotYet,
    Found,
    NothingLeft,
    StateLimit,
    MemoryLimit,
}

/// One of the states that a search met.
#[derive(Clone, Copy)]
pub struct Reached<'a> {
    outcome: &'a Outcome,
    id: NodeId,
}

impl Outcome {
    /// The input, a step to a tick, that leads to [`Verdict::Found`](super::Verdict::Found).
    pub fn route(&self) -> Option<&Script> {
        self.route.as_ref()
    }

    /// How much was tried.
    pub fn coverage(&self) -> &Coverage {
        &self.coverage
    }

    /// The first state with the least distance.
    pub fn closest(&self) -> Reached<'_> {
        Reached {
            outcome: self,
            id: self.closest,
        }
    }

    /// Every state, in the order that they were met.
    pub fn reached(&self) -> impl Iterator<Item = Reached<'_>> {
        self.store.ids().map(|id| Reached { outcome: self, id })
    }
}

impl Reached<'_> {
    /// The game in this state. Its pad byte and scratch are as at the start.
    pub fn game(&self) -> Stepper {
        let mut game = self.outcome.start.clone();
        game.load(self.outcome.store.get(self.id).records);
        game
    }

    /// The input that leads to it.
    pub fn route(&self) -> Script {
        Action::inputs(&self.outcome.store.route_to(self.id)).collect()
    }
}

impl Coverage {
    /// Whether every state that the actions can reach was explored, with none taken for another.
    /// Only then does finding nothing prove that those actions cannot.
    pub fn is_exhaustive(&self) -> bool {
        self.end == End::NothingLeft && !self.is_approximate
    }

    /// The different states met.
    pub fn states(&self) -> u64 {
        self.states
    }

    /// The ticks played.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            states,
            unexplored,
            ticks,
            ..
        } = self;
        let input = match self.actions {
            Some(1) => "1 action".to_owned(),
            Some(count) => format!("{count} actions"),
            None => "every input".to_owned(),
        };
        let amount = format!("{states} states by {input}, in {ticks} ticks");
        match self.end {
            End::NotYet => write!(f, "{amount} so far"),
            _ if self.is_exhaustive() => write!(f, "exhaustive: all {amount}"),
            End::NothingLeft => {
                write!(f, "not exhaustive: {amount}, with like states taken as one")
            }
            End::Found => write!(
                f,
                "not exhaustive: stopped at the first find, after {amount}"
            ),
            End::StateLimit | End::MemoryLimit => {
                let limit = if self.end == End::StateLimit {
                    "states"
                } else {
                    "memory"
                };
                write!(
                    f,
                    "not exhaustive: {amount}, with {unexplored} unexplored at the limit on {limit}"
                )
            }
        }
    }
}

impl fmt::Debug for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Outcome").field("route", &self.route))
            .field("coverage", &self.coverage)
            .finish_non_exhaustive()
    }
}
