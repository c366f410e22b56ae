//! Input that takes no notice of the screen must not win.

use std::{collections::HashSet, fmt};

use framepump::{Buttons, Memory, Ticks};

use crate::{Cart, Check, Game, Machine, Mode, Room};

/// Ticks from one press to the next.
const PERIODS: [u32; 9] = [2, 4, 8, 12, 16, 24, 32, 48, 64];
/// A strategy that has neither lost nor come round to an earlier state is given this long.
const TIME_LIMIT: Ticks = Ticks(60 * 60);
const TIME_LIMIT_WHEN_STILL: Ticks = Ticks(10 * 60 * 60);

/// A direction that is held, and buttons that are down for the first half of every period.
#[derive(Clone, Copy)]
struct Strategy {
    held: Buttons,
    mashed: Buttons,
    period: Ticks,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Cleared,
    GameOver,
    Neither,
}

/// Plays every strategy in one room, in both modes, and returns how many runs that was.
///
/// Standing still must also end in game over in the first room and before a boss.
pub fn all_lose(cart: &Cart, room: Room) -> Check<usize> {
    let cart = cart.starting_in(room)?;
    let mut runs = 0;
    for mode in Mode::ALL {
        let start = cart.start(Machine::Bare, mode)?;
        for strategy in Strategy::all() {
            let mut game = start.clone();
            let has_cleared = strategy.play(&mut game, TIME_LIMIT)? == Outcome::Cleared;
            game.check(
                !has_cleared,
                format!("{strategy} clears {room} in {mode:?} mode"),
            )?;
            runs += 1;
        }
        if room == Room(0) || start.peek("boss_step") != 0 {
            let mut game = start;
            let outcome =
                Strategy::holding(Buttons::NONE).play(&mut game, TIME_LIMIT_WHEN_STILL)?;
            let complaint = format!("standing still in {room} does not end in game over");
            game.check(outcome == Outcome::GameOver, complaint)?;
        }
    }
    Ok(runs)
}

impl Strategy {
    fn holding(held: Buttons) -> Self {
        Self {
            held,
            mashed: Buttons::NONE,
            period: Ticks(1),
        }
    }

    fn all() -> Vec<Self> {
        let mut all = Vec::from([Buttons::UP, Buttons::DOWN].map(Self::holding));
        let across = [Buttons::NONE, Buttons::LEFT, Buttons::RIGHT];
        all.extend(across.map(Self::holding));
        for held in across
            .into_iter()
            .chain(across.map(|way| way | Buttons::UP))
        {
            for mashed in [Buttons::A, Buttons::B, Buttons::A | Buttons::B] {
                // Up changes only a dash.
                if held.contains(Buttons::UP) && mashed == Buttons::A {
                    continue;
                }
                all.extend(PERIODS.map(|period| Self {
                    held,
                    mashed,
                    period: Ticks(period),
                }));
            }
        }
        all
    }

    fn play(self, game: &mut Game, time_limit: Ticks) -> Check<Outcome> {
        let mut seen = HashSet::new();
        for tick in 0..time_limit.0 {
            let beat = tick % self.period.0;
            // The same state on the same beat leads round again for ever.
            if beat == 0 && !seen.insert(game.state().to_vec()) {
                break;
            }
            let is_down = beat < self.period.0 / 2;
            game.tick(if is_down {
                self.held | self.mashed
            } else {
                self.held
            })?;
            if game.reported("EVENT_DOOR") {
                return Ok(Outcome::Cleared);
            }
            if game.reported("EVENT_GAME_OVER") {
                return Ok(Outcome::GameOver);
            }
        }
        Ok(Outcome::Neither)
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "holding {}", self.held)?;
        if self.mashed != Buttons::NONE {
            write!(
                formatter,
                " and pressing {} every {}",
                self.mashed, self.period
            )?;
        }
        Ok(())
    }
}
