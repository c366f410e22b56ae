//! Labels, variables and scopes.

use crate::{check, check_refused};

#[test]
fn names_are_bound_when_the_module_ends() {
    check(&[
        ("K = 1 / .proc p / lda #K / K = 2 / .endproc", "a9 02"),
        (".proc p / jmp later / .endproc / later:", "4c 03 80"),
        (
            ".scope s / K = 1 / .scope t / K = 2 / .endscope / .endscope / .byte s::K, ::s::t::K",
            "01 02",
        ),
        (".scope s / .word s::top / .endscope", "00 80"),
    ]);
}

#[test]
fn defined_sees_the_nearest_mention() {
    check(&[
        (
            "K = 5 / .proc p / .byte .defined(K) / lda #K / .byte .defined(K), .defined(::K) / .endproc",
            "01 a9 05 00 01",
        ),
        (
            ".ifndef K / K = 3 / .endif / .ifdef K / .byte K / .endif",
            "03",
        ),
    ]);
}

#[test]
fn variables_have_their_value_at_the_line() {
    check(&[
        ("V .set 1 / .byte V / V .set V+1 / .byte V", "01 02"),
        (".byte V / V .set 5 / V .set 6", "05"),
        ("V .set 5 / .proc p / .byte V / .endproc / V .set 6", "06"),
    ]);
}

#[test]
fn cheap_labels_belong_to_the_symbol_above() {
    check(&[
        ("@a: jmp @a / next: jmp @a / @a:", "4c 00 80 4c 06 80"),
        ("@a: nop / .scope / .endscope / jmp @a", "ea 4c 00 80"),
    ]);
}

#[test]
fn enumerations_count_on() {
    check(&[
        (
            ".enum Colour / RED / GREEN = 5 / BLUE / .endenum / .byte Colour::RED, Colour::BLUE",
            "00 06",
        ),
        (
            ".enum / ONE = later / .if 0 / NONE / .endif / TWO / .endenum / later = 1 / .byte TWO",
            "02",
        ),
    ]);
}

#[test]
fn mistakes_with_names_are_refused() {
    check_refused(&[
        ("lda nowhere", "`nowhere` is not defined"),
        ("top:", "`top` is already defined"),
        ("V = 1 / V .set 2", "already defined"),
        ("K = 1 / .proc p / .if K / .endif / .endproc", "write `::K`"),
        (".res K / K = 1", "not defined above this line"),
        ("@a: nop / K = 3 / jmp @a", "`@a` is not defined"),
        (
            ".proc p / @a: nop / .endproc / jmp @a",
            "`@a` is not defined",
        ),
        (
            ".scope s / lda top / .endscope / .word s::top",
            "`top` is not defined",
        ),
        (
            ".byte s::K / .scope t / K = 1 / .endscope",
            "there is no scope `s`",
        ),
        ("bne :+", "unnamed labels below"),
        ("bne :-", "unnamed labels above"),
        ("x = 3", "cannot name symbols"),
        (".proc p", "has no `.endproc`"),
        (".scope / .endproc", "has no `.proc`"),
        (
            ".scope s / .endscope / .scope s / .endscope",
            "already a scope `s`",
        ),
    ]);
}
