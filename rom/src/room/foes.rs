//! Works out where each hazard moves or fires, and checks that it has the space.

use super::{
    grid::{COLUMNS, Cell, Grid, ROWS},
    mark::{Beat, Mark, Side},
    track::{Course, has_a_track, on_the_way_out},
};
use crate::Error;

/// A patrol takes the same time over any floor, and over this one walks a pixel a tick.
const MAX_PATROL_CELLS: i32 = 8;
/// A shot must reach its wall before the turret lights the next.
const MAX_SHOT_CELLS: i32 = 12;
const SPINNER_CELLS: i32 = 2;
/// A crusher of the second beat is falling as its room opens, and is over before a dash gets this far.
const UNWARNED_CELLS: i32 = 4;

pub(super) struct Hazard {
    /// Its name in `sim/state.s`.
    pub(super) kind: &'static str,
    pub(super) course: Course,
}

pub(super) struct Turret {
    pub(super) cell: Cell,
    pub(super) side: Side,
}

impl Hazard {
    /// The hazard at a cell, if its mark is one that moves.
    pub(super) fn at(grid: &Grid, cell: Cell) -> Option<Result<Self, Error>> {
        let (kind, course) = match grid.mark(cell) {
            Mark::Patrol(side) => ("HAZARD_PATROL", patrol(grid, cell, side)),
            Mark::Crusher(beat) => ("HAZARD_CRUSHER", crusher(grid, cell, beat)),
            Mark::Bat => ("HAZARD_BAT", Course::on_track(grid, cell, 1)),
            Mark::Wisp if has_a_track(grid, cell) => {
                ("HAZARD_WISP", Course::on_track(grid, cell, 1))
            }
            Mark::Wisp => ("HAZARD_WISP", Ok(Course::still(cell))),
            Mark::Shade => ("HAZARD_SHADE", Ok(Course::still(cell))),
            Mark::Spinner(side) => ("HAZARD_SPINNER", spinner(grid, cell, side)),
            Mark::Leaper(beat) => ("HAZARD_LEAPER", leaper(grid, cell, beat)),
            _ => return None,
        };
        Some(course.map(|course| Self { kind, course }))
    }
}

impl Turret {
    /// The turret at a cell, if there is one.
    pub(super) fn at(grid: &Grid, cell: Cell) -> Option<Result<Self, Error>> {
        let Mark::Turret(side) = grid.mark(cell) else {
            return None;
        };
        let range = Grid::run(cell, side.step(), |cell| !grid.is_solid(cell));
        if !(1..=MAX_SHOT_CELLS).contains(&range) {
            let cause = format!(
                "a turret fires across 1 to {MAX_SHOT_CELLS} open cells, and this one faces {range}"
            );
            return Some(Err(grid.error_at(cell, cause)));
        }
        Some(Ok(Self { cell, side }))
    }
}

/// Whether a foe that walks can be here.
pub(super) fn is_walkable(grid: &Grid, cell: Cell) -> bool {
    let mark = grid.mark(cell);
    let is_in_the_way =
        matches!(mark, Mark::Spikes | Mark::Spring | Mark::CrackedBlock) || mark.is_block();
    !grid.is_solid(cell)
        && !is_in_the_way
        && matches!(grid.mark(cell.offset(0, 1)), Mark::Wall | Mark::Ledge)
}

/// A patrol walks until something is in its way, or its floor ends.
fn patrol(grid: &Grid, cell: Cell, side: Side) -> Result<Course, Error> {
    let run = |step| Grid::run(cell, step, |cell| is_walkable(grid, cell));
    let left = run(-1);
    let reach = left + run(1);
    if !(1..=MAX_PATROL_CELLS).contains(&reach) {
        let (floor, most) = (reach + 1, MAX_PATROL_CELLS + 1);
        let cause =
            format!("a patrol needs a floor of 2 to {most} cells, and this one has {floor}");
        return Err(grid.error_at(cell, cause));
    }
    let phase = match side {
        Side::Right => on_the_way_out(left, reach),
        Side::Left => 255 - on_the_way_out(left, reach),
    };
    Ok(Course {
        home: cell.offset(-left, 0),
        reach,
        flag: None,
        phase: phase.to_string(),
    })
}

/// A crusher falls to the first wall or ledge under it.
fn crusher(grid: &Grid, cell: Cell, beat: Beat) -> Result<Course, Error> {
    let is_floor = |cell| grid.is_solid(cell) || grid.mark(cell) == Mark::Ledge;
    let floor = (1..ROWS - cell.row).find(|&rows| is_floor(cell.offset(0, rows)));
    let landing = cell.offset(0, floor.unwrap_or(1) - 1);
    if matches!(grid.mark(landing), Mark::Start | Mark::Flag) {
        let place = grid.mark(landing).name();
        let cause = format!("a crusher pierces protection, so it must not fall on the {place}");
        return Err(grid.error_at(cell, cause));
    }
    let mut fall = (1..floor.unwrap_or(1)).map(|rows| grid.mark(cell.offset(0, rows)));
    if fall.any(|mark| mark.is_block() || mark == Mark::CrackedBlock) {
        let cause = "this crusher would fall through a block".to_owned();
        return Err(grid.error_at(cell, cause));
    }
    let is_near = |start: &Cell| (start.column - cell.column).abs() <= UNWARNED_CELLS;
    if beat == Beat::Off && grid.find(|mark| mark == Mark::Start).iter().any(is_near) {
        let cause = format!(
            "a `c` is falling as the room opens, with no warning, so it must be over \
             {UNWARNED_CELLS} columns from the start; use `C` here"
        );
        return Err(grid.error_at(cell, cause));
    }
    match floor {
        Some(rows @ 2..) if grid.is_wall(cell.offset(0, -1)) => Ok(Course {
            home: cell,
            reach: rows - 1,
            flag: None,
            phase: phase(beat, "CRUSHER_RESTS_AT", "CRUSHER_PERIOD"),
        }),
        _ => {
            let cause = "a crusher hangs under a wall (#), over open cells and then a floor";
            Err(grid.error_at(cell, cause.into()))
        }
    }
}

fn spinner(grid: &Grid, cell: Cell, side: Side) -> Result<Course, Error> {
    let is_inside = |at: i32, size: i32| (SPINNER_CELLS..size - SPINNER_CELLS).contains(&at);
    if !is_inside(cell.column, COLUMNS) || !is_inside(cell.row, ROWS) {
        let cause = format!("a spinner needs {SPINNER_CELLS} cells of the grid on every side");
        return Err(grid.error_at(cell, cause));
    }
    Ok(Course {
        flag: (side == Side::Left).then_some("ANTICLOCKWISE"),
        ..Course::still(cell)
    })
}

/// A leaper jumps from under the grid to its mark.
fn leaper(grid: &Grid, cell: Cell, beat: Beat) -> Result<Course, Error> {
    let reach = ROWS - cell.row;
    if (1..reach).any(|rows| grid.is_solid(cell.offset(0, rows))) {
        let cause = "a leaper jumps out of a pit, so no wall may be under its mark";
        return Err(grid.error_at(cell, cause.into()));
    }
    Ok(Course {
        home: cell,
        reach,
        flag: None,
        phase: phase(beat, "0", "LEAPER_PERIOD"),
    })
}

fn phase(beat: Beat, opening: &str, period: &str) -> String {
    match beat {
        Beat::On => opening.to_owned(),
        Beat::Off => format!("{opening} + {period} / 2"),
    }
}
