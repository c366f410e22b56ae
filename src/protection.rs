//! The probe for protection after a hit or a respawn.

use framepump::{Buttons, Memory, Registers, Ticks};

use crate::{Cell, Check, Game, Harm, Probe};

/// A room with a safe start, and every source of harm.
pub const ROOM: &str = include_str!("proving/harm.txt");

/// Protection, opened one way and tried with one source of harm.
pub struct Protection {
    /// The hit that opens it, or `None` for a respawn.
    pub after: Option<Harm>,
    /// The hit that it should stop.
    pub against: Harm,
}

impl Probe for Protection {
    fn label(&self) -> String {
        match self.after {
            Some(harm) => format!("protection after {harm:?}, against {:?}", self.against),
            None => format!("protection after a respawn, against {:?}", self.against),
        }
        .to_lowercase()
    }

    fn prepare(&self, game: &mut Game) -> Check {
        match self.after {
            Some(harm) => game.put_on(harm),
            None => {
                game.until("the pit", Buttons::LEFT, |game| game.peek("health") == 0)?;
                game.until("the end of being down", Buttons::LEFT, |game| {
                    game.peek("freeze_timer") == 0
                })?;
                Ok(())
            }
        }
    }

    fn wait(&self, game: &mut Game, delay: Ticks) -> Check {
        if delay == Ticks(0) {
            let held = Buttons::from_bits(game.peek("pad_held"));
            return game.tick(held);
        }
        if game.is_mid_frame() {
            return game.finish_frame();
        }
        game.put_in(Cell(game.peek("start_place")))?;
        game.tick(Buttons::NONE)
    }

    fn attempt(&self, game: &mut Game, delay: Ticks) -> Check<bool> {
        if delay == Ticks(0) {
            // No two sources share a spot, so the opening tick's second hit is offered directly.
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
