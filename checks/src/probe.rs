//! Runs framepump's window prover on a game, at every point of the 50 Hz cadence.

use framepump::{Buttons, Failure, Region, Ticks, WindowReport, prove_window};

use crate::{Cart, Check, Game, Machine, Mode, game::CADENCE};

/// How to open one window, and how to ask whether it is still open.
pub trait Probe: Sync {
    /// The window's name.
    fn label(&self) -> String;

    /// The setting that says how wide it should be.
    fn size(&self) -> Size;

    /// The room to measure it in.
    fn room(&self) -> &'static str;

    /// Plays whatever need not be played again for each point of the cadence.
    fn approach(&self, _: &mut Game) -> Check {
        Ok(())
    }

    /// Takes the game on to just before the tick that opens the window.
    fn prepare(&self, game: &mut Game) -> Check;

    /// Plays the tick `delay` after the opening one, leaving the window alone.
    fn wait(&self, game: &mut Game, _delay: Ticks) -> Check {
        game.rest()
    }

    /// Plays that tick instead so as to try the window, and says whether it was open.
    fn attempt(&self, game: &mut Game, delay: Ticks) -> Check<bool>;
}

/// A setting of the cartridge that gives a window's width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// A duration.
    Milliseconds(&'static str),
    /// A distance. The prover's ticks then stand for pixels.
    Pixels(&'static str),
}

/// What [`measure`] found.
pub struct Measurement {
    /// The answer at each delay.
    pub report: WindowReport,
    /// If the window is not as intended, the report with the evidence of the first wrong answer.
    pub breach: Option<Failure>,
}

impl Size {
    /// The width that this cartridge should have. A duration is rounded here, and not taken from
    /// the source's own constant, so that the source's rounding is checked too.
    pub fn intended(self, cart: &Cart) -> Check<Ticks> {
        let value = |name| cart.rom().symbols().value(name);
        Ok(Ticks(match self {
            Self::Milliseconds(name) => {
                (value(name)? as f64 * value("TICK_HZ")? as f64 / 1000.0).round() as u32
            }
            Self::Pixels(name) => value(name)? as u32,
        }))
    }
}

/// Measures a window in the probe's room, and shows `witness` the game after a try at each delay.
///
/// At 50 Hz no input can arrive on the second tick of a frame. So the window is opened on each of
/// the cadence's six ticks in turn, and each delay is tried wherever it can be; all must agree.
pub fn measure(
    cart: &Cart,
    machine: Machine,
    probe: &dyn Probe,
    intended: Ticks,
    mut witness: impl FnMut(Ticks, &Game),
) -> Check<Measurement> {
    let mut timelines = open(&cart.with_room(probe.room())?, machine, probe)?;
    let mut first_wrong = None;

    // The delays come in order, so each timeline waits a tick at a time and is never played twice.
    let report = prove_window(&probe.label(), intended, &(), |(), delay| {
        let mut answer = None;
        let mut waiting = Vec::new();
        for mut game in timelines.drain(..) {
            let mut trial = game.clone();
            if let Some(is_open) = playable(&mut trial, |trial| probe.attempt(trial, delay))? {
                if answer.is_none() {
                    witness(delay, &trial);
                }
                if *answer.get_or_insert(is_open) != is_open {
                    let what = format!("{} at a delay of {delay}", probe.label());
                    return Err(trial.fail(format!("{what} depends on the frame of the cadence")));
                }
                if is_open != (delay < intended) {
                    first_wrong.get_or_insert(trial);
                }
            }
            if playable(&mut game, |game| probe.wait(game, delay))?.is_some() {
                waiting.push(game);
            }
        }
        timelines = waiting;
        answer.ok_or_else(|| Failure::new(format!("{} cannot be tried at {delay}", probe.label())))
    })?;
    let breach = first_wrong.map(|trial| trial.fail(report.to_string()));
    Ok(Measurement { report, breach })
}

/// A game just before the window opens, for each point of the cadence that it can open on.
fn open(cart: &Cart, machine: Machine, probe: &dyn Probe) -> Check<Vec<Game>> {
    let openings = match machine {
        Machine::Console(Region::Pal | Region::Dendy) => CADENCE.0,
        _ => 1,
    };
    let mut start = cart.start(machine, Mode::Normal)?;
    probe.approach(&mut start)?;
    let mut timelines: Vec<Game> = Vec::new();
    for _ in 0..openings {
        let mut game = start.clone();
        let is_playable = playable(&mut game, |game| probe.prepare(game))?.is_some();
        if is_playable && timelines.iter().all(|other| other.now() != game.now()) {
            timelines.push(game);
        }
        start.tick(Buttons::NONE)?;
    }
    Ok(timelines)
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
