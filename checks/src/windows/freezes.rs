//! The windows in which the world stands still.

use framepump::{Buttons, Memory, Ticks};

use super::wait_for_the_weak_point;
use crate::{Check, Game, Probe, Size, probe_rooms};

/// A freeze that the sim imposes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Freeze {
    /// After a hit that leaves health.
    HitStop,
    /// After one that does not.
    Down,
    /// After a wound to the boss.
    PhaseChange,
}

impl Probe for Freeze {
    fn label(&self) -> String {
        String::from(match self {
            Self::HitStop => "hit-stop",
            Self::Down => "down",
            Self::PhaseChange => "phase change",
        })
    }

    fn size(&self) -> Size {
        Size::Milliseconds(match self {
            Self::HitStop => "HITSTOP_MS",
            Self::Down => "DOWN_MS",
            Self::PhaseChange => "PHASE_MS",
        })
    }

    fn room(&self) -> &'static str {
        match self {
            Self::HitStop => probe_rooms::SPIKES,
            Self::Down | Self::PhaseChange => probe_rooms::ARENA,
        }
    }

    fn approach(&self, game: &mut Game) -> Check {
        match self {
            Self::PhaseChange => wait_for_the_weak_point(game),
            _ => Ok(()),
        }
    }

    fn prepare(&self, game: &mut Game) -> Check {
        if *self == Self::PhaseChange {
            // To the end of the ledge, from where the shortest dash will do.
            game.until("the ledge's end", Buttons::RIGHT, |game| {
                game.position().x >= 60
            })?;
        }
        let (changes, buttons) = match self {
            Self::HitStop => ("health", Buttons::RIGHT),
            Self::Down => ("health", Buttons::LEFT),
            Self::PhaseChange => ("boss_wounds", Buttons::B | Buttons::RIGHT),
        };
        game.until_change(changes, buttons).map(drop)
    }

    fn attempt(&self, game: &mut Game, _: Ticks) -> Check<bool> {
        let world = |game: &Game| (game.peek("room_clock"), game.position());
        let before = world(game);
        game.rest()?;
        Ok(world(game) == before)
    }
}
