//! One mistake costs one life, from every way to begin a life and with every hold of the pad.

use framepump::{Memory, Stepper, Ticks};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Prover, holds::Hold, lives::Life};
use crate::{Check, Machine, Mode, search::Stage};

/// For how long a new life keeps its health, in either mode.
const UNHURT: Ticks = Ticks(60);
/// For how long it lasts, in Normal mode.
const ALIVE: Ticks = Ticks(180);

/// Plays the lives of one mode with one hold.
struct Trial<'a> {
    stage: &'a Stage<'a>,
    start: &'a Stepper,
    mode: Mode,
    hold: Hold,
    /// States that have been played on from, and for how long they lost no life.
    survived: FxHashMap<Vec<u8>, Ticks>,
}

/// A life that broke the promise.
#[derive(Clone, Copy)]
struct Breach {
    life: Life,
    /// The byte that went down.
    lost: &'static str,
}

pub(super) fn holds(prover: &Prover<'_>) -> Check<String> {
    let stage = prover.stage;
    let (lives, holds) = (Life::all(stage)?, Hold::all());
    let mut starts = Vec::new();
    for mode in [Mode::Arcade, Mode::Normal] {
        starts.push((mode, stage.cart.start(Machine::Bare, mode)?.stepper()?));
    }
    let cases = holds
        .iter()
        .flat_map(|&hold| starts.iter().map(move |start| (hold, start)));
    let found = Vec::from_iter(cases)
        .into_par_iter()
        .find_map_first(|(hold, (mode, start))| {
            let trial = Trial {
                stage,
                start,
                mode: *mode,
                hold,
                survived: FxHashMap::default(),
            };
            let breaches = trial.breaches(&lives);
            (!breaches.as_ref().is_ok_and(Vec::is_empty)).then_some((*mode, hold, breaches))
        });
    let Some((mode, hold, breaches)) = found else {
        return Ok(format!(
            "exhaustive: all {} ways to begin a life, with {} holds of the pad, in both modes",
            lives.len(),
            holds.len()
        ));
    };

    let breaches = breaches?;
    let lost = breaches[0].lost;
    let alike = breaches.iter().filter(|breach| breach.lost == lost);
    let alike = Vec::from_iter(alike.map(|breach| breach.life));
    let (life, mut game) = Life::on_console(stage, &alike, mode, hold, &prover.furthest_route()?)?;
    let (whole, harm) = match lost {
        "lives" => (game.peek("lives"), "loses a life"),
        _ => (game.peek("full_health"), "is hurt"),
    };
    game.tick(hold.pad)?;
    let waited = game.until("the harm that the bare CPU found", hold.pad, |game| {
        game.peek(lost) < whole
    })?;
    let (count, all) = (breaches.len(), lives.len());
    Err(game.fail(format!(
        "{hold} {harm} {waited} after {life}; {count} of {all} ways to begin a life are unsafe"
    )))
}

impl Trial<'_> {
    /// Respawns come before the entrance, since a movie can show those by pad alone.
    fn breaches(mut self, lives: &[Life]) -> Check<Vec<Breach>> {
        let mut breaches = Vec::new();
        // Backwards, so that a life which has come to rest soon meets a state of the one before.
        for &life in lives.iter().rev() {
            breaches.extend(self.play(life)?.map(|lost| Breach { life, lost }));
        }
        Ok(breaches)
    }

    /// Returns the byte that went down too soon, if one did.
    fn play(&mut self, life: Life) -> Check<Option<&'static str>> {
        let reader = &self.stage.reader;
        let mut game = self.start.clone();
        life.poke_into(self.stage, &mut game);
        self.hold.poke_into(self.stage, &mut game);
        let (unhurt, length) = self.promise_to(life);
        let (lives, mut trail) = (game.peek(reader.lives), Vec::new());

        for tick in 0..length.0 {
            game.tick(self.hold.pad)?;
            if tick < unhurt.0 && reader.is_hurt(&game) {
                return Ok(Some("health"));
            }
            if game.peek(reader.lives) < lives {
                return Ok(Some("lives"));
            }
            if reader.reported(&game, reader.door_event) {
                break;
            }
            if tick >= unhurt.0 {
                let state = game.block(reader.sim_start, reader.sim_end);
                let left = Ticks(length.0 - tick);
                if self.survived.get(state).is_some_and(|&known| known >= left) {
                    break;
                }
                trail.push((state.to_vec(), left));
            }
        }
        self.survived.extend(trail);
        Ok(None)
    }

    /// For how long this life must keep its health, and for how long it must last.
    fn promise_to(&self, life: Life) -> (Ticks, Ticks) {
        // A door gives no protection, so a player who runs on from one may well meet a patrol.
        let is_promised_health = life != Life::Entering || self.hold == Hold::IDLE;
        let unhurt = if is_promised_health { UNHURT } else { Ticks(0) };
        match self.mode {
            Mode::Normal => (unhurt, ALIVE),
            Mode::Arcade => (unhurt, unhurt),
        }
    }
}
