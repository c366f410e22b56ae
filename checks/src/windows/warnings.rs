//! The windows in which a hazard shows itself and cannot yet hurt.

use framepump::{Buttons, Memory, Ticks};

use crate::{Check, Game, Probe, Size, probe_rooms};

/// A warning, seen in the sprites that the view draws, by a player who stands in harm's way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Warning {
    /// A turret's spark.
    Shot,
    /// A crusher's open eyes.
    Crusher,
}

impl Warning {
    fn is_shown(self, game: &Game) -> Check<bool> {
        match self {
            Self::Shot => Ok(game.draws("SPRITE_SHOT", 0)? || game.draws("SPRITE_SHOT", 1)?),
            Self::Crusher => game.draws("SPRITE_CRUSHER", 2),
        }
    }
}

impl Probe for Warning {
    fn label(&self) -> String {
        format!("warning of a {self:?}").to_lowercase()
    }

    fn size(&self) -> Size {
        Size::Milliseconds("WARNING_MS")
    }

    fn room(&self) -> &'static str {
        match self {
            Self::Shot => probe_rooms::TURRET,
            Self::Crusher => probe_rooms::CRUSHER,
        }
    }

    /// Waits for the crusher's second cycle, so that there is time to get under it before any warning.
    fn approach(&self, game: &mut Game) -> Check {
        let wait = if *self == Self::Crusher { 96 } else { 0 };
        game.run(Ticks(wait), Buttons::NONE)
    }

    fn prepare(&self, game: &mut Game) -> Check {
        let buttons = match self {
            Self::Shot => Buttons::NONE,
            Self::Crusher => Buttons::RIGHT,
        };
        let is_shown = |game: &Game| self.is_shown(game).unwrap_or(false);
        let wait = game.to_bare()?.until(&self.label(), buttons, is_shown)?;
        game.run(Ticks(wait.0.saturating_sub(1)), buttons)
    }

    fn wait(&self, game: &mut Game, _: Ticks) -> Check {
        game.tick(Buttons::from_bits(game.peek("pad_held")))
    }

    fn attempt(&self, game: &mut Game, delay: Ticks) -> Check<bool> {
        self.wait(game, delay)?;
        let is_unhurt = game.peek("health") == game.peek("full_health")
            && game.peek("lives") == game.constant("START_LIVES");
        game.check(
            !is_unhurt || self.is_shown(game)?,
            format!("the {} ended, and no hit came", self.label()),
        )?;
        Ok(is_unhurt)
    }
}
