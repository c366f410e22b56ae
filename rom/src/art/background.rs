//! The background's pattern table and the metatiles built from it. Both keep each thing once.

use std::path::Path;

use super::{
    colors::Palette,
    sheet::{Sheet, Size, TILE_BYTES, Tile},
};
use crate::Error;

const CELL: Size = Size::new(16, 16);

/// What a cell does to the player.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CellKind {
    Empty,
    Solid,
    Spikes,
    Door,
}

impl CellKind {
    /// Its name in `sim/state.s`.
    pub(crate) fn symbol(self) -> &'static str {
        match self {
            Self::Empty => "CELL_EMPTY",
            Self::Solid => "CELL_SOLID",
            Self::Spikes => "CELL_SPIKES",
            Self::Door => "CELL_DOOR",
        }
    }
}

/// A cell of 16 by 16 pixels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Metatile {
    /// Top left, top right, bottom left, bottom right.
    pub(crate) tiles: [u8; 4],
    pub(crate) palette: u8,
    pub(crate) kind: CellKind,
}

impl Metatile {
    /// Words are written over it, so it has the font's palette.
    pub(crate) const BLANK: Self = Self {
        tiles: [0; 4],
        palette: 0,
        kind: CellKind::Empty,
    };
}

#[derive(Clone, Copy)]
pub(crate) struct MetatileId(pub(crate) u8);

pub(crate) struct Background<'a> {
    palettes: &'a [Palette],
    tiles: Vec<Tile>,
    metatiles: Vec<Metatile>,
}

impl<'a> Background<'a> {
    /// Tile 0 and metatile 0 are blank.
    pub(crate) fn new(palettes: &'a [Palette]) -> Self {
        Self {
            palettes,
            tiles: vec![[0; TILE_BYTES]],
            metatiles: vec![Metatile::BLANK],
        }
    }

    pub(crate) fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    pub(crate) fn metatiles(&self) -> &[Metatile] {
        &self.metatiles
    }

    /// The numbers of a sheet's 8 by 8 tiles, row by row, for letters and icons.
    pub(crate) fn add_glyphs(&mut self, sheet: &Sheet) -> Result<Vec<u8>, Error> {
        sheet.fit((0, 0), sheet.size(), &self.palettes[..1])?;
        (corners(sheet.size(), 8))
            .map(|corner| self.add_tile(sheet, corner, 0))
            .collect()
    }

    /// A sheet's cells, row by row.
    pub(crate) fn cut(&mut self, sheet: &Sheet, kind: CellKind) -> Result<Vec<Metatile>, Error> {
        let mut cells = Vec::new();
        for (left, top) in corners(sheet.size(), CELL.width) {
            let palette = sheet.fit((left, top), CELL, self.palettes)?;
            let mut tiles = [0; 4];
            for (tile, (x, y)) in tiles.iter_mut().zip(corners(CELL, 8)) {
                *tile = self.add_tile(sheet, (left + x, top + y), palette)?;
            }
            cells.push(Metatile {
                tiles,
                palette: palette as u8,
                kind,
            });
        }
        Ok(cells)
    }

    /// Numbers the cells of the picture that `path` describes.
    pub(crate) fn add_picture(
        &mut self,
        path: &Path,
        cells: &[Metatile],
    ) -> Result<Vec<MetatileId>, Error> {
        let mut add = |(index, &cell): (usize, &Metatile)| {
            intern(&mut self.metatiles, cell)
                .map(MetatileId)
                .ok_or_else(|| {
                    let (column, row) = (index % 16 + 1, index / 16 + 1);
                    let cause = "would be the game's 257th different cell; there is room for 256";
                    Error::in_file(
                        path,
                        format!("the cell in column {column}, row {row} {cause}"),
                    )
                })
        };
        cells.iter().enumerate().map(&mut add).collect()
    }

    fn add_tile(
        &mut self,
        sheet: &Sheet,
        (x, y): (usize, usize),
        palette: usize,
    ) -> Result<u8, Error> {
        let cause = "starts the game's 257th different background tile; there is room for 256";
        intern(&mut self.tiles, sheet.tile((x, y), &self.palettes[palette]))
            .ok_or_else(|| sheet.error_at(x, y, cause))
    }
}

/// The top left corners of the squares that fill an area, row by row.
fn corners(size: Size, side: usize) -> impl Iterator<Item = (usize, usize)> {
    let row = move |y| (0..size.width).step_by(side).map(move |x| (x, y));
    (0..size.height).step_by(side).flat_map(row)
}

/// The item's number in the list, to which it is added if new; `None` past 255.
fn intern<T: PartialEq>(list: &mut Vec<T>, item: T) -> Option<u8> {
    let index = list.iter().position(|other| *other == item);
    let index = index.unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    });
    u8::try_from(index).ok()
}
