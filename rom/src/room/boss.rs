//! Works out a boss's lane, and checks that its room suits it.

use super::{
    foes::is_walkable,
    grid::{COLUMNS, Cell, Grid, ROWS},
    mark::Mark,
};
use crate::Error;

/// The boss's own two cells, and the four that the Warden leaps.
const MIN_LANE_CELLS: i32 = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Warden,
    Moth,
    Piston,
    Storm,
    Eclipse,
}

const KINDS: [(Kind, &str); 5] = [
    (Kind::Warden, "warden"),
    (Kind::Moth, "moth"),
    (Kind::Piston, "piston"),
    (Kind::Storm, "storm"),
    (Kind::Eclipse, "eclipse"),
];

/// Each cell is the bottom left of the four that the boss covers.
pub(super) struct Boss {
    /// As in its heading, and the name of its sheet.
    pub(super) name: &'static str,
    pub(super) home: Cell,
    pub(super) left: Cell,
    pub(super) right: Cell,
    /// As low as it dives: on the highest floor under its lane.
    pub(super) bottom: Cell,
}

impl Boss {
    /// `mark` is where the room's B is, if it has one.
    pub(super) fn find(grid: &Grid, mark: Option<Cell>) -> Result<Option<Self>, Error> {
        match (mark, grid.choice("boss", &KINDS.map(|(_, name)| name))?) {
            (Some(mark), chosen) => Self::at(grid, mark, KINDS[chosen.unwrap_or(0)]).map(Some),
            (None, Some(_)) => Err(grid.error_on("boss", "the grid has no boss (B)".into())),
            (None, None) => Ok(None),
        }
    }

    fn at(grid: &Grid, mark: Cell, (kind, name): (Kind, &'static str)) -> Result<Self, Error> {
        // Not the screen's outer columns: its shots appear beside it.
        let fits = |cell: Cell| {
            (kind != Kind::Warden || is_walkable(grid, cell))
                && !grid.is_solid(cell)
                && !grid.is_solid(cell.offset(0, -1))
                && (1..COLUMNS - 1).contains(&cell.column)
        };
        let (left, right) = (Grid::run(mark, -1, fits), Grid::run(mark, 1, fits));
        if !fits(mark) || right == 0 || left + 1 + right < MIN_LANE_CELLS {
            let lane = if kind == Kind::Warden {
                "floor"
            } else {
                "lane"
            };
            let cause = format!(
                "the boss covers its mark, the cell to the right and the two above those, and \
                 needs a {lane} of {MIN_LANE_CELLS} cells or more, inside the outer columns"
            );
            return Err(grid.error_at(mark, cause));
        }
        let beside = mark.offset(1, 0);
        if matches!(grid.mark(beside), Mark::Start | Mark::Flag) {
            let cause = format!("the boss covers the {}", grid.mark(beside).name());
            return Err(grid.error_at(beside, cause));
        }
        if kind == Kind::Piston {
            check_blocks_for_the_piston(grid, mark)?;
        }

        let is_open = |cell: Cell| cell.row < ROWS - 1 && !grid.is_solid(cell);
        let drops = (-left..=right).map(|across| Grid::climb(mark.offset(across, 0), 1, is_open));
        let (left, right) = (mark.offset(-left, 0), mark.offset(right - 1, 0));
        let home = match kind {
            // Each of its crossings starts from an end.
            Kind::Moth if mark.column * 2 < left.column + right.column => left,
            Kind::Moth => right,
            _ => mark,
        };
        Ok(Self {
            name,
            home,
            left,
            right,
            bottom: mark.offset(0, drops.min().unwrap_or(0)),
        })
    }
}

fn check_blocks_for_the_piston(grid: &Grid, mark: Cell) -> Result<(), Error> {
    if let Some(&block) = grid.find(|mark| mark == Mark::FirstBlock).first() {
        let cause = "the piston throws the switch back, so a block (1) could close on the player";
        return Err(grid.error_at(block, cause.into()));
    }
    if let Some(&block) = grid.find(|mark| mark == Mark::CrackedBlock).first() {
        let cause = "the piston would jam on a cracked block (x), and never break it";
        return Err(grid.error_at(block, cause.into()));
    }
    let has = |wanted| !grid.find(|mark| mark == wanted).is_empty();
    if !has(Mark::SecondBlock) || !has(Mark::Switch) {
        let cause = "the piston opens only on a block (2), so it needs one and a switch (*)";
        return Err(grid.error_at(mark, cause.into()));
    }
    Ok(())
}
