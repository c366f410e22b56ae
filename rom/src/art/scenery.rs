//! Reads all the art of the background layer, and writes the tables that `view/scenery` draws from.

use std::ops::Range;

use super::{
    Art,
    background::{Background, CELL, MetatileId},
    colors::ScenePalettes,
    packing::{self, COLUMNS},
    sheet::{Sheet, Size, Tile},
};
use crate::{Error, assets::Source};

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

/// The files of `tiles/`, which every world shares: a name, a size in cells, and a palette.
/// A cell that changes in play keeps its palette, so that only its tiles need drawing.
const SHARED: [(&str, Size, usize); 8] = [
    ("door", cells(1, 2), THINGS),
    ("signs", cells(2, 1), THINGS),
    ("spikes", cells(2, 1), HAZARDS),
    ("turret", cells(2, 1), HAZARDS),
    ("pit", cells(1, 2), HAZARDS),
    ("crumbling", cells(4, 1), THINGS),
    ("first-block", cells(2, 1), HAZARDS),
    ("second-block", cells(2, 1), THINGS),
];
const HAZARDS: usize = 0;
const WALLS: usize = 1;
const DISTANCE: usize = 2;
const THINGS: usize = 3;

const WORLDS: [&str; 4] = ["1-keep", "2-grotto", "3-foundry", "4-summit"];
/// The cells that each world draws in its own way: a name, a size, and a palette if it is fixed.
const WORLD_PARTS: [(&str, Size, Option<usize>); 4] = [
    ("wall", cells(5, 1), Some(WALLS)),
    ("far-wall", cells(5, 1), Some(DISTANCE)),
    ("ornament", cells(1, 1), None),
    ("ledge", cells(1, 1), None),
];

/// The folders of `screens/`, with the rows of cells that words are written over.
const SCREENS: [(&str, Range<usize>); 4] = [
    ("title", 8..13),
    ("menu", 2..13),
    ("game-over", 4..10),
    ("ending", 2..10),
];
const CARD_WORD_ROWS: Range<usize> = 4..7;
const WORD_COLUMNS: Range<usize> = 2..14;

const SCREEN_ROWS: usize = 15;
/// The rows of the screen that a room's grid covers.
const GRID_ROWS: Range<usize> = 2..14;

const fn cells(columns: usize, rows: usize) -> Size {
    Size::new(columns * CELL.width, rows * CELL.height)
}

/// The background's pattern table, and the tables that the view draws from.
pub(crate) struct SceneryTables {
    pub(crate) source: Source,
    pub(crate) tiles: Vec<Tile>,
    glyphs: Vec<u8>,
}

impl SceneryTables {
    pub(crate) fn has_glyph(&self, letter: char) -> bool {
        let tile = self.glyphs.get((letter as usize).wrapping_sub(b' '.into()));
        tile.is_some_and(|&tile| tile != 0)
    }
}

pub(crate) fn write(art: &Art<'_>) -> Result<SceneryTables, Error> {
    let first = art.sheet(
        &format!("worlds/{}/palettes.png", WORLDS[0]),
        ScenePalettes::SIZE,
    )?;
    let mut writer = Writer {
        art,
        shared: ScenePalettes::read(&first)?,
        background: Background::new(),
        source: Source::default(),
        palettes: Vec::new(),
        pictures: Vec::new(),
    };
    let glyphs = writer.add_glyphs()?;
    writer.add_shared_cells()?;
    writer.add_worlds()?;
    writer.add_screens()?;
    writer.write_tables();
    Ok(SceneryTables {
        source: writer.source,
        tiles: writer.background.tiles.items,
        glyphs,
    })
}

struct Writer<'a> {
    art: &'a Art<'a>,
    /// The first world's, in which the font, the icons and `tiles/` are painted.
    shared: ScenePalettes,
    background: Background,
    source: Source,
    /// The worlds', then the screens'.
    palettes: Vec<ScenePalettes>,
    pictures: Vec<Picture>,
}

struct Picture {
    cells: Vec<MetatileId>,
    /// An index into [`Writer::palettes`].
    palettes: usize,
}

impl Writer<'_> {
    /// Returns the font's tiles.
    fn add_glyphs(&mut self) -> Result<Vec<u8>, Error> {
        let palette = self.shared.0[HAZARDS];
        let mut add =
            |name, size| (self.background).add_glyphs(&self.art.sheet(name, size)?, palette);
        let glyphs = add("font.png", Size::new(128, 32))?;
        let icons = add("hud.png", Size::new(104, 8))?;
        self.source.data("glyph_tiles", &glyphs);
        self.source.data("hud_tiles", icons);
        for (index, name) in (5..).zip(ICONS) {
            self.source.constant(&format!("ICON_{name}"), index);
        }
        Ok(glyphs)
    }

    fn add_shared_cells(&mut self) -> Result<(), Error> {
        for (name, size, palette) in SHARED {
            let sheet = self.art.sheet(&format!("tiles/{name}.png"), size)?;
            let palettes = &self.shared.0;
            let first = self.background.add_strip(&sheet, palettes, Some(palette))?;
            self.source.constant(&symbol("METATILE", name), first.0);
        }
        Ok(())
    }

    fn add_worlds(&mut self) -> Result<(), Error> {
        let mut parts = WORLD_PARTS.map(|_| Vec::new());
        let (mut backdrops, mut cards) = (Vec::new(), Vec::new());
        for world in WORLDS {
            let folder = format!("worlds/{world}");
            let palettes = self.add_palettes(&folder)?;
            for ((name, size, palette), firsts) in WORLD_PARTS.into_iter().zip(&mut parts) {
                let sheet = self.art.sheet(&format!("{folder}/{name}.png"), size)?;
                firsts.push(self.background.add_strip(&sheet, &palettes.0, palette)?.0);
            }
            backdrops.push(self.add_picture(&format!("{folder}/backdrop.png"), GRID_ROWS, 0..0)?);
            cards.push(self.add_picture(
                &format!("{folder}/card.png"),
                0..SCREEN_ROWS,
                CARD_WORD_ROWS,
            )?);
        }
        for ((name, ..), firsts) in WORLD_PARTS.into_iter().zip(parts) {
            self.source
                .data(&symbol("world", name).to_lowercase(), firsts);
        }
        self.source.data("world_backdrop", backdrops);
        self.source.data("world_card", cards);
        Ok(())
    }

    fn add_screens(&mut self) -> Result<(), Error> {
        for (name, word_rows) in SCREENS {
            self.add_palettes(&format!("screens/{name}"))?;
            let path = format!("screens/{name}/picture.png");
            let number = self.add_picture(&path, 0..SCREEN_ROWS, word_rows)?;
            self.source.constant(&symbol("PICTURE", name), number);
        }
        Ok(())
    }

    fn add_palettes(&mut self, folder: &str) -> Result<ScenePalettes, Error> {
        let sheet = (self.art).sheet(&format!("{folder}/palettes.png"), ScenePalettes::SIZE)?;
        let palettes = ScenePalettes::read(&sheet)?;
        // So that words and hazards look the same everywhere.
        let font = self.shared.0[HAZARDS];
        if let Some(x) = (1..4).find(|&x| palettes.0[HAZARDS][x] != font[x]) {
            let cause = format!(
                "must be {}, as in {}: the first palette is the font's",
                font[x], WORLDS[0]
            );
            return Err(sheet.error_at(x, HAZARDS, &cause));
        }
        self.palettes.push(palettes);
        Ok(palettes)
    }

    /// Adds a picture that covers `rows` of the screen, in the palettes that were added last, and
    /// returns its number.
    fn add_picture(
        &mut self,
        name: &str,
        rows: Range<usize>,
        word_rows: Range<usize>,
    ) -> Result<usize, Error> {
        let sheet = self.art.sheet(name, cells(COLUMNS, rows.len()))?;
        let palettes = self.palettes.len() - 1;
        require_plain(&sheet, word_rows, &self.palettes[palettes])?;
        let mut cells = vec![MetatileId::BLANK; rows.start * COLUMNS];
        cells.extend(
            self.background
                .add_picture(&sheet, &self.palettes[palettes].0)?,
        );
        cells.resize(SCREEN_ROWS * COLUMNS, MetatileId::BLANK);
        self.pictures.push(Picture { cells, palettes });
        Ok(self.pictures.len() - 1)
    }

    fn write_tables(&mut self) {
        let source = &mut self.source;
        source.data(
            "palettes",
            self.palettes.iter().flat_map(ScenePalettes::bytes),
        );

        source.constant("PICTURE_LITERAL", packing::LITERAL);
        for (number, picture) in self.pictures.iter().enumerate() {
            source.data(&format!("picture_{number}"), packing::pack(&picture.cells));
        }
        source.addresses("picture", self.pictures.len());
        let offset = |picture: &Picture| picture.palettes * ScenePalettes::BYTES;
        source.data("picture_palettes", self.pictures.iter().map(offset));

        let metatiles = &self.background.metatiles.items;
        source.constant("METATILE_BLANK", MetatileId::BLANK.0);
        let quarters = ["top_left", "top_right", "bottom_left", "bottom_right"];
        for (index, quarter) in quarters.into_iter().enumerate() {
            let tiles = metatiles.iter().map(|metatile| metatile.tiles[index]);
            source.data(&format!("metatile_{quarter}"), tiles);
        }
        source.data("metatile_palette", metatiles.iter().map(|m| m.palette));
    }
}

fn symbol(prefix: &str, name: &str) -> String {
    format!("{prefix}_{}", name.replace('-', "_").to_uppercase())
}

/// Fails unless the cells that words go over hold nothing but the backdrop.
fn require_plain(sheet: &Sheet, rows: Range<usize>, palettes: &ScenePalettes) -> Result<(), Error> {
    let across = WORD_COLUMNS.start * CELL.width..WORD_COLUMNS.end * CELL.width;
    let down = rows.start * CELL.height..rows.end * CELL.height;
    let backdrop = palettes.backdrop();
    let mut pixels = (down.clone()).flat_map(|y| across.clone().map(move |x| (x, y)));
    let Some((x, y)) = pixels.find(|&(x, y)| sheet.color(x, y) != backdrop) else {
        return Ok(());
    };
    let cause = format!(
        "must be the backdrop, {backdrop}: words are written over x {} to {}, y {} to {}",
        across.start,
        across.end - 1,
        down.start,
        down.end - 1
    );
    Err(sheet.error_at(x, y, &cause))
}
