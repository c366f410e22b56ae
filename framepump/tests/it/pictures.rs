use std::{fs, io::Cursor};

use framepump::{Buttons, Gif, Picture, PowerOnRam, Region};
use image::{AnimationDecoder, RgbaImage, codecs::gif::GifDecoder};

use crate::{assert_error, boot, console};

const SCALE: u32 = 2;

fn png_of(picture: &Picture) -> RgbaImage {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("picture.png");
    picture.save_png(&path, SCALE).unwrap();
    image::open(path).unwrap().into_rgba8()
}

/// The pictures of a square that moves for 30 frames and rests for 30, and their GIF.
fn film(region: Region) -> (Vec<Picture>, Vec<u8>) {
    let mut console = boot(region, PowerOnRam::Zeros);
    let mut gif = Gif::new(region, SCALE).unwrap();
    let mut pictures = Vec::new();
    for frame in 0..60 {
        console.step(if frame < 30 {
            Buttons::RIGHT
        } else {
            Buttons::NONE
        });
        gif.push(&console.picture()).unwrap();
        pictures.push(console.picture());
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("film.gif");
    gif.save(&path).unwrap();
    (pictures, fs::read(path).unwrap())
}

#[test]
fn a_png_is_the_picture_enlarged() {
    let png = png_of(&console().picture());
    assert_eq!(png.dimensions(), (512, 480));
    let is_white = |x, y| png.get_pixel(x, y).0.iter().all(|&channel| channel > 240);
    assert_eq!(
        [is_white(15, 217), is_white(16, 217), is_white(15, 218)],
        [true, false, false]
    );
}

#[test]
fn a_gif_shows_the_exact_picture_of_each_moment() {
    for (region, length_ms) in [(Region::Ntsc, 1000), (Region::Pal, 1200)] {
        let (pictures, gif) = film(region);
        let mut now_ms = 0;
        for frame in GifDecoder::new(Cursor::new(gif)).unwrap().into_frames() {
            let frame = frame.unwrap();
            let due = &pictures[(f64::from(now_ms) / 1000.0 * region.frames_per_second()) as usize];
            assert!(*frame.buffer() == png_of(due), "{region} at {now_ms} ms");
            let (delay_ms, _) = frame.delay().numer_denom_ms();
            assert!(delay_ms >= 20);
            now_ms += delay_ms;
        }
        assert_eq!(now_ms, length_ms, "{region}");
    }
}

#[test]
fn a_gif_stores_only_what_changed() {
    let (_, gif) = film(Region::Pal);
    let mut decoder = gif::Decoder::new(gif.as_slice()).unwrap();
    let mut sizes = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        sizes.push((frame.width, frame.height));
    }
    assert_eq!(sizes[0], (512, 480));
    assert_eq!(sizes[1..], [(18, 16); 30]);
}

#[test]
fn a_bad_scale_or_an_empty_gif_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    assert_error(
        console().picture().save_png(folder.path().join("x.png"), 0),
        "from 1 to 16",
    );
    assert_error(Gif::new(Region::Ntsc, 17), "from 1 to 16");
    assert_error(
        Gif::new(Region::Ntsc, 1)
            .unwrap()
            .save(folder.path().join("x.gif")),
        "at least one frame",
    );
}
