//! Whether the door can be reached unhurt without the dash, or without a kind of thing in the room.

use std::fmt;

use framepump::{Memory, Problem, Script, Stepper, Verdict};

use crate::{
    Check,
    search::{Stage, heuristic::Heuristic, reader::Resolution, solve::ThroughTheDoor},
};

/// Without the dash there are few states, so that search can be finer.
const WALKING: (Resolution, u64) = (Resolution::new(6, 32), 40_000);
const DASHING: (Resolution, u64) = (Resolution::new(12, 128), 25_000);
/// Ticks of cost that a pixel of distance is worth.
const GREED: u32 = 4;

/// Something that a room may need, or let the player do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Need {
    name: &'static str,
    sign: Sign<&'static str>,
}

/// How a tick shows that it used a thing. An event is given by its name or its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sign<Event> {
    Event(Event),
    RidingALift,
}

/// Each is in a room if this count is not 0.
const COUNTED: [(Need, &str); 7] = [
    (
        Need::by("crumbling ledges", "EVENT_CRUMBLE"),
        "crumble_count",
    ),
    (Need::by("springs", "EVENT_SPRING"), "spring_count"),
    (Need::by("switches", "EVENT_SWITCH"), "switch_count"),
    (
        Need {
            name: "lifts",
            sign: Sign::RidingALift,
        },
        "lift_count",
    ),
    (Need::by("gems", "EVENT_GEM"), "gem_count"),
    (Need::by("cracked blocks", "EVENT_BREAK"), "crack_count"),
    (Need::by("a flag", "EVENT_CHECKPOINT"), "flag_count"),
];
const WISPS: Need = Need::by("wisps", "EVENT_POP");

struct Without<'a> {
    stage: &'a Stage<'a>,
    heuristic: &'a Heuristic,
    resolution: Resolution,
    sign: Sign<u8>,
}

impl Need {
    /// The dash itself.
    pub const DASH: Self = Self::by("the dash", "EVENT_DASH");

    const fn by(name: &'static str, event: &'static str) -> Self {
        Self {
            name,
            sign: Sign::Event(event),
        }
    }

    /// What the room needs, and then what can be skipped.
    pub(super) fn sort_all(stage: &Stage<'_>, route: &Script) -> Check<[Vec<Self>; 2]> {
        let start = &stage.start;
        let has_wisps = stage.reader.wisps(start).next().is_some();
        let counted = COUNTED
            .into_iter()
            .filter(|&(_, count)| start.peek(count) != 0);
        let all = [Self::DASH]
            .into_iter()
            .chain(counted.map(|(need, _)| need));
        let heuristic = Heuristic::to_the_door(stage);
        let mut sorted = [Vec::new(), Vec::new()];
        for need in all.chain(has_wisps.then_some(WISPS)) {
            sorted[usize::from(need.can_be_skipped(stage, &heuristic, route)?)].push(need);
        }
        Ok(sorted)
    }

    fn can_be_skipped(
        self,
        stage: &Stage<'_>,
        heuristic: &Heuristic,
        route: &Script,
    ) -> Check<bool> {
        let sign = match self.sign {
            Sign::Event(name) => Sign::Event(stage.start.symbols().value(name)? as u8),
            Sign::RidingALift => Sign::RidingALift,
        };
        let (resolution, most_states) = if self == Self::DASH { WALKING } else { DASHING };
        let problem = Without {
            stage,
            heuristic,
            resolution,
            sign,
        };
        let search = match self {
            Self::DASH => stage.search_with(&stage.start, &problem, resolution, &[]),
            _ => stage.search(&stage.start, &problem, resolution),
        };
        let outcome = search
            .along(route)
            .most_states(most_states)
            .without_shortening()
            .run()?;
        Ok(outcome.route().is_some())
    }
}

impl fmt::Display for Need {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name)
    }
}

impl Problem for Without<'_> {
    fn judge(&self, game: &Stepper, memo: &mut u32) -> Verdict {
        let reader = &self.stage.reader;
        let uses_it = match self.sign {
            Sign::Event(event) => reader.reported(game, event),
            Sign::RidingALift => game.peek(reader.lift_ridden) != 0,
        };
        if uses_it {
            return Verdict::Closed;
        }
        ThroughTheDoor(self.stage).judge(game, memo)
    }

    fn key(&self, game: &Stepper, _: u32) -> Option<u64> {
        Some(self.stage.reader.key(game, self.resolution, []))
    }

    fn distance(&self, game: &Stepper, _: u32) -> u32 {
        GREED * self.heuristic.distance(game)
    }
}
