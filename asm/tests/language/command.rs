//! The command: flags, exit codes and the files that it leaves.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

fn project() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("library")).unwrap();
    for (name, text) in [
        ("game.cfg", crate::CONFIG),
        ("game.s", ".include \"value.s\""),
        ("library/value.s", ".byte VALUE"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

/// Returns the exit code and the ROM.
fn run(folder: &TempDir, flags: &str) -> (i32, Vec<u8>) {
    let arguments = format!("-C game.cfg -o out/game.nes -I library game.s {flags}");
    let output = Command::new(env!("CARGO_BIN_EXE_dash-asm"))
        .current_dir(folder)
        .args(arguments.split(' '))
        .output()
        .unwrap();
    assert_eq!(output.status.success(), output.stderr.is_empty());
    (
        output.status.code().unwrap(),
        fs::read(folder.path().join("out/game.nes")).unwrap(),
    )
}

#[test]
fn defines_are_spelt_as_for_ca65() {
    let folder = project();
    for (flags, value) in [
        ("-D VALUE", 0),
        ("-DVALUE=12", 12),
        ("-D VALUE=$12", 18),
        ("-D VALUE=0x12", 18),
        ("-D VALUE=012", 10),
    ] {
        assert_eq!(run(&folder, flags), (0, vec![value]), "{flags}");
    }
}

#[test]
fn a_failed_build_leaves_the_last_good_rom() {
    let folder = project();
    assert_eq!(run(&folder, "-D VALUE=1"), (0, vec![1]));
    fs::create_dir(folder.path().join("out/game.mlb")).unwrap();
    for (flags, code) in [
        ("-D VALUE=256", 1),
        ("-D VALUE=many", 2),
        ("-D 1=2", 2),
        ("-D VALUE=2 absent.s", 2),
        ("-D VALUE=2 -g", 2),
    ] {
        assert_eq!(run(&folder, flags), (code, vec![1]), "{flags}");
    }
    assert_eq!(fs::read_dir(folder.path().join("out")).unwrap().count(), 2);
}

#[test]
fn symbol_files_come_with_g() {
    let folder = project();
    for (flags, expected) in [("-D VALUE", false), ("-D VALUE -g", true)] {
        run(&folder, flags);
        assert_eq!(folder.path().join("out/game.dbg").exists(), expected);
    }
}

#[test]
fn the_output_never_replaces_a_source() {
    let folder = project();
    for name in ["game.s", "game.cfg", "./library/value.s"] {
        let before = fs::read(folder.path().join(name)).unwrap();
        let output = Command::new(env!("CARGO_BIN_EXE_dash-asm"))
            .current_dir(&folder)
            .args(format!("-C game.cfg -o {name} -I library -D VALUE game.s").split(' '))
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(2), "{name}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("a source of this build"));
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), before);
    }
}
