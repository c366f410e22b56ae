//! Writes the rooms, the art, the music and the demo as 6502 source and CHR data.

mod source;

pub(crate) use source::Source;

use crate::{
    Error,
    art::{self, Art, TILE_BYTES},
    demo, music,
    room::{self, Room},
    sources::Sources,
};

const PATTERN_TABLE_BYTES: usize = 256 * TILE_BYTES;

pub(crate) struct Assets {
    /// Names in the generated folder, and their bytes.
    pub(crate) files: Vec<(String, Vec<u8>)>,
    pub(crate) tiles_used: usize,
}

pub(crate) fn generate(sources: &Sources) -> Result<Assets, Error> {
    let art = Art::open(sources)?;
    let rooms = Room::read_all(sources)?;
    let scenery = art::write_scenery(&art)?;
    let (sprites, sprite_tiles) = art::write_sprites(&art)?;
    let parts = [
        ("rooms", room::write(&rooms, |c| scenery.has_glyph(c))?),
        ("scenery", scenery.source),
        ("sprites", sprites),
        ("music", music::write(sources)?),
        ("demo", demo::write(sources, &rooms)?),
    ];

    let (mut constants, mut data) = (String::new(), String::from(".rodata\n"));
    let mut files = Vec::new();
    for (name, source) in parts {
        constants += &source.constants;
        data += &format!(".include \"{name}.s\"\n");
        files.push((format!("{name}.s"), source.data.into_bytes()));
    }
    data += ".segment \"CHR\"\n.incbin \"tiles.chr\"\n";

    let mut chr = scenery.tiles.concat();
    chr.resize(PATTERN_TABLE_BYTES, 0);
    chr.extend(sprite_tiles.concat());
    files.extend([
        ("assets.inc".to_owned(), constants.into_bytes()),
        ("assets.s".to_owned(), data.into_bytes()),
        ("tiles.chr".to_owned(), chr),
    ]);
    Ok(Assets {
        files,
        tiles_used: scenery.tiles.len() + sprite_tiles.len(),
    })
}
