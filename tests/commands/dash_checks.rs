//! The commands that `cargo xtask` hands to `dash-checks`.

use std::{fs, path::Path, process::Command};

use dash_checks::{Cart, frames::Run};
use dash_rom::Build;
use framepump::{Movie, Region};

/// Runs a command in `folder`, and returns all that it printed.
#[track_caller]
fn check(folder: &Path, arguments: &[&str], exit_code: i32) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_dash-checks"))
        .args(arguments)
        .current_dir(folder)
        .env("DASH_OUTPUT", "out")
        .output()
        .unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(
        output.status.code(),
        Some(exit_code),
        "{arguments:?}: {text}"
    );
    text
}

/// `solve --movie` would renew a stale route in the checkout, so this first requires that none is.
#[test]
fn solve_writes_the_run_that_the_checks_play() {
    let run = Run::record(&Cart::build(&Build::new()).unwrap(), Region::Ntsc).unwrap();
    let folder = tempfile::tempdir().unwrap();
    check(folder.path(), &["solve", "--movie", "new/run.fm2"], 0);
    assert!(Movie::open(folder.path().join("new/run.fm2")).unwrap() == run.movie());
}

#[test]
fn shot_saves_what_the_script_led_to() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(
        folder.join("play.txt"),
        "30 2:start # leave the title\r\n30\r\n",
    )
    .unwrap();
    check(
        folder,
        &["shot", "title.png", "--input", "62", "--scale", "2"],
        0,
    );
    check(
        folder,
        &[
            "shot",
            "room.png",
            "--input-file",
            "play.txt",
            "--scale",
            "2",
        ],
        0,
    );
    check(
        folder,
        &[
            "shot",
            "new/room.gif",
            "--input-file",
            "play.txt",
            "--scale",
            "2",
            "--skip",
            "61",
        ],
        0,
    );
    let [title, room, gif] = ["title.png", "room.png", "new/room.gif"]
        .map(|name| image::open(folder.join(name)).unwrap().into_rgb8());
    assert_eq!(room.dimensions(), (512, 480));
    assert!(title != room && room == gif);
}

/// Two ROMs of our own, which report as the public ones do.
#[test]
fn crosscheck_accuracy_counts_passes_and_names_failures() {
    let folder = tempfile::tempdir().unwrap();
    let suite = folder.path().join("roms/oam_read");
    fs::create_dir_all(&suite).unwrap();
    let add = |name, result: u8| {
        let stores = (0..).zip([result, 0xDE, 0xB0, 0x61]);
        // `lda #byte` and `sta $60nn` for each, and then a jam.
        let mut prg = Vec::from_iter(stores.flat_map(|(low, byte)| [0xA9, byte, 0x8D, low, 0x60]));
        prg.resize(0x3FFC, 0x02);
        let file = [
            b"NES\x1A\x01".as_slice(),
            &[0; 11],
            &prg,
            &[0x00, 0x80, 0, 0],
        ]
        .concat();
        fs::write(suite.join(name), file).unwrap();
    };
    add("good.nes", 0);
    assert!(check(folder.path(), &["crosscheck", "accuracy", "roms"], 0).contains("1 of 1 pass"));
    add("bad.nes", 7);
    let report = check(folder.path(), &["crosscheck", "accuracy", "roms"], 1);
    assert!(
        report.contains("1 of 2 pass") && report.contains("bad.nes: code 7"),
        "{report}"
    );
}

#[test]
fn mistakes_get_a_cause_and_the_right_exit_code() {
    let folder = tempfile::tempdir().unwrap();
    for (command, exit_code, cause) in [
        ("verify -D COYOTE=1", 2, "COYOTE_MS"),
        (
            "solve 99",
            2,
            "there is no room `99`; give a number from 1 to",
        ),
        ("solve --movie run.mp4", 2, "must end in .fm2"),
        ("solve 1 --movie run.fm2", 2, "cannot be used with"),
        ("verify --fail-fast -D COYOTE_MS=50", 1, "COYOTE_TICKS is 3"),
        ("crosscheck accuracy", 2, "<DIR>"),
        ("crosscheck accuracy .", 2, "found no ROM to run in ."),
        ("crosscheck accuracy nowhere", 2, "cannot read nowhere"),
        (
            "crosscheck asm .",
            2,
            "only `crosscheck accuracy` takes a folder",
        ),
        ("bench fames", 2, "possible values: frames, console"),
        ("prove elsewhere/01-first-steps.txt", 2, "there is no room"),
        ("prove first", 2, "01-first-steps"),
        ("prove 1 -D PROTECT_MS=500", 1, "breach-1.fm2"),
        (
            "bench --core nestopia-that-is-not-there",
            2,
            "as a libretro core",
        ),
        ("shot x.jpg --input 1", 2, "must end in .png or .gif"),
        ("shot x.png --input 2:jump", 1, "--input:1:1: in `2:jump`"),
        (
            "shot x.png --input-file missing.txt",
            2,
            "cannot read missing.txt",
        ),
        ("shot x.gif --input 5 --skip 5", 2, "leaves nothing"),
        (
            "shot x.png --input 1 --region secam",
            2,
            "use ntsc, pal or dendy",
        ),
    ] {
        let text = check(
            folder.path(),
            &Vec::from_iter(command.split(' ')),
            exit_code,
        );
        assert!(text.contains(cause), "{command}: {text}");
    }
    let left = fs::read_dir(folder.path()).unwrap();
    let left = Vec::from_iter(left.map(|entry| entry.unwrap().file_name()));
    assert_eq!(left, ["out"]);
    assert!(!folder.path().join("out/rom/dash.nes").exists());
}
