//! Runs framepump's window prover on a game, at every point of the 50 Hz cadence.

use framepump::{Buttons, Failure, Region, Ticks, WindowReport, prove_window};

use crate::{Cart, Check, Game, Machine, Mode, game::CADENCE};

/// How to open one window, and how to ask whether it is still open.
pub trait Probe {
    /// The window's name.
    fn label(&self) -> String;

    /// Takes a game from the start of its room to just before the tick that opens the window.
    fn prepare(&self, game: &mut Game) -> Check;

    /// Plays the tick `delay` after the opening one, leaving the window alone.
    fn wait(&self, game: &mut Game, delay: Ticks) -> Check;

    /// Plays that tick instead so as to try the window, and says whether it was open.
    fn attempt(&self, game: &mut Game, delay: Ticks) -> Check<bool>;
}

/// Measures a window in the cartridge's first room.
///
/// At 50 Hz no input can arrive on the second tick of a frame. So the window is opened on each of
/// the cadence's six ticks in turn, and each delay is tried wherever it can be; all must agree.
pub fn measure(
    cart: &Cart,
    machine: Machine,
    probe: &dyn Probe,
    intended: Ticks,
) -> Check<WindowReport> {
    let mut timelines = Vec::new();
    let mut start = cart.start(machine, Mode::Normal)?;
    let openings = match machine {
        Machine::Console(Region::Pal | Region::Dendy) => CADENCE.0,
        _ => 1,
    };
    for _ in 0..openings {
        let mut game = start.clone();
        if playable(&mut game, |game| probe.prepare(game))?.is_some() {
            timelines.push(game);
        }
        start.tick(Buttons::NONE)?;
    }

    // The delays come in order, so each timeline waits a tick at a time and is never played twice.
    prove_window(&probe.label(), intended, &(), |(), delay| {
        let mut answer = None;
        let mut waiting = Vec::new();
        for mut game in timelines.drain(..) {
            let mut trial = game.clone();
            if let Some(is_open) = playable(&mut trial, |trial| probe.attempt(trial, delay))? {
                let agrees = *answer.get_or_insert(is_open) == is_open;
                let what = format!("{} at a delay of {delay}", probe.label());
                trial.check(
                    agrees,
                    format!("{what} depends on the frame of the cadence"),
                )?;
            }
            if playable(&mut game, |game| probe.wait(game, delay))?.is_some() {
                waiting.push(game);
            }
        }
        timelines = waiting;
        answer.ok_or_else(|| Failure::new(format!("{} cannot be tried at {delay}", probe.label())))
    })
}

/// `None` if the step needs input between two ticks of one frame.
fn playable<T>(game: &mut Game, step: impl FnOnce(&mut Game) -> Check<T>) -> Check<Option<T>> {
    let outcome = step(game);
    if game.is_split() {
        Ok(None)
    } else {
        outcome.map(Some)
    }
}
