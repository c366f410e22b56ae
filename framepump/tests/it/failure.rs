use std::fs;

use framepump::{Buttons, Failure, Frames, Memory, Movie, PowerOnRam, Region, Rom};

use crate::{assert_error, boot, console, rom_with_byte};

#[test]
fn a_failure_shows_the_watched_bytes_as_a_table() {
    let mut console = console();
    console.watch(&["square_x", "pad"]);
    console.step(Buttons::RIGHT | Buttons::A);
    console.step(Buttons::NONE);
    let expected = "\
it moved
  on frame 12, NTSC
  frame  square_x  pad  buttons
     11         1  129  right+a
     12         1    0  none";
    assert_eq!(console.fail("it moved").to_string(), expected);
    assert_eq!(format!("{:?}", console.fail("it moved")), expected);

    console.run(Frames(30), Buttons::RIGHT);
    let report = console.fail("it moved").to_string();
    let frames: Vec<u32> = report
        .lines()
        .skip(3)
        .map(|row| row[..7].trim().parse().unwrap())
        .collect();
    assert_eq!(frames, Vec::from_iter(27..=42));
}

#[test]
fn a_saved_movie_reproduces_the_failure() {
    let folder = tempfile::tempdir().unwrap();
    for (region, ram) in [
        (Region::Ntsc, PowerOnRam::Zeros),
        (Region::Pal, PowerOnRam::Filled(0xFF)),
        (Region::Dendy, PowerOnRam::Seeded(u64::MAX)),
    ] {
        let mut console = boot(region, ram);
        console.run(Frames(9), Buttons::RIGHT);
        let mut failure = console
            .wait_until("nothing", Frames(3), Buttons::B, |_| false)
            .unwrap_err();
        failure
            .save(folder.path().join("new"), "tests::wait.1")
            .unwrap();

        let [picture, movie] = ["png", "fm2"].map(|end| {
            folder
                .path()
                .join("new")
                .join(format!("tests--wait.1.{end}"))
        });
        for path in [&picture, &movie] {
            assert!(
                failure.to_string().contains(&*path.to_string_lossy()),
                "{failure}"
            );
        }
        let replayed = Movie::open(&movie)
            .unwrap()
            .play(&Rom::open(movie.with_extension("nes")).unwrap())
            .unwrap();
        assert_eq!((replayed.region(), replayed.ram()), (region, console.ram()));
        let again = folder.path().join("again.png");
        replayed.picture().save_png(&again, 2).unwrap();
        assert_eq!(fs::read(again).unwrap(), fs::read(picture).unwrap());
    }
}

#[test]
fn a_failure_says_when_its_movie_is_not_enough() {
    let mut poked = console();
    poked.poke("shield", 1);
    for (console, note) in [
        (poked, "note: RAM was poked after frame 10"),
        (
            boot(Region::Ntsc, PowerOnRam::Seeded(7)),
            "note: power-on RAM was seeded 7",
        ),
        (
            boot(Region::Dendy, PowerOnRam::Zeros),
            "note: the region was Dendy",
        ),
    ] {
        assert_error(Err::<(), _>(console.fail("wrong")), note);
        assert_eq!(
            Movie::from_fm2("m.fm2", &console.movie().to_fm2()).unwrap(),
            console.movie()
        );
    }
}

#[test]
fn a_movie_is_refused_on_another_rom() {
    let other = rom_with_byte(0x3000, 1).unwrap();
    assert_error(
        console().movie().play(&other),
        "recorded on `cartridge`, whose checksum is not that of edited.nes",
    );
}

#[test]
fn a_failure_with_no_console_is_only_its_message() {
    let folder = tempfile::tempdir().unwrap();
    let mut failure = Failure::new("wrong");
    failure.save(folder.path(), "name").unwrap();
    assert_eq!(failure.to_string(), "wrong");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
