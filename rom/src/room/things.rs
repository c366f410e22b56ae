//! Finds what stands in a room, and checks that each thing can stand there.

use super::{
    foes::{Boss, Hazard, Turret, check_crowding},
    grid::{Cell, Grid, Mark, ROWS},
};
use crate::Error;

pub(crate) const MAX_COINS: usize = 8;
pub(crate) const MAX_FLAGS: usize = 2;
pub(crate) const MAX_HAZARDS: usize = 8;
/// Each turret has a shot of its own, and a boss uses them all.
pub(crate) const MAX_SHOTS: usize = 4;

pub(crate) struct Things {
    pub(crate) start: Cell,
    pub(crate) door: Cell,
    pub(crate) heart: Option<Cell>,
    pub(crate) coins: Vec<Cell>,
    pub(crate) flags: Vec<Cell>,
    pub(crate) hazards: Vec<Hazard>,
    pub(crate) turrets: Vec<Turret>,
    pub(crate) boss: Option<Boss>,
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
        let hazards = at_most(grid, &hazards, MAX_HAZARDS, "patrols and crushers")?;
        let hazards = hazards.into_iter().map(|cell| Hazard::at(grid, cell));
        let hazards = hazards.collect::<Result<Vec<_>, _>>()?;
        check_crowding(grid, &hazards)?;
        let turrets = [Mark::TurretLeft, Mark::TurretRight];
        let turrets = at_most(grid, &turrets, MAX_SHOTS, "turrets")?;
        let boss = at_most(grid, &[Mark::Boss], 1, "boss")?.pop();
        if let (Some(_), Some(&turret)) = (boss, turrets.first()) {
            let cause = "a room with a boss has no shots left for a turret";
            return Err(grid.error_at(turret, cause.into()));
        }
        Ok(Self {
            start: exactly_one(grid, Mark::Start)?,
            door,
            heart: at_most(grid, &[Mark::Heart], 1, "heart")?.pop(),
            coins: at_most(grid, &[Mark::Coin], MAX_COINS, "coins")?,
            flags: at_most(grid, &[Mark::Flag], MAX_FLAGS, "checkpoints")?,
            hazards,
            turrets: (turrets.into_iter().map(|cell| Turret::at(grid, cell)))
                .collect::<Result<_, _>>()?,
            boss: boss.map(|cell| Boss::at(grid, cell)).transpose()?,
        })
    }
}

fn check_floors(grid: &Grid) -> Result<(), Error> {
    use Mark::{Boss, Door, Flag, PatrolLeft, PatrolRight, Spikes, Start};
    for cell in Grid::cells(ROWS) {
        let mark = grid.mark(cell);
        let stands = matches!(
            mark,
            Start | Door | Flag | Boss | Spikes | PatrolLeft | PatrolRight
        );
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
