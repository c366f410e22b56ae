//! Tells a search how far a state is from its goal. It knows the walls, the switches, the key and
//! how high a jump goes, and nothing of how far one goes, or of hazards.

use std::collections::VecDeque;

use framepump::{Memory, Script, Stepper};

use super::{
    fight::Fight,
    reader::{Reader, Solids},
    stage::Stage,
    terrain::Terrain,
};
use crate::{Cell, Check, Position};

/// Pixels to a side of a square of the map.
const SQUARE: u8 = 2;
const SIDE: usize = 256 / SQUARE as usize;
/// The map is kept for each state of the switch and the key.
const LAYERS: usize = 4;
const FAR: u32 = 1 << 12;
/// How much worse a pixel away from a known path is than a pixel along it.
const STRAYING: u32 = 2;

/// A distance in pixels for each spot where the player can be.
pub(super) struct Heuristic {
    reader: Reader,
    map: Vec<u32>,
    fight: Fight,
}

#[derive(Clone, Copy)]
struct Spot {
    at: Position,
    /// Whether the second blocks are the solid ones.
    is_thrown: bool,
    /// Whether the room has a key, and the player has not.
    wants_key: bool,
}

impl Heuristic {
    /// The distance to the nearest of these places.
    pub(super) fn to(stage: &Stage<'_>, places: impl IntoIterator<Item = Position>) -> Self {
        Self::to_any(stage, places, &[false, true])
    }

    /// The distance to the door, by way of any key.
    pub(super) fn to_the_door(stage: &Stage<'_>) -> Self {
        Self::to_any(
            stage,
            [Cell(stage.start.peek("door_place")).standing()],
            &[false],
        )
    }

    fn to_any(
        stage: &Stage<'_>,
        places: impl IntoIterator<Item = Position>,
        wants_key: &[bool],
    ) -> Self {
        let mut sources = Vec::new();
        for at in places {
            for &wants_key in wants_key {
                sources.extend([false, true].map(|is_thrown| Spot {
                    at,
                    is_thrown,
                    wants_key,
                }));
            }
        }
        Self::flood(stage, sources.into_iter().map(|spot| (spot, 0)), 1)
    }

    /// The distance to a known route and then along it. The route knows what the player can cross.
    pub(super) fn along(stage: &Stage<'_>, route: &Script) -> Check<Self> {
        // After a fight the player may be anywhere, so its route is no guide.
        if stage.start.peek(stage.reader.boss_step) != 0 {
            return Ok(Self::to_the_door(stage));
        }
        let path = stage.trace(route, |game| Spot::of(&stage.reader, game))?;
        let mut next = path.last().map(|spot| spot.at);
        let backwards = path.iter().rev().scan(0, |left, &spot| {
            let Position { x, y } = next.replace(spot.at)?;
            *left += u32::from(x.abs_diff(spot.at.x).max(y.abs_diff(spot.at.y) / 2));
            Some((spot, *left))
        });
        Ok(Self::flood(stage, backwards, STRAYING))
    }

    /// The distance of the player's spot, once any boss is gone. Until then, what is left of the
    /// fight comes first.
    pub(super) fn distance(&self, game: &Stepper) -> u32 {
        match self.fight.left(&self.reader, game) {
            Some(left) => FAR + left,
            None => self.map[Spot::of(&self.reader, game).square()],
        }
    }

    /// Each square takes the value of its nearest source, plus `weight` for each pixel to there.
    fn flood(stage: &Stage<'_>, sources: impl Iterator<Item = (Spot, u32)>, weight: u32) -> Self {
        let (reader, start) = (&stage.reader, &stage.start);
        // A dash gets through a cracked block.
        let solids = [reader.first_solid, reader.second_solid].map(|mask| Solids {
            mask,
            broken: u8::MAX,
        });
        let key = Cell(start.peek(reader.key_place));
        let terrains = solids.map(|solid| Terrain::of(stage, solid));
        let mut map = vec![FAR; LAYERS * SIDE * SIDE];
        let mut queue = VecDeque::from_iter(sources);
        while let Some((
            spot @ Spot {
                at,
                is_thrown,
                wants_key,
            },
            value,
        )) = queue.pop_front()
        {
            if wants_key && key == Cell(0) {
                continue;
            }
            let layer = usize::from(is_thrown);
            if map[spot.square()] != FAR || reader.is_blocked(start, at, solids[layer]) {
                continue;
            }
            map[spot.square()] = value.min(FAR - 1);
            let further = value + weight * u32::from(SQUARE);
            let (x, y, step) = (at.x / SQUARE * SQUARE, at.y / SQUARE * SQUARE, SQUARE as i8);
            let from_below = terrains[layer].can_rise_to(at).then_some((0, step));
            let from = [(step, 0), (-step, 0), (0, -step)].into_iter();
            for (across, down) in from.chain(from_below) {
                if let Some((x, y)) = x.checked_add_signed(across).zip(y.checked_add_signed(down)) {
                    let at = Position { x, y };
                    queue.push_back((Spot { at, ..spot }, further));
                }
            }
            let cell = Cell::under_the_middle_of(at);
            if start.peek(reader.room_cells + cell.0.into()) == reader.switch {
                let is_thrown = !is_thrown;
                queue.push_back((Spot { is_thrown, ..spot }, further));
            }
            if cell == key {
                queue.push_back((
                    Spot {
                        wants_key: true,
                        ..spot
                    },
                    further,
                ));
            }
        }
        Self {
            reader: reader.clone(),
            map,
            fight: Fight::new(reader, start),
        }
    }
}

impl Spot {
    fn of(reader: &Reader, game: &Stepper) -> Self {
        Self {
            at: reader.position(game),
            is_thrown: game.peek(reader.solid_mask) == reader.second_solid,
            wants_key: game.peek(reader.key_place) != 0 && game.peek(reader.key_taken) == 0,
        }
    }

    fn square(self) -> usize {
        let layer = usize::from(self.is_thrown) + 2 * usize::from(self.wants_key);
        let row = layer * SIDE + usize::from(self.at.y / SQUARE);
        row * SIDE + usize::from(self.at.x / SQUARE)
    }
}
