//! Macros, `.define`, `.repeat` and conditionals.

use crate::{check, check_refused};

#[test]
fn macros_expand_on_tokens() {
    check(&[
        (
            r#".macro m c0 / .byte $c0, c0, "c0" / .endmacro / m 1"#,
            "c0 01 63 30",
        ),
        (
            ".macro m operand / lda operand / .endmacro / m {zp,x} / m #1",
            "b5 10 a9 01",
        ),
        (
            ".macro m p, q / .byte .paramcount / .endmacro / m / m 1 / m , / m {1,2}",
            "00 01 02 01",
        ),
        (
            ".macro m p / .byte .blank(p), .blank({p}) / .endmacro / m / m 1",
            "01 01 00 00",
        ),
        (
            ".macro m / jmp skip / .local skip / skip: / .endmacro / m / m",
            "4c 03 80 4c 06 80",
        ),
        (
            ".macro m n / .if n = 0 / .exitmacro / .endif / .byte n / m n-1 / .endmacro / m 3",
            "03 02 01",
        ),
        (
            ".macro m p / .ifblank p / nop / .endif / .ifnblank p / rts / .endif / .endmacro / m / m 1",
            "ea 60",
        ),
    ]);
}

#[test]
fn defines_take_arguments_without_brackets() {
    check(&[
        (".define TWO 1+1 / .byte TWO*3", "04"),
        (
            ".define TIMES(p,q) p*q / .byte TIMES 2,3,4 / .byte TIMES(1+3,2)+1",
            "06 04 08",
        ),
        (
            ".macro m / .byte LATE / .endmacro / .define LATE 2 / m",
            "02",
        ),
    ]);
}

#[test]
fn repeats_count_from_zero() {
    check(&[
        (
            ".repeat 2, i / .repeat 2, j / .byte i*2+j / .endrepeat / .endrep",
            "00 01 02 03",
        ),
        (".repeat 0 / brk / .endrepeat / nop", "ea"),
        (
            r#".repeat 2, i / .ident(.concat("n", .string(i))) = i+5 / .endrepeat / .byte n1"#,
            "06",
        ),
    ]);
}

#[test]
fn one_branch_is_taken() {
    check(&[
        (
            ".if 0 / brk / .elseif 1 / nop / .elseif nowhere / brk / .else / brk / .endif",
            "ea",
        ),
        (
            ".if 0 / .ifconst 1 / .struct / .else / brk / .endif / .else / nop / .endif",
            "ea",
        ),
    ]);
}

#[test]
fn broken_structure_is_refused() {
    check_refused(&[
        (".macro m / nop", "has no `.endmacro`"),
        (".repeat 2 / nop", "has no `.endrepeat`"),
        (".if 1", "has no `.endif`"),
        (".endif", "has no `.if`"),
        (".if 1 / .else / .else / .endif", "already had its `.else`"),
        (".macro m p / .endmacro / m 1, 2", "too many arguments"),
        (".macro nop / .endmacro", "is an instruction"),
        (".define K 1 / .define K 2", "already a macro"),
        (".exitmacro", "outside a macro"),
    ]);
}

#[test]
fn out_of_scope_differs_from_misspelt() {
    check_refused(&[
        (
            ".p816",
            "Other CPUs, C, and the objects and libraries of cc65 are out of scope",
        ),
        (r#".setcpu "65C02""#, "the CPU `65C02` is not supported"),
        ("stz 0", "other CPUs than the 6502 are out of scope"),
        ("lax 0", r#"`.setcpu "6502X"`"#),
        ("nop 0", "it takes no operand"),
        (".strcut Point", "did you mean `.struct`?"),
    ]);
}
