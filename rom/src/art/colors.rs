//! The console's 64 colours, and the palettes that Dash picks from them.

use std::{fmt, path::Path};

use super::png_file::{self, Rgba};
use super::sheet::{Sheet, Size};
use crate::Error;

/// A colour by the PPU's number for it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Color(pub(crate) u8);

impl Color {
    /// What a transparent pixel reads as.
    pub(crate) const BLACK: Self = Self(0x0F);
}

impl fmt::Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "${:02X}", self.0)
    }
}

/// The RGB that stands for each colour in the PNG files.
pub(crate) struct NesColors(Vec<[u8; 3]>);

impl NesColors {
    pub(crate) fn read(path: &Path, bytes: &[u8]) -> Result<Self, Error> {
        let (size, pixels) = png_file::decode(path, bytes)?;
        size.require(Size::new(16, 4), path)?;
        let rgb = |[red, green, blue, _]: Rgba| [red, green, blue];
        Ok(Self(pixels.into_iter().map(rgb).collect()))
    }

    /// The colour of a pixel, or what is wrong with it.
    pub(crate) fn identify(&self, pixel: Rgba) -> Result<Color, String> {
        let [red, green, blue, alpha] = pixel;
        let rgb = [red, green, blue];
        // The chart has several blacks, and the first of them, $0D, upsets TVs.
        if alpha == 0 || rgb == [0; 3] {
            return Ok(Color::BLACK);
        }
        if alpha != u8::MAX {
            return Err("is partly transparent".to_owned());
        }
        // The two whites are alike, and the last of them, $30, stays bright longer in a fade.
        if let Some(number) = self.0.iter().rposition(|&other| other == rgb) {
            return Ok(Color(number as u8));
        }
        let distance = |other: &[u8; 3]| -> u32 {
            (other.iter().zip(rgb))
                .map(|(&a, b)| u32::from(a.abs_diff(b)).pow(2))
                .sum()
        };
        let nearest = self.0.iter().min_by_key(|other| distance(other));
        let nearest = nearest.expect("the chart has 64 colours");
        Err(format!(
            "is {}, which is not in nes-colors.png; the nearest there is {}",
            hex(rgb),
            hex(*nearest)
        ))
    }
}

fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02X}{green:02X}{blue:02X}")
}

/// The backdrop, or a sprite's clear pixels, and three colours.
pub(crate) type Palette = [Color; 4];

/// The background's four palettes in one world or screen. Each starts with the backdrop.
#[derive(Clone, Copy)]
pub(super) struct ScenePalettes(pub(super) [Palette; 4]);

impl ScenePalettes {
    pub(super) const SIZE: Size = Size::new(4, 4);
    pub(super) const BYTES: usize = 16;

    pub(super) fn read(sheet: &Sheet) -> Result<Self, Error> {
        let backdrop = sheet.color(0, 0);
        if let Some(y) = (1..4).find(|&y| sheet.color(0, y) != backdrop) {
            let cause = format!("must be {backdrop}: the backdrop starts every palette");
            return Err(sheet.error_at(0, y, &cause));
        }
        let row = |y| std::array::from_fn(|x| sheet.color(x, y));
        Ok(Self(std::array::from_fn(row)))
    }

    pub(super) fn backdrop(&self) -> Color {
        self.0[0][0]
    }

    pub(super) fn bytes(&self) -> impl Iterator<Item = u8> + use<> {
        self.0.into_iter().flatten().map(|color| color.0)
    }
}
