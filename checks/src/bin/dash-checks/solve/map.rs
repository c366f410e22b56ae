//! A picture of a room, with a route or a search's reach drawn on it.

use std::path::Path;

use anyhow::{Context, Result};
use dash_checks::{Cart, Machine, Mode, Position};
use framepump::{Buttons, Picture, Script};
use image::{Rgb, RgbImage};

const SCALE: u32 = 3;

const RUNNING: Rgb<u8> = Rgb([255, 255, 255]);
const JUMPING: Rgb<u8> = Rgb([255, 220, 60]);
const DASHING: Rgb<u8> = Rgb([80, 230, 255]);
const REACHED: Rgb<u8> = Rgb([200, 60, 60]);

#[derive(Clone)]
pub(super) struct Map(RgbImage);

impl Map {
    /// The first room of a cartridge, as it opens.
    pub(super) fn of(cart: &Cart) -> Result<Self> {
        let mut game = cart.start(Machine::NTSC, Mode::Normal)?;
        game.tick(Buttons::NONE)?;
        let picture = game.console().picture();
        let (width, height) = (
            Picture::WIDTH as u32 * SCALE,
            Picture::HEIGHT as u32 * SCALE,
        );
        let pixel = |x, y| Rgb(picture.rgb_at((x / SCALE) as usize, (y / SCALE) as usize));
        Ok(Self(RgbImage::from_fn(width, height, pixel)))
    }

    /// A dot for each tick, in the colour of the button that is down.
    pub(super) fn draw_route(&mut self, path: &[Position], route: &Script) {
        for (&place, buttons) in path.iter().zip(route.inputs()) {
            let color = match buttons {
                _ if buttons.contains(Buttons::B) => DASHING,
                _ if buttons.contains(Buttons::A) => JUMPING,
                _ => RUNNING,
            };
            self.dot(place, SCALE + 1, color);
        }
    }

    pub(super) fn draw_reach(&mut self, places: &[Position]) {
        places
            .iter()
            .for_each(|&place| self.dot(place, SCALE - 1, REACHED));
    }

    pub(super) fn save(&self, path: &Path) -> Result<()> {
        self.0
            .save(path)
            .with_context(|| format!("cannot write {}", path.display()))
    }

    fn dot(&mut self, place: Position, size: u32, color: Rgb<u8>) {
        let (left, top) = place.middle();
        let (left, top) = (u32::from(left), u32::from(top));
        for (x, y) in (0..size * size).map(|index| (index % size, index / size)) {
            if let Some(pixel) = self
                .0
                .get_pixel_mut_checked(left * SCALE + x, top * SCALE + y)
            {
                *pixel = color;
            }
        }
    }
}
