//! Finding files, and reading them however they were saved.

use crate::{CONFIG, build, build_with, check_fault, hex};

#[test]
fn includes_are_sought_beside_the_file_then_in_the_folders() {
    let mut build = build(r#".include "code\first.s""#);
    build
        .include_dir("library")
        .file(
            "./code/first.s",
            ".include \"near.s\"\n.include \"far.s\"\n.include \"../up.s\"",
        )
        .file("code/near.s", ".byte 1")
        .file("library/near.s", "brk")
        .file(r"library\far.s", ".byte 2")
        .file("code/../up.s", ".byte 3");
    assert_eq!(hex(&build), "010203");
}

#[test]
fn incbin_takes_an_offset_and_a_length() {
    let with_data = |arguments| {
        build(&format!(r#".incbin "data.bin"{arguments}"#))
            .file("data.bin", b"\r\n\x03")
            .clone()
    };
    for (arguments, expected) in [
        ("", "0d0a03"),
        (", 1", "0a03"),
        (", 1, 1", "0a"),
        (", 3", ""),
    ] {
        assert_eq!(hex(&with_data(arguments)), expected);
    }
    check_fault(&with_data(", 4"), "must be 0 to 3, not 4");
    check_fault(&with_data(", 1, 3"), "must be 0 to 2, not 3");
}

#[test]
fn memory_shadows_the_disk() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.s");
    std::fs::write(&path, ".byte 1").unwrap();
    let mut build = build_with(CONFIG, &[]);
    assert_eq!(hex(build.source(&path)), "01");
    assert_eq!(hex(build.file(&path, ".byte 2")), "02");
}

#[test]
fn text_reads_the_same_however_it_was_saved() {
    let utf16 = "\u{FEFF}nop\r\nrts"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect::<Vec<_>>();
    let saved: [&[u8]; 5] = [
        b"\xEF\xBB\xBFnop\nrts",
        b"\tNOP\r\n\tRTS\r\n\x1A",
        b"nop\rrts\r",
        b"nop ; caf\xE9 \x83\x5C\nrts",
        &utf16,
    ];
    for text in saved {
        assert_eq!(hex(build("").file("module0.s", text)), "ea60");
    }
    check_fault(
        build("").file("module0.s", b".byte \"\xE9\", 256 ; \xFF"),
        "256 does not fit",
    );
}

#[test]
fn a_name_in_the_wrong_case_is_found_or_pointed_out() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("Sound.inc"), "nop").unwrap();
    let result = hex(build(r#".include "sound.INC""#).include_dir(folder.path()));
    assert!(
        result == "ea" || result.ends_with("Sound.inc`?"),
        "{result}"
    );
}

#[test]
fn a_later_define_replaces_an_earlier_one() {
    assert_eq!(
        hex(build(".ifndef K / K = 1 / .endif / .byte K")
            .define("K", 2)
            .define("K", 3)),
        "03"
    );
    check_fault(build("K = 1").define("K", 2), "under `.ifndef K`");
}

#[test]
fn a_missing_file_is_not_a_fault_of_the_source() {
    for build in [
        build("").source("absent.s").clone(),
        build(r#".include "absent.s""#),
    ] {
        let error = build.run().unwrap_err();
        assert!(
            error.to_string().contains("`absent.s`") && !error.is_source_fault(),
            "{error}"
        );
    }
}

#[test]
fn a_built_in_file_does_not_stand_in_for_one_named_in_another_case() {
    let error = crate::build(r#".include "NES.inc""#).run().unwrap_err();
    assert!(error.to_string().contains("cannot find `NES.inc`"));
}

#[test]
fn the_rom_can_be_saved_alone() {
    let folder = tempfile::tempdir().unwrap();
    let output = crate::build("nop").run().unwrap();
    output.save_rom(folder.path().join("a.nes")).unwrap();
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(std::fs::read(folder.path().join("a.nes")).unwrap(), [0xEA]);
}
