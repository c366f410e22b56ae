//! A beginner's slip, or another assembler's spelling, gets one error that names its cause.

use crate::{CONFIG, build, build_with, check_fault};

#[track_caller]
fn check_advice(cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        check_fault(&build(source), expected);
        assert_eq!(
            build(source).run().unwrap_err().json().lines().count(),
            1,
            "{source}"
        );
    }
}

#[test]
fn slips() {
    check_advice(&[
        (
            "P = $300 / lda (P),y",
            "must lie in the zero page, and this one is at $0300",
        ),
        (
            "lda (P,x) / P = $300",
            "must lie in the zero page, and this one is at $0300",
        ),
        ("sta (top),y", "must lie in the zero page"),
        ("lda (zp),x", "no mode `(zp),x`"),
        ("lda (zp,y)", "no mode `(zp,y)`"),
        ("lda #FF", "`$FF`"),
        ("lda #1F", "`$1F`"),
        ("lda #0b101", "`%101`"),
        ("lda #1 // it's one", "`//` does not start a comment"),
        ("// a heading", "`//` does not start a comment"),
        ("rts /* done */", "c_comments"),
        ("lda #-1", "--feature force_range"),
        (".word -1", "--feature force_range"),
        ("lda #top", "--feature force_range"),
    ]);
    let modules = [".importzp P / lda (P),y", ".export P = $300"];
    check_fault(&build_with(CONFIG, &modules), "this one is at $0300");
}

#[test]
fn the_spellings_of_asm6_and_nesasm() {
    check_advice(&[
        (".db 1", "`.byte`"),
        ("table: .DW 1", "`.word`"),
        ("db 1", "`.byte`"),
        ("score .dsb 2", ".res SIZE"),
        ("score .rs 2", ".res SIZE"),
        ("SPEED equ 2", "NAME = VALUE"),
        (".inesprg 1", "write the header as bytes"),
        (".bank 0", ".segment"),
        ("org $8000", "`.org`"),
        ("lda #LOW(top)", "`<(value)`"),
        ("lda #high(top)", "`>(value)`"),
        ("lda [zp],y", "`(pointer),y`"),
        ("- dex", "`:-`"),
        ("bne ++", "`:+`"),
        (".loop: dex", "`@loop`"),
        ("bne .loop", "`@loop`"),
    ]);
}

#[test]
fn ca65s_own_spellings_keep_their_own_errors() {
    check_advice(&[
        (r#".byte "http://", 300"#, "does not fit"),
        (".byte 300 ; see http://example.org", "does not fit"),
        ("lda #300 + 0 * .bankbyte(1)", "does not fit"),
        ("db = 1 / rts db", "cannot take"),
        ("hex = 1 / hex = 2", "already defined"),
        ("base: / base: nop", "already defined"),
        (".macro db p / .endmacro / db 1, 2", "too many arguments"),
        ("bne -3 +", "expected a value"),
        (".bite 1", "did you mean `.byte`"),
    ]);
}
