//! From every way to begin a life, some input gets clear of harm.

use framepump::{Buttons, Problem, Script, Stepper, Ticks, Verdict};

use super::{Prover, holds::Hold, lives::Life};
use crate::{
    Check, Mode,
    search::{Stage, reader::Resolution},
};

const SECOND: Ticks = Ticks(60);
const RESOLUTION: Resolution = Resolution::new(4, 8);
const MOST_STATES: u64 = 100_000;

/// Lasting this long without a hit, or leaving by the door.
struct Survive<'a> {
    stage: &'a Stage<'a>,
    length: Ticks,
}

pub(super) fn holds(prover: &Prover<'_>) -> Check<String> {
    let stage = prover.stage;
    let length = Ticks(stage.cart.ticks("PROTECT_TICKS")?.0 + SECOND.0);
    let (lives, problem) = (Life::all(stage)?, Survive { stage, length });
    // What saves one life nearly always saves the next, so most need no search.
    let mut ways = vec![idle(length)];
    'lives: for &life in &lives {
        for way in ways.iter().rev() {
            if problem.is_met_by(life, way)? {
                continue 'lives;
            }
        }
        let start = life.game(stage);
        let search = stage
            .search(&start, &problem, RESOLUTION)
            .most_states(MOST_STATES);
        let outcome = search.without_shortening().run()?;
        let Some(way) = outcome.route() else {
            let route = prover.furthest_route()?;
            let (life, mut game) =
                Life::on_console(stage, &[life], Mode::Arcade, Hold::IDLE, &route)?;
            outcome
                .closest()
                .route()
                .inputs()
                .try_for_each(|buttons| game.tick(buttons))?;
            game.until_change("health", Buttons::NONE)?;
            let coverage = outcome.coverage();
            return Err(game.fail(format!(
                "found no input that is unhurt for {length} after {life}; the search was {coverage}"
            )));
        };
        ways.push(way.clone());
    }
    Ok(format!(
        "exhaustive: all {} ways to begin a life can last {length}",
        lives.len()
    ))
}

fn idle(length: Ticks) -> Script {
    (0..length.0).map(|_| Buttons::NONE).collect()
}

impl Survive<'_> {
    fn is_met_by(&self, life: Life, inputs: &Script) -> Check<bool> {
        let start = life.game(self.stage);
        Ok(self
            .stage
            .search(&start, self, RESOLUTION)
            .check(inputs)?
            .is_ok())
    }
}

/// The memo counts the ticks.
impl Problem for Survive<'_> {
    fn judge(&self, game: &Stepper, ticks: &mut u32) -> Verdict {
        let reader = &self.stage.reader;
        *ticks += 1;
        if reader.is_hurt(game) {
            Verdict::Closed
        } else if *ticks >= self.length.0 || reader.reported(game, reader.door_event) {
            Verdict::Found
        } else {
            Verdict::Open
        }
    }

    fn key(&self, game: &Stepper, ticks: u32) -> Option<u64> {
        Some(self.stage.reader.key(
            game,
            RESOLUTION,
            [(ticks / u32::from(RESOLUTION.ticks)) as u8],
        ))
    }

    fn distance(&self, _: &Stepper, ticks: u32) -> u32 {
        4 * (self.length.0 - ticks)
    }
}
