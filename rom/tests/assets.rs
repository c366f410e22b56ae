//! A bad asset names its file and its pixel or cell, and a good one builds however it was saved.

use std::io::Cursor;

use dash_rom::Build;
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

const ROOM: &str = "\
name: Test
################
#......C.......#
#..............#
#..............#
#..............#
#..............#
#..............#
#..............#
#..............#
#.o.h..........#
#.S.^..>..#..D.#
################
";

fn rom(build: &Build) -> Vec<u8> {
    build.run().unwrap().output().bytes().to_vec()
}

#[track_caller]
fn check(build: &Build, parts: &[&str]) {
    let error = build.run().err().expect("the build should fail");
    let report = error.to_string().replace('\\', "/");
    assert!(error.is_source_fault(), "{report}");
    for part in parts {
        assert!(report.contains(part), "no {part:?} in:\n{report}");
    }
}

fn art(name: &str) -> RgbaImage {
    let path = format!("{}/art/{name}", env!("CARGO_MANIFEST_DIR"));
    image::open(path).unwrap().into_rgba8()
}

fn with_art(name: &str, image: impl Into<DynamicImage>) -> Build {
    let mut png = Cursor::new(Vec::new());
    image.into().write_to(&mut png, ImageFormat::Png).unwrap();
    let mut build = Build::new();
    build.file(format!("rom/art/{name}"), png.into_inner());
    build
}

#[test]
fn a_bad_room_names_its_cell() {
    for (from, to, place, cause) in [
        ("#.o.h.", "#.o.?.", ":11:5", "'?' is not a mark"),
        ("#.o.h.", "#.o.é.", ":11:5", "'é' is not a mark"),
        (
            "#.o.h.",
            "#.o.h",
            ":11:1",
            "the row has 15 cells, but needs 16",
        ),
        (
            "#.o.h..........#\n",
            "",
            "",
            "the grid has 11 rows, but needs 12",
        ),
        (".S.", "...", "", "the room has no start (S)"),
        (".S.", ".SS", ":12:4", "only 1 start"),
        ("D", ".", "", "the room has no door (D)"),
        (
            "h..........#",
            "h........#.#",
            ":12:14",
            "needs air (.) above it",
        ),
        (
            "#.o.h.",
            "#.o.^.",
            ":11:5",
            "the spikes must stand on a wall",
        ),
        ("#.o.h.", "#.h.h.", ":11:5", "only 1 heart"),
        ("#.o.h......", "#ooooooooo.", ":11:10", "only 8 coins"),
        (
            "^..>..#",
            "..^>#..",
            ":12:8",
            "a floor of 2 to 9 cells, and this one has 1",
        ),
        ("^..>..#", "...>...", ":12:8", "and this one has 14"),
        ("#.o.h.", "#.o.C.", ":11:5", "a crusher hangs under a wall"),
        ("#......C", "#.C.....", ":3:3", "must not fall on the start"),
        (
            "#......C..",
            "#.....CCC.",
            ":12:6",
            "only 3 patrols and crushers may cross",
        ),
        (
            "#.o.h.",
            "#.o.F.",
            ":11:5",
            "the checkpoint must stand on a wall",
        ),
        (
            "#.o.h.",
            "#}o.h.",
            ":11:2",
            "1 to 12 open cells, and this one faces 13",
        ),
        ("#.o.h.", "#{o.h.", ":11:2", "this one faces 0"),
        ("^..>..#", "^..>.B#", ":12:10", "the boss covers its mark"),
        (
            "..#\n#.S.^..>..#",
            ".{#\n#.S.^.B...#",
            ":11:15",
            "no shots left for a turret",
        ),
        (".S.^..>", "BS....>", ":12:3", "the boss covers the start"),
        ("Test", "Test #1", ":1:12", "font.png has no '#'"),
        (
            "Test",
            "A very long name indeed",
            ":1:7",
            "23 letters; 18 fit",
        ),
        ("Test", "A\nname: B", ":2:1", "has a name already"),
    ] {
        assert!(ROOM.contains(from), "{from}");
        let place = format!("rom/rooms/01.txt{place}");
        check(
            Build::new().rooms(&[&ROOM.replacen(from, to, 1)]),
            &[&place, cause],
        );
    }
    check(Build::new().rooms(&[]), &["rom/rooms", "no room"]);
}

#[test]
fn a_room_reads_the_same_however_it_was_saved() {
    let build = |bytes: Vec<u8>| rom(Build::new().rooms(&[]).file("rom/rooms/a.TXT", bytes));
    let plain = build(ROOM.into());
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        Vec::from_iter(format!("\u{FEFF}{ROOM}").encode_utf16().flat_map(to_bytes))
    };
    for variant in [
        format!("\u{FEFF}{ROOM}").into(),
        ROOM.replace('\n', "\r\n").into(),
        ROOM.replace('\n', "\r").into(),
        ROOM.replace('\n', " \t; note\n\n  ").into(),
        ROOM.replace("name: Test", "NAME :test").trim_end().into(),
        [b"; caf\xE9\n", ROOM.as_bytes()].concat(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        assert!(
            build(variant.clone()) == plain,
            "{}",
            String::from_utf8_lossy(&variant)
        );
    }
}

#[test]
fn a_scrambled_room_builds_or_is_refused_without_a_panic() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut built = 0;
    for _ in 0..100 {
        let mut text = ROOM.as_bytes().to_vec();
        for _ in 0..random.usize(1..6) {
            let at = random.usize(..text.len());
            text[at] = *random.choice(b"..####:n^SDoh<>C{}FB;\n\xC3").unwrap();
        }
        match Build::new().rooms(&[]).file("rom/rooms/a.txt", text).run() {
            Ok(_) => built += 1,
            Err(error) => assert!(error.to_string().contains("a.txt"), "{error}"),
        }
    }
    assert!(built > 0);
}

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

#[test]
fn an_edit_that_no_longer_applies_fails_the_build() {
    let path = "rom/code/grace/damage.s";
    check(
        Build::new().edit(path, "no such code", ""),
        &[path, "stands 0 times"],
    );
    check(
        Build::new().edit(path, "rts", ""),
        &[path, "must match once"],
    );
}

#[test]
fn a_misspelt_setting_is_refused_with_the_real_ones() {
    let error = Build::new().define("PROTECT", 1).run().err().unwrap();
    assert!(
        !error.is_source_fault() && error.to_string().contains("PROTECT_MS"),
        "{error}"
    );
}
