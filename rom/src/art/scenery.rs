//! Reads all the art of the background layer, and writes the tables that `view/scenery` draws from.

use std::ops::Range;

use super::{
    Art, TILE_BANKS, WORLDS,
    background::{Background, CELL, MetatileId},
    colors::ScenePalettes,
    packing::{self, COLUMNS},
    sheet::{Sheet, Size, Tile},
    stand_ins,
};
use crate::{
    Error, Part,
    assets::{ChrData, Source},
};

/// The tiles of `hud.png` from the sixth on, and then those of `medals.png`. `ICON_NAME` is an
/// index into `hud_tiles`.
const ICONS: [&str; 13] = [
    "CLOCK",
    "SKULL",
    "ARROW",
    "BAR_EMPTY",
    "BAR_QUARTER",
    "BAR_HALF",
    "BAR_THREE_QUARTERS",
    "BAR_FULL",
    "SHUT",
    "NO_MEDAL",
    "COIN_MEDAL",
    "PAR_MEDAL",
    "BOTH_MEDALS",
];

/// The files of `tiles/`, which every world shares: a name, a size in cells, and the palette that
/// it has if that fits. A cell that changes in play keeps its palette, so that only its tiles need
/// drawing.
const SHARED: [(&str, Size, usize); 14] = [
    ("door", cells(1, 2), LAST),
    ("shut-door", cells(2, 2), LAST),
    ("signs", cells(2, 1), LAST),
    ("spikes", cells(2, 1), WORDS),
    ("turret", cells(2, 1), WORDS),
    ("crumbling", cells(4, 1), LAST),
    ("first-block", cells(2, 1), WORDS),
    ("second-block", cells(2, 1), LAST),
    ("cracked", cells(2, 1), LAST),
    ("spring", cells(3, 1), LAST),
    ("switch", cells(2, 1), LAST),
    ("heart", cells(2, 1), WORDS),
    ("flag", cells(3, 1), LAST),
    ("gem", cells(2, 1), LAST),
];
const WORDS: usize = 0;
const WALLS: usize = 1;
const DISTANCE: usize = 2;
const LAST: usize = 3;

/// The cells that each world draws in its own way: a name, a size, and a palette if it is fixed.
const WORLD_PARTS: [(&str, Size, Option<usize>); 5] = [
    ("wall", cells(5, 1), Some(WALLS)),
    ("far-wall", cells(5, 1), Some(DISTANCE)),
    ("ornament", cells(1, 1), None),
    ("ledge", cells(1, 1), None),
    ("pit", cells(1, 2), None),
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

/// The background's pattern table in each bank, and the tables that the view draws from.
pub(crate) struct SceneryTables {
    pub(crate) source: Source,
    pub(crate) banks: Vec<Vec<Tile>>,
    glyphs: Vec<u8>,
}

impl SceneryTables {
    pub(crate) fn has_glyph(&self, letter: char) -> bool {
        let tile = self.glyphs.get((letter as usize).wrapping_sub(b' '.into()));
        tile.is_some_and(|&tile| tile != 0)
    }
}

pub(crate) fn write(art: &Art<'_>, chr: &mut ChrData) -> Result<SceneryTables, Error> {
    let first = format!("worlds/{}/palettes.png", WORLDS[0].0);
    let mut writer = Writer {
        art,
        shared: ScenePalettes::read(&art.sheet(&first, ScenePalettes::SIZE)?)?,
        banks: vec![Background::new()],
        source: Source::default(),
        palettes: Vec::new(),
        pictures: Vec::new(),
    };
    let glyphs = writer.add_glyphs()?;
    writer.add_shared_cells()?;
    // So all that is shared has the same number in every bank.
    writer.banks = vec![writer.banks.remove(0); TILE_BANKS];
    writer.add_worlds()?;
    writer.add_screens()?;
    writer.write_pictures(chr);
    writer.write_metatiles();
    Ok(SceneryTables {
        source: writer.source,
        banks: (writer.banks.into_iter().map(|bank| bank.tiles.items)).collect(),
        glyphs,
    })
}

struct Writer<'a> {
    art: &'a Art<'a>,
    /// The first world's, in which the font, the icons and `tiles/` are painted.
    shared: ScenePalettes,
    banks: Vec<Background>,
    source: Source,
    /// The worlds', then the screens'.
    palettes: Vec<ScenePalettes>,
    pictures: Vec<Picture>,
}

struct Picture {
    cells: Vec<MetatileId>,
    bank: usize,
    /// An index into [`Writer::palettes`].
    palettes: usize,
}

impl Writer<'_> {
    /// Returns the font's tiles.
    fn add_glyphs(&mut self) -> Result<Vec<u8>, Error> {
        let (art, palette) = (self.art, self.shared.0[WORDS]);
        let mut add = |name, size| self.banks[0].add_glyphs(&art.sheet(name, size)?, palette);
        let glyphs = add("font.png", Size::new(128, 32))?;
        let icons = add("hud.png", Size::new(104, 8))?;
        let medals = match art.has("medals.png") {
            true => add("medals.png", Size::new(40, 8))?,
            false => stand_ins::MEDALS.map(|icon| icons[icon]).into(),
        };
        self.source.data("glyph_tiles", &glyphs);
        self.source.data("hud_tiles", [icons, medals].concat());
        for (index, name) in (5..).zip(ICONS) {
            self.source.constant(&format!("ICON_{name}"), index);
        }
        Ok(glyphs)
    }

    fn add_shared_cells(&mut self) -> Result<(), Error> {
        let palettes = &self.shared.0;
        let mut doors = LAST;
        for (name, size, usual) in SHARED {
            let is_shut_door = name == "shut-door";
            let usual = if is_shut_door { doors } else { usual };
            let sheet = (self.art).cells(("tiles", name), size, palettes, &palettes[usual])?;
            let palette = match is_shut_door || sheet.is_in((0, 0), size, &palettes[usual]) {
                true => usual,
                false => {
                    [WORDS, LAST][sheet.fit((0, 0), size, &[palettes[WORDS], palettes[LAST]])?]
                }
            };
            if name == "door" {
                doors = palette;
            }
            let first = self.banks[0].add_strip(&sheet, palettes, Some(palette))?;
            self.source.constant(&symbol("METATILE", name), first.0);
        }
        Ok(())
    }

    fn add_worlds(&mut self) -> Result<(), Error> {
        let mut parts = WORLD_PARTS.map(|_| Vec::new());
        let (mut backdrops, mut cards) = (Vec::new(), Vec::new());
        for (index, (world, bank)) in WORLDS.into_iter().enumerate() {
            let is_drawn = self.art.has(&format!("worlds/{world}/palettes.png"));
            let folder = match is_drawn || index < WORLDS.len() - 1 {
                true => format!("worlds/{world}"),
                false => format!("worlds/{}", stand_ins::LAST_WORLD),
            };
            let palettes = self.add_palettes(&folder)?.0;
            for ((name, size, palette), firsts) in WORLD_PARTS.into_iter().zip(&mut parts) {
                let sheet =
                    (self.art).cells((&folder, name), size, &self.shared.0, &palettes[WORDS])?;
                firsts.push(self.banks[bank].add_strip(&sheet, &palettes, palette)?.0);
            }
            let [backdrop, card] = ["backdrop", "card"].map(|name| format!("{folder}/{name}.png"));
            backdrops.push(self.add_picture(&backdrop, bank, GRID_ROWS, 0..0)?);
            cards.push(self.add_picture(&card, bank, 0..SCREEN_ROWS, CARD_WORD_ROWS)?);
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
            let number = self.add_picture(&path, 0, 0..SCREEN_ROWS, word_rows)?;
            self.source.constant(&symbol("PICTURE", name), number);
        }
        Ok(())
    }

    fn add_palettes(&mut self, folder: &str) -> Result<ScenePalettes, Error> {
        let sheet = (self.art).sheet(&format!("{folder}/palettes.png"), ScenePalettes::SIZE)?;
        let palettes = ScenePalettes::read(&sheet)?;
        // So that words look the same everywhere.
        let font = self.shared.0[WORDS];
        if let Some(x) = (1..4).find(|&x| palettes.0[WORDS][x] != font[x]) {
            let cause = format!(
                "must be {}, as in {}: the first palette is the font's",
                font[x], WORLDS[0].0
            );
            return Err(sheet.error_at(x, WORDS, &cause));
        }
        self.palettes.push(palettes);
        Ok(palettes)
    }

    /// Adds a picture that covers `rows` of the screen, in the palettes that were added last, and
    /// returns its number.
    fn add_picture(
        &mut self,
        name: &str,
        bank: usize,
        rows: Range<usize>,
        word_rows: Range<usize>,
    ) -> Result<usize, Error> {
        let sheet = self.art.sheet(name, cells(COLUMNS, rows.len()))?;
        let palettes = self.palettes.len() - 1;
        require_plain(&sheet, word_rows, &self.palettes[palettes])?;
        let mut cells = vec![MetatileId::BLANK; rows.start * COLUMNS];
        cells.extend(self.banks[bank].add_picture(&sheet, &self.palettes[palettes].0)?);
        cells.resize(SCREEN_ROWS * COLUMNS, MetatileId::BLANK);
        self.pictures.push(Picture {
            cells,
            bank,
            palettes,
        });
        Ok(self.pictures.len() - 1)
    }

    fn write_pictures(&mut self, chr: &mut ChrData) {
        let source = &mut self.source;
        source.data(
            "palettes",
            self.palettes.iter().flat_map(ScenePalettes::bytes),
        );

        source.constant("PICTURE_LITERAL", packing::LITERAL);
        let spots = Vec::from_iter(self.pictures.iter().map(|picture| {
            let bytes = packing::pack(&picture.cells);
            chr.add(Part::Scenery, bytes.iter().map(u8::to_string).collect())
        }));
        source.words("picture_spot", spots.iter().map(|spot| spot.0));
        source.data(
            "picture_banks",
            self.pictures.iter().map(|picture| picture.bank),
        );
        let offset = |picture: &Picture| picture.palettes * ScenePalettes::BYTES;
        source.data("picture_palettes", self.pictures.iter().map(offset));
    }

    /// Five tables for each bank, end to end. Those of the first have labels, for the shared cells.
    fn write_metatiles(&mut self) {
        let source = &mut self.source;
        source.constant("METATILE_BLANK", MetatileId::BLANK.0);
        for (number, bank) in self.banks.iter().enumerate() {
            let metatiles = &bank.metatiles.items;
            source.data(&format!("metatiles_{number}"), [0; 0]);
            let quarters = ["top_left", "top_right", "bottom_left", "bottom_right"];
            for (index, quarter) in quarters.into_iter().enumerate() {
                let tiles = metatiles.iter().map(|metatile| metatile.tiles[index]);
                match number {
                    0 => source.data(&format!("metatile_{quarter}"), tiles),
                    _ => source.bytes(tiles),
                }
            }
            source.bytes(metatiles.iter().map(|metatile| metatile.palette));
        }
        source.addresses("metatiles", self.banks.len());
        let lasts = self.banks.iter().map(|bank| bank.metatiles.items.len() - 1);
        source.data("last_metatiles", lasts);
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
