//! Picks the metatile for each cell of a room.

use super::{
    Art,
    background::{Background, CellKind, Metatile},
    sheet::{Size, Tile},
};
use crate::{
    Error,
    assets::Source,
    room::{
        Room,
        grid::{Cell, Grid, ROWS},
        mark::{Mark, Side},
    },
};

/// The tiles of `hud.png` from the sixth on. `ICON_NAME` is an index into `hud_tiles`.
const ICONS: [&str; 8] = [
    "CLOCK",
    "SKULL",
    "ARROW",
    "BAR_EMPTY",
    "BAR_QUARTER",
    "BAR_HALF",
    "BAR_THREE_QUARTERS",
    "BAR_FULL",
];

/// The background's pattern table, and the tables that the view draws from.
pub(crate) struct Written {
    pub(crate) source: Source,
    pub(crate) tiles: Vec<Tile>,
    glyphs: Vec<u8>,
}

impl Written {
    pub(crate) fn has_glyph(&self, letter: char) -> bool {
        let tile = self.glyphs.get((letter as usize).wrapping_sub(b' '.into()));
        tile.is_some_and(|&tile| tile != 0)
    }
}

pub(crate) fn write(art: &Art<'_>, rooms: &[Room]) -> Result<Written, Error> {
    let mut background = Background::new(art.palettes.background());
    let mut source = Source::default();

    source.data("palettes", art.palettes.bytes());
    let glyphs = background.add_glyphs(&art.sheet("font.png", Size::new(128, 32))?)?;
    source.data("glyph_tiles", &glyphs);
    let icons = background.add_glyphs(&art.sheet("hud.png", Size::new(104, 8))?)?;
    source.data("hud_tiles", icons);
    for (index, name) in (5..).zip(ICONS) {
        source.constant(&format!("ICON_{name}"), index);
    }

    source.constant("PICTURE_TOP_ROW", 2);
    source.constant("PICTURE_ROWS", 13);
    for sheet in art.sheets_in("screens")? {
        sheet.size().require(Size::new(256, 208), sheet.path())?;
        let cells = background.cut(&sheet, CellKind::Empty)?;
        let picture = background.add_picture(sheet.path(), &cells)?;
        source.data(
            &format!("picture_{}", sheet.name()?),
            picture.iter().map(|id| id.0),
        );
    }
    let scenery = Scenery::read(art, &mut background)?;
    for (index, room) in rooms.iter().enumerate() {
        let picture = background.add_picture(room.path(), &scenery.paint(&room.grid))?;
        source.data(
            &format!("room_picture_{index}"),
            picture.iter().map(|id| id.0),
        );
    }
    source.addresses("room_picture", rooms.len());

    let metatiles = background.metatiles();
    source.constant("METATILE_BLANK", 0);
    let quarters = ["top_left", "top_right", "bottom_left", "bottom_right"];
    for (index, quarter) in quarters.into_iter().enumerate() {
        let tiles = metatiles.iter().map(|metatile| metatile.tiles[index]);
        source.data(&format!("metatile_{quarter}"), tiles);
    }
    source.data("metatile_palette", metatiles.iter().map(|m| m.palette));
    source.data("metatile_cell", metatiles.iter().map(|m| m.kind.symbol()));
    Ok(Written {
        source,
        tiles: background.tiles().to_vec(),
        glyphs,
    })
}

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
            Mark::FarWall => self.bricks[(cell.column + cell.row) as usize % 2],
            Mark::Turret(Side::Left) => self.turret[0],
            Mark::Turret(Side::Right) => self.turret[1],
            Mark::Ornament => self.window,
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
