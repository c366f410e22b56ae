//! Tells a search how far a state is from the door. It knows the walls and the boss's script, and
//! nothing of how the player moves.

use std::collections::VecDeque;

use framepump::{Memory, Stepper};

use super::{reader::Reader, stage::Stage};
use crate::Position;

/// Pixels to a side of a square of the map.
const SQUARE: u8 = 2;
const SIDE: usize = 256 / SQUARE as usize;
const FAR: u32 = 1 << 12;
/// Each step of the boss's script is worth more than anything within one.
const BOSS_STEP: u32 = 256;
/// How much worse a pixel away from a known path is than a pixel along it.
const STRAYING: u32 = 2;

/// A distance in pixels for each place where the player can be.
pub(super) struct Guide {
    reader: Reader,
    map: Vec<u32>,
}

impl Guide {
    /// The distance to the nearest of these places, through the air.
    pub(super) fn to(stage: &Stage<'_>, places: impl IntoIterator<Item = Position>) -> Self {
        Self::flood(stage, places.into_iter().map(|place| (place, 0)), 1)
    }

    /// The distance to the door, through the air.
    pub(super) fn to_the_door(stage: &Stage<'_>) -> Self {
        Self::to(
            stage,
            [crate::Cell(stage.start.peek("door_place")).standing()],
        )
    }

    /// The distance to a known path and then along it. The path knows what the player can climb.
    pub(super) fn along(stage: &Stage<'_>, path: &[Position]) -> Self {
        let mut next = path.last().copied();
        let backwards = path.iter().rev().scan(0, |left, &place| {
            let Position { x, y } = next.replace(place)?;
            *left += u32::from(x.abs_diff(place.x).max(y.abs_diff(place.y) / 2));
            Some((place, *left))
        });
        Self::flood(stage, backwards, STRAYING)
    }

    /// The distance of the player's place, once any boss is gone. Until then, what is left of the
    /// fight comes first.
    pub(super) fn distance(&self, game: &Stepper) -> u32 {
        let reader = &self.reader;
        let step = game.peek(reader.boss_step);
        if step == 0 {
            return self.map[square(reader.position(game))];
        }
        let within_the_step = if game.peek(reader.boss_script + step.into()) == reader.dazed {
            let Position { x, y } = reader.position(game);
            let across = x.abs_diff(game.peek(reader.boss_x).saturating_add(11));
            across.saturating_add(y.abs_diff(game.peek(reader.boss_top)))
        } else {
            (u8::MAX - game.peek(reader.boss_timer)).saturating_add(game.peek(reader.freeze_timer))
        };
        FAR + u32::from(u8::MAX - step) * BOSS_STEP + u32::from(within_the_step)
    }

    /// Each square takes the value of its nearest source, plus `weight` for each pixel to there.
    fn flood(
        stage: &Stage<'_>,
        sources: impl Iterator<Item = (Position, u32)>,
        weight: u32,
    ) -> Self {
        let mut map = vec![FAR; SIDE * SIDE];
        let mut queue = VecDeque::from_iter(sources);
        while let Some((place, value)) = queue.pop_front() {
            if map[square(place)] != FAR || stage.reader.is_blocked(&stage.start, place) {
                continue;
            }
            map[square(place)] = value.min(FAR - 1);
            let Position { x, y } = place;
            let (x, y, step) = (x / SQUARE * SQUARE, y / SQUARE * SQUARE, SQUARE as i8);
            for (across, down) in [(step, 0), (-step, 0), (0, step), (0, -step)] {
                if let Some((x, y)) = x.checked_add_signed(across).zip(y.checked_add_signed(down)) {
                    queue.push_back((Position { x, y }, value + weight * u32::from(SQUARE)));
                }
            }
        }
        Self {
            reader: stage.reader.clone(),
            map,
        }
    }
}

fn square(place: Position) -> usize {
    usize::from(place.y / SQUARE) * SIDE + usize::from(place.x / SQUARE)
}
