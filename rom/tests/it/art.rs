use std::{collections::BTreeSet, fs, path::Path};

use dash_rom::Build;
use image::{DynamicImage, Rgba, RgbaImage};

use crate::{art, check, rom, with_art};

const WALL: &str = "worlds/2-grotto/wall.png";

/// A file of the art folder with one pixel changed.
fn with_pixel(name: &str, (x, y): (u32, u32), color: Rgba<u8>) -> Build {
    let mut image = art(name);
    image.put_pixel(x, y, color);
    with_art(name, image)
}

fn nes_color(number: u32) -> Rgba<u8> {
    *art("nes-colors.png").get_pixel(number % 16, number / 16)
}

#[test]
fn bad_art_names_its_pixel() {
    let pink = nes_color(0x24);
    for (name, (x, y), color, cause) in [
        (
            WALL,
            (21, 5),
            Rgba([1, 2, 250, 255]),
            "is #0102FA, which is not in nes-colors.png",
        ),
        (
            WALL,
            (21, 5),
            Rgba([255, 255, 255, 128]),
            "is partly transparent",
        ),
        (
            WALL,
            (21, 5),
            pink,
            "the 16 by 16 pixels from x 16, y 0 must share one palette",
        ),
        ("font.png", (21, 5), pink, "is colour $24"),
        (
            "tiles/spikes.png",
            (21, 5),
            nes_color(0x21),
            "is colour $21",
        ),
        (
            "worlds/4-summit/backdrop.png",
            (200, 100),
            pink,
            "is colour $24",
        ),
        (
            "worlds/3-foundry/palettes.png",
            (0, 2),
            pink,
            "the backdrop starts every palette",
        ),
        (
            "screens/menu/palettes.png",
            (2, 0),
            pink,
            "the first palette is the font's",
        ),
        (
            "screens/title/picture.png",
            (32, 128),
            nes_color(0x30),
            "words are written over x 32 to 223, y 128 to 207",
        ),
    ] {
        let place = format!("the pixel at x {x}, y {y}");
        check(&with_pixel(name, (x, y), color), &[name, &place, cause]);
    }
}

#[test]
fn art_of_the_wrong_size_or_kind_is_refused() {
    check(
        &with_art("font.png", RgbaImage::new(128, 30)),
        &["font.png", "128 by 30", "must be 128 by 32"],
    );
    check(
        &with_art(WALL, RgbaImage::new(2000, 16)),
        &[WALL, "at most 1024 pixels a side"],
    );
    check(
        Build::new().file("rom/art/hud.png", "GIF89a"),
        &["hud.png", "not a PNG"],
    );
}

#[test]
fn a_full_table_says_what_filled_it() {
    const NAME: &str = "worlds/1-keep/backdrop.png";
    let paint = |is_set: &mut dyn FnMut(u32, u32) -> bool| {
        let color = |x, y| nes_color(if is_set(x, y) { 0x30 } else { 0x0F });
        with_art(NAME, RgbaImage::from_fn(256, 192, color))
    };
    let mut random = fastrand::Rng::with_seed(1);
    check(
        &paint(&mut |_, _| random.bool()),
        &[NAME, "257th different background tile", "45 font.png"],
    );
    // Eight tiles, in more arrangements than there are cells.
    let lines = Vec::from_iter((0..32 * 24).map(|_| random.u32(0..8)));
    check(
        &paint(&mut |x, y| lines[(y / 8 * 32 + x / 8) as usize] == y % 8),
        &["257th different cell", "5 worlds/1-keep/wall.png"],
    );
}

#[test]
fn a_grey_picture_reads_at_any_depth_and_a_huge_one_is_refused() {
    const NAME: &str = "worlds/1-keep/far-wall.png";
    let (width, height) = art(NAME).dimensions();
    let black = DynamicImage::from(RgbaImage::from_pixel(width, height, nes_color(0x0F)));
    let saved = |bytes| rom(Build::new().file(format!("rom/art/{NAME}"), bytes));
    let mut one_bit = Vec::new();
    let mut encoder = png::Encoder::new(&mut one_bit, width, height);
    encoder.set_depth(png::BitDepth::One);
    let mut writer = encoder.write_header().unwrap();
    writer
        .write_image_data(&vec![0; (width * height / 8) as usize])
        .unwrap();
    writer.finish().unwrap();

    let plain = saved(encode(black.clone()));
    let greys = [
        black.to_luma8().into(),
        black.to_luma_alpha8().into(),
        black.to_luma16().into(),
    ];
    for bytes in greys.map(encode).into_iter().chain([one_bit]) {
        assert!(saved(bytes) == plain);
    }
    check(
        &with_art(NAME, RgbaImage::new(1025, 16)),
        &[NAME, "at most 1024 pixels a side"],
    );
}

#[test]
fn every_picture_reads_the_same_whether_indexed_rgb_or_rgba() {
    let savers: [fn(RgbaImage) -> Vec<u8>; 4] = [
        indexed,
        |image| encode(DynamicImage::from(image).to_rgb8().into()),
        |image| encode(black_as_clear(image).into()),
        |image| encode(DynamicImage::from(image).to_rgba16().into()),
    ];
    let names = background_files(Path::new(""));
    assert!(names.iter().any(|name| name == WALL));
    let plain = rom(&Build::new());
    for (number, save) in savers.into_iter().enumerate() {
        let mut build = Build::new();
        for name in &names {
            build.file(format!("rom/art/{name}"), save(art(name)));
        }
        assert!(rom(&build) == plain, "way {number} of saving");
    }
}

fn background_files(folder: &Path) -> Vec<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("art");
    let mut names = Vec::new();
    for entry in fs::read_dir(root.join(folder)).unwrap() {
        let path = folder.join(entry.unwrap().file_name());
        if path.extension().is_some_and(|ending| ending == "png") {
            names.push(path.to_string_lossy().replace('\\', "/"));
        } else if root.join(&path).is_dir() && path != Path::new("sprites") {
            names.extend(background_files(&path));
        }
    }
    names
}

fn black_as_clear(mut image: RgbaImage) -> RgbaImage {
    for pixel in image.pixels_mut().filter(|pixel| pixel.0[..3] == [0; 3]) {
        pixel.0[3] = 0;
    }
    image
}

fn encode(image: DynamicImage) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// With black as a transparent entry.
fn indexed(image: RgbaImage) -> Vec<u8> {
    let image = black_as_clear(image);
    let colors = BTreeSet::from_iter(image.pixels().map(|pixel| pixel.0));
    let colors = Vec::from_iter(colors.into_iter().rev());
    let index = |pixel: &Rgba<u8>| colors.iter().position(|&color| color == pixel.0).unwrap() as u8;

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width(), image.height());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(Vec::from_iter(
        colors.iter().flat_map(|color| &color[..3]).copied(),
    ));
    encoder.set_trns(Vec::from_iter(colors.iter().map(|color| color[3])));
    let mut writer = encoder.write_header().unwrap();
    writer
        .write_image_data(&Vec::from_iter(image.pixels().map(index)))
        .unwrap();
    writer.finish().unwrap();
    bytes
}
