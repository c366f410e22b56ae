//! Tells a search how far a state is from the door. It knows the walls, how high a jump goes and
//! the boss's script, and nothing of how far a jump goes, or of hazards and blocks.

use std::collections::VecDeque;

use framepump::{Memory, Stepper};

use super::{reader::Reader, stage::Stage, terrain::Terrain};
use crate::{Cell, Position};

/// Pixels to a side of a square of the map.
const SQUARE: u8 = 2;
const SIDE: usize = 256 / SQUARE as usize;
const FAR: u32 = 1 << 12;
/// Each step of the boss's script is worth more than anything within one.
const BOSS_STEP: u32 = 256;
/// From a boss's corner to where a player in the middle of its core is, in pixels.
const TO_THE_CORE: u8 = 11;
/// Throwing the Piston's switch is worth this many steps, and a pixel nearer to it this many ticks.
const LURE_STEPS: u32 = 8;
const LURING: u32 = 8;
/// How much worse a pixel away from a known path is than a pixel along it.
const STRAYING: u32 = 2;

/// A distance in pixels for each place where the player can be.
pub(super) struct Guide {
    reader: Reader,
    map: Vec<u32>,
    lure: Option<Lure>,
}

/// Where the player must go for the Piston to open.
#[derive(Clone, Copy)]
struct Lure {
    switch: Position,
    block: Position,
}

impl Guide {
    /// The distance to the nearest of these places, through the air.
    pub(super) fn to(stage: &Stage<'_>, places: impl IntoIterator<Item = Position>) -> Self {
        Self::flood(stage, places.into_iter().map(|place| (place, 0)), 1)
    }

    /// The distance to the door, through the air.
    pub(super) fn to_the_door(stage: &Stage<'_>) -> Self {
        Self::to(stage, [Cell(stage.start.peek("door_place")).standing()])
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
        let player = reader.position(game);
        let steps_left = FAR + u32::from(u8::MAX - step) * BOSS_STEP;
        let boss = Position {
            x: game.peek(reader.boss_x).saturating_add(TO_THE_CORE),
            y: game.peek(reader.boss_y),
        };
        if game.peek(reader.boss_script + step.into()) == reader.dazed {
            return steps_left + apart(player, boss);
        }
        let waiting = u32::from(u8::MAX - game.peek(reader.boss_timer))
            + u32::from(game.peek(reader.freeze_timer));
        // Time that passes while the Piston cannot jam is no progress.
        let astray = self.lure.map_or(0, |lure| {
            if game.peek(reader.solid_mask) == reader.first_solid {
                LURE_STEPS * BOSS_STEP + LURING * apart(player, lure.switch)
            } else {
                let across = |a: Position| u32::from(a.x.abs_diff(lure.block.x));
                LURING * across(boss) + across(player) / 2
            }
        });
        steps_left + waiting + astray
    }

    /// Each square takes the value of its nearest source, plus `weight` for each pixel to there.
    fn flood(
        stage: &Stage<'_>,
        sources: impl Iterator<Item = (Position, u32)>,
        weight: u32,
    ) -> Self {
        let mut map = vec![FAR; SIDE * SIDE];
        let terrain = Terrain::of(stage);
        let mut queue = VecDeque::from_iter(sources);
        while let Some((place, value)) = queue.pop_front() {
            if map[square(place)] != FAR
                || (stage.reader).is_blocked(&stage.start, place, stage.reader.solid)
            {
                continue;
            }
            map[square(place)] = value.min(FAR - 1);
            let Position { x, y } = place;
            let (x, y, step) = (x / SQUARE * SQUARE, y / SQUARE * SQUARE, SQUARE as i8);
            let from_below = terrain.can_rise_to(place).then_some((0, step));
            let from = [(step, 0), (-step, 0), (0, -step)].into_iter();
            for (across, down) in from.chain(from_below) {
                if let Some((x, y)) = x.checked_add_signed(across).zip(y.checked_add_signed(down)) {
                    queue.push_back((Position { x, y }, value + weight * u32::from(SQUARE)));
                }
            }
        }
        Self {
            reader: stage.reader.clone(),
            map,
            lure: Lure::find(&stage.start),
        }
    }
}

impl Lure {
    /// In a room whose boss has blocks: the first switch, and the block nearest to it.
    fn find(game: &Stepper) -> Option<Self> {
        let switch = Cell(game.peek("switch_place")).standing();
        let blocks = game.symbols().address("block_place").ok()?;
        let block = (0..game.peek("block_count"))
            .map(|index| Cell(game.peek(blocks + index.into())).standing())
            .min_by_key(|&block| apart(block, switch))?;
        let piston = game.symbols().value("BOSS_PISTON").ok()?;
        (game.peek("boss_kind") == piston as u8).then_some(Self { switch, block })
    }
}

fn apart(a: Position, b: Position) -> u32 {
    u32::from(a.x.abs_diff(b.x)) + u32::from(a.y.abs_diff(b.y))
}

fn square(place: Position) -> usize {
    usize::from(place.y / SQUARE) * SIDE + usize::from(place.x / SQUARE)
}
