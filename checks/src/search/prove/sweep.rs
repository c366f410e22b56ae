//! A wide search of a room for a broken invariant. No one key covers a room in the time, so there
//! are three passes, each of which spends its states on something else.

use std::collections::HashSet;

use framepump::{
    Action, Buttons, Memory, Outcome, Problem, Reached, Script, Search, Stepper, Ticks, Verdict,
};

use super::invariants::Invariants;
use crate::{
    Cell, Check, Machine, Mode,
    search::{Stage, reader::Resolution},
};

const PLACES: Resolution = Resolution::new(6, 16);
const TIMES: Resolution = Resolution::new(5, 64);
/// Each pass, and its limit on states.
const PASSES: [(Focus, Mode, u64); 3] = [
    (Focus::Places, Mode::Normal, 100_000),
    (Focus::Times, Mode::Normal, 50_000),
    // Here any hit is a death, so it meets many respawns.
    (Focus::Times, Mode::Arcade, 15_000),
];

pub(super) struct Sweep {
    passes: Vec<(Mode, Outcome)>,
    respawns: u64,
}

#[derive(Clone, Copy)]
enum Focus {
    /// Getting everywhere.
    Places,
    /// Meeting each hazard in each of its phases, protected and not.
    Times,
}

struct Pass<'a> {
    stage: &'a Stage<'a>,
    invariants: &'a Invariants<'a>,
    focus: Focus,
}

impl Sweep {
    /// Each pass also explores from along `route`.
    pub(super) fn run(stage: &Stage<'_>, route: &Script) -> Check<Self> {
        let (invariants, mut passes) = (Invariants::new(stage)?, Vec::new());
        for (focus, mode, most_states) in PASSES {
            let start = stage.cart.start(Machine::Bare, mode)?.stepper()?;
            let pass = Pass {
                stage,
                invariants: &invariants,
                focus,
            };
            let search = match focus {
                Focus::Places => stage.search(&start, &pass, PLACES),
                Focus::Times => Search::new(&start, &pass)
                    .actions(odd_actions())
                    .on_progress(stage.progress),
            };
            let outcome = search.along(route).most_states(most_states).run()?;
            let has_found_one = outcome.route().is_some();
            passes.push((mode, outcome));
            if has_found_one {
                break;
            }
        }
        Ok(Self {
            passes,
            respawns: invariants.respawns.into_inner(),
        })
    }

    /// The states that it met in Normal mode.
    pub(super) fn reached(&self) -> impl Iterator<Item = Reached<'_>> {
        let in_normal = self.passes.iter().filter(|(mode, _)| *mode == Mode::Normal);
        in_normal.flat_map(|(_, outcome)| outcome.reached())
    }

    /// What it covered, or the breach that it found.
    pub(super) fn report(&self, stage: &Stage<'_>) -> Check<String> {
        if let Some((mode, route)) = self
            .passes
            .iter()
            .find_map(|(mode, outcome)| Some((*mode, outcome.route()?)))
        {
            let mut game = stage.cart.start(Machine::Bare, mode)?.stepper()?;
            let (invariants, mut memo, mut breach) = (Invariants::new(stage)?, 0, None);
            for buttons in route.inputs() {
                game.tick(buttons)?;
                breach = invariants.breach(&game, &mut memo);
            }
            return Err(stage.show(mode, route)?.fail(breach.unwrap_or_default()));
        }

        let cell =
            |state: Reached<'_>| Cell::under_the_middle_of(stage.reader.position(&state.game())).0;
        let visited = HashSet::<_>::from_iter(self.reached().map(cell));
        let is_solid = |place: u8| {
            stage.start.peek(stage.reader.room_cells + place.into()) == stage.reader.solid
        };
        let floors =
            Vec::from_iter((0..0xE0).filter(|&place| !is_solid(place) && is_solid(place + 16)));
        // No state is in the door: the room ends there.
        let door = stage.start.peek("door_place");
        let missed = Vec::from_iter(
            floors
                .iter()
                .filter(|&&place| place != door && !visited.contains(&place)),
        );
        let extent = match missed.first() {
            None => "every floor cell".to_owned(),
            Some(&&first) => format!(
                "all floor cells but {}, such as {}",
                missed.len(),
                Cell(first)
            ),
        };
        let states: u64 = self
            .passes
            .iter()
            .map(|(_, outcome)| outcome.coverage().states())
            .sum();
        Ok(format!(
            "sampled: {states} states and {} respawns, over {extent}",
            self.respawns
        ))
    }
}

/// Odd lengths, and what no route needs: both directions, and both buttons.
fn odd_actions() -> impl Iterator<Item = Action> {
    let (left, right, a, b) = (Buttons::LEFT, Buttons::RIGHT, Buttons::A, Buttons::B);
    let short = [
        left,
        right,
        left | a,
        right | a,
        a,
        left | b,
        right | a | b,
        Buttons::UP | b,
        left | right,
    ];
    let long = [left, right, Buttons::NONE].map(|buttons| Action::new(buttons, Ticks(17)));
    short
        .map(|buttons| Action::new(buttons, Ticks(3)))
        .into_iter()
        .chain(long)
}

impl Problem for Pass<'_> {
    fn judge(&self, game: &Stepper, memo: &mut u32) -> Verdict {
        let reader = &self.stage.reader;
        if self.invariants.breach(game, memo).is_some() {
            Verdict::Found
        } else if reader.reported(game, reader.door_event)
            || reader.reported(game, reader.game_over_event)
        {
            Verdict::Closed
        } else {
            Verdict::Open
        }
    }

    fn key(&self, game: &Stepper, _: u32) -> Option<u64> {
        let reader = &self.stage.reader;
        let harm = [
            game.peek(reader.hurt_timer).div_ceil(16),
            game.peek(reader.health).min(2),
        ];
        Some(match self.focus {
            Focus::Places => reader.timeless_key(game, PLACES),
            Focus::Times => reader.key(game, TIMES, harm),
        })
    }

    /// Noise that drowns a route's cost, so that a pass which stops at its limit is spread over
    /// the whole room. The pass for places runs to its end, and is better for its short routes.
    fn distance(&self, game: &Stepper, memo: u32) -> u32 {
        match self.focus {
            Focus::Places => 0,
            Focus::Times => self.key(game, memo).map_or(0, |key| key as u32 >> 12),
        }
    }
}
