//! The tracks that bats, wisps and lifts follow.

use super::{
    grid::{COLUMNS, Cell, Grid},
    mark::Mark,
};
use crate::Error;

/// On a longer one, a lift would move more than `LIFT_STEP` pixels in a tick.
const MAX_TRACK_CELLS: i32 = 8;

/// Where a thing goes, as a function of the room clock.
pub(super) struct Course {
    pub(super) home: Cell,
    /// How many cells it goes from home.
    pub(super) reach: i32,
    /// The `sim/state.s` name of a bit to add to the reach.
    pub(super) flag: Option<&'static str>,
    /// An expression for where it is in its cycle when the room opens.
    pub(super) phase: String,
}

impl Course {
    pub(super) fn still(home: Cell) -> Self {
        Self {
            home,
            reach: 0,
            flag: None,
            phase: "0".into(),
        }
    }

    /// The course of the bat or lift at `cell`, which is `width` cells wide.
    pub(super) fn on_track(grid: &Grid, cell: Cell, width: i32) -> Result<Self, Error> {
        let name = grid.mark(cell).name();
        let refuse = |cause: &str| Err(grid.error_at(cell, format!("a {name} {cause}")));
        let [left, right, up, down] = track_lengths(grid, cell);
        let (home, before, reach, flag) = match (left + right, up + down) {
            (level @ 1.., 0) => (cell.offset(-left, 0), left, level + 1 - width, None),
            (0, upright @ 1..) => (cell.offset(0, -up), up, upright, Some("TRACK_UPRIGHT")),
            _ => return refuse("needs one track beside it: level (-) or upright (|)"),
        };
        if !(1..=MAX_TRACK_CELLS).contains(&reach) {
            return refuse(&format!(
                "travels 1 to {MAX_TRACK_CELLS} cells, and this one would travel {reach}"
            ));
        }
        let (columns, rows) = match flag {
            Some(_) => (width, reach + 1),
            None => (reach + width, 1),
        };
        let mut swept = (0..rows).flat_map(|y| (0..columns).map(move |x| home.offset(x, y)));
        if swept.any(|cell| grid.is_solid(cell) || !(1..COLUMNS - 1).contains(&cell.column)) {
            return refuse(&format!(
                "is {width} wide, and must stay clear of walls and the outer columns"
            ));
        }
        Ok(Self {
            home,
            reach,
            flag,
            phase: on_the_way_out(before.min(reach), reach).to_string(),
        })
    }

    /// The byte that the cartridge keeps.
    pub(super) fn reach_byte(&self) -> String {
        format!("{} | {}", self.reach * 16, self.flag.unwrap_or("0"))
    }
}

/// The tick on which a thing that goes out for 128 ticks has come this far.
pub(super) fn on_the_way_out(cells: i32, reach: i32) -> i32 {
    cells * 127 / reach
}

/// Refuses a piece of track that nothing follows.
pub(super) fn check_tracks(grid: &Grid) -> Result<(), Error> {
    let followers = grid.find(|mark| matches!(mark, Mark::Bat | Mark::Wisp | Mark::Lift));
    let is_followed = |piece: &Cell| {
        followers.iter().any(|&follower| {
            let [left, right, up, down] = track_lengths(grid, follower);
            let (across, below) = (piece.column - follower.column, piece.row - follower.row);
            (below == 0 && (-left..=right).contains(&across))
                || (across == 0 && (-up..=down).contains(&below))
        })
    };
    let pieces = grid.find(|mark| matches!(mark, Mark::LevelTrack | Mark::UprightTrack));
    match pieces.into_iter().find(|piece| !is_followed(piece)) {
        Some(piece) => Err(grid.error_at(
            piece,
            "no bat (w), wisp (e) or lift (L) is on this track".into(),
        )),
        None => Ok(()),
    }
}

pub(super) fn has_a_track(grid: &Grid, cell: Cell) -> bool {
    track_lengths(grid, cell) != [0; 4]
}

/// Left, right, up and down.
fn track_lengths(grid: &Grid, cell: Cell) -> [i32; 4] {
    let level = |step| Grid::run(cell, step, |cell| grid.mark(cell) == Mark::LevelTrack);
    let upright = |step| Grid::climb(cell, step, |cell| grid.mark(cell) == Mark::UprightTrack);
    [level(-1), level(1), upright(-1), upright(1)]
}
