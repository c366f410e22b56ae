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

/// Runs the command on these files, and returns its exit code and all that it printed.
fn run_on(folder: &TempDir, files: &[(&str, &str)], arguments: &str) -> (i32, String) {
    for (name, text) in files {
        fs::write(folder.path().join(name), crate::lines(text)).unwrap();
    }
    let output = Command::new(env!("CARGO_BIN_EXE_dash-asm"))
        .current_dir(folder)
        .env("SOURCE_DATE_EPOCH", "305419896")
        .env("CA65_INC", "library")
        .args(arguments.split(' '))
        .output()
        .unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), text)
}

#[test]
fn each_flag_changes_the_bytes_as_in_cc65() {
    let folder = project();
    fs::create_dir(folder.path().join("art")).unwrap();
    let others = [("art/tile.chr", "A"), ("other.s", ".export shared = 7")];
    for (flag, source, expected) in [
        ("--bin-include-dir art", r#".incbin "tile.chr""#, &b"A"[..]),
        ("--feature force_range", ".byte -1", &[0xFF]),
        ("--cpu 6502x", "jam", &[2]),
        ("-i", "one = 1 / .byte ONE", &[1]),
        ("-U", ".word shared", &[7, 0]),
        ("-t nes", ".byte __NES__", &[1]),
        (
            "--define given=$12",
            ".importzp given / .byte given",
            &[0x12],
        ),
        ("--relax-checks", "bne next / .rodata / next:", &[0xD0, 0]),
    ] {
        let files = [others[0], others[1], ("main.s", source)];
        let plain = "--config game.cfg main.s other.s";
        assert_ne!(run_on(&folder, &files, plain).0, 0, "{flag}");
        assert_eq!(
            run_on(&folder, &files, &format!("{plain} {flag}")),
            (0, String::new())
        );
        assert_eq!(
            fs::read(folder.path().join("a.out")).unwrap(),
            expected,
            "{flag}"
        );
    }
}

#[test]
fn the_environment_gives_the_time_and_a_folder() {
    let folder = project();
    let source = r#"VALUE = 1 / .include "value.s" / .dword .time"#;
    run_on(&folder, &[("main.s", source)], "-C game.cfg main.s");
    assert_eq!(
        fs::read(folder.path().join("a.out")).unwrap(),
        [1, 0x78, 0x56, 0x34, 0x12]
    );
}

#[test]
fn the_nes_target_needs_no_config() {
    let folder = project();
    let source = r#".segment "HEADER" / .byte "NES", $1A / .code / reset: / .segment "VECTORS" / .word 0, reset / .bss / ram: / .code / lda ram"#;
    for arguments in ["-t nes main.s", "-C nes.cfg main.s"] {
        assert_eq!(
            run_on(&folder, &[("main.s", source)], arguments),
            (0, String::new())
        );
        let rom = fs::read(folder.path().join("a.out")).unwrap();
        assert_eq!(
            (rom.len(), &rom[16..19], rom[16 + 0x7FFD]),
            (16 + 0xA000, &[0xAD, 0, 0x60][..], 0x80)
        );
    }
    assert_eq!(run_on(&folder, &[], "main.s").0, 2);
    assert_eq!(run_on(&folder, &[], "-t none main.s").0, 2);
}

#[test]
fn every_file_that_is_asked_for_is_written() {
    let folder = project();
    let config = r#"MEMORY { A: start = 0, size = 1; B: start = 0, size = 1, file = "%O.chr"; C: start = 0, size = 1, file = "x.nes"; }
        SEGMENTS { CODE: load = A; DATA: load = B; RODATA: load = C; }"#;
    let source =
        r#"main: .incbin "my tile" / .data / .byte "B" / .rodata / .byte "C" / .macpack generic"#;
    let files = [("two.cfg", config), ("main.s", source), ("my tile", "A")];
    let flags = "-C two.cfg -o x.nes main.s -l x.lst -m x.map -Ln x.lbl --dbgfile info.dbg --create-dep x.d";
    assert_eq!(run_on(&folder, &files, flags), (0, String::new()));
    for (name, expected) in [
        ("x.nes", "AC"),
        ("x.nes.chr", "B"),
        ("x.lst", "Address"),
        ("x.map", "Modules list:"),
        ("x.lbl", "al 000000 .main"),
        ("info.dbg", "version"),
        (
            "x.d",
            "x.nes x.nes.chr:\tmain.s my\\ tile two.cfg\n\nmain.s my\\ tile two.cfg:\n",
        ),
    ] {
        let text = fs::read_to_string(folder.path().join(name)).unwrap();
        assert!(text.starts_with(expected), "{name}: {text}");
    }
    let (code, text) = run_on(&folder, &[], "-C two.cfg -o x.nes main.s -l x.nes");
    assert!(code == 2 && text.contains("two of the outputs"), "{text}");
}

#[test]
fn warnings_have_switches() {
    let folder = project();
    for (flags, code, start) in [
        ("-W1", 0, "warning[jump-wrap]"),
        ("-Wno-jump-wrap", 0, ""),
        ("-W0", 0, ""),
        ("-W0 -W jump-wrap", 0, "warning[jump-wrap]"),
        ("--warnings-as-errors", 1, "error[jump-wrap]"),
        ("--json", 0, r#"{"severity":"warning""#),
        ("-W no-such", 2, "error"),
    ] {
        let result = run_on(
            &folder,
            &[("main.s", "jmp ($FF)")],
            &format!("-C game.cfg main.s {flags}"),
        );
        assert!(
            result.0 == code && result.1.starts_with(start),
            "{flags}: {result:?}"
        );
        assert_eq!(result.1.is_empty(), start.is_empty(), "{flags}: {result:?}");
    }
}

#[test]
fn what_is_out_of_scope_says_so() {
    let folder = project();
    let files = [
        ("main.o", "Uzna\x11\0"),
        ("nes.lib", "naUz\x0D\0"),
        ("main.c", "int main;"),
    ];
    for arguments in ["main.o", "nes.lib", "main.c", "--cpu 65816 game.s"] {
        let (code, text) = run_on(&folder, &files, &format!("-C game.cfg {arguments}"));
        assert!(
            code != 0 && text.contains("out of scope"),
            "{arguments}: {text}"
        );
    }
}

#[cfg(unix)]
#[test]
fn an_output_that_is_a_link_is_written_through() {
    let folder = project();
    fs::create_dir(folder.path().join("out")).unwrap();
    std::os::unix::fs::symlink("../real.nes", folder.path().join("out/game.nes")).unwrap();
    for value in [1, 2] {
        run(&folder, &format!("-D VALUE={value}"));
        assert_eq!(fs::read(folder.path().join("real.nes")).unwrap(), [value]);
    }
}

#[test]
fn flags_that_change_no_byte_pass_and_those_out_of_scope_do_not() {
    let folder = project();
    assert_eq!(run(&folder, "-D VALUE=1 -v -vm --smart"), (0, vec![1]));
    assert_eq!(run(&folder, "-D VALUE=2 --lib nes.lib"), (2, vec![1]));
}
