//! Draws each window as a strip of frames: its first tries, and those on either side of its edge.

use std::path::Path;

use anyhow::{Context, Result};
use dash_checks::{Cart, Game, Position, Size};
use framepump::{BareCpu, Buttons, Console, Frames, Memory, Picture, Ticks};
use image::{Rgb, RgbImage, imageops};

use super::table::Row;

const FRAME_WIDTH: u32 = 40;
const FRAME_HEIGHT: u32 = 48;
const BAR_HEIGHT: u32 = 11;
const GAP: u32 = 2;
const GLYPH: u32 = 8;
const LABEL_LETTERS: usize = 14;
const LABEL_WIDTH: u32 = (LABEL_LETTERS as u32 + 1) * GLYPH;
const SCALE: u32 = 2;
/// A strip shows the first delays, the last inside the window and the first outside it.
const FIRST: u32 = 2;
const INSIDE: u32 = 4;
const OUTSIDE: u32 = 3;
const FLICKER_WAIT: Frames = Frames(4);

const PAPER: Rgb<u8> = Rgb([32, 32, 40]);
const INK: Rgb<u8> = Rgb([255; 3]);
const ACCEPTED: Rgb<u8> = Rgb([0, 120, 70]);
const REFUSED: Rgb<u8> = Rgb([170, 30, 30]);

pub(super) struct Strip {
    intended: Ticks,
    frames: Vec<Frame>,
    camera: Option<Position>,
}

struct Frame {
    delay: Ticks,
    picture: RgbImage,
}

impl Strip {
    pub(super) fn new(intended: Ticks) -> Self {
        Self {
            intended,
            frames: Vec::new(),
            camera: None,
        }
    }

    /// Keeps the picture around the player, if this delay is one to show.
    pub(super) fn add(&mut self, delay: Ticks, game: &Game) {
        let edge = self.intended.0.saturating_sub(INSIDE)..self.intended.0 + OUTSIDE;
        if delay.0 >= FIRST && !edge.contains(&delay.0) {
            return;
        }
        let mut game = game.clone();
        let held = Buttons::from_bits(game.peek("pad_held"));
        let flicker = game.constant("FLICKER_BIT");
        // The player flickers, so wait for a frame that shows it. A picture lags RAM by one.
        let is_shown = |console: &Console| console.peek("hurt_timer") & flicker == 0;
        let _ = game
            .console()
            .wait_until("the player", FLICKER_WAIT, held, is_shown);
        // The camera moves only when it must, so that a small move shows as one.
        let is_near = |last: &Position| {
            last.x
                .abs_diff(game.position().x)
                .max(last.y.abs_diff(game.position().y))
                <= 8
        };
        let at = self.camera.filter(is_near).unwrap_or(game.position());
        self.camera = Some(at);
        game.console().step(held);
        let screen = game.console().picture();
        let corner = |middle: u8, size: u32, limit: usize| {
            usize::from(middle)
                .saturating_sub(size as usize / 2)
                .min(limit - size as usize)
        };
        let left = corner(at.middle().0, FRAME_WIDTH, Picture::WIDTH);
        let top = corner(at.y, FRAME_HEIGHT, Picture::HEIGHT);
        let picture = RgbImage::from_fn(FRAME_WIDTH, FRAME_HEIGHT, |x, y| {
            Rgb(screen.rgb_at(left + x as usize, top + y as usize))
        });
        self.frames.push(Frame { delay, picture });
    }
}

pub(super) fn save(cart: &Cart, rows: &[Row], path: &Path) -> Result<()> {
    let pitch = FRAME_HEIGHT + BAR_HEIGHT + 2 * GAP;
    let width = LABEL_WIDTH + (FIRST + INSIDE + OUTSIDE) * (FRAME_WIDTH + GAP) + GLYPH;
    let mut sheet = Sheet {
        image: RgbImage::from_pixel(width, rows.len() as u32 * pitch + GAP, PAPER),
        font: BareCpu::new(cart.rom())?,
        cart,
    };
    for (number, row) in (0..).zip(rows) {
        sheet.draw_row(row, GAP + number * pitch)?;
    }
    let (width, height) = sheet.image.dimensions();
    imageops::resize(
        &sheet.image,
        width * SCALE,
        height * SCALE,
        imageops::Nearest,
    )
    .save(path)
    .with_context(|| format!("cannot write {}", path.display()))
}

struct Sheet<'a> {
    image: RgbImage,
    font: BareCpu,
    cart: &'a Cart,
}

impl Sheet<'_> {
    fn draw_row(&mut self, row: &Row, top: u32) -> Result<()> {
        for (number, line) in (0..).zip(wrap(&row.probe.label())) {
            self.write(&line, GLYPH / 2, top + (number + 1) * (GLYPH + GAP))?;
        }
        let (mut left, mut next) = (LABEL_WIDTH, 0);
        for frame in &row.strip.frames {
            // A wider gap stands for the delays that are left out.
            left += if frame.delay.0 == next { 0 } else { GLYPH };
            let is_accepted = row.accepts(frame.delay);
            let color = if is_accepted { ACCEPTED } else { REFUSED };
            let bar = RgbImage::from_pixel(FRAME_WIDTH, BAR_HEIGHT, color);
            imageops::replace(&mut self.image, &frame.picture, left.into(), top.into());
            imageops::replace(
                &mut self.image,
                &bar,
                left.into(),
                (top + FRAME_HEIGHT).into(),
            );
            let caption = match row.probe.size() {
                Size::Milliseconds(_) => frame.delay.0.to_string(),
                Size::Pixels(_) => format!("{}px", frame.delay.0 + 1),
            };
            let caption_top = top + FRAME_HEIGHT + GAP;
            self.write(&caption, left + 1, caption_top)?;
            if !is_accepted {
                self.write("x", left + FRAME_WIDTH - GLYPH - 1, caption_top)?;
            }
            (left, next) = (left + FRAME_WIDTH + GAP, frame.delay.0 + 1);
        }
        Ok(())
    }

    /// Writes in the cartridge's own font.
    fn write(&mut self, text: &str, left: u32, top: u32) -> Result<()> {
        const CHR_START: usize = 16 + 0x8000;
        let glyphs = self.cart.rom().symbols().address("glyph_tiles")?;
        for (column, letter) in (0..).zip(text.to_ascii_uppercase().bytes()) {
            let tile = usize::from(self.font.peek(glyphs + u16::from(letter - b' ')));
            let planes = &self.cart.rom().bytes()[CHR_START + tile * 16..][..16];
            for (x, y) in (0..GLYPH * GLYPH).map(|pixel| (pixel % GLYPH, pixel / GLYPH)) {
                let is_set = (planes[y as usize] | planes[y as usize + 8]) << x & 0x80 != 0;
                let pixel = self
                    .image
                    .get_pixel_mut_checked(left + column * GLYPH + x, top + y);
                if let Some(pixel) = pixel.filter(|_| is_set) {
                    *pixel = INK;
                }
            }
        }
        Ok(())
    }
}

fn wrap(label: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in label.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= LABEL_LETTERS => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
