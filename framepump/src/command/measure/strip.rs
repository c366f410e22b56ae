//! Draws a window as a strip of pictures: one row for the edge at which it opens, and one for that
//! at which it shuts.

use image::{Rgb, RgbImage, imageops};

use crate::{
    analyses::measure::figure::{Bound, Event, Method},
    buttons::Buttons,
    formats::picture::Picture,
};

/// The pictures on each side of an edge.
const SIDE: i64 = 2;
/// A try is shown so long after its jump would begin, when the difference is plain.
const FRAMES_TO_SHOW: i64 = 8;

const GAP: u32 = 4;
const BAR_HEIGHT: u32 = 21;
const DOT: u32 = 3;
const PAPER: Rgb<u8> = Rgb([32, 32, 40]);
const INK: Rgb<u8> = Rgb([255; 3]);
const INSIDE: Rgb<u8> = Rgb([0, 120, 70]);
const OUTSIDE: Rgb<u8> = Rgb([170, 30, 30]);

/// Five rows of three dots, with an octal digit for each row.
const DIGITS: [u16; 10] = [
    0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717,
];
const CROSS: u16 = 0o05250;

pub(super) fn draw(event: &Event, jump: Buttons) -> RgbImage {
    let width = i64::from(event.width.frames.0);
    let last = match event.width.bound {
        Bound::AtLeast => width,
        _ => width + SIDE,
    };
    let end = (last - 2 * SIDE).max(0)..last;
    let beginning = (end.start > 0).then_some(0..2 * SIDE);
    let rows = Vec::from_iter(beginning.into_iter().chain([end]));
    let pitch = [
        Picture::WIDTH as u32 + GAP,
        Picture::HEIGHT as u32 + BAR_HEIGHT + GAP,
    ];
    let columns = (rows[0].end - rows[0].start) as u32;
    let size = [columns * pitch[0], rows.len() as u32 * pitch[1]];
    let mut sheet = RgbImage::from_pixel(size[0] + GAP, size[1] + GAP, PAPER);
    for (row, delays) in (0..).zip(rows) {
        for (column, delay) in (0..).zip(delays) {
            let (left, top) = (GAP + column * pitch[0], GAP + row * pitch[1]);
            let picture = picture(event, jump, delay).to_image(1);
            let bar_top = top + picture.height();
            imageops::replace(&mut sheet, &picture, left.into(), top.into());
            let bar = caption(delay, delay < width);
            imageops::replace(&mut sheet, &bar, left.into(), bar_top.into());
        }
    }
    sheet
}

/// What comes of a delay.
fn picture(event: &Event, jump: Buttons, delay: i64) -> Picture {
    let (button, presses, frames) = match event.method {
        // The picture is a frame behind.
        Method::Protection { .. } => (Buttons::NONE, 0..0, delay + 2),
        Method::Coyote { patience } => {
            let end = delay + i64::from(patience.0) + FRAMES_TO_SHOW;
            (jump, delay..end, end)
        }
        Method::JumpBuffer {
            on_time,
            takeoff,
            is_held,
            ..
        } => {
            let press = i64::from(on_time.0) - delay;
            let end = i64::from(on_time.0 + takeoff.0) + FRAMES_TO_SHOW;
            (jump, press..if is_held { end } else { press + 1 }, end)
        }
        Method::InputLag { button } => (button, 0..delay + 1, delay + 1),
    };
    let mut console = event.start.clone();
    for frame in 0..frames {
        let held = event
            .inputs
            .get(frame as usize)
            .copied()
            .unwrap_or_default();
        // A jammed console still has a picture.
        let _ = console.try_step(match presses.contains(&frame) {
            true => held | button,
            false => held,
        });
    }
    console.picture()
}

/// The delay, with a cross if it is outside the window.
fn caption(delay: i64, is_inside: bool) -> RgbImage {
    let color = if is_inside { INSIDE } else { OUTSIDE };
    let mut bar = RgbImage::from_pixel(Picture::WIDTH as u32, BAR_HEIGHT, color);
    let digits = delay.to_string().into_bytes().into_iter();
    let glyphs = digits.map(|digit| DIGITS[usize::from(digit - b'0')]);
    let glyphs = glyphs.chain([0, if is_inside { 0 } else { CROSS }]);
    let dot = RgbImage::from_pixel(DOT, DOT, INK);
    for (index, glyph) in (0..).zip(glyphs) {
        for bit in (0..15).filter(|bit| glyph << bit & 0o40000 != 0) {
            let [x, y] = [2 + 4 * index + bit % 3, 1 + bit / 3].map(|dots| i64::from(dots * DOT));
            imageops::replace(&mut bar, &dot, x, y);
        }
    }
    bar
}
