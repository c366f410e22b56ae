//! What cc65 has gained or mended since 2.19. Expected bytes are those of its commit 547d923.

use crate::{build_with, check, check_refused, hex};

#[test]
fn newer_directives() {
    check(&[
        (
            r#".charmap 'a', 1 / .pushcharmap / .charmap $61, 2 / .byte "a" / .popcharmap / .byte "a""#,
            "02 01",
        ),
        (r#".charmap 'a', 1 / .literal "a", 'a', 7"#, "61 01 07"),
        (
            ".referto K / .refto L / .ifref K / nop / .endif / K = 1 / L = 2",
            "ea",
        ),
        (
            ".ifp02x / rts / .endif / .p02x / .ifp02x / lax zp / .endif",
            "a7 10",
        ),
        (
            ".ifpdtv / rts / .endif / .byte .cap(CPU_HAS_STZ, CPU_HAS_BRA8)",
            "00",
        ),
        ("lda #(top + 3) & $FF / .byte 7 & *", "a9 03 02"),
        ("brk / brk #1 / brk 2", "00 0001 0002"),
        (".byte 1 && !0, 1 + !0, .ismnemonic(adc)", "01 02 01"),
        (
            r".feature string_escapes / .byte '\n', '\'', '\x41'",
            "0a 27 41",
        ),
    ]);
    check_refused(&[
        (".popcharmap", "has no `.pushcharmap`"),
        (".referto nowhere", "`nowhere` is not defined"),
        (".pwc02", "not supported"),
        ("brk $1234", "cannot take"),
    ]);
}

#[test]
fn features_turn_on_and_off() {
    check(&[
        (".feature force_range on / .byte -1", "ff"),
        (
            ".feature c_comments -, force_range+, long_jsr_jmp_rts / .byte -1",
            "ff",
        ),
        (".feature line_continuations / .byte 1, \\ / 2", "01 02"),
    ]);
    check_refused(&[
        (
            ".feature force_range / .feature force_range off / .byte -1",
            "does not fit",
        ),
        (
            ".feature force_range+ / .feature force_range- / .byte -1",
            "does not fit",
        ),
        (
            ".linecont + / .feature line_continuations off / .byte 1, \\ / 2",
            "unexpected character",
        ),
    ]);
}

#[test]
fn unnamed_labels_have_more_spellings() {
    check(&[
        (
            "@: bne @- / beq @++ / : nop / @: bcc :<< / bcs @> / :",
            "d0fe f001 ea 90fd b000",
        ),
        (".localchar '?' / ?: bne ?-", "d0fe"),
    ]);
}

#[test]
fn a_scope_may_be_named_above_its_definition() {
    check(&[
        (
            "lda late::v / .scope late / v = $300 / .endscope",
            "ad 0003",
        ),
        (
            "v = 1 / lda late::v / .scope late / v = 2 / .endscope",
            "ad 0200",
        ),
        (
            ".proc p / jmp ::q::r::s / .endproc / .proc q / .scope r / s: rts / .endscope / .endproc",
            "4c 0380 60",
        ),
        (
            ".byte S::two / .struct S / one .word / two .byte / .endstruct / .byte .sizeof(S)",
            "02 03",
        ),
        (".ifndef absent::v / nop / .endif", "ea"),
    ]);
    check_refused(&[
        ("v = 1 / lda absent::v", "there is no scope `absent`"),
        (
            "v = 1 / lda late::v / .scope late / .endscope",
            "`v` is not defined",
        ),
        (
            ".proc p / lda late::v / .endproc / .scope late / v = 1 / .endscope",
            "write `::late`",
        ),
        (
            "lda s::v / .scope s / v = 1 / .endscope / .scope s / .endscope",
            "already a scope `s`",
        ),
    ]);
}

#[test]
fn a_segment_that_overwrites_moves_nothing_else() {
    let source = r#".byte 1, 2, 3 / .segment "PATCH" / .byte 9 / .data / .import __ROM_LAST__ / .byte <__ROM_LAST__"#;
    for (fill, start, expected) in [
        ("yes", 1, "010903ffffff03"),
        ("yes", 4, "010203ff09ff05"),
        ("no", 1, "01090303"),
        ("no", 4, "010203ff0905"),
    ] {
        let config = format!(
            "MEMORY {{ ROM: start = 0, size = 6, fill = {fill}, fillval = $FF, define = yes; CHR: start = 0, size = 1; }}
            SEGMENTS {{ CODE: load = ROM; PATCH: load = ROM, type = overwrite, start = {start}; DATA: load = CHR; }}"
        );
        assert_eq!(
            hex(&build_with(&config, &[source])),
            expected,
            "{fill} {start}"
        );
    }
}
