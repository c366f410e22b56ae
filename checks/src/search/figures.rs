//! Figures that describe a room's design, as docs/dash/figures.md defines them. None is a promise.

mod brawls;
mod flicker;
mod foes;
mod needs;
mod summary;

use std::fmt;

pub use brawls::Brawls;
pub use flicker::Flicker;
pub use foes::Foes;
use framepump::{Memory, Script, Ticks};
pub use needs::Need;
pub use summary::Summary;

use super::{Stage, jitter};
use crate::{Cell, Check};

const SECOND: f64 = 60.0;

/// One room's figures.
pub struct Figures {
    /// From 0.
    pub world: u8,
    /// The length of its route.
    pub length: Ticks,
    /// The time that wins its medal.
    pub par: Ticks,
    /// Where it starts, and where its door is.
    pub corners: (Corner, Corner),
    /// The share of plays of its route that get through with jitter, from 0 to 1.
    pub clear_rate: f64,
    /// What its route loses to the console's limits on sprites.
    pub flicker: Flicker,
    /// Its moving hazards and turrets.
    pub foes: Foes,
    /// Of the dash and each kind of thing in the room, those that every way to the door uses. A
    /// boss's room has none.
    pub needs: Vec<Need>,
    /// The others.
    pub can_skip: Vec<Need>,
    /// How its boss fares against a player who never dodges.
    pub brawls: Option<Brawls>,
}

/// A quarter of a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Corner {
    is_top: bool,
    is_left: bool,
}

impl Figures {
    /// Measures a room, with this route through it.
    pub fn of(stage: &Stage<'_>, route: &Script) -> Check<Self> {
        let (start, symbols) = (&stage.start, stage.start.symbols());
        let has_a_boss = start.peek(stage.reader.boss_step) != 0;
        let par = start.peek(symbols.address("room_par")? + stage.room.0.into());
        let [from, to] =
            ["start_place", "door_place"].map(|label| Corner::of(Cell(start.peek(label))));
        let [needs, can_skip] = if has_a_boss {
            Default::default()
        } else {
            Need::sort_all(stage, route)?
        };
        Ok(Self {
            world: start.peek("room_world_now"),
            length: Ticks(stage.path(route)?.len() as u32),
            par: Ticks(u32::from(par) * SECOND as u32),
            corners: (from, to),
            clear_rate: jitter::clears(stage, route)? as f64 / jitter::PLAYS as f64,
            flicker: Flicker::on(stage, route)?,
            foes: Foes::on(stage, route)?,
            needs,
            can_skip,
            brawls: has_a_boss.then(|| Brawls::fight(stage)).transpose()?,
        })
    }

    /// Whether a way to the door was found that never dashes.
    pub fn is_dashless(&self) -> bool {
        self.can_skip.contains(&Need::DASH)
    }

    /// Each figure's name, and the figure in words.
    pub fn lines(&self) -> Vec<(&'static str, String)> {
        let [length, par] = [self.length, self.par].map(|ticks| f64::from(ticks.0) / SECOND);
        let (from, to) = self.corners;
        let (rate, plays) = (100.0 * self.clear_rate, jitter::PLAYS);
        let mut lines = vec![
            (
                "route",
                format!("{length:.1} s against a par of {par}, from {from} to {to}"),
            ),
            ("jitter", format!("{rate:.0}% of {plays} plays get through")),
            ("flicker", self.flicker.to_string()),
        ];
        if let Foes {
            count: count @ 1..,
            near,
        } = self.foes
        {
            lines.push(("foes", format!("{near} of {count} come near the route")));
        }
        for (name, needs) in [("needs", &self.needs), ("can skip", &self.can_skip)] {
            let needs = Vec::from_iter(needs.iter().map(Need::to_string));
            lines.extend((!needs.is_empty()).then(|| (name, needs.join(", "))));
        }
        lines.extend(self.brawls.iter().flat_map(Brawls::lines));
        lines
    }
}

impl Corner {
    fn of(cell: Cell) -> Self {
        const MIDDLE: u8 = 128;
        let at = cell.standing();
        Self {
            is_top: at.y < MIDDLE,
            is_left: at.x < MIDDLE,
        }
    }
}

impl fmt::Display for Corner {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = if self.is_top { "top" } else { "bottom" };
        let column = if self.is_left { "left" } else { "right" };
        write!(formatter, "{row} {column}")
    }
}
