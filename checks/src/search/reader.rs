//! Reads the game's state quickly, and says which states a search may take as one.

use std::hash::BuildHasher;

use framepump::{Address, Buttons, Memory, Stepper, Symbols, Ticks};
use rustc_hash::FxBuildHasher;

use crate::{Check, Position};

/// Declares the labels that searches read on every tick, so that each is looked up once.
macro_rules! reader {
    (bytes: $($byte:ident)+; constants: $($constant:ident $name:literal)+) => {
        #[derive(Clone)]
        pub(super) struct Reader {
            $(pub(super) $byte: Address,)+
            $(pub(super) $constant: u8,)+
        }

        impl Reader {
            pub(super) fn new(symbols: &Symbols) -> Check<Self> {
                Ok(Self {
                    $($byte: symbols.address(stringify!($byte))?,)+
                    $($constant: symbols.value($name)? as u8,)+
                })
            }
        }
    };
}

reader! {
    bytes: health full_health hurt_timer freeze_timer pad_held kept_presses jump_buffer coyote_timer
        dash_buffer dash_timer guard_floor
        dash_cooldown dash_spent room_clock respawn_place player_x player_y player_speed_x
        player_speed_y on_ground is_sprung solid_mask crumble_timer boss_wounds boss_step
        boss_timer boss_x boss_y boss_script lives hazard_count turret_count lift_count
        lift_x lift_y lift_reach lift_ridden crumble_count block_place boss_kind
        boss_first_steps room_cells sim_events sim_start sim_end;
    constants: door_event "EVENT_DOOR" game_over_event "EVENT_GAME_OVER" hurt_event "EVENT_HURT"
        dazed "MOVE_DAZED" solid "CELL_SOLID" width "PLAYER_WIDTH" height "PLAYER_HEIGHT"
        first_solid "FIRST_SOLID" second_solid "SECOND_SOLID"
        switch "CELL_SWITCH" crumbling "CELL_CRUMBLING" spring "CELL_SPRING"
        reel "MOVE_REEL" phases "BOSS_PHASES" piston "BOSS_PISTON"
        upright "TRACK_UPRIGHT" crumble_ticks "CRUMBLE_TICKS"
}

/// How alike two states must be to count as one.
#[derive(Clone, Copy)]
pub(super) struct Resolution {
    pub(super) pixels: u8,
    pub(super) ticks: u8,
}

impl Resolution {
    pub(super) const fn new(pixels: u8, ticks: u8) -> Self {
        Self { pixels, ticks }
    }

    /// How long a search holds the pad: long enough to run to a new state, and an even number.
    pub(super) fn hold(self) -> Ticks {
        Ticks((u32::from(self.pixels) / 3 * 2).max(4))
    }
}

impl Reader {
    pub(super) fn position(&self, game: &impl Memory) -> Position {
        Position {
            x: game.peek(self.player_x),
            y: game.peek(self.player_y),
        }
    }

    pub(super) fn reported(&self, game: &Stepper, event: u8) -> bool {
        game.peek(self.sim_events + u16::from(event / 8)) >> (event % 8) & 1 == 1
    }

    pub(super) fn is_hurt(&self, game: &Stepper) -> bool {
        game.peek(self.health) < game.peek(self.full_health)
    }

    /// Whether a press of A or B would still act on the next tick.
    pub(super) fn has_a_press_waiting(&self, game: &impl Memory) -> bool {
        game.peek(self.jump_buffer) > 1 || game.peek(self.dash_buffer) > 1
    }

    /// Whether the player's box would be off the screen or in a cell with one of these bits, if it
    /// were here.
    pub(super) fn is_blocked(&self, game: &impl Memory, at: Position, solid: u8) -> bool {
        let (right, bottom) = (
            at.x.checked_add(self.width - 1),
            at.y.checked_add(self.height - 1),
        );
        let is_solid =
            |x, y| game.peek(self.room_cells + crate::Cell::at(x, y).0.into()) & solid != 0;
        right.zip(bottom).is_none_or(|(right, bottom)| {
            is_solid(at.x, at.y)
                || is_solid(right, at.y)
                || is_solid(at.x, bottom)
                || is_solid(right, bottom)
        })
    }

    /// The same for states that differ by less than the resolution in what decides the player's future.
    /// It also tells apart whatever is in `more`.
    pub(super) fn key<const N: usize>(
        &self,
        game: &Stepper,
        resolution: Resolution,
        more: [u8; N],
    ) -> u64 {
        let byte = |address| game.peek(address);
        let is_timed =
            byte(self.hazard_count) + byte(self.turret_count) + byte(self.lift_count) > 0;
        let clock = if is_timed { byte(self.room_clock) } else { 0 };
        let world = [
            self.ledges(game, resolution),
            byte(self.boss_x) / (2 * resolution.pixels),
            clock / resolution.ticks,
            byte(self.boss_step),
            byte(self.boss_timer) / resolution.ticks,
        ];
        FxBuildHasher.hash_one((self.player(game, resolution), world, more))
    }

    /// The same, with no regard for what the hazards and the boss are doing.
    pub(super) fn timeless_key(&self, game: &Stepper, resolution: Resolution) -> u64 {
        FxBuildHasher.hash_one(self.player(game, resolution))
    }

    /// Whether any ledge is gone. For a player at rest, waiting for one to go or to come back must
    /// also count as progress.
    fn ledges(&self, game: &Stepper, resolution: Resolution) -> u8 {
        let timers = (0..u16::from(game.peek(self.crumble_count)))
            .map(|ledge| game.peek(self.crumble_timer + ledge));
        if game.peek(self.on_ground) == 1 && game.peek(self.player_speed_x) == 0 {
            let newest = timers.filter(|&timer| timer > 0).min();
            newest.unwrap_or(0).div_ceil(resolution.ticks)
        } else {
            (timers.max() > Some(self.crumble_ticks)).into()
        }
    }

    fn player(&self, game: &Stepper, resolution: Resolution) -> [u8; 10] {
        let byte = |address| game.peek(address);
        let dash = match (
            byte(self.dash_timer),
            byte(self.dash_cooldown) | byte(self.dash_spent),
        ) {
            (0, 0) => 0,
            (0, _) => 1 + byte(self.dash_cooldown) / resolution.ticks,
            (left, _) => u8::MAX - left / 4,
        };
        let can_jump = byte(self.on_ground) | byte(self.coyote_timer) | byte(self.jump_buffer) != 0;
        [
            byte(self.player_x) / resolution.pixels,
            byte(self.player_y) / resolution.pixels,
            (byte(self.player_speed_x) as i8).signum() as u8,
            byte(self.player_speed_y).wrapping_add(128) / 24,
            can_jump.into(),
            byte(self.pad_held) & Buttons::A.bits() | byte(self.is_sprung) >> 1,
            byte(self.solid_mask),
            dash,
            byte(self.guard_floor),
            byte(self.freeze_timer).div_ceil(resolution.ticks),
        ]
    }
}
