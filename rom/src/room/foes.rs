//! Works out where each foe moves or fires, and checks that it has the space.

use super::grid::{COLUMNS, Cell, Grid, Mark, ROWS};
use crate::Error;

/// A patrol takes the same time over any floor, and over this one walks a pixel a tick.
const MAX_PATROL_CELLS: i32 = 8;
/// A shot must reach its wall before the turret lights the next.
const MAX_SHOT_CELLS: i32 = 12;
/// The boss's own two cells, and the four that it leaps.
const MIN_BOSS_CELLS: i32 = 6;
const MAX_HAZARDS_IN_A_ROW: usize = 3;
const CRUSHER: &str = "HAZARD_CRUSHER";
/// A crusher is at rest when its room opens.
const CRUSHER_PHASE: &str = "CRUSHER_RESTS_AT";

pub(crate) struct Hazard {
    /// Its name in `sim/state.s`.
    pub(crate) kind: &'static str,
    pub(crate) home: Cell,
    /// How many cells it goes from home.
    pub(crate) reach: i32,
    /// An expression for where it is in its cycle when the room opens.
    pub(crate) phase: String,
}

pub(crate) struct Turret {
    pub(crate) cell: Cell,
    pub(crate) faces_left: bool,
}

/// Each is the bottom left of the four cells that the boss covers.
pub(crate) struct Boss {
    pub(crate) home: Cell,
    pub(crate) left: Cell,
    pub(crate) right: Cell,
}

impl Hazard {
    pub(super) fn at(grid: &Grid, cell: Cell) -> Result<Self, Error> {
        match grid.mark(cell) {
            Mark::Crusher => crusher(grid, cell),
            _ => patrol(grid, cell),
        }
    }
}

/// Refuses a row that so many hazards cross that the console could not show them all.
pub(super) fn check_crowding(grid: &Grid, hazards: &[Hazard]) -> Result<(), Error> {
    for row in 0..ROWS {
        let crosses = |hazard: &&Hazard| {
            let fall = if hazard.kind == CRUSHER {
                hazard.reach
            } else {
                0
            };
            (hazard.home.row..=hazard.home.row + fall).contains(&row)
        };
        if let Some(extra) = hazards.iter().filter(crosses).nth(MAX_HAZARDS_IN_A_ROW) {
            let cause = format!(
                "only {MAX_HAZARDS_IN_A_ROW} patrols and crushers may cross one row: the console \
                 shows eight sprites on a line, and the player is two"
            );
            return Err(grid.error_at(extra.home, cause));
        }
    }
    Ok(())
}

impl Turret {
    pub(super) fn at(grid: &Grid, cell: Cell) -> Result<Self, Error> {
        let faces_left = grid.mark(cell) == Mark::TurretLeft;
        let step = if faces_left { -1 } else { 1 };
        let range = Grid::run(cell, step, |cell| !grid.is_solid(cell));
        if !(1..=MAX_SHOT_CELLS).contains(&range) {
            let cause = format!(
                "a turret fires across 1 to {MAX_SHOT_CELLS} open cells, and this one faces {range}"
            );
            return Err(grid.error_at(cell, cause));
        }
        Ok(Self { cell, faces_left })
    }
}

impl Boss {
    pub(super) fn at(grid: &Grid, home: Cell) -> Result<Self, Error> {
        // Not the screen's outer columns: its shots appear beside it.
        let fits = |cell: Cell| {
            is_walkable(grid, cell)
                && !grid.is_solid(cell.offset(0, -1))
                && (1..COLUMNS - 1).contains(&cell.column)
        };
        let (left, right) = (Grid::run(home, -1, fits), Grid::run(home, 1, fits));
        if !fits(home) || right == 0 || left + 1 + right < MIN_BOSS_CELLS {
            let cause = format!(
                "the boss covers its mark, the cell to the right and the two above those, and \
                 needs a floor of {MIN_BOSS_CELLS} cells or more, inside the outer columns"
            );
            return Err(grid.error_at(home, cause));
        }
        let beside = home.offset(1, 0);
        if matches!(grid.mark(beside), Mark::Start | Mark::Flag) {
            let cause = format!("the boss covers the {}", grid.mark(beside).name());
            return Err(grid.error_at(beside, cause));
        }
        Ok(Self {
            home,
            left: home.offset(-left, 0),
            right: home.offset(right - 1, 0),
        })
    }
}

fn is_walkable(grid: &Grid, cell: Cell) -> bool {
    !grid.is_solid(cell) && grid.mark(cell) != Mark::Spikes && grid.is_wall(cell.offset(0, 1))
}

/// A patrol walks until a wall, spikes or the end of its floor.
fn patrol(grid: &Grid, cell: Cell) -> Result<Hazard, Error> {
    let run = |step| Grid::run(cell, step, |cell| is_walkable(grid, cell));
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
    let floor = (1..ROWS - cell.row).find(|&rows| grid.is_solid(cell.offset(0, rows)));
    let landing = cell.offset(0, floor.unwrap_or(1) - 1);
    if matches!(grid.mark(landing), Mark::Start | Mark::Flag) {
        let place = grid.mark(landing).name();
        let cause = format!("a crusher pierces protection, so it must not fall on the {place}");
        return Err(grid.error_at(cell, cause));
    }
    match floor {
        Some(rows @ 2..) if grid.is_wall(cell.offset(0, -1)) => Ok(Hazard {
            kind: CRUSHER,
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
