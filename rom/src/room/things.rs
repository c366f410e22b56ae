//! Finds what stands in a room, and checks that each thing can stand there.

use super::grid::{Cell, Grid, Mark, ROWS};
use crate::Error;

pub(crate) const MAX_COINS: usize = 8;
pub(crate) const MAX_HAZARDS: usize = 8;
/// A patrol takes the same time over any floor, and over this one walks a pixel a tick.
const MAX_PATROL_CELLS: i32 = 8;
/// A crusher is at rest when its room opens.
const CRUSHER_PHASE: &str = "CRUSHER_RESTS_AT";

pub(crate) struct Things {
    pub(crate) start: Cell,
    pub(crate) heart: Option<Cell>,
    pub(crate) coins: Vec<Cell>,
    pub(crate) hazards: Vec<Hazard>,
}

pub(crate) struct Hazard {
    /// Its name in `sim/state.s`.
    pub(crate) kind: &'static str,
    pub(crate) home: Cell,
    /// How many cells it goes from home.
    pub(crate) reach: i32,
    /// An expression for where it is in its cycle when the room opens.
    pub(crate) phase: String,
}

impl Things {
    pub(crate) fn find(grid: &Grid) -> Result<Self, Error> {
        check_floors(grid)?;
        let door = exactly_one(grid, Mark::Door)?;
        if grid.mark(door.offset(0, -1)) != Mark::Air {
            let cause = "the door is two cells tall, so it needs air (.) above it";
            return Err(grid.error_at(door, cause.into()));
        }
        let hazards = [Mark::PatrolLeft, Mark::PatrolRight, Mark::Crusher];
        let hazards = at_most(grid, &hazards, MAX_HAZARDS, "moving hazards")?;
        Ok(Self {
            start: exactly_one(grid, Mark::Start)?,
            heart: at_most(grid, &[Mark::Heart], 1, "heart")?.pop(),
            coins: at_most(grid, &[Mark::Coin], MAX_COINS, "coins")?,
            hazards: (hazards.into_iter())
                .map(|cell| hazard(grid, cell))
                .collect::<Result<_, _>>()?,
        })
    }
}

fn check_floors(grid: &Grid) -> Result<(), Error> {
    use Mark::{Door, PatrolLeft, PatrolRight, Spikes, Start};
    for cell in Grid::cells(ROWS) {
        let mark = grid.mark(cell);
        let stands = matches!(mark, Start | Door | Spikes | PatrolLeft | PatrolRight);
        if stands && !grid.is_wall(cell.offset(0, 1)) {
            let cause = format!("the {} must stand on a wall (#)", mark.name());
            return Err(grid.error_at(cell, cause));
        }
    }
    Ok(())
}

fn at_most(grid: &Grid, marks: &[Mark], limit: usize, what: &str) -> Result<Vec<Cell>, Error> {
    let cells = Vec::from_iter(Grid::cells(ROWS).filter(|&cell| marks.contains(&grid.mark(cell))));
    match cells.get(limit) {
        Some(&extra) => Err(grid.error_at(extra, format!("a room holds only {limit} {what}"))),
        None => Ok(cells),
    }
}

fn exactly_one(grid: &Grid, mark: Mark) -> Result<Cell, Error> {
    let (name, character) = (mark.name(), mark.character());
    let missing = || grid.error(format!("the room has no {name} ({character})"));
    at_most(grid, &[mark], 1, name)?.pop().ok_or_else(missing)
}

fn hazard(grid: &Grid, cell: Cell) -> Result<Hazard, Error> {
    match grid.mark(cell) {
        Mark::Crusher => crusher(grid, cell),
        _ => patrol(grid, cell),
    }
}

/// A patrol walks until a wall, spikes or the end of its floor.
fn patrol(grid: &Grid, cell: Cell) -> Result<Hazard, Error> {
    let is_walkable = |cell: Cell| {
        !matches!(grid.mark(cell), Mark::Wall | Mark::Spikes) && grid.is_wall(cell.offset(0, 1))
    };
    let run = |step: i32| {
        (1..)
            .take_while(|n| is_walkable(cell.offset(n * step, 0)))
            .count() as i32
    };
    let left = run(-1);
    let reach = left + run(1);
    if !(1..=MAX_PATROL_CELLS).contains(&reach) {
        let (floor, most) = (reach + 1, MAX_PATROL_CELLS + 1);
        let cause =
            format!("a patrol needs a floor of 2 to {most} cells, and this one has {floor}");
        return Err(grid.error_at(cell, cause));
    }
    // It walks right for the first 128 ticks of the clock, and back for the rest.
    let on_the_way_out = left * 127 / reach;
    let phase = match grid.mark(cell) {
        Mark::PatrolRight => on_the_way_out,
        _ => 255 - on_the_way_out,
    };
    Ok(Hazard {
        kind: "HAZARD_PATROL",
        home: cell.offset(-left, 0),
        reach,
        phase: phase.to_string(),
    })
}

/// A crusher falls to the first wall under it.
fn crusher(grid: &Grid, cell: Cell) -> Result<Hazard, Error> {
    let floor = (1..ROWS - cell.row).find(|&rows| grid.is_wall(cell.offset(0, rows)));
    match floor {
        Some(rows @ 2..) if grid.is_wall(cell.offset(0, -1)) => Ok(Hazard {
            kind: "HAZARD_CRUSHER",
            home: cell,
            reach: rows - 1,
            phase: CRUSHER_PHASE.to_owned(),
        }),
        _ => {
            let cause = "a crusher hangs under a wall (#), over open cells and then another wall";
            Err(grid.error_at(cell, cause.into()))
        }
    }
}
