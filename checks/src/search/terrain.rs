//! Where in a room the player could be on the way up: over something that can bear feet, and no
//! higher than a jump or a spring goes from there.

use framepump::Memory;

use super::stage::Stage;
use crate::{Cell, Position};

/// Pixels, with some to spare.
const JUMP: u8 = 46;
const SPRING: u8 = 88;
const ROW: u8 = 16;

pub(super) struct Terrain {
    /// For each cell, the least `player_y` that a rise through it gets to.
    ceilings: [u8; 256],
    width: u8,
}

impl Terrain {
    /// `solid` has the bits of the cells that are walls.
    pub(super) fn of(stage: &Stage<'_>, solid: u8) -> Self {
        let reader = &stage.reader;
        let cell = |place: u8| stage.start.peek(reader.room_cells + place.into());
        let bears = solid | reader.crumbling;
        let floors = (0..=u8::MAX).filter(|&place| cell(place) & bears != 0);
        let mut ceilings = [u8::MAX; 256];
        for floor in floors.chain(lift_tracks(stage)) {
            let Some(above) = floor.checked_sub(ROW) else {
                continue;
            };
            let rise = if cell(above) == reader.spring {
                SPRING
            } else {
                JUMP
            };
            let top = Cell(above).standing().y.saturating_sub(rise);
            let column = (above % ROW..=above).rev().step_by(ROW.into());
            for place in column.take_while(|&place| cell(place) & solid == 0) {
                let ceiling = &mut ceilings[usize::from(place)];
                *ceiling = top.min(*ceiling);
            }
        }
        Self {
            ceilings,
            width: reader.width,
        }
    }

    pub(super) fn can_rise_to(&self, at: Position) -> bool {
        [at.x, at.x.saturating_add(self.width - 1)]
            .into_iter()
            .any(|x| self.ceilings[usize::from(Cell::at(x, at.y).0)] <= at.y)
    }
}

/// The place of each cell that a lift passes through.
fn lift_tracks(stage: &Stage<'_>) -> Vec<u8> {
    let reader = &stage.reader;
    let mut places = Vec::new();
    for lift in 0..u16::from(stage.start.peek(reader.lift_count)) {
        let [x, y, reach] = [reader.lift_x, reader.lift_y, reader.lift_reach]
            .map(|table| stage.start.peek(table + lift));
        let step = if reach & reader.upright == 0 { 1 } else { ROW };
        for cells in 0..=reach / ROW {
            let left = Cell::at(x, y).0 + cells * step;
            places.extend([left, left + 1]);
        }
    }
    places
}
