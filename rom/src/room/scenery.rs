//! Picks the metatile for each cell of a room.

use super::grid::{Cell, Grid, Mark, ROWS};
use crate::{
    Error,
    art::{Art, Background, CellKind, Metatile, Size},
};

/// The cells of `art/tiles/`.
pub(crate) struct Scenery {
    /// A lone block, a level strip, an upright strip, a crossing, and the inside of a wall.
    terrain: Vec<Metatile>,
    bricks: Vec<Metatile>,
    door: Vec<Metatile>,
    spikes: Metatile,
    /// Facing left, then right.
    turret: Vec<Metatile>,
    window: Metatile,
}

impl Scenery {
    pub(crate) fn read(art: &Art<'_>, background: &mut Background<'_>) -> Result<Self, Error> {
        let mut cut = |name: &str, columns: usize, rows: usize, kind| {
            let size = Size::new(columns * 16, rows * 16);
            background.cut(&art.sheet(&format!("tiles/{name}.png"), size)?, kind)
        };
        Ok(Self {
            terrain: cut("terrain", 5, 1, CellKind::Solid)?,
            bricks: cut("bricks", 2, 1, CellKind::Empty)?,
            door: cut("door", 1, 2, CellKind::Door)?,
            spikes: cut("spikes", 1, 1, CellKind::Spikes)?[0],
            turret: cut("turret", 2, 1, CellKind::Solid)?,
            window: cut("window", 1, 1, CellKind::Empty)?[0],
        })
    }

    /// The room's cells, and one more row for the bottom of the screen.
    pub(crate) fn paint(&self, grid: &Grid) -> Vec<Metatile> {
        (Grid::cells(ROWS + 1))
            .map(|cell| self.cell(grid, cell))
            .collect()
    }

    fn cell(&self, grid: &Grid, cell: Cell) -> Metatile {
        match grid.mark(cell) {
            _ if grid.mark(cell.offset(0, 1)) == Mark::Door => self.door[0],
            Mark::Door => self.door[1],
            Mark::Wall => self.wall(grid, cell),
            Mark::Spikes => self.spikes,
            Mark::Bricks => self.bricks[(cell.column + cell.row) as usize % 2],
            Mark::TurretLeft => self.turret[0],
            Mark::TurretRight => self.turret[1],
            Mark::Window => self.window,
            _ => Metatile::BLANK,
        }
    }

    /// Each quarter comes from the terrain cell that has the same neighbours at that corner.
    fn wall(&self, grid: &Grid, cell: Cell) -> Metatile {
        let corners = [(-1, -1), (1, -1), (-1, 1), (1, 1)];
        let tiles = std::array::from_fn(|quarter| {
            let (across, down) = corners[quarter];
            let wall = |across, down| grid.is_wall(cell.offset(across, down));
            let shape = match (wall(across, 0), wall(0, down), wall(across, down)) {
                (false, false, _) => 0,
                (true, false, _) => 1,
                (false, true, _) => 2,
                (true, true, false) => 3,
                (true, true, true) => 4,
            };
            self.terrain[shape].tiles[quarter]
        });
        Metatile {
            tiles,
            ..self.terrain[0]
        }
    }
}
