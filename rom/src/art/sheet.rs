//! A PNG file in the console's colours, and the tiles that are cut from it.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use super::{
    colors::{Color, NesColors, Palette},
    png_file,
};
use crate::{Error, sources::ART_DIR};

pub(crate) const TILE_BYTES: usize = 16;

/// Eight by eight pixels as CHR holds them: the low bits of each line, then the high bits.
pub(crate) type Tile = [u8; TILE_BYTES];

/// In pixels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Size {
    pub(crate) width: usize,
    pub(crate) height: usize,
}

impl Size {
    pub(crate) const fn new(width: usize, height: usize) -> Self {
        Self { width, height }
    }

    pub(crate) fn require(self, wanted: Self, path: &Path) -> Result<(), Error> {
        if self == wanted {
            return Ok(());
        }
        let cause = format!("the picture is {self} pixels, but must be {wanted}");
        Err(Error::in_file(path, cause))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} by {}", self.width, self.height)
    }
}

pub(crate) struct Sheet {
    path: PathBuf,
    size: Size,
    colors: Vec<Color>,
}

impl Sheet {
    pub(crate) fn read(path: &Path, bytes: &[u8], chart: &NesColors) -> Result<Self, Error> {
        let (size, pixels) = png_file::decode(path, bytes)?;
        let mut sheet = Self {
            path: path.to_owned(),
            size,
            colors: Vec::with_capacity(pixels.len()),
        };
        // Most pixels are like the one before, and every build reads a million of them.
        let mut last = None;
        for pixel in pixels {
            let color = match last {
                Some((same, color)) if same == pixel => color,
                _ => (chart.identify(pixel)).map_err(|cause| {
                    let index = sheet.colors.len();
                    sheet.error_at(index % size.width, index / size.width, &cause)
                })?,
            };
            last = Some((pixel, color));
            sheet.colors.push(color);
        }
        Ok(sheet)
    }

    /// One of a single colour, as if it were the file `name` in the art folder.
    pub(crate) fn blank(name: &str, size: Size, color: Color) -> Self {
        Self {
            path: Path::new(ART_DIR).join(name),
            size,
            colors: vec![color; size.width * size.height],
        }
    }

    pub(crate) fn paint(&mut self, x: usize, y: usize, color: Color) {
        self.colors[y * self.size.width + x] = color;
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// The file's name as the 6502 source spells it: `game-over.png` is `game_over`.
    pub(crate) fn name(&self) -> Result<String, Error> {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let name = stem.replace('-', "_");
        if name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
            return Ok(name);
        }
        let cause = "the file's name becomes a label, so it may hold only A to Z, digits, - and _";
        Err(Error::in_file(&self.path, cause))
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn color(&self, x: usize, y: usize) -> Color {
        self.colors[y * self.size.width + x]
    }

    pub(crate) fn error_at(&self, x: usize, y: usize, cause: &str) -> Error {
        Error::in_file(&self.path, format!("the pixel at x {x}, y {y} {cause}"))
    }

    /// Whether a palette has every colour of an area.
    pub(crate) fn is_in(&self, (left, top): (usize, usize), size: Size, palette: &Palette) -> bool {
        (top..top + size.height).all(|y| {
            let mut colors = self.line((left, y), size.width).iter();
            colors.all(|&color| index_in(palette, color).is_some())
        })
    }

    /// The first palette that has every colour of an area. If none has, the error names a pixel
    /// that the best of them lacks, which is most likely the stray one.
    pub(crate) fn fit(
        &self,
        (left, top): (usize, usize),
        size: Size,
        palettes: &[Palette],
    ) -> Result<usize, Error> {
        let strays = |palette| self.strays((left, top), size, palette);
        if let Some(index) = palettes
            .iter()
            .position(|palette| self.is_in((left, top), size, palette))
        {
            return Ok(index);
        }
        let best = (0..palettes.len())
            .min_by_key(|&index| strays(palettes[index]).count())
            .expect("there are four palettes");
        let (x, y) = strays(palettes[best]).next().expect("no palette fits");
        let [backdrop, first, second, third] = palettes[best];
        let cause = format!(
            "is colour {}, but the {size} pixels from x {left}, y {top} must share one palette \
             of palettes.png, and the one that fits best has only {backdrop}, {first}, {second} and {third}",
            self.color(x, y)
        );
        Err(self.error_at(x, y, &cause))
    }

    /// The tile with this top left corner, in a palette that fits it.
    pub(crate) fn tile(&self, (left, top): (usize, usize), palette: &Palette) -> Tile {
        let mut tile = [0; TILE_BYTES];
        for y in 0..8 {
            for &color in self.line((left, top + y), 8) {
                let index =
                    index_in(palette, color).expect("the palette was fitted to these pixels");
                tile[y] = tile[y] << 1 | index & 1;
                tile[y + 8] = tile[y + 8] << 1 | index >> 1;
            }
        }
        tile
    }

    fn line(&self, (left, y): (usize, usize), width: usize) -> &[Color] {
        &self.colors[y * self.size.width + left..][..width]
    }

    /// The pixels of an area whose colours a palette lacks.
    fn strays(
        &self,
        (left, top): (usize, usize),
        size: Size,
        palette: Palette,
    ) -> impl Iterator<Item = (usize, usize)> {
        (top..top + size.height)
            .flat_map(move |y| (left..left + size.width).map(move |x| (x, y)))
            .filter(move |&(x, y)| !palette.contains(&self.color(x, y)))
    }
}

/// Not `position`: this runs for every pixel, and the builder is compiled unoptimised.
fn index_in(palette: &Palette, color: Color) -> Option<u8> {
    let mut index = 0;
    while index < palette.len() {
        if palette[index] == color {
            return Some(index as u8);
        }
        index += 1;
    }
    None
}
