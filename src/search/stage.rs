//! One room, set up for searching.

use std::hash::BuildHasher;

use framepump::{
    Action, Address, Buttons, Coverage, Memory, Problem, Script, Search, Stepper, Symbols, Ticks,
};
use rustc_hash::FxBuildHasher;

use crate::{Cart, Check, Game, Machine, Mode, Position, Room};

/// Hears how the current search is going.
pub type Progress<'a> = &'a (dyn Fn(&Coverage) + Sync);

/// A room in Normal mode, before its first tick.
pub struct Stage<'a> {
    /// Which room it is.
    pub room: Room,
    /// A cartridge whose run begins there, for showing on a console what a search found.
    pub cart: Cart,
    pub(super) start: Stepper,
    pub(super) reader: Reader,
    pub(super) progress: Progress<'a>,
}

/// Declares the labels that searches read on every tick, so that each is looked up once.
macro_rules! reader {
    (bytes: $($byte:ident)+; constants: $($constant:ident $name:literal)+) => {
        #[derive(Clone)]
        pub(super) struct Reader {
            $(pub(super) $byte: Address,)+
            $(pub(super) $constant: u8,)+
        }

        impl Reader {
            fn new(symbols: &Symbols) -> Check<Self> {
                Ok(Self {
                    $($byte: symbols.address(stringify!($byte))?,)+
                    $($constant: symbols.value($name)? as u8,)+
                })
            }
        }
    };
}

reader! {
    bytes: health full_health hurt_timer freeze_timer pad_held jump_buffer coyote_timer dash_timer
        dash_cooldown dash_spent room_clock respawn_place player_x player_y player_speed_x
        player_speed_y on_ground boss_wounds boss_step boss_timer boss_x boss_top boss_script
        lives hazard_count turret_count room_cells sim_events;
    constants: door_event "EVENT_DOOR" game_over_event "EVENT_GAME_OVER" hurt_event "EVENT_HURT"
        dazed "MOVE_DAZED" solid "CELL_SOLID" width "PLAYER_WIDTH" height "PLAYER_HEIGHT"
}

/// How alike two states must be to count as one.
#[derive(Clone, Copy)]
pub(super) struct Grain {
    pub(super) pixels: u8,
    pub(super) ticks: u8,
}

impl<'a> Stage<'a> {
    /// Builds the cartridge again, to begin in `room`.
    pub fn new(cart: &Cart, room: Room, progress: Progress<'a>) -> Check<Self> {
        let cart = cart.starting_in(room)?;
        Ok(Self {
            room,
            start: cart.start(Machine::Bare, Mode::Normal)?.stepper()?,
            reader: Reader::new(cart.rom().symbols())?,
            cart,
            progress,
        })
    }

    /// Where the player is after each tick of a route.
    pub fn path(&self, route: &Script) -> Check<Vec<Position>> {
        let (mut game, mut path) = (self.start.clone(), Vec::new());
        for buttons in route.inputs() {
            game.tick(buttons)?;
            path.push(self.reader.position(&game));
            if self.reader.reported(&game, self.reader.door_event) {
                break;
            }
        }
        Ok(path)
    }

    /// Plays what a search found on a whole console, which must agree with the bare CPU on every
    /// tick, and returns the console's game.
    pub(super) fn show(&self, mode: Mode, inputs: &Script) -> Check<Game> {
        let mut game = self.cart.start(Machine::NTSC, mode)?;
        let mut bare = self.cart.start(Machine::Bare, mode)?;
        for buttons in inputs.inputs() {
            game.tick(buttons)?;
            bare.tick(buttons)?;
            if bare.reported("EVENT_DOOR") {
                return game
                    .check(game.reported("EVENT_DOOR"), "the console finds no door")
                    .map(|()| game);
            }
            game.equal(
                "the console's state in a route from the search",
                game.state(),
                bare.state(),
            )?;
        }
        Ok(game)
    }

    /// A search by what a person does with a pad. Every action is an even number of ticks, so a
    /// route plays in every region.
    pub(super) fn search<'s>(
        &'s self,
        from: &'s Stepper,
        problem: &'s dyn Problem,
        grain: Grain,
    ) -> Search<'s> {
        let [none, left, right, a, b] = [
            Buttons::NONE,
            Buttons::LEFT,
            Buttons::RIGHT,
            Buttons::A,
            Buttons::B,
        ];
        let moves = [
            right,
            left,
            none,
            right | a,
            left | a,
            a,
            right | b,
            left | b,
        ];
        // Only a wait as long as the grain is sure to lead to a new state.
        let wait = Action::new(none, Ticks(grain.ticks.into()));
        Search::new(from, problem)
            .actions(
                moves
                    .map(|buttons| Action::new(buttons, Ticks(4)))
                    .into_iter()
                    .chain([wait]),
            )
            .on_progress(self.progress)
    }
}

impl Game {
    /// The game as it stands, for framepump's search.
    pub fn stepper(&self) -> Check<Stepper> {
        let (state, scratch) = (["sim_start".."sim_end"], ["sim_presses".."scratch_end"]);
        Ok(Stepper::new(
            &self.cpu()?,
            "sim_tick",
            "sim_pad",
            &state,
            &scratch,
        )?)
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

    /// Whether the player's box would be off the screen or in a wall, if it were here.
    pub(super) fn is_blocked(&self, game: &impl Memory, at: Position) -> bool {
        let (right, bottom) = (
            at.x.checked_add(self.width - 1),
            at.y.checked_add(self.height - 1),
        );
        let is_solid =
            |x, y| game.peek(self.room_cells + crate::Cell::at(x, y).0.into()) == self.solid;
        right.zip(bottom).is_none_or(|(right, bottom)| {
            is_solid(at.x, at.y)
                || is_solid(right, at.y)
                || is_solid(at.x, bottom)
                || is_solid(right, bottom)
        })
    }

    /// The same for states that differ by less than the grain in what decides the player's future.
    /// It also tells apart whatever is in `more`.
    pub(super) fn key<const N: usize>(&self, game: &Stepper, grain: Grain, more: [u8; N]) -> u64 {
        let byte = |address| game.peek(address);
        let is_timed = byte(self.hazard_count) + byte(self.turret_count) > 0;
        let dash = match (
            byte(self.dash_timer),
            byte(self.dash_cooldown) | byte(self.dash_spent),
        ) {
            (0, 0) => 0,
            (0, _) => 1 + byte(self.dash_cooldown) / grain.ticks,
            _ => u8::MAX,
        };
        let can_jump = byte(self.on_ground) | byte(self.coyote_timer) | byte(self.jump_buffer) != 0;
        let coarse = [
            byte(self.player_x) / grain.pixels,
            byte(self.player_y) / grain.pixels,
            (byte(self.player_speed_x) as i8).signum() as u8,
            byte(self.player_speed_y).wrapping_add(128) / 24,
            can_jump.into(),
            byte(self.pad_held) & Buttons::A.bits(),
            dash,
            if is_timed {
                byte(self.room_clock) / grain.ticks
            } else {
                0
            },
            byte(self.freeze_timer).div_ceil(grain.ticks),
            byte(self.boss_step),
            byte(self.boss_timer) / grain.ticks,
        ];
        FxBuildHasher.hash_one((coarse, more))
    }
}
