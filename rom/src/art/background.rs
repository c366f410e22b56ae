//! One bank's pattern table for the background, and the metatiles built from it. Both keep each thing once.

use std::path::{Path, PathBuf};

use super::{
    colors::Palette,
    sheet::{Sheet, Size, TILE_BYTES, Tile},
};
use crate::{Error, sources::ART_DIR};

pub(super) const CELL: Size = Size::new(16, 16);
const TILE_SIDE: usize = 8;

/// A cell of 16 by 16 pixels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Metatile {
    /// Top left, top right, bottom left, bottom right.
    pub(super) tiles: [u8; 4],
    pub(super) palette: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct MetatileId(pub(super) u8);

impl MetatileId {
    /// The bare backdrop. Words are written over it, so it has the font's palette.
    pub(super) const BLANK: Self = Self(0);
}

#[derive(Clone)]
pub(super) struct Background {
    pub(super) tiles: Table<Tile>,
    pub(super) metatiles: Table<Metatile>,
}

impl Background {
    pub(super) fn new() -> Self {
        let blank = Metatile {
            tiles: [0; 4],
            palette: 0,
        };
        Self {
            tiles: Table::new("background tile", [0; TILE_BYTES]),
            metatiles: Table::new("cell", blank),
        }
    }

    /// The numbers of a sheet's 8 by 8 tiles, row by row, for letters and icons.
    pub(super) fn add_glyphs(&mut self, sheet: &Sheet, palette: Palette) -> Result<Vec<u8>, Error> {
        sheet.fit((0, 0), sheet.size(), &[palette])?;
        (corners(sheet.size(), TILE_SIDE))
            .map(|corner| {
                self.tiles
                    .find_or_add(sheet.tile(corner, &palette), sheet, corner)
            })
            .collect()
    }

    /// Numbers a sheet's cells one after the other, so that the 6502 can count from the first,
    /// which this returns. `palette` is the one that they must all have.
    pub(super) fn add_strip(
        &mut self,
        sheet: &Sheet,
        palettes: &[Palette],
        palette: Option<usize>,
    ) -> Result<MetatileId, Error> {
        let first = self.metatiles.items.len();
        for corner in corners(sheet.size(), CELL.width) {
            let cell = self.cut(sheet, corner, palettes, palette)?;
            self.metatiles.add(cell, sheet, corner)?;
        }
        Ok(MetatileId(first as u8))
    }

    /// The numbers of a sheet's cells, row by row.
    pub(super) fn add_picture(
        &mut self,
        sheet: &Sheet,
        palettes: &[Palette],
    ) -> Result<Vec<MetatileId>, Error> {
        (corners(sheet.size(), CELL.width))
            .map(|corner| {
                let cell = self.cut(sheet, corner, palettes, None)?;
                let id = self.metatiles.find_or_add(cell, sheet, corner)?;
                Ok(MetatileId(id))
            })
            .collect()
    }

    /// Where several palettes have a cell's colours, it takes the one that needs the fewest new tiles.
    fn cut(
        &mut self,
        sheet: &Sheet,
        (left, top): (usize, usize),
        palettes: &[Palette],
        only: Option<usize>,
    ) -> Result<Metatile, Error> {
        let allowed = only.map_or(0..palettes.len(), |index| index..index + 1);
        sheet.fit((left, top), CELL, &palettes[allowed.clone()])?;
        let quarters = || corners(CELL, TILE_SIDE).map(|(x, y)| (left + x, top + y));
        let new_tiles = |&index: &usize| {
            let tiles = quarters().map(|corner| sheet.tile(corner, &palettes[index]));
            tiles
                .filter(|tile| !self.tiles.items.contains(tile))
                .count()
        };
        let palette = allowed
            .filter(|&index| sheet.is_in((left, top), CELL, &palettes[index]))
            .min_by_key(new_tiles)
            .expect("a palette was fitted to this cell");

        let mut tiles = [0; 4];
        for (number, corner) in tiles.iter_mut().zip(quarters()) {
            let tile = sheet.tile(corner, &palettes[palette]);
            *number = self.tiles.find_or_add(tile, sheet, corner)?;
        }
        Ok(Metatile {
            tiles,
            palette: palette as u8,
        })
    }
}

/// Up to 256 things, which the 6502 knows by their numbers.
#[derive(Clone)]
pub(super) struct Table<T> {
    pub(super) items: Vec<T>,
    noun: &'static str,
    /// How many of them each file added, for the error when the table is full.
    spent: Vec<(PathBuf, usize)>,
}

impl<T: PartialEq> Table<T> {
    fn new(noun: &'static str, blank: T) -> Self {
        Self {
            items: vec![blank],
            noun,
            spent: Vec::new(),
        }
    }

    fn find_or_add(&mut self, item: T, sheet: &Sheet, corner: (usize, usize)) -> Result<u8, Error> {
        match self.items.iter().position(|other| *other == item) {
            Some(index) => Ok(index as u8),
            None => self.add(item, sheet, corner),
        }
    }

    fn add(&mut self, item: T, sheet: &Sheet, (x, y): (usize, usize)) -> Result<u8, Error> {
        let Ok(number) = u8::try_from(self.items.len()) else {
            return Err(sheet.error_at(x, y, &self.overflow()));
        };
        self.items.push(item);
        match self.spent.last_mut() {
            Some((path, count)) if path == sheet.path() => *count += 1,
            _ => self.spent.push((sheet.path().to_owned(), 1)),
        }
        Ok(number)
    }

    fn overflow(&self) -> String {
        let mut report = format!(
            "starts its bank's 257th different {}; there is room for 256. Whatever was added, \
             here or earlier, must reuse more. They went to:",
            self.noun
        );
        for (path, count) in &self.spent {
            let name = path.strip_prefix(Path::new(ART_DIR)).unwrap_or(path);
            report += &format!("\n{count:>4} {}", name.display());
        }
        report
    }
}

/// The top left corners of the squares that fill an area, row by row.
fn corners(size: Size, side: usize) -> impl Iterator<Item = (usize, usize)> {
    let row = move |y| (0..size.width).step_by(side).map(move |x| (x, y));
    (0..size.height).step_by(side).flat_map(row)
}
