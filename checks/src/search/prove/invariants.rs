//! What must hold on every tick.

use std::sync::atomic::{AtomicU64, Ordering};

use framepump::{Address, Buttons, Memory, Stepper};

use super::lives::Life;
use crate::{Check, game::first_difference, search::Stage};

const LEAST_TICKS_BETWEEN_HITS: u8 = 60;
/// Each timer, and the constants of which it may hold the largest.
const TIMERS: [(&str, &[&str]); 14] = [
    ("hurt_timer", &["PROTECT_TICKS"]),
    (
        "freeze_timer",
        &["HITSTOP_TICKS", "DOWN_TICKS", "PHASE_TICKS"],
    ),
    ("jump_buffer", &["BUFFER_TICKS"]),
    ("coyote_timer", &["COYOTE_TICKS"]),
    ("dash_buffer", &["DASH_BUFFER_TICKS"]),
    ("chord_dash", &["CHORD_TICKS"]),
    ("chord_jump", &["CHORD_TICKS"]),
    ("dash_timer", &["DASH_TICKS"]),
    ("dash_cooldown", &["COOLDOWN_TICKS"]),
    ("dash_motion", &["DASH_TICKS"]),
    ("dash_wait", &["READY_TICKS"]),
    ("wisp_timer", &["WISP_AWAY_TICKS"]),
    ("shade_timer", &["WARNING_TICKS"]),
    ("knockback_timer", &["KNOCKBACK_TICKS"]),
];
/// What a death may leave different without changing what can hurt the next life.
const KEPT_BY_A_DEATH: [&str; 4] = ["lives", "coins", "coins_taken", "heart_taken"];
const PRESSES: [&str; 4] = ["pad_held", "kept_presses", "jump_buffer", "dash_buffer"];

pub(super) struct Invariants<'a> {
    stage: &'a Stage<'a>,
    timers: Vec<(Address, u8)>,
    /// How many have been compared with the list of lives.
    pub(super) respawns: AtomicU64,
}

/// The search's own record of harm, so that it does not take the game's word for it.
#[derive(Clone, Copy)]
struct Memo {
    health: u8,
    /// The ticks that must pass before the next ordinary hit.
    safe_for: u8,
}

impl<'a> Invariants<'a> {
    pub(super) fn new(stage: &'a Stage<'a>) -> Check<Self> {
        let symbols = stage.start.symbols();
        let mut timers = Vec::new();
        for (label, constants) in TIMERS {
            let sizes = constants
                .iter()
                .map(|name| symbols.value(name))
                .collect::<Result<Vec<_>, _>>()?;
            timers.push((
                symbols.address(label)?,
                sizes.into_iter().max().unwrap_or(0) as u8,
            ));
        }
        for slot in 0..symbols.value("MAX_SHOTS")? as u16 {
            timers.push((
                symbols.address("shot_warning")? + slot,
                symbols.value("WARNING_TICKS")? as u8,
            ));
        }
        Ok(Self {
            stage,
            timers,
            respawns: AtomicU64::new(0),
        })
    }

    /// Call it after every tick, with a memo that began at 0.
    pub(super) fn breach(&self, game: &Stepper, memo: &mut u32) -> Option<String> {
        let reader = &self.stage.reader;
        let (before, health) = (Memo::from(*memo), game.peek(reader.health));
        // A hit that takes the last health may have pierced. A heart on the same tick can hide one.
        let is_hit =
            (1..before.health).contains(&health) || reader.reported(game, reader.hurt_event);
        let safe_for = before.safe_for.saturating_sub(1);
        *memo = Memo {
            health,
            safe_for: if is_hit {
                LEAST_TICKS_BETWEEN_HITS
            } else {
                safe_for
            },
        }
        .into();

        let at = reader.position(game);
        let name = |address| game.symbols().name_of(address).unwrap_or_default();
        if is_hit && safe_for > 0 {
            let apart = LEAST_TICKS_BETWEEN_HITS - safe_for;
            Some(format!("two ordinary hits land {apart} ticks apart"))
        } else if reader.is_blocked(game, at, reader.solids(game)) {
            Some(format!(
                "the player is in a wall or off the map, at x {}, y {}",
                at.x, at.y
            ))
        } else if let Some(&(timer, size)) = self
            .timers
            .iter()
            .find(|&&(timer, size)| game.peek(timer) > size)
        {
            Some(format!(
                "{} is {}, past its size of {size}",
                name(timer),
                game.peek(timer)
            ))
        } else {
            let leftover = self.leftover(game, Life::next_in(self.stage, game)?)?;
            Some(format!(
                "{} outlives a respawn, so the list of ways to begin a life is not whole",
                name(leftover)
            ))
        }
    }

    /// The first byte in which the life that is about to begin differs from the listed one.
    fn leftover(&self, game: &Stepper, life: Life) -> Option<Address> {
        self.respawns.fetch_add(1, Ordering::Relaxed);
        let [real, listed] = [game.clone(), life.game(self.stage)].map(|mut game| {
            game.poke("full_health", self.stage.start.peek("full_health"));
            PRESSES.into_iter().for_each(|label| game.poke(label, 0));
            // A tick that fails here fails in the search too, which reports it.
            let _ = game.tick(Buttons::NONE);
            KEPT_BY_A_DEATH
                .into_iter()
                .for_each(|label| game.poke(label, 0));
            game
        });
        first_difference(&real, listed.block("sim_start", "sim_end")).map(|(address, _)| address)
    }
}

impl From<u32> for Memo {
    fn from(memo: u32) -> Self {
        let [health, safe_for, ..] = memo.to_le_bytes();
        Self { health, safe_for }
    }
}

impl From<Memo> for u32 {
    fn from(memo: Memo) -> Self {
        Self::from_le_bytes([memo.health, memo.safe_for, 0, 0])
    }
}
