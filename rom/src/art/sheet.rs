//! A PNG file in the console's colours, and the tiles that are cut from it.

use std::{
    fmt,
    io::Cursor,
    path::{Path, PathBuf},
};

use image::{ImageFormat, ImageReader, Limits, RgbaImage};

use super::colors::{Color, NesColors, Palette};
use crate::Error;

pub(crate) const TILE_BYTES: usize = 16;
const MAX_SIDE: u32 = 1024;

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

    pub(crate) fn of(image: &RgbaImage) -> Self {
        Self::new(image.width() as usize, image.height() as usize)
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
        let image = decode_png(path, bytes)?;
        let mut sheet = Self {
            path: path.to_owned(),
            size: Size::of(&image),
            colors: Vec::new(),
        };
        // Most pixels are like the one before, and every build reads a million of them.
        let mut last = None;
        for (x, y, &pixel) in image.enumerate_pixels() {
            let color = match last {
                Some((same, color)) if same == pixel => color,
                _ => (chart.identify(pixel))
                    .map_err(|cause| sheet.error_at(x as usize, y as usize, &cause))?,
            };
            last = Some((pixel, color));
            sheet.colors.push(color);
        }
        Ok(sheet)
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
    pub(crate) fn is_in(&self, corner: (usize, usize), size: Size, palette: &Palette) -> bool {
        self.strays(corner, size, *palette).next().is_none()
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
            .position(|&palette| strays(palette).next().is_none())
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
            for x in 0..8 {
                let color = self.color(left + x, top + y);
                let index = palette.iter().position(|&other| other == color);
                let index = index.expect("the palette was fitted to these pixels") as u8;
                tile[y] |= (index & 1) << (7 - x);
                tile[y + 8] |= (index >> 1) << (7 - x);
            }
        }
        tile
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

pub(super) fn decode_png(path: &Path, bytes: &[u8]) -> Result<RgbaImage, Error> {
    let mut limits = Limits::default();
    limits.max_image_width = Some(MAX_SIDE);
    limits.max_image_height = Some(MAX_SIDE);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
    reader.limits(limits);
    let image = reader.decode().map_err(|cause| {
        let cause = format!("not a PNG of at most {MAX_SIDE} pixels a side: {cause}");
        Error::in_file(path, cause)
    })?;
    Ok(image.into_rgba8())
}
