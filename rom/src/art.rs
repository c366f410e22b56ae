//! Turns the PNG files into tiles and palettes.

mod background;
mod colors;
mod packing;
mod png_file;
mod scenery;
mod sheet;
mod sprites;
mod stand_ins;

use std::path::Path;

use colors::NesColors;
pub(crate) use scenery::write as write_scenery;
pub(crate) use sheet::TILE_BYTES;
use sheet::{Sheet, Size};
pub(crate) use sprites::write as write_sprites;

use crate::{
    Error,
    sources::{ART_DIR, Sources},
};

/// How many banks of CHR hold tiles.
pub(crate) const TILE_BANKS: usize = 3;
/// Each world's folder, and its bank. The screens are in bank 0.
const WORLDS: [(&str, usize); 5] = [
    ("1-keep", 1),
    ("2-grotto", 1),
    ("3-foundry", 2),
    ("4-summit", 2),
    ("5-night", 0),
];

/// The art folder, with the colours that its pictures are read in.
pub(crate) struct Art<'a> {
    sources: &'a Sources,
    colors: NesColors,
}

impl<'a> Art<'a> {
    pub(crate) fn open(sources: &'a Sources) -> Result<Self, Error> {
        let chart = Path::new(ART_DIR).join("nes-colors.png");
        let colors = NesColors::read(&chart, sources.get(&chart)?)?;
        Ok(Self { sources, colors })
    }

    fn has(&self, name: &str) -> bool {
        self.sources.get(&Path::new(ART_DIR).join(name)).is_ok()
    }

    /// The picture at `name` in the art folder, which must be of this size.
    fn sheet(&self, name: &str, size: Size) -> Result<Sheet, Error> {
        let path = Path::new(ART_DIR).join(name);
        let sheet = Sheet::read(&path, self.sources.get(&path)?, &self.colors)?;
        sheet.size().require(size, &path)?;
        Ok(sheet)
    }

    /// Every picture in a subfolder.
    fn sheets_in(&self, folder: &str) -> Result<Vec<Sheet>, Error> {
        (self
            .sources
            .of_kind(&Path::new(ART_DIR).join(folder), "png"))
        .map(|(path, bytes)| Sheet::read(path, bytes, &self.colors))
        .collect()
    }
}
