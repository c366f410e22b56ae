use dash_rom::Build;
use image::{DynamicImage, Rgba, RgbaImage};

use crate::{art, check, rom, with_art};

#[test]
fn bad_art_names_its_pixel() {
    let green = *art("nes-colors.png").get_pixel(9, 1);
    for (name, color, cause) in [
        (
            "sprites/hero.png",
            Rgba([1, 2, 250, 255]),
            "is #0102FA, which is not in nes-colors.png",
        ),
        (
            "sprites/hero.png",
            Rgba([255, 255, 255, 128]),
            "is partly transparent",
        ),
        ("sprites/hero.png", green, "is colour $19"),
        (
            "tiles/terrain.png",
            green,
            "the 16 by 16 pixels from x 16, y 0 must share one palette",
        ),
        ("font.png", green, "is colour $19"),
    ] {
        let mut image = art(name);
        image.put_pixel(21, 5, color);
        check(
            &with_art(name, image),
            &[name, "the pixel at x 21, y 5", cause],
        );
    }
}

#[test]
fn art_of_the_wrong_size_or_kind_is_refused() {
    let blank = RgbaImage::new;
    check(
        &with_art("font.png", blank(128, 30)),
        &["font.png", "128 by 30", "must be 128 by 32"],
    );
    check(
        &with_art("sprites/new.png", blank(12, 16)),
        &["new.png", "must be 16 by 16"],
    );
    check(
        &with_art("sprites/new.png", blank(1024, 16)),
        &["new.png", "room for 128"],
    );
    check(
        &with_art("sprites/crusher.png", blank(16, 16)),
        &["rom/art/sprites/crusher.png must be 32 pixels wide"],
    );
    check(
        &with_art("sprites/a copy.png", blank(8, 16)),
        &["a copy.png", "becomes a label"],
    );
    check(
        Build::new().file("rom/art/hud.png", "GIF89a"),
        &["hud.png", "not a PNG"],
    );

    let white = Rgba([255; 4]);
    let mut random = fastrand::Rng::with_seed(1);
    let noise = RgbaImage::from_fn(
        256,
        208,
        |_, _| if random.bool() { white } else { Rgba([0; 4]) },
    );
    check(
        &with_art("screens/title.png", noise),
        &["title.png", "257th different background tile"],
    );
}

#[test]
fn a_picture_reads_the_same_with_or_without_alpha() {
    let hero = DynamicImage::from(art("sprites/hero.png"));
    let plain = rom(&Build::new());
    assert!(rom(&with_art("sprites/hero.png", hero.to_rgb8())) == plain);
    assert!(rom(&with_art("sprites/hero.png", hero.to_rgba16())) == plain);
}
