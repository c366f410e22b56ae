//! The windows in which no ordinary hit lands.
//!
//! No pad can bring the player into a first touch at every delay, so this probe moves the player
//! by pokes: to the harm for a try, and to the safe start otherwise.

use framepump::{Buttons, Memory, Registers, Ticks};

use super::{Freeze, wait_for_the_weak_point, wait_out_the_freeze};
use crate::{Cell, Check, Game, Harm, Probe, Size, probe_rooms};

/// Protection, opened one way and tried with one source of harm.
pub struct Protection {
    /// What opens it.
    pub after: Cause,
    /// The hit that it should stop.
    pub against: Harm,
}

/// What gives protection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// A hit that lands.
    Hit(Harm),
    /// A new life.
    Respawn,
    /// A wound to the boss.
    PhaseChange,
    /// The B button.
    Dash,
}

impl Probe for Protection {
    fn label(&self) -> String {
        String::from(match self.after {
            Cause::Hit(_) => "protection after a hit",
            Cause::Respawn => "protection after a respawn",
            Cause::PhaseChange => "protection in a new phase",
            Cause::Dash => "dash",
        })
    }

    fn size(&self) -> Size {
        Size::Milliseconds(if self.after == Cause::Dash {
            "DASH_MS"
        } else {
            "PROTECT_MS"
        })
    }

    fn room(&self) -> &'static str {
        probe_rooms::ARENA
    }

    fn approach(&self, game: &mut Game) -> Check {
        match self.after {
            Cause::PhaseChange => wait_for_the_weak_point(game),
            _ => Ok(()),
        }
    }

    fn prepare(&self, game: &mut Game) -> Check {
        match self.after {
            Cause::Hit(harm) => return game.put_on(harm),
            Cause::Dash => return Ok(()),
            Cause::Respawn => Freeze::Down.prepare(game)?,
            Cause::PhaseChange => Freeze::PhaseChange.prepare(game)?,
        }
        wait_out_the_freeze(game)
    }

    fn wait(&self, game: &mut Game, delay: Ticks) -> Check {
        if delay == Ticks(0) && self.after == Cause::Dash {
            return game.tick(Buttons::B);
        }
        if delay > Ticks(0) && !game.is_mid_frame() {
            game.put_in(Cell(game.peek("start_place")))?;
        }
        game.rest()
    }

    fn attempt(&self, game: &mut Game, delay: Ticks) -> Check<bool> {
        if delay == Ticks(0) {
            // No two sources share a spot, so the opening tick's hit is offered directly.
            self.wait(game, delay)?;
            let mut cpu = game.cpu()?;
            cpu.call("harm_lightly", Registers::default())?;
            return Ok(cpu.peek("health") == game.peek("health"));
        }
        let health = game.peek("health");
        game.put_on(self.against)?;
        game.tick(Buttons::NONE)?;
        Ok(game.peek("health") == health)
    }
}
