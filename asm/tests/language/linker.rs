//! Linker configs, and several modules.

use crate::{CONFIG, build_with, check_fault, hex};

fn config(area: &str, segments: &str) -> String {
    format!(
        "# A comment\nMEMORY {{ M: start = $8000, size = 2 * (2 + 2), fillval = $EE {area}; }}\nSEGMENTS {{ {segments} }}"
    )
}

#[test]
fn segments_are_placed_and_padded() {
    let source = ".byte 1 / .res 1 / .bss / .res 2 / .data / .byte <*";
    for (area, [code, bss, data], expected) in [
        ("", ["", "", ""], "01ee04"),
        ("fill = yes", ["", "", ""], "01eeeeee04eeeeee"),
        (
            "fill = yes",
            ["fillval = $11", "fillval = $22", "align = 2"],
            "0111222204eeeeee",
        ),
        ("", ["offset = 1", "", "start = $8007"], "ee01eeeeee07"),
        (
            "",
            ["start = $8001", "", "align = 2, fillval = $33"],
            "ee01eeee06",
        ),
        (r#"file = """#, ["", "", ""], ""),
    ] {
        let segments = format!(
            "CODE: load = M {code}; BSS: load = M, type = bss {bss}; DATA: load = M {data};"
        );
        assert_eq!(
            hex(&build_with(&config(area, &segments), &[source])),
            expected,
            "{area} {segments}"
        );
    }
}

#[test]
fn define_makes_symbols() {
    let config =
        "MEMORY { A: start = $10, size = 8, define = yes; B: start = __A_LAST__, size = BANK; }
        SEGMENTS { CODE: load = A, define = yes; DATA: load = B; }";
    let source = ".import __A_START__, __A_SIZE__, __CODE_SIZE__, __CODE_RUN__ / .export BANK = 4 / \
        .lobytes __A_START__, __A_SIZE__, __CODE_SIZE__, __CODE_RUN__ / .data / .byte <*";
    assert_eq!(hex(&build_with(config, &[source])), "1008041014");
}

#[test]
fn areas_count_what_segments_take() {
    let config = config("", "CODE: load = M; DATA: load = M, offset = 6;");
    let output = build_with(&config, &[".res 2 / .data / nop"])
        .run()
        .unwrap();
    let area = &output.areas()[0];
    assert_eq!(
        (area.name.as_str(), area.start, area.size, area.used),
        ("M", 0x8000, 8, 3)
    );
}

#[test]
fn modules_share_what_they_export() {
    let first = ".import helper / .importzp count / .global shared / own: jsr helper / lda count / .proc p / lda shared / .endproc";
    let second = ".export helper / .exportzp count / .global shared / .align 16 / helper: rts / own: / shared = own / .zeropage / count: .res 1";
    assert_eq!(
        hex(&build_with(CONFIG, &[first, second])),
        "201080a510ad1180eeeeeeeeeeeeeeee60"
    );
    for (modules, expected) in [
        ([".import lost / jmp lost", "lost:"], "no module exports it"),
        ([".export twice = 1", ".export twice = 1"], "exported twice"),
        ([".export absent", ""], "`absent` is not defined"),
        (
            [
                ".import q / .export p = q / .word p",
                ".import p / .export q = p",
            ],
            "depends on itself",
        ),
    ] {
        check_fault(&build_with(CONFIG, &modules), expected);
    }
}

#[test]
fn bad_configs_are_refused() {
    for (area, segments, expected) in [
        (
            "",
            "CODE: load = M, offset = 7;",
            "area `M` overflows by 3 bytes",
        ),
        (
            "",
            "CODE: load = M; DATA: load = M, offset = 1;",
            "3 bytes too late",
        ),
        ("", "DATA: load = M;", "`CODE` is not in the linker config"),
        ("", "CODE: load = N;", "no MEMORY area"),
        ("", "CODE: type = ro;", "needs a `load`"),
        ("", "CODE: load = M DATA: load = M;", "expected `;`"),
        ("", "CODE: load = M; CODE: load = M;", "listed twice"),
        ("", "CODE: load = M, align = 2, offset = 2;", "only one of"),
        ("", "CODE: load = M, type = overwrite;", "needs a `start`"),
        (
            "",
            "CODE: load = M, type = overwrite, offset = 0; DATA: load = M;",
            "must come before",
        ),
        ("", "CODE: load = M, alignment = 2;", "unknown attribute"),
        ("", "} SYMBOL {", "did you mean `SYMBOLS`?"),
        ("", "} FILES { %O: format = o65;", "out of scope"),
        (
            "",
            "CODE: load = M; } SYMBOLS { lost: type = import;",
            "no module exports it",
        ),
        (
            "",
            "CODE: load = M, offset = p; } SYMBOLS { p: type = weak, value = p;",
            "depends on itself",
        ),
        ("type = ro", "CODE: load = M, type = rw;", "is writable"),
        ("fill = maybe", "", "must be one of: yes, no"),
    ] {
        check_fault(&build_with(&config(area, segments), &[".res 4"]), expected);
    }
}
