//! Dash's windows: a probe for each, and the constants that framepump's audit reads.

mod chords;
mod freezes;
mod moves;
mod protection;
mod takeback;
mod warnings;

pub use chords::Chord;
use framepump::{Buttons, Grace, Memory};
pub use freezes::Freeze;
pub use moves::{Cooldown, Coyote, DashBuffer, JumpBuffer, Knockback, Nudge, Ready};
pub use protection::{Cause, Protection};
pub use takeback::TakeBack;
pub use warnings::Warning;

use crate::{Check, Game, Harm, Probe};

/// Every window.
pub const ALL: [&dyn Probe; 20] = [
    &Protection {
        after: Cause::Hit(Harm::Spikes),
        against: Harm::Patrol,
    },
    &Protection {
        after: Cause::Respawn,
        against: Harm::Patrol,
    },
    &Protection {
        after: Cause::PhaseChange,
        against: Harm::Spikes,
    },
    &Protection {
        after: Cause::Dash,
        against: Harm::Spikes,
    },
    &Ready,
    &Cooldown,
    &Coyote,
    &JumpBuffer,
    &DashBuffer,
    &Chord::JumpFirst,
    &Chord::DashFirst,
    &Nudge(Buttons::LEFT),
    &Nudge(Buttons::RIGHT),
    &Freeze::HitStop,
    &Knockback,
    &Freeze::Down,
    &TakeBack,
    &Freeze::PhaseChange,
    &Warning::Shot,
    &Warning::Crusher,
];

/// The constant that holds each size.
pub const AUDITED: [(Grace, &str); 6] = [
    (Grace::Coyote, "COYOTE_TICKS"),
    (Grace::JumpBuffer, "BUFFER_TICKS"),
    (Grace::CornerNudge, "NUDGE_PIXELS"),
    (Grace::Protection, "PROTECT_TICKS"),
    (Grace::Knockback, "KNOCKBACK_TICKS"),
    (Grace::HitStop, "HITSTOP_TICKS"),
];

fn wait_for_the_weak_point(game: &mut Game) -> Check {
    let is_dazed = |game: &Game| {
        game.peek_at("boss_script", game.peek("boss_step")) == game.constant("MOVE_DAZED")
    };
    game.until("the weak point", Buttons::NONE, is_dazed)
        .map(drop)
}

fn is_rising(game: &Game) -> bool {
    (game.peek("player_speed_y") as i8) < 0
}

fn wait_out_the_freeze(game: &mut Game) -> Check {
    (0..game.peek("freeze_timer")).try_for_each(|_| game.rest())
}
