//! From a sample of the states that a search reached, the player can reach the door or die.

use std::collections::BTreeMap;

use framepump::{Coverage, Memory, Outcome, Problem, Script, Stepper, Verdict};
use rayon::prelude::*;

use crate::{
    Cell, Check, Mode, RandomPlay,
    search::{Stage, guide::Guide, stage::Grain},
};

/// Random play often ends in a death, and costs far less than a search.
const RANDOM_TICKS: usize = 6000;
/// A health lost brings the end as much nearer as this many pixels do.
const HEALTH_IN_PIXELS: u32 = 100;
/// Tried in turn. A hit is no loss here, so the first takes little notice of the clock.
const GRAINS: [Grain; 2] = [
    Grain {
        pixels: 8,
        ticks: 128,
    },
    Grain {
        pixels: 3,
        ticks: 16,
    },
];
const MOST_STATES: u64 = 200_000;

struct ToAnEnd<'a> {
    stage: &'a Stage<'a>,
    guide: &'a Guide,
    grain: Grain,
}

pub(super) fn are_none(stage: &Stage<'_>, sweep: &Outcome, route: &Script) -> Check<String> {
    let reader = &stage.reader;
    // One state for each cell, on the ground and off it, so that no pocket is passed over.
    let mut sample = BTreeMap::new();
    for state in sweep.reached() {
        let game = state.game();
        let cell = Cell::under_the_middle_of(reader.position(&game));
        if game.peek(reader.health) > 0 {
            let kind = (
                game.peek(reader.on_ground) == 0,
                cell.0,
                game.peek(reader.boss_wounds),
            );
            sample.entry(kind).or_insert((cell, state));
        }
    }
    let sample = Vec::from_iter(sample.into_values());

    let guide = Guide::along(stage, &stage.path(route)?);
    let trap = sample.par_iter().find_map_first(|&(cell, state)| {
        let trapped = is_trapped(stage, &guide, &state.game()).transpose()?;
        Some((cell, state, trapped))
    });
    let Some((cell, state, coverage)) = trap else {
        return Ok(format!(
            "sampled: {} states, from every cell that the search reached",
            sample.len()
        ));
    };
    let coverage = coverage?;
    Err(stage.show(Mode::Normal, &state.route())?.fail(format!(
        "from {cell}, found no way to the door or to a death; the search was {coverage}"
    )))
}

/// What the finest search covered, if none found an end.
fn is_trapped(stage: &Stage<'_>, guide: &Guide, game: &Stepper) -> Check<Option<Coverage>> {
    let random = RandomPlay::new(0).take(RANDOM_TICKS).collect();
    let mut coverage = None;
    for grain in GRAINS {
        let problem = ToAnEnd {
            stage,
            guide,
            grain,
        };
        let search = stage
            .search(game, &problem, grain)
            .most_states(MOST_STATES)
            .without_shortening();
        if search.check(&random)?.is_none() {
            return Ok(None);
        }
        let outcome = search.run()?;
        if outcome.route().is_some() {
            return Ok(None);
        }
        coverage = Some(outcome.coverage().clone());
    }
    Ok(coverage)
}

impl Problem for ToAnEnd<'_> {
    fn judge(&self, game: &Stepper, _: &mut u32) -> Verdict {
        let reader = &self.stage.reader;
        if game.peek(reader.health) == 0 || reader.reported(game, reader.door_event) {
            Verdict::Found
        } else {
            Verdict::Open
        }
    }

    /// Health and protection count, so that waiting to be hit again is progress.
    fn key(&self, game: &Stepper, _: u32) -> Option<u64> {
        let reader = &self.stage.reader;
        let harm = [
            game.peek(reader.health),
            game.peek(reader.hurt_timer).div_ceil(self.grain.ticks),
        ];
        Some(reader.key(game, self.grain, harm))
    }

    fn distance(&self, game: &Stepper, _: u32) -> u32 {
        let health = u32::from(game.peek(self.stage.reader.health));
        6 * (self.guide.distance(game) + HEALTH_IN_PIXELS * health)
    }
}
