//! `--unused`.

use std::fs;
use std::process::Command;

use crate::{CONFIG, lines};

/// Gives the size, kind and name in each row.
fn unused(config: &str, modules: &[&str]) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_dash-asm"));
    command
        .current_dir(&folder)
        .args(["-C", "game.cfg", "--unused"]);
    fs::write(folder.path().join("game.cfg"), config).unwrap();
    for (index, module) in modules.iter().enumerate() {
        fs::write(folder.path().join(format!("{index}.s")), lines(module)).unwrap();
        command.arg(format!("{index}.s"));
    }
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let built = crate::build_with(config, modules).run().unwrap();
    assert_eq!(
        fs::read(folder.path().join("a.out")).unwrap(),
        built.bytes()
    );
    let text = String::from_utf8(output.stdout).unwrap();
    let rows = text.lines().filter(|row| row.contains(".s:"));
    rows.map(|row| Vec::from_iter(row.split_whitespace().take(3)).join(" "))
        .collect()
}

#[test]
fn each_kind_is_listed_with_its_size_and_the_largest_first() {
    let main = ".import helper / .zeropage / count: .res 1 / spare: .res 2
        .code / .addr main / main: lda table / sta count / jsr helper / jmp main
        .rodata / table: .byte 1 / old_table: .res 9, 0";
    let other =
        ".export helper, idle / helper: rts / .proc idle / again: dex / bne again / rts / .endproc";
    assert_eq!(
        unused(CONFIG, &[main, other]),
        ["9 data old_table", "4 routine idle", "2 variable spare"]
    );
}

#[test]
fn a_routine_takes_in_its_own_labels_but_not_a_shared_end() {
    let routine = "old: ldx #1 / loop: dex / bne loop / beq skip / rts / skip: nop / tail: rts";
    assert_eq!(unused(CONFIG, &[routine]), ["10 routine old"]);
    assert_eq!(
        unused(CONFIG, &[&format!("jmp tail / {routine}")]),
        ["9 routine old"]
    );
    assert_eq!(unused(CONFIG, &["spin: jmp spin"]), ["3 routine spin"]);
}

#[test]
fn any_way_in_counts() {
    for source in [
        "nop / run_into: rts",
        ".addr first / first: / second: rts",
        "jmp p::inner / .proc p / nop / inner: rts / .endproc",
        "bne :+ / rts / routine: nop / : rts",
        "jmp alias / routine: rts / alias = routine",
        ".org $8000 / lda table + 1 / rts / table: .word 0",
        ".referto kept / kept: rts",
    ] {
        assert_eq!(unused(CONFIG, &[source]), [""; 0], "{source}");
    }
}

#[test]
fn what_the_hardware_or_the_config_reads_is_used() {
    let config = "MEMORY {
        HEADER: start = 0, size = 16, fill = yes; PRG: start = $C000, size = $4000, fill = yes;
        CHR: start = mark * 0, size = 8;
    } SEGMENTS { HEADER: load = HEADER; CODE: load = PRG; RODATA: load = PRG, start = $FFFA; DATA: load = CHR; }";
    let source = r#".segment "HEADER" / header: .byte "NES", $1A, 1, 1
        .code / .export mark / reset: rts / mark: .byte 0 / spare: .byte 0
        .rodata / vectors: .addr reset, reset, reset / .data / tiles: .byte 0"#;
    assert_eq!(unused(config, &[source]), ["1 data spare"]);
}
