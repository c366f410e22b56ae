//! Runs the commands that need no emulator, as a user does. `tests/commands` has the others.

use std::{
    fs,
    io::{Cursor, Read},
    path::Path,
    process::Command,
};

use dash_rom::{Build, Part};
use framepump::{BareConsole, Buttons, Memory, PowerOnRam, Region, Rom};
use zip::{DateTime, ZipArchive};

/// Runs xtask in `folder`, and returns all that it printed.
#[track_caller]
fn check(folder: &Path, arguments: &[&str], exit_code: i32) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_xtask"))
        .args(arguments)
        .current_dir(folder)
        .env("DASH_OUTPUT", "out")
        .env("DASH_EMULATOR", folder.join("no-such-emulator"))
        .env("CARGO", folder.join("no-such-cargo"))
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

/// The numbers in the row of a table that has this title.
fn row(report: &str, title: &str) -> Vec<u32> {
    let row = report.lines().find_map(|line| line.strip_prefix(title));
    let words = row
        .unwrap_or_else(|| panic!("no {title} in {report}"))
        .split_whitespace();
    words.map(|word| word.parse().unwrap()).collect()
}

#[test]
fn build_writes_the_rom_from_any_folder_and_accounts_for_every_byte() {
    let folder = tempfile::tempdir().unwrap();
    let report = check(folder.path(), &["build"], 0);
    for (area, size) in [("PRG", 32_768), ("CHR", 32_768), ("zero page", 256)] {
        assert!(
            matches!(row(&report, area)[..], [used, free, _] if used > 0 && used + free == size),
            "{report}"
        );
    }
    let parts = Part::ALL.map(|part| row(&report, &part.to_string()));
    for (column, area) in [(0, "PRG"), (2, "CHR"), (3, "zero page"), (4, "RAM")] {
        let sum: u32 = parts.iter().map(|part| part[column]).sum();
        assert_eq!(sum, row(&report, area)[0], "{report}");
    }
    // Bytes of no known part count as the engine's, which is small.
    assert!(row(&report, "engine")[0] < 1_000, "{report}");

    let rom = Rom::open(folder.path().join("out/rom/dash.nes")).unwrap();
    assert!(rom.symbols().address("hurt_timer").unwrap().0 < 0x100);
    let debug_info = fs::read_to_string(folder.path().join("out/rom/dash.dbg")).unwrap();
    let files = debug_info.lines().filter(|line| line.starts_with("file"));
    for name in files.filter_map(|line| line.split('"').nth(1)) {
        let path = match name.strip_prefix("target") {
            Some(rest) => folder.path().join(format!("out{rest}")),
            None => dash_rom::workspace().join(name),
        };
        assert!(path.is_file(), "{name}");
    }
    assert!(check(folder.path(), &["play"], 2).contains("no-such-emulator"));
}

#[test]
fn play_starts_in_a_room_and_leaves_the_games_rom_alone() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let name = Build::new().run().unwrap().room_names()[2].clone();
    for (room, number) in [("2", 2), (name.as_str(), 3), (&format!("{name}.txt"), 3)] {
        assert!(check(folder, &["play", "--room", room], 2).contains("no-such-emulator"));
        let rom = Rom::open(folder.join(format!("out/play/room-{number}.nes"))).unwrap();
        let mut console = BareConsole::new(&rom, Region::Ntsc, PowerOnRam::Zeros).unwrap();
        for _ in 0..60 {
            console.step(Buttons::NONE).unwrap();
        }
        assert_eq!(console.peek("game_state"), 1);
        assert_eq!(console.peek("room") + 1, number);
    }
    assert!(!folder.join("out/rom").exists());
}

#[test]
fn dist_writes_the_same_zip_from_any_folder() {
    let [first, second] = [(); 2].map(|()| {
        let folder = tempfile::tempdir().unwrap();
        check(folder.path(), &["dist"], 0);
        fs::read(folder.path().join("out/dist/dash.zip")).unwrap()
    });
    assert!(first == second);

    let mut zip = ZipArchive::new(Cursor::new(first)).unwrap();
    let mut read = |name| {
        let (mut file, mut bytes) = (zip.by_name(name).unwrap(), Vec::new());
        assert_eq!(file.last_modified(), Some(DateTime::DEFAULT));
        file.read_to_end(&mut bytes).unwrap();
        bytes
    };
    assert!(read("dash.nes") == Build::new().run().unwrap().output().bytes());
    assert!(read("LICENSE-MIT.txt").starts_with(b"MIT License\r\n"));
    // One page, as a printer counts it.
    let manual = String::from_utf8(read("manual.txt")).unwrap();
    assert!(manual.is_ascii() && (30..=66).contains(&manual.lines().count()));
    assert!(manual.lines().all(|line| line.len() <= 80));
}

#[test]
fn web_says_how_to_add_a_missing_target() {
    let folder = tempfile::tempdir().unwrap();
    // Asked where the target's libraries are, xtask names no folder, as a rustc without them does.
    let xtask = env!("CARGO_BIN_EXE_xtask");
    let output = Command::new(xtask)
        .arg("web")
        .env("DASH_OUTPUT", folder.path())
        .env("DASH_WASM_RUSTC", xtask)
        .output()
        .unwrap();
    let text = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2), "{text}");
    assert!(text.contains("rustup target add wasm32-unknown-unknown"));
    assert!(!folder.path().join("web").exists());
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
        ("play --room 0", 2, "give a number from 1 to"),
        ("play --room -1", 2, "give a number from 1 to"),
        ("play --room 99", 2, "give a number from 1 to"),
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

#[test]
fn a_heavy_command_needs_cargo_to_run_and_not_for_its_help() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["shot", "verify", "solve", "prove", "bench", "crosscheck"] {
        let help = check(folder.path(), &["help", name], 0);
        assert!(
            help.contains(&format!("Usage: cargo xtask {name}")),
            "{help}"
        );
        assert!(check(folder.path(), &[name, "--nonsense"], 2).contains("--nonsense"));
        let text = check(folder.path(), &[name], 2);
        assert!(
            text.contains("cannot run cargo to build dash-checks"),
            "{text}"
        );
    }
}
