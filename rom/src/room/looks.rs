//! Packs a room's cells as `flow/room.s` unpacks them.

use super::{
    grid::{Cell, Grid, ROWS},
    mark::{Mark, Side},
};

const LONGEST_RUN: usize = 16;

/// A byte for each run of like cells: its `LOOK_`, and its length less one in the high nibble.
pub(super) fn pack(grid: &Grid) -> Vec<String> {
    let looks = Vec::from_iter(Grid::cells(ROWS).map(|cell| look(grid, cell)));
    (looks.chunk_by(|a, b| a == b))
        .flat_map(|run| run.chunks(LONGEST_RUN))
        .map(|run| format!("{} | LOOK_{}", (run.len() - 1) << 4, run[0]))
        .collect()
}

fn look(grid: &Grid, cell: Cell) -> &'static str {
    match grid.mark(cell) {
        _ if grid.mark(cell.offset(0, 1)) == Mark::Door => "DOOR_TOP",
        Mark::Door => "DOOR",
        Mark::Wall => "WALL",
        Mark::FarWall => "FAR_WALL",
        Mark::Ornament => "ORNAMENT",
        Mark::JumpSign => "JUMP_SIGN",
        Mark::DashSign => "DASH_SIGN",
        Mark::Ledge => "LEDGE",
        Mark::CrumblingLedge => "CRUMBLING_LEDGE",
        Mark::FirstBlock => "FIRST_BLOCK",
        Mark::SecondBlock => "SECOND_BLOCK",
        Mark::HangingSpikes => "HANGING_SPIKES",
        Mark::Spikes => "SPIKES",
        Mark::Turret(Side::Left) => "TURRET_LEFT",
        Mark::Turret(Side::Right) => "TURRET_RIGHT",
        _ => "AIR",
    }
}
