//! Reads the game's state quickly, and says which states a search may take as one.

use std::hash::BuildHasher;

use framepump::{Address, Buttons, Memory, Stepper, Symbols, Ticks};
use rustc_hash::FxBuildHasher;

use crate::{Cell, Check, Position};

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
        dash_buffer dash_timer dash_motion dash_wait dash_is_upward guard_floor key_taken key_place
        cracks_broken gems_taken wisps_popped wisp_timer shade_across shade_down boss_has_hit
        gem_place hazard_kind hazard_x hazard_y
        dash_cooldown dash_spent room_clock respawn_place player_x player_y player_speed_x
        player_speed_y on_ground is_sprung solid_mask crumble_timer boss_wounds boss_step
        boss_timer boss_x boss_y boss_script lives hazard_count turret_count lift_count
        lift_x lift_y lift_reach lift_ridden crumble_count block_place boss_kind
        boss_first_steps room_cells sim_events sim_start sim_end;
    constants: dash_event "EVENT_DASH" door_event "EVENT_DOOR" game_over_event "EVENT_GAME_OVER" hurt_event "EVENT_HURT"
        dazed "MOVE_DAZED" solid "CELL_SOLID" width "PLAYER_WIDTH" height "PLAYER_HEIGHT"
        first_solid "FIRST_SOLID" second_solid "SECOND_SOLID"
        wisp "HAZARD_WISP" cracked "CELL_CRACKED"
        run_speed "RUN_SPEED" switch "CELL_SWITCH" crumbling "CELL_CRUMBLING" spring "CELL_SPRING"
        reel "MOVE_REEL" phases "BOSS_PHASES" piston "BOSS_PISTON"
        upright "TRACK_UPRIGHT" crumble_ticks "CRUMBLE_TICKS"
}

/// How alike two states must be to count as one.
#[derive(Clone, Copy)]
pub(super) struct Resolution {
    pub(super) pixels: u8,
    pub(super) ticks: u8,
}

/// Which cells stop the player.
#[derive(Clone, Copy)]
pub(super) struct Solids {
    /// As `solid_mask`.
    pub(super) mask: u8,
    /// As `cracks_broken`.
    pub(super) broken: u8,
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

    /// The numbers of the hazards that are wisps.
    pub(super) fn wisps(&self, game: &Stepper) -> impl Iterator<Item = u16> {
        let hazards = 0..u16::from(game.peek(self.hazard_count));
        hazards.filter(|&hazard| game.peek(self.hazard_kind + hazard) == self.wisp)
    }

    pub(super) fn solids(&self, game: &impl Memory) -> Solids {
        Solids {
            mask: game.peek(self.solid_mask),
            broken: game.peek(self.cracks_broken),
        }
    }

    pub(super) fn is_solid(&self, game: &impl Memory, cell: Cell, solids: Solids) -> bool {
        let cell = game.peek(self.room_cells + cell.0.into());
        match cell.checked_sub(self.cracked) {
            Some(block @ ..8) => solids.broken >> block & 1 == 0,
            _ => cell & solids.mask != 0,
        }
    }

    /// Whether the player's box would be off the screen or in a solid cell, if it were here.
    pub(super) fn is_blocked(&self, game: &impl Memory, at: Position, solids: Solids) -> bool {
        let (right, bottom) = (
            at.x.checked_add(self.width - 1),
            at.y.checked_add(self.height - 1),
        );
        let is_solid = |x, y| self.is_solid(game, Cell::at(x, y), solids);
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
            byte(self.boss_has_hit).min(1),
            byte(self.wisp_timer) / resolution.ticks.max(32),
            // A route stays well ahead of the shade, or is soon caught.
            byte(self.shade_across) / (8 * resolution.pixels).max(32),
            byte(self.shade_down) / (8 * resolution.pixels).max(32),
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

    fn player(&self, game: &Stepper, resolution: Resolution) -> [u8; 15] {
        let byte = |address| game.peek(address);
        let dash = match (
            byte(self.dash_motion),
            byte(self.dash_wait) | byte(self.dash_spent),
        ) {
            (0, 0) => 0,
            (0, _) => 1,
            (left, _) => 2 + 2 * (left / 4) + byte(self.dash_is_upward).min(1),
        };
        let protection = match (byte(self.dash_timer), byte(self.dash_cooldown)) {
            _ if byte(self.dash_motion) == 0 && byte(self.dash_spent) != 0 => 0,
            (0, cooldown) => cooldown.div_ceil(resolution.ticks.max(18)),
            _ => u8::MAX,
        };
        let speed = byte(self.player_speed_x) as i8;
        let is_carried = speed.unsigned_abs() > self.run_speed + self.run_speed / 2;
        let can_jump = byte(self.on_ground) | byte(self.coyote_timer) | byte(self.jump_buffer) != 0;
        [
            byte(self.player_x) / resolution.pixels,
            byte(self.player_y) / resolution.pixels,
            (speed.signum() << u8::from(is_carried)) as u8,
            byte(self.player_speed_y).wrapping_add(128) / 24,
            can_jump.into(),
            byte(self.pad_held) & Buttons::A.bits() | byte(self.is_sprung) >> 1,
            byte(self.solid_mask),
            dash,
            protection,
            byte(self.key_taken),
            byte(self.cracks_broken),
            byte(self.gems_taken),
            byte(self.wisps_popped),
            byte(self.guard_floor),
            byte(self.freeze_timer).div_ceil(resolution.ticks),
        ]
    }
}
