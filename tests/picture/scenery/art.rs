//! The art files, for comparing with the console's picture.

use std::collections::HashMap;

use framepump::{Console, Picture, Sprite};

pub(super) const BLACK: u8 = 0x0F;
pub(super) const WORLDS: [&str; 5] = ["1-keep", "2-grotto", "3-foundry", "4-summit", "5-night"];

/// A PNG of `rom/art`, in the console's colours.
pub(super) struct Art {
    width: usize,
    colors: Vec<u8>,
}

impl Art {
    pub(super) fn open(name: &str) -> Self {
        let open = |name: &str| {
            let folder = dash_rom::workspace().join("rom/art");
            image::open(folder.join(name)).unwrap().into_rgb8()
        };
        let mut numbers: HashMap<_, u8> =
            open("nes-colors.png").pixels().copied().zip(0..).collect();
        numbers.insert(image::Rgb([0; 3]), BLACK);
        let image = open(&format!("{name}.png"));
        Self {
            width: image.width() as usize,
            colors: image.pixels().map(|pixel| numbers[pixel]).collect(),
        }
    }

    /// A file of `tiles/`, in which black stands for a world's backdrop.
    pub(super) fn shared(name: &str, backdrop: u8) -> Self {
        let mut art = Self::open(&format!("tiles/{name}"));
        for color in art.colors.iter_mut().filter(|color| **color == BLACK) {
            *color = backdrop;
        }
        art
    }

    pub(super) fn at(&self, x: usize, y: usize) -> u8 {
        self.colors[y * self.width + x]
    }
}

/// One frame's background.
pub(super) struct Shown {
    picture: Picture,
    sprites: Vec<Sprite>,
}

impl Shown {
    /// Steps a copy of the console, since the picture is a frame behind RAM.
    pub(super) fn next(console: &Console) -> Self {
        let mut later = console.clone();
        later.step(framepump::Buttons::NONE);
        let sprites = [console.sprites(), later.sprites()].concat();
        Self {
            picture: later.picture(),
            sprites: (sprites.into_iter())
                .filter(|sprite| usize::from(sprite.y) < Picture::HEIGHT)
                .collect(),
        }
    }

    /// Whether a pixel has this colour, or lies under a sprite.
    pub(super) fn has(&self, x: usize, y: usize, color: u8) -> bool {
        let covers = |sprite: &Sprite| {
            x.wrapping_sub(sprite.x.into()) < 8 && y.wrapping_sub(usize::from(sprite.y) + 1) < 16
        };
        self.picture.color_at(x, y) == color || self.sprites.iter().any(covers)
    }

    /// Whether the cell at a place has the colours that `wanted` gives for an x and y within it.
    pub(super) fn has_cell(&self, place: u8, wanted: impl Fn(usize, usize) -> u8) -> bool {
        let (left, top) = (usize::from(place % 16) * 16, usize::from(place / 16) * 16);
        (0..16).all(|y| (0..16).all(|x| self.has(left + x, top + y, wanted(x, y))))
    }
}
