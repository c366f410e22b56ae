//! One frame of video.

use std::{fmt, io::Cursor, path::Path, sync::Arc};

use image::{ImageFormat, Rgb, RgbImage};

use crate::{
    error::{Error, Result},
    files,
    formats::palette::rgb,
};

const MAX_SCALE: u32 = 16;
const COLOR_BITS: u16 = 0x3F;

/// One frame as the PPU drew it, with no filter and no cropping.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    pixels: Arc<[u16]>,
}

impl Picture {
    /// Pixels across.
    pub const WIDTH: usize = 256;
    /// Pixels down.
    pub const HEIGHT: usize = 240;

    /// The NES colour, $00 to $3F, of a pixel.
    ///
    /// # Panics
    ///
    /// If the pixel is outside the picture.
    #[track_caller]
    pub fn color_at(&self, x: usize, y: usize) -> u8 {
        (self.pixel(x, y) & COLOR_BITS) as u8
    }

    /// The red, green and blue of a pixel, as [`save_png`](Self::save_png) writes them.
    ///
    /// # Panics
    ///
    /// If the pixel is outside the picture.
    #[track_caller]
    pub fn rgb_at(&self, x: usize, y: usize) -> [u8; 3] {
        rgb(self.pixel(x, y))
    }

    /// Writes a PNG file, enlarged `scale` (1 to 16) times, making its folder if need be.
    pub fn save_png(&self, path: impl AsRef<Path>, scale: u32) -> Result<()> {
        check_scale(scale)?;
        write_png(path.as_ref(), &self.to_image(scale))
    }

    pub(crate) fn to_image(&self, scale: u32) -> RgbImage {
        let (width, height) = (Self::WIDTH as u32 * scale, Self::HEIGHT as u32 * scale);
        RgbImage::from_fn(width, height, |x, y| {
            Rgb(rgb(self.pixel((x / scale) as usize, (y / scale) as usize)))
        })
    }

    pub(crate) fn new(pixels: &[u16]) -> Self {
        Self {
            pixels: pixels.into(),
        }
    }

    /// The colour with its emphasis bits.
    #[track_caller]
    pub(crate) fn pixel(&self, x: usize, y: usize) -> u16 {
        assert!(
            x < Self::WIDTH && y < Self::HEIGHT,
            "({x}, {y}) is outside the picture"
        );
        self.pixels[y * Self::WIDTH + x]
    }
}

/// A digest, so that a failed `assert_eq!` does not print every pixel.
impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes: Vec<u8> = self
            .pixels
            .iter()
            .flat_map(|pixel| pixel.to_le_bytes())
            .collect();
        write!(f, "Picture({:x})", md5::compute(bytes))
    }
}

pub(crate) fn write_png(path: &Path, image: &RgbImage) -> Result<()> {
    let mut png = Cursor::new(Vec::new());
    image
        .write_to(&mut png, ImageFormat::Png)
        .expect("any RGB image encodes to memory");
    files::write(path, png.get_ref())
}

pub(crate) fn check_scale(scale: u32) -> Result<()> {
    match scale {
        1..=MAX_SCALE => Ok(()),
        _ => Err(Error::input(format!(
            "the scale is {scale}; it must be from 1 to {MAX_SCALE}"
        ))),
    }
}
