//! Runs the commands as a user does. Those that need other programs are left to `crosscheck`.

use std::{fs, path::Path, process::Command};

use framepump::Rom;

/// Runs xtask in `folder`, and returns all that it printed.
#[track_caller]
fn check(folder: &Path, arguments: &[&str], exit_code: i32) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_xtask"))
        .args(arguments)
        .current_dir(folder)
        .env("DASH_EMULATOR", folder.join("no-such-emulator"))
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

/// One test, because both commands write the same files.
#[test]
fn build_and_play_write_the_rom_from_any_folder() {
    let folder = tempfile::tempdir().unwrap();
    let report = check(folder.path(), &["build"], 0);
    for (area, size) in [("PRG", 32_768), ("CHR", 8_192), ("zero page", 256)] {
        let row = report
            .lines()
            .find_map(|line| line.strip_prefix(area))
            .unwrap();
        let numbers: Vec<u32> = row
            .split_whitespace()
            .map(|word| word.parse().unwrap())
            .collect();
        assert!(
            matches!(numbers[..], [used, free, _] if used > 0 && free > 0 && used + free == size),
            "{report}"
        );
    }
    let rom =
        Rom::open(Path::new(env!("CARGO_MANIFEST_DIR")).join("../target/rom/dash.nes")).unwrap();
    assert!(rom.symbols().address("hurt_timer").unwrap().0 < 0x100);

    assert!(check(folder.path(), &["play"], 2).contains("no-such-emulator"));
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

#[test]
fn mistakes_get_a_cause_and_the_right_exit_code() {
    let folder = tempfile::tempdir().unwrap();
    for (command, exit_code, cause) in [
        ("build -D PROTECT_MS", 2, "expected NAME=VALUE"),
        ("build -D PROTECT_MS=1.5", 2, "not a whole number"),
        ("build -D PROTCT_MS=500", 2, "PROTCT_MS"),
        ("build -D PROTECT_MS=60000", 1, "PROTECT"),
        ("build -D FIRST_ROOM=99", 1, "FIRST_ROOM must be"),
        ("verify -D COYOTE=1", 2, "COYOTE_MS"),
        (
            "solve 99",
            2,
            "there is no room `99`; give a number from 1 to",
        ),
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
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
