//! Every way in which a life can begin in a room.
//!
//! A respawn resets all but the checkpoint, the room clock, the boss's wounds and what has been
//! picked up. The search for broken invariants checks that on every death that it meets.

use std::fmt;

use framepump::{Action, Buttons, Memory, Problem, Script, Stepper, Ticks, Verdict};

use super::holds::Hold;
use crate::{
    Check, Game, Machine, Mode,
    search::{Stage, reader::Resolution},
};

/// For finding the input that leads to a life. The clock is kept whole beside it.
const RESOLUTION: Resolution = Resolution::new(16, 128);
const MOST_STATES: u64 = 300_000;

/// A way to begin.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Life {
    Entering,
    Respawn { place: u8, wounds: u8, clock: u8 },
}

impl Life {
    pub(super) fn all(stage: &Stage<'_>) -> Check<Vec<Self>> {
        let start = &stage.start;
        let flags = start.symbols().address("flag_place")?;
        let flags = (0..start.peek("flag_count")).map(|index| start.peek(flags + index.into()));
        let most_wounds = match start.peek(stage.reader.boss_step) {
            0 => 0,
            _ => start.symbols().value("BOSS_PHASES")? as u8,
        };
        let mut lives = vec![Self::Entering];
        for place in [start.peek("start_place")].into_iter().chain(flags) {
            for wounds in 0..=most_wounds {
                lives.extend((0..=u8::MAX).map(|clock| Self::Respawn {
                    place,
                    wounds,
                    clock,
                }));
            }
        }
        Ok(lives)
    }

    /// The life that begins on this game's next tick, if one does.
    pub(super) fn next_in(stage: &Stage<'_>, game: &Stepper) -> Option<Self> {
        let reader = &stage.reader;
        let is_over = game.peek(reader.health) | game.peek(reader.freeze_timer) == 0;
        (is_over && game.peek(reader.lives) > 0).then(|| Self::Respawn {
            place: game.peek(reader.respawn_place),
            wounds: game.peek(reader.boss_wounds),
            clock: game.peek(reader.room_clock),
        })
    }

    /// Where a respawn is.
    pub(super) fn place(self) -> Option<u8> {
        match self {
            Self::Entering => None,
            Self::Respawn { place, .. } => Some(place),
        }
    }

    /// The game just before this life's first tick.
    pub(super) fn game(self, stage: &Stage<'_>) -> Stepper {
        let mut game = stage.start.clone();
        self.poke_into(stage, &mut game);
        game
    }

    /// A console just before the first tick of one of these lives, with the pad as `hold` has it,
    /// and which life that is. It gets there by pad if a search finds how, and otherwise by pokes.
    /// The search does best in Arcade mode, where any hit will do.
    pub(super) fn on_console(
        stage: &Stage<'_>,
        lives: &[Self],
        mode: Mode,
        hold: Hold,
        route: &Script,
    ) -> Check<(Self, Game)> {
        let (life, mut game) = match Self::input_to(stage, lives, mode, route)? {
            Some(inputs) => {
                let freeze = stage.cart.ticks("DOWN_TICKS")?;
                let game = stage.show(mode, &hold.replace_freeze(&inputs, freeze))?;
                let life = Self::next_in(stage, &game.stepper()?);
                (
                    life.ok_or_else(|| game.fail("the console is at no respawn"))?,
                    game,
                )
            }
            None => {
                let mut game = stage.cart.start(Machine::NTSC, mode)?;
                lives[0].poke_into(stage, &mut game);
                (lives[0], game)
            }
        };
        hold.poke_into(stage, &mut game);
        Ok((life, game))
    }

    /// Input that ends just before the first tick of one of these lives.
    fn input_to(
        stage: &Stage<'_>,
        lives: &[Self],
        mode: Mode,
        route: &Script,
    ) -> Check<Option<Script>> {
        if lives[0] == Self::Entering {
            return Ok(None);
        }
        let start = stage.cart.start(Machine::Bare, mode)?.stepper()?;
        let problem = ToALife { stage, lives };
        let [none, left, right, a] = [Buttons::NONE, Buttons::LEFT, Buttons::RIGHT, Buttons::A];
        let moves =
            [left, right, left | a, right | a].map(|buttons| Action::new(buttons, Ticks(12)));
        let search = (stage.search(&start, &problem, RESOLUTION))
            .actions(moves.into_iter().chain([Action::new(none, Ticks(1))]));
        let outcome = search.along(route).most_states(MOST_STATES).run()?;
        Ok(outcome.route().cloned())
    }

    /// Makes this the next life of a game that is before the room's first tick.
    pub(super) fn poke_into(self, stage: &Stage<'_>, game: &mut impl Memory) {
        if let Self::Respawn {
            place,
            wounds,
            clock,
        } = self
        {
            game.poke(stage.reader.health, 0);
            game.poke(stage.reader.lives, game.peek(stage.reader.lives) - 1);
            game.poke(stage.reader.respawn_place, place);
            game.poke(stage.reader.boss_wounds, wounds);
            game.poke(stage.reader.room_clock, clock);
        }
    }
}

impl fmt::Display for Life {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Respawn {
            place,
            wounds,
            clock,
        } = *self
        else {
            return formatter.write_str("entering the room");
        };
        write!(
            formatter,
            "a respawn at {} with the room clock at {clock}",
            crate::Cell(place)
        )?;
        match wounds {
            0 => Ok(()),
            _ => write!(formatter, " and the boss's wounds at {wounds}"),
        }
    }
}

struct ToALife<'a> {
    stage: &'a Stage<'a>,
    lives: &'a [Life],
}

impl Problem for ToALife<'_> {
    fn judge(&self, game: &Stepper, _: &mut u32) -> Verdict {
        match Life::next_in(self.stage, game) {
            Some(life) if self.lives.contains(&life) => Verdict::Found,
            Some(_) => Verdict::Closed,
            None if self
                .stage
                .reader
                .reported(game, self.stage.reader.door_event) =>
            {
                Verdict::Closed
            }
            None => Verdict::Open,
        }
    }

    fn key(&self, game: &Stepper, _: u32) -> Option<u64> {
        let reader = &self.stage.reader;
        let exact = [reader.room_clock, reader.respawn_place, reader.health]
            .map(|address| game.peek(address));
        Some(reader.key(game, RESOLUTION, exact))
    }

    /// The ticks until the clock comes round to a life that begins from here. So the search makes
    /// for the right moment, and then works back from it for a way to die.
    fn distance(&self, game: &Stepper, _: u32) -> u32 {
        const ELSEWHERE: u32 = 1 << 16;
        let reader = &self.stage.reader;
        let here = (
            game.peek(reader.respawn_place),
            game.peek(reader.boss_wounds),
        );
        let waits = self.lives.iter().filter_map(|life| match *life {
            Life::Respawn {
                place,
                wounds,
                clock,
            } if (place, wounds) == here => Some(clock.wrapping_sub(game.peek(reader.room_clock))),
            _ => None,
        });
        waits.min().map_or(ELSEWHERE, |wait| 3 * u32::from(wait))
    }
}
