//! The choice between zero page and absolute.

use crate::{check, check_refused};

#[test]
fn constants_are_sized_by_value() {
    check(&[
        ("lda 255 / lda 256 / lda 300-100", "a5 ff ad 00 01 a5 c8"),
        ("K = 300 / lda K-100", "a5 c8"),
    ]);
}

#[test]
fn a_forward_reference_is_absolute_unless_told_otherwise() {
    check(&[
        ("lda later / lda zp+later / later = 3", "ad 03 00 ad 13 00"),
        ("lda <later+1 / lda z:later / later = 3", "a5 04 a5 03"),
        ("stx later,y / later = 3", "96 03"),
        ("K = later+1 / lda K / later = 3 / lda K", "ad 04 00 a5 04"),
    ]);
}

#[test]
fn addresses_that_remain_in_a_sum_decide() {
    check(&[
        ("lda zp-top+$8000 / lda $8000-top+zp", "a5 10 ad 10 00"),
        (
            "lda zp+top-top / lda zp*2 / lda zp+top*0",
            "a5 10 a5 20 a5 10",
        ),
        (
            "lda top&255 / lda <top+1 / lda zp|256 / lda top>3",
            "ad 00 00 a5 01 ad 10 01 a5 01",
        ),
    ]);
}

#[test]
fn a_difference_of_labels_is_constant_but_keeps_their_size() {
    check(&[
        (
            "nop / here: .res here-top, 7 / lda here-top / lda #here-top",
            "ea 07 ad 01 00 a9 01",
        ),
        ("lda .max(top-top, 3) / lda 1|(top-top)", "ad 03 00 a5 01"),
        ("lda zp2-zp / lda zp2-zp+255", "a5 01 ad 00 01"),
        ("D = zp2-zp+255 / lda D-255", "ad 01 00"),
    ]);
}

#[test]
fn an_outer_name_lends_only_its_size() {
    check(&[
        (".proc p / lda zp / lda zp+300 / .endproc", "a5 10 ad 3c 01"),
        (
            "K = 300 / .proc p / lda K-100 / lda ::K-100 / .endproc",
            "ad c8 00 a5 c8",
        ),
        (
            ".proc p / lda zp / .scope / lda zp / .endscope / .endproc",
            "a5 10 ad 10 00",
        ),
        (".proc p / lda zp+-300+300 / .endproc", "a5 10"),
        (
            ".proc p / J = later / lda J / .endproc / later = 3 / lda p::J",
            "ad 03 00 a5 03",
        ),
    ]);
}

#[test]
fn counted_enumerators_do_not_fold() {
    check(&[
        (
            ".enum / FIRST = 300 / SECOND / .endenum / lda FIRST-100 / lda SECOND-100",
            "a5 c8 ad c9 00",
        ),
        (
            ".enum / FIRST / SECOND / .endenum / lda SECOND+300-300",
            "a5 01",
        ),
    ]);
}

#[test]
fn only_imports_and_globals_declare_a_size() {
    check(&[
        (".globalzp v / lda v / v = 3", "a5 03"),
        (".exportzp v / lda v / v = 3", "ad 03 00"),
        (
            ".global v / K = v / v = 3 / lda v / lda K",
            "a5 03 ad 03 00",
        ),
        (
            r#".segment "RODATA" / label: / .code / lda label"#,
            "ad 03 80",
        ),
    ]);
}

#[test]
fn a_wrong_guess_is_an_error() {
    check_refused(&[
        ("lda zp+300", "316 does not fit"),
        (
            "K = 3 / .proc p / lda K / K = 300 / .endproc",
            "300 does not fit",
        ),
        (".word top & ~$FF", "a negative one is 32 bits wide"),
    ]);
}
