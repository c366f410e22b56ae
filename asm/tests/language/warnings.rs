//! Each warning, beside a twin that must stay quiet.

use dash_asm::{Build, Warning};

use crate::{CONFIG, build, build_with};

const HEADER: &str = r#".byte "NES", $1A, 2, 0, MAPPER << 4, 0 / .res 8, 0"#;

fn names(build: &Build) -> Vec<String> {
    let output = build.run().unwrap();
    let name = |text: &String| Some(text.strip_prefix("warning[")?.split_once(']')?.0.to_owned());
    output.warnings().iter().filter_map(name).collect()
}

#[track_caller]
fn check(warning: Warning, loud: &[&str], quiet: &[&str]) {
    for source in loud {
        let mut build = build(source);
        build.file("part.s", "nop");
        assert_eq!(names(&build), [warning.to_string()], "{source}");
        assert!(build.clone().deny_warnings().run().is_err(), "{source}");
        assert_eq!(
            names(build.allow(warning).deny_warnings()),
            [""; 0],
            "{source}"
        );
    }
    for source in quiet {
        assert_eq!(
            names(build(source).file("part.s", "nop")),
            [""; 0],
            "{source}"
        );
    }
}

#[test]
fn a_jump_through_the_last_byte_of_a_page() {
    check(
        Warning::JumpWrap,
        &["jmp ($02FF)", "jmp (pointer) / .res 252 / pointer:"],
        &["jmp ($02FE)", "jmp $02FF"],
    );
}

#[test]
fn a_zero_page_variable_that_is_declared_late() {
    check(
        Warning::LateZeroPage,
        &[
            "lda late / sta late + 1, x / .zeropage / late: .res 2",
            "inc late / late = $20",
            ".proc user / lda late / .endproc / .zeropage / late:",
            ".global late / lda late / .zeropage / late:",
        ],
        &[
            "lda zp",
            "lda z:late / lda a:late / late = $20",
            "lda late, y / jmp late / late = $20",
            "lda late / late = $200",
            "lda last - top / last:",
        ],
    );
    let modules = |import| [import, ".export shared / .zeropage / shared:"];
    assert_eq!(
        names(&build_with(CONFIG, &modules(".import shared / lda shared"))),
        ["late-zero-page"]
    );
    assert_eq!(
        names(&build_with(
            CONFIG,
            &modules(".importzp shared / lda shared")
        )),
        [""; 0]
    );
}

#[test]
fn a_constant_that_lacks_its_hash() {
    check(
        Warning::MissingHash,
        &[
            "SPEED = 3 / lda SPEED",
            "speed = 3 / sta 3 / ldx #speed / cpx speed",
            ".enum Button / LEFT = 2 / .endenum / and Button::LEFT",
            "and %00001111",
            "cmp 'A'",
        ],
        &[
            "SPEED = 3 / lda #SPEED / lda z:SPEED",
            "COUNT = 3 / lda COUNT / inc COUNT",
            "HIGH = 3 / LOW = 2 / lda HIGH / sta LOW + 1",
            "SECOND = 3 / lda SECOND / sta 2, x",
            "BUFFER = 3 / ldx #BUFFER / lda BUFFER / lda BUFFER, x",
            "pad = 3 / lda pad",
            "PAD := 3 / lda PAD",
            "STATUS = $2002 / lda STATUS",
            "lda 0 / lda $10 / lda zp / sta %101",
        ],
    );
}

#[test]
fn a_write_to_rom_with_no_mapper() {
    let on = |mapper, code| format!("MAPPER = {mapper} / {HEADER} / {code}");
    check(
        Warning::RomWrite,
        &[&on(0, "sta $8000"), &on(0, "count: inc count, x")],
        &[
            &on(2, "sta $8000"),
            &on(0, "lda $8000 / sta $7FFF / sta $FFFF, x"),
            "sta $8000",
        ],
    );
}

#[test]
fn an_include_that_a_macro_goes_on_after() {
    check(
        Warning::LateInclude,
        &[r#".macro m / .include "part.s" / rts / .endmacro / m"#],
        &[r#".macro m / .if 1 / .include "part.s" / .endif / .endmacro / m / rts"#],
    );
}

#[test]
fn faults_of_layout() {
    check(
        Warning::Misaligned,
        &["nop / .rodata / .align 2"],
        &["nop / .align 2"],
    );
    check(
        Warning::LostData,
        &[".zeropage / .byte 1"],
        &[".zeropage / .byte 0"],
    );
    let with =
        |attribute| CONFIG.replace("CODE:", &format!("SPARE: load = ROM {attribute}; CODE:"));
    assert_eq!(names(&build_with(&with(""), &[""])), ["missing-segment"]);
    assert_eq!(names(&build_with(&with("optional = yes"), &[""])), [""; 0]);
}

#[test]
fn a_define_that_overrides_a_weak_symbol_is_reported() {
    let config = format!("SYMBOLS {{ K: type = weak, value = 5; }} {}", crate::CONFIG);
    let mut build = crate::build_with(&config, &["nop"]);
    let output = build.define("K", 7).run().unwrap();
    assert!(output.warnings()[0].starts_with("warning[shared-define]"));
    let output = build.linker_define("K", 5).run().unwrap();
    assert_eq!(output.warnings(), [""; 0]);
}

#[test]
fn a_register_without_its_dollar() {
    check(
        Warning::DecimalRegister,
        &["sta 2006", "lda 4016, x", "bit 2002"],
        &[
            "sta $2006",
            "sta 2008",
            "sta 2000 + 6",
            "sta $7D6",
            "sta a:2006",
            ".word 2006",
        ],
    );
}

#[test]
fn a_negative_import_warns_only_where_its_sign_changes_a_byte() {
    let with = |line: &str| build_with(CONFIG, &[&format!(".import K / {line}"), ".export K = -6"]);
    assert_eq!(names(&with("lda #<(K/3)")), ["negative-import"]);
    for (line, bytes) in [
        ("lda #<K", "a9fa"),
        (".dword K", "faffffff"),
        // ld65 refuses these, so they keep their plain meaning.
        (".word K + 10", "0400"),
        (".assert K < 0, error / nop", "ea"),
    ] {
        assert_eq!(
            (names(&with(line)), crate::hex(&with(line))),
            (vec![], bytes.into()),
            "{line}"
        );
    }
}

#[test]
fn lost_data_is_reported_on_its_own_line() {
    let output = build(".zeropage / .res 2 / .byte 0 / .byte 3")
        .run()
        .unwrap();
    assert!(
        output.warnings()[0].contains("9 | .byte 3"),
        "{:?}",
        output.warnings()
    );
}

#[test]
fn a_comment_silences_one_warning_on_one_line() {
    let on = |code| format!("MAPPER = 0 / {HEADER} / .macro bank / sta $8000 / .endmacro / {code}");
    check(
        Warning::RomWrite,
        &[
            &on("sta $8000 ; dash-asm: allow rom-write / sta $8001"),
            &on("sta $8000 ; dash-asm: allow missing-hash"),
            &on("sta $8000 ; dash-asm: allow rom-writes"),
            &on("bank ; dash-asm: allow rom-write / bank"),
        ],
        &[
            &on("sta $8000 ; Selects a bank. dash-asm: allow rom-write"),
            &on("sta $8000 ; dash-asm: allow jump-wrap, rom-write"),
            &on("bank ; dash-asm: allow rom-write"),
        ],
    );
    let config = "MEMORY { M: start = 0, size = 9; } SEGMENTS { CODE: load = M;\nX1: load = M; # dash-asm: allow missing-segment\n}";
    assert_eq!(names(&build_with(config, &["nop"])), [""; 0]);
}

#[test]
fn a_person_sees_repeats_under_the_first_and_a_program_sees_each() {
    let writes: String = (0..13)
        .map(|index| format!("sta $80{index:02X}\n"))
        .collect();
    let mut build = build(&format!("MAPPER = 0 / {HEADER} / {writes}sta 2006"));
    let output = build.run().unwrap();
    assert_eq!(
        (
            output.warnings().len(),
            output.warnings_json().lines().count()
        ),
        (14, 14)
    );
    let shown = build.deny_warnings().run().unwrap_err().to_string();
    assert_eq!(shown.matches("error[").count(), 2, "{shown}");
    for expected in [
        "12 more of this kind",
        "module0.s:10: this writes to ROM at $8001",
        "and others",
    ] {
        assert!(shown.contains(expected), "wanted {expected:?} in:\n{shown}");
    }
}
