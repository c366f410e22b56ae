//! Measures how forgiving a game is, with the pad alone and no knowledge of the game.
//!
//! It plays until it meets a hit, a ledge or a landing, which is an event. It then branches from a
//! snapshot of that event with each delay.

mod budget;
mod buffer;
mod coyote;
mod edge;
pub(crate) mod figure;
mod footholds;
mod guess;
pub(crate) mod height;
mod hits;
mod input_lag;
mod protection;
mod rehit;
mod scenes;
mod take;
mod writes;

use fastrand::Rng;

use self::{
    budget::Budget,
    figure::{Figure, Unmet},
    footholds::{Foothold, Jumper},
    height::{Height, Position},
    scenes::Scene,
};
use crate::{
    buttons::Buttons,
    error::{Error, Result},
    formats::{movie::Input, place::Place},
    machines::console::Console,
};

/// What the user has said of the game.
pub(crate) struct Hints {
    pub(crate) health: Option<Place>,
    pub(crate) y: Option<Position>,
    pub(crate) jump: Buttons,
}

pub(crate) struct Measurement {
    /// As given, or else as guessed.
    pub(crate) health: Option<Place>,
    /// The same. There is none unless it has been seen to jump.
    pub(crate) height: Option<Height>,
    pub(crate) protection: Result<Figure, Unmet>,
    pub(crate) coyote: Result<Figure, Unmet>,
    pub(crate) jump_buffer: Result<Figure, Unmet>,
    pub(crate) input_lag: Result<Figure, Unmet>,
    pub(crate) frames_played: u64,
}

/// Plays `opening` on a `console` at power-on, and more of its own choosing. It fails if the pad
/// never has control.
pub(crate) fn measure(
    console: &Console,
    opening: Vec<Input>,
    hints: &Hints,
    mut random: Rng,
) -> Result<Measurement> {
    let budget = Budget::new(console);
    let mut scenes = scenes::explore(console, opening, random.fork(), &budget);
    let sample = scenes::sample(&scenes);
    let height = guess::height(&sample, hints, &budget);
    let jumper = height.map(|height| Jumper {
        height,
        button: hints.jump,
        health: hints.health,
        budget: &budget,
    });
    let footholds = jumper.map_or(Vec::new(), |it| it.footholds(&sample, random.fork()));
    let in_play = in_play(&sample, &footholds, &budget);
    if in_play.is_empty() {
        return Err(never_started(&scenes));
    }

    let blunders = scenes::blunder(&in_play, hints.jump, random.fork(), &budget);
    let health = (hints.health).or_else(|| guess::health(&blunders, &budget));
    let no_jump = match hints.y {
        Some(y) => still(&blunders, |console| y.read(console)).unwrap_or(Unmet::NoJump),
        None => Unmet::NoGuess,
    };
    let no_hit = health.and_then(|it| still(&blunders, |console| hits::read(it, console).into()));
    scenes.extend(blunders);

    let jumper = jumper.filter(|_| !footholds.is_empty());
    let jumper = jumper.map(|it| Jumper { health, ..it }).ok_or(no_jump);
    let coyote = jumper.and_then(|jumper| coyote::measure(jumper, &footholds));
    let jump_buffer = jumper.and_then(|jumper| buffer::measure(jumper, &footholds));
    let input_lag = input_lag::measure(&in_play, hints.jump, &budget);
    let protection = health.ok_or(Unmet::NoGuess).and_then(|health| {
        let search = rehit::Search {
            health,
            jumper: jumper.ok(),
            jump: hints.jump,
            budget: &budget,
        };
        protection::measure(search, &scenes, random.fork()).map_err(|unmet| match unmet {
            Unmet::NoEvent => no_hit.unwrap_or(unmet),
            _ => unmet,
        })
    });
    Ok(Measurement {
        health,
        height,
        protection,
        coyote,
        jump_buffer,
        input_lag,
        frames_played: budget.spent(),
    })
}

/// A menu may answer to Left and Right too, so a player who can jump is the better sign of play.
fn in_play(sample: &[&Console], footholds: &[Foothold], budget: &Budget) -> Vec<Console> {
    if footholds.is_empty() {
        let steered = (sample.iter().copied()).filter(|it| scenes::has_control(it, budget));
        return steered.cloned().collect();
    }
    footholds.iter().map(|it| it.console.clone()).collect()
}

/// The reason to give for a place that never changes in these scenes.
fn still(scenes: &[Scene], read: impl Fn(&Console) -> u16) -> Option<Unmet> {
    let value = read(&scenes.first()?.start);
    (scenes.iter().all(|scene| read(&scene.end) == value)).then_some(Unmet::Still(value))
}

fn never_started(scenes: &[Scene]) -> Error {
    let jam =
        (scenes.iter()).find_map(|scene| Console::clone(&scene.end).try_step(Buttons::NONE).err());
    Error::input(match jam {
        Some(jam) => format!("the game never started: {}", jam.message()),
        None => "the game never started: no input led to a player whom the pad can move; \
                 give a --movie that gets past the menus"
            .to_owned(),
    })
}
