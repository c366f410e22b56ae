//! Packs a room's cells as `flow/room.s` unpacks them.

use super::grid::{Cell, Grid, Mark, ROWS};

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
        Mark::Bricks => "FAR_WALL",
        Mark::Window => "ORNAMENT",
        Mark::Spikes => "SPIKES",
        Mark::TurretLeft => "TURRET_LEFT",
        Mark::TurretRight => "TURRET_RIGHT",
        _ => "AIR",
    }
}
