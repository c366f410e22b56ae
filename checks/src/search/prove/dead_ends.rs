//! From a sample of the states that a search reached, the player can reach the door or die.
//! From a checkpoint, dying is no way out: the door must be in reach.

use std::{collections::BTreeMap, iter, sync::LazyLock};

use framepump::{Buttons, Coverage, Memory, Problem, Script, Stepper, Verdict};
use rayon::prelude::*;

use super::{holds::Hold, lives::Life, sweep::Sweep};
use crate::{
    Cell, Check, Mode, RandomPlay,
    search::{Stage, heuristic::Heuristic, reader::Resolution},
};

/// Random play or standing still often ends in a death, and costs far less than a search.
const BLIND_TICKS: usize = 6000;
/// A health lost brings the end as much nearer as this many pixels do.
const HEALTH_IN_PIXELS: u32 = 100;
/// Tried in turn. A hit is no loss here, so the first takes little notice of the clock.
const RESOLUTIONS: [Resolution; 2] = [Resolution::new(8, 128), Resolution::new(3, 16)];
const MOST_STATES: u64 = 200_000;

struct ToAnEnd<'a> {
    stage: &'a Stage<'a>,
    heuristic: &'a Heuristic,
    resolution: Resolution,
    /// What a death counts as.
    death: Verdict,
}

pub(super) fn are_none(stage: &Stage<'_>, sweep: &Sweep, route: &Script) -> Check<String> {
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

    let heuristic = Heuristic::along(stage, route)?;
    let trap = sample.par_iter().find_map_first(|&(cell, state)| {
        let trapped = is_trapped(stage, &heuristic, &state.game(), Verdict::Found).transpose()?;
        Some((cell, state, trapped))
    });
    let Some((cell, state, coverage)) = trap else {
        let flags = flags_lead_on(stage, &heuristic, route)?;
        return Ok(format!(
            "sampled: {} states, from every cell that was reached{flags}",
            sample.len()
        ));
    };
    let coverage = coverage?;
    Err(stage.show(Mode::Normal, &state.route())?.fail(format!(
        "from {cell}, found no way to the door or to a death; the search was {coverage}"
    )))
}

/// Returns the end of a sentence that says so.
fn flags_lead_on(stage: &Stage<'_>, heuristic: &Heuristic, route: &Script) -> Check<&'static str> {
    let (all, start) = (Life::all(stage)?, stage.start.peek("start_place"));
    let mut words = "";
    for lives in all.chunk_by(|a, b| a.place() == b.place()) {
        let Some(flag) = lives[0].place().filter(|&place| place != start) else {
            continue;
        };
        // The last is after any boss.
        let life = lives[lives.len() - 1];
        if let Some(coverage) = is_trapped(stage, heuristic, &life.game(stage), Verdict::Closed)? {
            let (_, game) = Life::on_console(stage, lives, Mode::Arcade, Hold::IDLE, route)?;
            return Err(game.fail(format!(
                "from the checkpoint at {}, found no way to the door; the search was {coverage}",
                Cell(flag)
            )));
        }
        words = ", and each checkpoint leads to the door";
    }
    Ok(words)
}

/// What the finest search covered, if none found an end.
fn is_trapped(
    stage: &Stage<'_>,
    heuristic: &Heuristic,
    game: &Stepper,
    death: Verdict,
) -> Check<Option<Coverage>> {
    static BLIND: LazyLock<[Script; 3]> = LazyLock::new(|| {
        let random = |seed| RandomPlay::new(seed).take(BLIND_TICKS).collect();
        let still = iter::repeat_n(Buttons::NONE, BLIND_TICKS).collect();
        [random(0), still, random(1)]
    });
    let mut coverage = None;
    for resolution in RESOLUTIONS {
        let problem = ToAnEnd {
            stage,
            heuristic,
            resolution,
            death,
        };
        let search = stage
            .search(game, &problem, resolution)
            .most_states(MOST_STATES)
            .without_shortening();
        for inputs in BLIND.iter() {
            if search.check(inputs)?.is_ok() {
                return Ok(None);
            }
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
        if game.peek(reader.health) == 0 {
            self.death
        } else if reader.reported(game, reader.door_event) {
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
            game.peek(reader.hurt_timer).div_ceil(self.resolution.ticks),
        ];
        Some(reader.key(game, self.resolution, harm))
    }

    fn distance(&self, game: &Stepper, _: u32) -> u32 {
        let health = u32::from(game.peek(self.stage.reader.health));
        6 * (self.heuristic.distance(game) + HEALTH_IN_PIXELS * health)
    }
}
