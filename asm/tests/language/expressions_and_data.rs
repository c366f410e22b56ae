//! Expressions, strings and data directives.

use crate::{check, check_refused};

#[test]
fn operators_bind_as_in_ca65() {
    check(&[
        (
            ".byte 1+2*3, 1|2&4, 6^3+1, 1<<2+1, 7 .mod 4*2, <-1, >$1234+1, ^$123456",
            "07 01 06 05 06 ff 13 12",
        ),
        (
            ".byte !0+1, !0||1, 1 .xor 1&&0, 2&&3, 1||0&&0, 1=1+1, 2>1=1",
            "00 00 00 01 01 00 01",
        ),
        (
            ".byte 1<2, 2<=2, 3<>3, 3>=4, <~1, 1 .shl 3 .bitor 1, .not 1",
            "01 01 00 00 fe 09 00",
        ),
        (
            ".byte <(-7/2), <(-7 .mod 2), .min(1,2), .max(-1,2), .lobyte($1234), .hibyte($1234)",
            "fd ff 01 02 34 12",
        ),
    ]);
}

#[test]
fn the_linker_computes_differently() {
    check(&[
        (".byte <(-8>>60), <((top-$9000)>>60)", "0f ff"),
        (
            ".dword (top+$FFFFFFFF)>>8, ($FFFFFFFF+1)>>4",
            "7f 00 00 00 00 00 00 10",
        ),
    ]);
}

#[test]
fn numbers_and_strings() {
    check(&[
        (
            r#".byte $fF, %101, 10h, 010, 'a', ';', "a\n;""#,
            "ff 05 10 0a 61 3b 61 5c 6e 3b",
        ),
        (
            r#".byte .strlen("abc"), .strat("ab",1), .concat("a","b"), .string(name), .string(1+2)"#,
            "03 62 61 62 6e 61 6d 65 33",
        ),
        (r#".ident(.concat("la","bel")): .word label"#, "00 80"),
    ]);
}

#[test]
fn data_directives() {
    check(&[
        (
            ".word $1234, *, * / .addr top / .dbyt $1234, top / .dword $12345678",
            "34 12 02 80 04 80 00 80 12 34 80 00 78 56 34 12",
        ),
        (
            r#".lobytes top+1, 300 / .hibytes top, -1 / .asciiz "a","b" / .byt 1"#,
            "01 2c 80 ff 61 62 00 01",
        ),
        (
            ".res 2 / .res 1, 7 / .align 4 / nop / .align 2, 9",
            "ee ee 07 ee ea 09",
        ),
        (".pushseg / .rodata / .byte 1 / .popseg / .byte 2", "02 01"),
    ]);
}

#[test]
fn bad_values_are_refused() {
    check_refused(&[
        (".byte 1/0", "division by zero"),
        (".word 1/(top>top)", "division by zero"),
        (".word -1", "does not fit in a word"),
        (".dword $100000000", "up to 32 bits"),
        (r#".byte .strat("ab",2)"#, "must be 0 to 1, not 2"),
        (".res top", "only the linker knows"),
        (".res top = top", "only the linker knows"),
        (".if top < * / .endif", "only the linker knows"),
        (".res 1, 256", "must be 0 to 255"),
        (r#".byte "open"#, "no closing quote"),
        (".popseg", "has no `.pushseg`"),
        (r#".assert top = $9000, error, "moved""#, "error: moved"),
        (".assert 1 = 2, lderror", "assertion failed"),
        (r#".error "stop""#, "error: stop"),
    ]);
}
