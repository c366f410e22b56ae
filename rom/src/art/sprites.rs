//! The sprites' pattern table. A sheet is cut into sprites of 8 by 16 pixels, left to right.

use super::{
    Art,
    sheet::{Size, Tile},
};
use crate::{Error, assets::Source};

const SPRITE: Size = Size::new(8, 16);
const TABLE_TILES: usize = 256;

/// The tables that the view draws from, and the pattern table.
pub(crate) fn write(art: &Art<'_>) -> Result<(Source, Vec<Tile>), Error> {
    let (sprites, mut source) = (Sprites::read(art)?, Source::default());
    for strip in &sprites.strips {
        let name = format!("SPRITE_{}", strip.name.to_uppercase());
        source.constant(&name, strip.first);
        source.constant(&format!("{name}_PALETTE"), strip.palette);
        source.constant(&format!("{name}_WIDTH"), strip.width);
    }
    Ok((source, sprites.tiles))
}

pub(crate) struct Sprites {
    pub(crate) tiles: Vec<Tile>,
    pub(crate) strips: Vec<Strip>,
}

/// Where one sheet's sprites went.
pub(crate) struct Strip {
    pub(crate) name: String,
    /// The first sprite as OAM numbers it. Each next one is two more.
    pub(crate) first: u8,
    pub(crate) palette: usize,
    pub(crate) width: usize,
}

impl Sprites {
    pub(crate) fn read(art: &Art<'_>) -> Result<Self, Error> {
        let palettes = art.palettes.sprites();
        let (mut tiles, mut strips) = (Vec::new(), Vec::new());
        for sheet in art.sheets_in("sprites")? {
            let size = sheet.size();
            let whole = Size::new(size.width.next_multiple_of(SPRITE.width), SPRITE.height);
            size.require(whole, sheet.path())?;
            let palette = sheet.fit((0, 0), size, palettes)?;

            // A wide picture is mirrored by flipping bit 1 of its number, so strips start on a pair.
            tiles.resize(tiles.len().next_multiple_of(4), Tile::default());
            let first = tiles.len();
            for x in (0..size.width).step_by(SPRITE.width) {
                if tiles.len() == TABLE_TILES {
                    let cause = "starts the game's 129th sprite; there is room for 128";
                    return Err(sheet.error_at(x, 0, cause));
                }
                tiles.extend([0, 8].map(|y| sheet.tile((x, y), &palettes[palette])));
            }
            strips.push(Strip {
                name: sheet.name()?,
                first: first as u8 | 1, // bit 0 picks the second pattern table
                palette,
                width: size.width,
            });
        }
        Ok(Self { tiles, strips })
    }
}
