//! Where in a room the player could be on the way up: over something that can bear feet, and no
//! higher than a jump or a spring goes from there with an upward dash. A gem or a wisp counts as
//! such a place too.

use framepump::Memory;

use super::{reader::Solids, stage::Stage};
use crate::{Cell, Position};

/// Pixels, with some to spare.
const JUMP: u8 = 78;
const SPRING: u8 = 118;
const REFILL: u8 = 72;
const ROW: u8 = 16;

pub(super) struct Terrain {
    /// For each cell, the least `player_y` that a rise through it gets to.
    ceilings: [u8; 256],
    width: u8,
}

impl Terrain {
    pub(super) fn of(stage: &Stage<'_>, solids: Solids) -> Self {
        let (reader, start) = (&stage.reader, &stage.start);
        let cell = |place: u8| start.peek(reader.room_cells + place.into());
        let bears = solids.mask | reader.crumbling;
        let floors = (0..=u8::MAX).filter(|&place| cell(place) & bears != 0);
        let above_floors =
            (floors.chain(lift_tracks(stage))).filter_map(|floor| floor.checked_sub(ROW));
        let rise_from = |place| {
            if cell(place) == reader.spring {
                SPRING
            } else {
                JUMP
            }
        };
        let takeoffs = above_floors.map(|place| (place, rise_from(place)));
        let mut ceilings = [u8::MAX; 256];
        for (takeoff, rise) in
            takeoffs.chain(refills(stage).into_iter().map(|place| (place, REFILL)))
        {
            let top = Cell(takeoff).standing().y.saturating_sub(rise);
            let column = (takeoff % ROW..=takeoff).rev().step_by(ROW.into());
            for place in column.take_while(|&place| !reader.is_solid(start, Cell(place), solids)) {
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

/// The place of each gem, and of each wisp's home.
fn refills(stage: &Stage<'_>) -> Vec<u8> {
    let (reader, start) = (&stage.reader, &stage.start);
    let gems = (0..start.peek("gem_count")).map(|gem| start.peek(reader.gem_place + gem.into()));
    let wisps = reader.wisps(start).map(|wisp| {
        let [x, y] = [reader.hazard_x, reader.hazard_y].map(|table| start.peek(table + wisp));
        Cell::at(x, y).0
    });
    gems.chain(wisps).collect()
}
