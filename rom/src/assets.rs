//! Writes the art and the rooms as 6502 source and CHR data.

use std::{fmt::Display, path::Path};

use crate::{
    Error,
    art::{Art, Background, CellKind, MetatileId, Size, Sprites, TILE_BYTES},
    room::{self, Grid, Scenery, Things},
    sources::{ROOMS_DIR, Sources},
};

const PATTERN_TABLE_BYTES: usize = 256 * TILE_BYTES;
/// A picture has the room's rows and the one that many TVs hide.
const PICTURE_ROWS: usize = room::ROWS as usize + 1;
const FIRST_GLYPH: usize = b' ' as usize;

pub(crate) struct Assets {
    /// Names in the generated folder, and their bytes.
    pub(crate) files: [(&'static str, Vec<u8>); 3],
    pub(crate) tiles_used: usize,
}

pub(crate) fn generate(sources: &Sources) -> Result<Assets, Error> {
    let art = Art::open(sources)?;
    let mut background = Background::new(art.palettes.background());
    let mut source = Source::default();

    source.data("palettes", art.palettes.bytes());
    let glyphs = background.add_glyphs(&art.sheet("font.png", Size::new(128, 32))?)?;
    source.data("glyph_tiles", &glyphs);
    let icons = background.add_glyphs(&art.sheet("hud.png", Size::new(40, 8))?)?;
    source.data("hud_tiles", icons);

    write_screens(&mut source, &art, &mut background)?;
    let scenery = Scenery::read(&art, &mut background)?;
    write_rooms(&mut source, sources, &scenery, &glyphs, &mut background)?;
    write_metatiles(&mut source, &background);

    let sprites = Sprites::read(&art)?;
    for strip in &sprites.strips {
        let name = format!("SPRITE_{}", strip.name.to_uppercase());
        source.constant(&name, strip.first);
        source.constant(&format!("{name}_PALETTE"), strip.palette);
        source.constant(&format!("{name}_WIDTH"), strip.width);
    }

    let mut chr = background.tiles().concat();
    chr.resize(PATTERN_TABLE_BYTES, 0);
    chr.extend(sprites.tiles.concat());
    let data = format!(
        ".rodata\n{}.segment \"CHR\"\n.incbin \"tiles.chr\"\n",
        source.data
    );
    Ok(Assets {
        files: [
            ("assets.inc", source.constants.into_bytes()),
            ("assets.s", data.into_bytes()),
            ("tiles.chr", chr),
        ],
        tiles_used: background.tiles().len() + sprites.tiles.len(),
    })
}

fn write_screens(
    source: &mut Source,
    art: &Art<'_>,
    background: &mut Background<'_>,
) -> Result<(), Error> {
    source.constant("PICTURE_TOP_ROW", room::TOP_ROW);
    source.constant("PICTURE_ROWS", PICTURE_ROWS);
    let size = Size::new(room::COLUMNS as usize * 16, PICTURE_ROWS * 16);
    for sheet in art.sheets_in("screens")? {
        sheet.size().require(size, sheet.path())?;
        let cells = background.cut(&sheet, CellKind::Empty)?;
        let picture = background.add_picture(sheet.path(), &cells)?;
        source.picture(&format!("picture_{}", sheet.name()?), &picture);
    }
    Ok(())
}

fn write_rooms(
    source: &mut Source,
    sources: &Sources,
    scenery: &Scenery,
    glyphs: &[u8],
    background: &mut Background<'_>,
) -> Result<(), Error> {
    let has_glyph = |letter: char| {
        let tile = glyphs.get((letter as usize).wrapping_sub(FIRST_GLYPH));
        tile.is_some_and(|&tile| tile != 0)
    };
    let (mut rooms, mut coins) = (0, 0);
    for (path, bytes) in sources.of_kind(Path::new(ROOMS_DIR), "txt") {
        let grid = Grid::read(path, bytes)?;
        let things = Things::find(&grid)?;
        let picture = background.add_picture(grid.path(), &scenery.paint(&grid))?;
        source.picture(&format!("room_picture_{rooms}"), &picture);
        source.data(&format!("room_name_{rooms}"), grid.name(has_glyph)?.bytes());
        source.data(&format!("room_things_{rooms}"), room::table_list(&things));
        rooms += 1;
        coins += things.coins.len();
    }
    if rooms == 0 {
        return Err(Error::in_file(
            Path::new(ROOMS_DIR),
            "there is no room (.txt) here",
        ));
    }
    for table in ["room_picture", "room_name", "room_things"] {
        for (half, operator) in [("lo", '<'), ("hi", '>')] {
            let entries = (0..rooms).map(|room| format!("{operator}{table}_{room}"));
            source.data(&format!("{table}_{half}"), entries);
        }
    }
    source.constant("ROOM_COUNT", rooms);
    source.constant("ROOM_NAME_LENGTH", room::NAME_LENGTH);
    source.constant("TOTAL_COINS", coins);
    source.constant("MAX_COINS", room::MAX_COINS);
    source.constant("MAX_FLAGS", room::MAX_FLAGS);
    source.constant("MAX_HAZARDS", room::MAX_HAZARDS);
    source.constant("MAX_SHOTS", room::MAX_SHOTS);
    Ok(())
}

fn write_metatiles(source: &mut Source, background: &Background<'_>) {
    let metatiles = background.metatiles();
    source.constant("METATILE_BLANK", 0);
    let quarters = ["top_left", "top_right", "bottom_left", "bottom_right"];
    for (index, quarter) in quarters.into_iter().enumerate() {
        let tiles = metatiles.iter().map(|metatile| metatile.tiles[index]);
        source.data(&format!("metatile_{quarter}"), tiles);
    }
    source.data("metatile_palette", metatiles.iter().map(|m| m.palette));
    source.data("metatile_cell", metatiles.iter().map(|m| m.kind.symbol()));
}

/// The two generated sources: constants, which the code needs first, and data.
#[derive(Default)]
struct Source {
    constants: String,
    data: String,
}

impl Source {
    fn constant(&mut self, name: &str, value: impl Display) {
        self.constants += &format!("{name} = {value}\n");
    }

    fn data(&mut self, label: &str, bytes: impl IntoIterator<Item = impl Display>) {
        self.data += &format!("{label}:\n");
        let bytes = Vec::from_iter(bytes.into_iter().map(|byte| byte.to_string()));
        for line in bytes.chunks(16) {
            self.data += &format!("  .byte {}\n", line.join(", "));
        }
    }

    fn picture(&mut self, label: &str, cells: &[MetatileId]) {
        self.data(label, cells.iter().map(|id| id.0));
    }
}
