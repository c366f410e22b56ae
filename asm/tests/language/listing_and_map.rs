//! The listing, the map and the labels of `-Ln`.

use crate::{CONFIG, build_with};

#[test]
fn the_listing_has_cycles_and_page_crossings() {
    let source = r#".macro twice / nop / nop / .endmacro / .res $FA
top: lda top, x ; a comment / lda $8000, y / sta top, x / bne top / : beq :-
.include "part.s" / twice / .org $2FE / .byte "hello" / lda (0), y"#;
    let output = build_with(CONFIG, &[source])
        .file("part.s", "rts")
        .run()
        .unwrap();
    let expected = r#"Address Bytes         Cycles Page    Line  Source

module0.s
                                        1  .macro twice
                                        2  nop
                                        3  nop
                                        4  .endmacro
8000    (250)                           5  .res $FA
80FA    BD FA 80      4/5    may        6  top: lda top, x ; a comment
80FD    B9 00 80      4                 7  lda $8000, y
8100    9D FA 80      5                 8  sta top, x
8103    D0 F5         2/4    cross      9  bne top
8105    F0 FE         2/3              10  : beq :-
                                       11  .include "part.s"

part.s
8107    60            6                 1  rts

module0.s
                                       12  twice
8108    EA            2                 >  nop
8109    EA            2                 >  nop
                                       13  .org $2FE
02FE    68 65 (5)            cross     14  .byte "hello"
0303    B1 00         5/6    may       15  lda (0), y
"#;
    assert_eq!(output.listing(), expected);
}

#[test]
fn the_map_and_the_labels_are_laid_out_as_ld65s() {
    let modules = [
        "nop",
        ".export main, SIZE = 300 / .proc main / inner: rts / .endproc / HIDDEN = 1",
    ];
    let output = build_with(CONFIG, &modules).run().unwrap();
    let map = output.map();
    for expected in [
        "module1.o:\n    CODE              Offs=000001  Size=000001  Align=00001\n",
        "\nCODE                  008000  008001  000002  00001\n",
        "\nSIZE                      00012C  EA    main                      008001  LA\n",
        "\nROM                   008000  008000  000002  007FFE\n",
    ] {
        assert!(map.contains(expected), "wanted {expected:?} in:\n{map}");
    }
    assert_eq!(
        output.vice_labels(),
        "al 00012C .SIZE\nal 008001 .inner\nal 008001 .main\n"
    );
}
