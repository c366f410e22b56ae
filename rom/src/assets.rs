//! Writes the rooms, the art, the music and the demo as 6502 source and CHR data.

mod chr_data;
mod source;

pub(crate) use chr_data::ChrData;
pub(crate) use source::Source;

use crate::{
    Error, Part,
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
    /// The bytes of CHR that parts take.
    pub(crate) chr_used: Vec<(Part, usize)>,
}

pub(crate) fn generate(sources: &Sources) -> Result<Assets, Error> {
    let art = Art::open(sources)?;
    let rooms = Room::read_all(sources)?;
    let mut chr_data = ChrData::new();
    let scenery = art::write_scenery(&art, &mut chr_data)?;
    let (sprites, sprite_banks) = art::write_sprites(&art, &rooms)?;
    let has_glyph = |letter| scenery.has_glyph(letter);
    let parts = [
        ("rooms", room::write(&rooms, has_glyph, &mut chr_data)?),
        ("scenery", scenery.source),
        ("sprites", sprites),
        ("music", music::write(sources)?),
        ("demo", demo::write(sources, &rooms)?),
    ];

    let (chr_data, mut chr_used) = chr_data.finish();
    let (mut constants, mut data) = (chr_data.constants, String::from(".rodata\n"));
    let mut files = Vec::new();
    for (name, source) in parts {
        constants += &source.constants;
        data += &format!(".include \"{name}.s\"\n");
        files.push((format!("{name}.s"), source.data.into_bytes()));
    }
    data += ".segment \"CHR\"\n.incbin \"tiles.chr\"\n.include \"chr_data.s\"\n";

    let mut chr = Vec::new();
    for (scenery, sprites) in scenery.banks.iter().zip(&sprite_banks) {
        for (part, tiles) in [(Part::Scenery, scenery), (Part::Sprites, sprites)] {
            let end = chr.len() + PATTERN_TABLE_BYTES;
            chr.extend(tiles.concat());
            chr.resize(end, 0);
            chr_used.push((part, tiles.len() * TILE_BYTES));
        }
    }
    files.extend([
        ("assets.inc".to_owned(), constants.into_bytes()),
        ("assets.s".to_owned(), data.into_bytes()),
        ("chr_data.s".to_owned(), chr_data.data.into_bytes()),
        ("tiles.chr".to_owned(), chr),
    ]);
    let tables = scenery.banks.iter().chain(&sprite_banks);
    Ok(Assets {
        files,
        tiles_used: tables.map(Vec::len).sum(),
        chr_used,
    })
}
