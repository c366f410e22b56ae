//! Finds what stands in a room, and checks that each thing can stand there.

use super::{
    boss::Boss,
    foes::{Hazard, Turret},
    grid::{Cell, Grid, ROWS},
    mark::Mark,
    track::{Course, check_tracks},
};
use crate::Error;

/// How many of a thing a room holds.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    pub(super) constant: &'static str,
    pub(super) most: usize,
    things: &'static str,
}

const COINS: Limit = Limit::new("MAX_COINS", 8, "coins");
const FLAGS: Limit = Limit::new("MAX_FLAGS", 2, "checkpoints");
const SPRINGS: Limit = Limit::new("MAX_SPRINGS", 8, "springs");
const SWITCHES: Limit = Limit::new("MAX_SWITCHES", 4, "switches");
const BLOCKS: Limit = Limit::new("MAX_BLOCKS", 24, "blocks");
const CRUMBLES: Limit = Limit::new("MAX_CRUMBLES", 12, "crumbling ledges");
const GEMS: Limit = Limit::new("MAX_GEMS", 6, "gems");
const CRACKS: Limit = Limit::new("MAX_CRACKS", 12, "cells of cracked block");
const LIFTS: Limit = Limit::new("MAX_LIFTS", 4, "lifts");
const HAZARDS: Limit = Limit::new("MAX_HAZARDS", 8, "hazards that move");
/// Each turret has a shot of its own, and a boss uses them all.
const TURRETS: Limit = Limit::new("MAX_SHOTS", 4, "turrets");
pub(super) const LIMITS: [Limit; 11] = [
    COINS, FLAGS, SPRINGS, SWITCHES, BLOCKS, CRUMBLES, GEMS, CRACKS, LIFTS, HAZARDS, TURRETS,
];
const LIFT_CELLS: i32 = 2;
/// Each has a bit of `cracks_broken`.
const MAX_CRACKED_BLOCKS: usize = 8;

pub(super) struct Things {
    pub(super) start: Cell,
    pub(super) door: Cell,
    pub(super) heart: Option<Cell>,
    pub(super) key: Option<Cell>,
    pub(super) coins: Vec<Cell>,
    pub(super) flags: Vec<Cell>,
    pub(super) springs: Vec<Cell>,
    pub(super) switches: Vec<Cell>,
    pub(super) blocks: Vec<Cell>,
    pub(super) crumbles: Vec<Cell>,
    pub(super) gems: Vec<Cell>,
    /// The cells of each cracked block.
    pub(super) cracked_blocks: Vec<Vec<Cell>>,
    pub(super) lifts: Vec<Course>,
    pub(super) hazards: Vec<Hazard>,
    pub(super) turrets: Vec<Turret>,
    pub(super) boss: Option<Boss>,
}

impl Limit {
    const fn new(constant: &'static str, most: usize, things: &'static str) -> Self {
        Self {
            constant,
            most,
            things,
        }
    }

    fn cells(self, grid: &Grid, test: impl Fn(Mark) -> bool) -> Result<Vec<Cell>, Error> {
        at_most(grid, grid.find(test), self.most, self.things)
    }

    /// What `at` finds in the grid.
    fn things<T>(
        self,
        grid: &Grid,
        at: impl Fn(&Grid, Cell) -> Option<Result<T, Error>>,
    ) -> Result<Vec<T>, Error> {
        let found = Grid::cells(ROWS).filter_map(|cell| Some((cell, at(grid, cell)?)));
        let (cells, things): (_, Vec<_>) = found.unzip();
        at_most(grid, cells, self.most, self.things)?;
        things.into_iter().collect()
    }
}

impl Things {
    pub(super) fn find(grid: &Grid) -> Result<Self, Error> {
        Grid::cells(ROWS).try_for_each(|cell| check_neighbours(grid, cell))?;
        let lift = |grid: &Grid, cell| {
            (grid.mark(cell) == Mark::Lift).then(|| Course::on_track(grid, cell, LIFT_CELLS))
        };
        let boss = at_most_one(grid, Mark::Boss)?;
        let turrets = grid.find(|mark| matches!(mark, Mark::Turret(_)));
        if let (Some(_), Some(&turret)) = (boss, turrets.first()) {
            let cause = "a room with a boss has no shots left for a turret";
            return Err(grid.error_at(turret, cause.into()));
        }
        let boss = Boss::find(grid, boss)?;
        let things = Self {
            start: exactly_one(grid, Mark::Start)?,
            door: exactly_one(grid, Mark::Door)?,
            heart: at_most_one(grid, Mark::Heart)?,
            key: at_most_one(grid, Mark::Key)?,
            coins: COINS.cells(grid, |mark| mark == Mark::Coin)?,
            flags: FLAGS.cells(grid, |mark| mark == Mark::Flag)?,
            springs: SPRINGS.cells(grid, |mark| mark == Mark::Spring)?,
            switches: SWITCHES.cells(grid, |mark| mark == Mark::Switch)?,
            blocks: BLOCKS.cells(grid, Mark::is_block)?,
            crumbles: CRUMBLES.cells(grid, |mark| mark == Mark::CrumblingLedge)?,
            gems: GEMS.cells(grid, |mark| mark == Mark::Gem)?,
            cracked_blocks: cracked_blocks(grid)?,
            lifts: LIFTS.things(grid, lift)?,
            hazards: HAZARDS.things(grid, Hazard::at)?,
            turrets: TURRETS.things(grid, Turret::at)?,
            boss,
        };
        at_most_one(grid, Mark::Shade)?;
        check_tracks(grid)?;
        Ok(things)
    }
}

/// Cells that share a side are one block.
fn cracked_blocks(grid: &Grid) -> Result<Vec<Vec<Cell>>, Error> {
    let mut blocks: Vec<Vec<Cell>> = Vec::new();
    for cell in CRACKS.cells(grid, |mark| mark == Mark::CrackedBlock)? {
        let earlier = [cell.offset(-1, 0), cell.offset(0, -1)];
        let touches = |block: &mut Vec<Cell>| earlier.iter().any(|cell| block.contains(cell));
        let joined = Vec::from_iter(blocks.extract_if(.., touches).flatten().chain([cell]));
        blocks.push(joined);
    }
    let firsts = blocks.iter().map(|block| block[0]).collect();
    at_most(grid, firsts, MAX_CRACKED_BLOCKS, "cracked blocks")?;
    Ok(blocks)
}

fn check_neighbours(grid: &Grid, cell: Cell) -> Result<(), Error> {
    let [above, below] = [-1, 1].map(|rows| grid.mark(cell.offset(0, rows)));
    let mut around = (-1..=1).flat_map(|y| (-1..=1).map(move |x| grid.mark(cell.offset(x, y))));
    let mark = grid.mark(cell);
    let need = match mark {
        Mark::Start | Mark::Door | Mark::Flag | Mark::Spikes if below != Mark::Wall => {
            "must stand on a wall (#)"
        }
        Mark::Patrol(_) | Mark::Spring if !matches!(below, Mark::Wall | Mark::Ledge) => {
            "must stand on a wall (#) or a ledge (=)"
        }
        Mark::HangingSpikes if above != Mark::Wall => "must hang from a wall (#)",
        Mark::Door if above != Mark::Air => "is two cells tall, so it needs air (.) above it",
        Mark::Switch if around.any(Mark::is_block) => {
            "must not be next to a block, which could close on the player"
        }
        _ => return Ok(()),
    };
    Err(grid.error_at(cell, format!("the {} {need}", mark.name())))
}

fn at_most(grid: &Grid, cells: Vec<Cell>, most: usize, what: &str) -> Result<Vec<Cell>, Error> {
    match cells.get(most) {
        Some(&extra) => Err(grid.error_at(extra, format!("a room holds only {most} {what}"))),
        None => Ok(cells),
    }
}

fn at_most_one(grid: &Grid, wanted: Mark) -> Result<Option<Cell>, Error> {
    let cells = grid.find(|mark| mark == wanted);
    Ok(at_most(grid, cells, 1, wanted.name())?.pop())
}

fn exactly_one(grid: &Grid, mark: Mark) -> Result<Cell, Error> {
    let (name, character) = (mark.name(), mark.character());
    let missing = || grid.error(format!("the room has no {name} ({character})"));
    at_most_one(grid, mark)?.ok_or_else(missing)
}
