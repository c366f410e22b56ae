//! The six promises that each room keeps, as docs/dash/search.md states them.

mod coins;
mod dead_ends;
mod holds;
mod invariants;
mod lives;
mod safe_respawn;
mod sweep;
mod way_out;

use std::{fmt, sync::OnceLock};

use framepump::Script;

use self::sweep::Sweep;
use super::{
    Figures, RouteFile, Solution, Stage, solve,
    solve::{SLACK, check_route, confirm},
};
use crate::{Check, Mode};

/// One thing to prove of a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Promise {
    /// Whatever the pad stays at, a new life keeps its health for a second and itself for three.
    SafeRespawn,
    /// After any respawn, some input is unhurt for a second past the protection.
    WayOut,
    /// No hits too close together, no player in a wall, and no timer past its size.
    Invariants,
    /// The player can always reach the door or die.
    NoDeadEnd,
    /// There is a route that need not be played to the frame.
    Human,
    /// Each coin can be had without a hit, on a way to the door.
    Coins,
}

/// Proves one room, and keeps what several promises need.
pub struct Prover<'a> {
    stage: &'a Stage<'a>,
    route: OnceLock<Check<Route>>,
    sweep: OnceLock<Check<Sweep>>,
}

enum Route {
    Committed(Script),
    /// With why the committed one would not do.
    Searched(Solution, String),
}

impl Promise {
    /// All six.
    pub const ALL: [Self; 6] = [
        Self::SafeRespawn,
        Self::WayOut,
        Self::Invariants,
        Self::NoDeadEnd,
        Self::Human,
        Self::Coins,
    ];
}

impl fmt::Display for Promise {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::SafeRespawn => "safe respawn",
            Self::WayOut => "a way out",
            Self::Invariants => "invariants",
            Self::NoDeadEnd => "no dead end",
            Self::Human => "human route",
            Self::Coins => "coins",
        })
    }
}

impl<'a> Prover<'a> {
    /// Nothing is searched until a promise needs it.
    pub fn new(stage: &'a Stage<'a>) -> Self {
        Self {
            stage,
            route: OnceLock::new(),
            sweep: OnceLock::new(),
        }
    }

    /// Says how much was covered, or fails with a console that shows the breach.
    pub fn prove(&self, promise: Promise) -> Check<String> {
        match promise {
            Promise::SafeRespawn => safe_respawn::holds(self),
            Promise::WayOut => way_out::holds(self),
            Promise::Invariants => self.sweep()?.report(self.stage),
            Promise::NoDeadEnd => {
                dead_ends::are_none(self.stage, self.sweep()?, &self.furthest_route()?)
            }
            Promise::Human => self.has_a_human_route(),
            Promise::Coins => coins::can_be_had(self.stage, &self.furthest_route()?),
        }
    }

    /// The room's figures. Those that need a route take the furthest that is known.
    pub fn figures(&self) -> Check<Figures> {
        Figures::of(self.stage, &self.furthest_route()?)
    }

    fn has_a_human_route(&self) -> Check<String> {
        let (route, whose, note) = match self.route()? {
            Route::Committed(route) => {
                confirm(self.stage, route)?;
                (route, "the saved", String::new())
            }
            Route::Searched(Solution::Human(route), why) => {
                (route, "a new", format!(", not saved; {why}"))
            }
            Route::Searched(Solution::Tight(_, miss, coverage), _) => {
                let game = self.stage.show(Mode::Normal, miss.inputs())?;
                return Err(game.fail(format!(
                    "the best route {miss}; the search for another was {coverage}"
                )));
            }
            Route::Searched(
                Solution::Stuck {
                    closest, coverage, ..
                },
                _,
            ) => {
                let game = self.stage.show(Mode::Normal, closest)?;
                return Err(game.fail(format!(
                    "found no route without a hit; the search was {coverage}"
                )));
            }
        };
        let ticks = self.stage.path(route)?.len();
        Ok(format!(
            "{whose} route, {ticks} ticks, with each press and release {SLACK} early and late{note}"
        ))
    }

    fn route(&self) -> Check<&Route> {
        let find = || {
            let file = RouteFile::of(&self.stage.cart, self.stage.room);
            let why = match file.read() {
                Err(failure) => failure,
                Ok(route) => match check_route(self.stage, &route)? {
                    None => return Ok(Route::Committed(route)),
                    Some(miss) => file.stale(&format!("it {miss}")),
                },
            };
            Ok(Route::Searched(
                solve(self.stage)?,
                why.message().to_owned(),
            ))
        };
        self.route.get_or_init(find).as_ref().map_err(Clone::clone)
    }

    /// The way to the door, or as near to it as any is known.
    fn furthest_route(&self) -> Check<Script> {
        use Solution::{Human, Stuck, Tight};
        let (Route::Committed(route)
        | Route::Searched(Human(route) | Tight(route, ..) | Stuck { closest: route, .. }, _)) =
            self.route()?;
        Ok(route.clone())
    }

    /// The search for a broken invariant, whose states are also the sample for dead ends.
    fn sweep(&self) -> Check<&Sweep> {
        let run = || Sweep::run(self.stage, &self.furthest_route()?);
        self.sweep.get_or_init(run).as_ref().map_err(Clone::clone)
    }
}
