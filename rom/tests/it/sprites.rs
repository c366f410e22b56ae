//! The sprite sheets.

use dash_rom::Build;
use image::{DynamicImage, GenericImage, Rgba, RgbaImage, imageops};

use crate::{art, check, rom, with_art};

const HERO: &str = "sprites/hero.png";
const MOTH: &str = "sprites/bosses/moth.png";

fn color(number: u32) -> Rgba<u8> {
    *art("nes-colors.png").get_pixel(number % 16, number / 16)
}

#[test]
fn a_bad_pixel_is_named() {
    let green = color(0x19);
    for (name, color, cause) in [
        (HERO, Rgba([1, 2, 250, 255]), "is #0102FA, which is not in"),
        (HERO, Rgba([255, 255, 255, 128]), "is partly transparent"),
        (HERO, green, "8 by 16 pixels from x 16, y 0 must share one"),
        (MOTH, green, "is colour $19, the rarest of 4"),
    ] {
        let mut image = art(name);
        image.put_pixel(21, 5, color);
        check(&with_art(name, image), &[name, "x 21, y 5", cause]);
    }
    let name = "sprites/palettes.png";
    let mut image = art(name);
    image.put_pixel(1, 2, color(0x0F));
    check(&with_art(name, image), &[name, "x 1, y 2 is black"]);
}

#[test]
fn a_sheet_of_the_wrong_size_or_name_is_refused() {
    for (name, (width, height), cause) in [
        ("sprites/new.png", (12, 16), "must be 16 by 16"),
        ("sprites/new.png", (8, 32), "must be 8 by 16"),
        ("sprites/crusher.png", (16, 16), "must be 48 pixels wide"),
        ("sprites/a copy.png", (8, 16), "becomes a label"),
        ("sprites/palettes.png", (4, 4), "must be 3 by 4"),
        (MOTH, (32, 32), "must be 256 by 32"),
    ] {
        let build = with_art(name, RgbaImage::new(width, height));
        check(&build, &[name, cause]);
    }
}

#[test]
fn pieces_that_differ_by_a_flip_or_a_palette_take_no_room() {
    let tiles = |build: &Build| build.run().unwrap().tiles_used();
    let piece = imageops::crop_imm(&art(HERO), 8, 0, 8, 16).to_image();
    let (palettes, mut tinted) = (art("sprites/palettes.png"), piece.clone());
    for pixel in tinted.pixels_mut() {
        if let Some(x) = (0..3).find(|&x| palettes.get_pixel(x, 0) == pixel) {
            *pixel = *palettes.get_pixel(x, 1);
        }
    }
    let mut sheet = RgbaImage::new(32, 16);
    let copies = [
        imageops::flip_horizontal(&piece),
        imageops::flip_vertical(&piece),
        imageops::rotate180(&piece),
        tinted,
    ];
    for (x, copy) in (0..).step_by(8).zip(copies) {
        sheet.copy_from(&copy, x, 0).unwrap();
    }
    let plain = tiles(&Build::new());
    assert_eq!(tiles(&with_art("sprites/new.png", sheet.clone())), plain);
    sheet.put_pixel(0, 0, color(0x30));
    assert_eq!(
        tiles(&with_art("sprites/new.png", sheet)),
        plain + 2 * 3,
        "in each of three banks"
    );
}

#[test]
fn the_limits_are_named() {
    let mut random = fastrand::Rng::with_seed(1);
    let colors = [color(0x30), Rgba([0; 4])];
    let noise = RgbaImage::from_fn(1024, 16, |_, _| colors[random.usize(..2)]);
    check(
        &with_art("sprites/new.png", noise),
        &["new.png", "the pixel at x", "room for 128"],
    );

    let mut png = std::io::Cursor::new(Vec::new());
    let blank = RgbaImage::new(1024, 16);
    blank.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let mut build = with_art("sprites/aa.png", blank);
    build.file("rom/art/sprites/ab.png", png.into_inner());
    check(&build, &["bat.png", "x 0, y 0", "2048 pixels wide"]);
}

#[test]
fn a_sheet_reads_the_same_with_or_without_alpha() {
    let plain = rom(&Build::new());
    for name in [HERO, MOTH] {
        let sheet = DynamicImage::from(art(name));
        assert!(rom(&with_art(name, sheet.to_rgb8())) == plain);
    }
}

#[test]
fn two_sheets_of_one_name_are_both_named() {
    check(
        &with_art("sprites/old/coin.png", art("sprites/coin.png")),
        &["sprites/old/coin.png", "sprites/coin.png has the same name"],
    );
}
