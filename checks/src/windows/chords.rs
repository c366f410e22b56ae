//! The windows in which A and B count as pressed together.

use framepump::{Buttons, Memory, Ticks};

use super::{Coyote, is_rising};
use crate::{Check, Game, Probe, Size, probe_rooms};

/// The second button of the two. A delay of 0 is the tick after the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chord {
    /// A, and then a dash that lets the jump rise.
    JumpFirst,
    /// B on the last tick of coyote time, and then a jump that still works.
    DashFirst,
}

impl Chord {
    fn first_press(self) -> Buttons {
        match self {
            Self::JumpFirst => Buttons::A,
            Self::DashFirst => Buttons::RIGHT | Buttons::B,
        }
    }
}

impl Probe for Chord {
    fn label(&self) -> String {
        String::from(match self {
            Self::JumpFirst => "chord of A then B",
            Self::DashFirst => "chord of B then A",
        })
    }

    fn size(&self) -> Size {
        Size::Milliseconds("CHORD_MS")
    }

    fn room(&self) -> &'static str {
        match self {
            Self::JumpFirst => probe_rooms::SPIKES,
            Self::DashFirst => Coyote.room(),
        }
    }

    fn prepare(&self, game: &mut Game) -> Check {
        while *self == Self::DashFirst && can_jump_a_tick_later(game)? {
            Coyote.wait(game, Ticks(0))?;
            // Coyote time that never shut would go on for ever.
            game.check(game.now().0 < 600, "coyote time has no last tick")?;
        }
        game.tick(self.first_press())
    }

    fn wait(&self, game: &mut Game, _: Ticks) -> Check {
        game.tick(self.first_press())
    }

    fn attempt(&self, game: &mut Game, _: Ticks) -> Check<bool> {
        game.tick(self.first_press() | Buttons::A | Buttons::B)?;
        Ok(is_rising(game) && game.peek("dash_cooldown") > 0)
    }
}

fn can_jump_a_tick_later(game: &Game) -> Check<bool> {
    let mut ahead = game.to_bare()?;
    ahead.play("1:right 1:right+a")?;
    Ok(is_rising(&ahead))
}
