//! Opcodes and operands.

use crate::{build, check, check_refused, hex};

#[test]
fn operands_are_read_in_any_case() {
    check(&[
        ("LDA A:zp / LDA Z:3,X / ASL A / asl", "ad 10 00 b5 03 0a 0a"),
        (
            "lda zp,y / ldx zp,y / jmp zp / lda (1+2),y",
            "b9 10 00 b6 10 4c 10 00 b1 03",
        ),
    ]);
}

#[test]
fn branches_reach_from_minus_128_to_127() {
    check(&[
        ("bne *+129 / bne *-126", "d0 7f d0 80"),
        (": bne :- / bne :++ / : nop / : nop", "d0 fe d0 01 ea ea"),
    ]);
}

#[test]
fn bad_operands_are_refused() {
    check_refused(&[
        ("bne far / .res 130 / far:", "out of range by 3 bytes"),
        (".res 127 / bne top", "out of range by 1 byte"),
        ("bne $8005", "its own segment"),
        ("lda #-1", "write `<(value)`"),
        ("lda #256", "256 does not fit in a byte"),
        ("lda #top & 511", "only a byte fits"),
        ("sta #1", "`sta` cannot take this addressing mode"),
        ("stx top,y", "cannot take an absolute address"),
        ("lda (1+2)*3", "starts with `(` is indirect"),
        ("lda a:(1+2)", "starts with `(` is indirect"),
        ("lda z:top", "cannot shorten"),
        ("lda $10000", "wider than 16 bits"),
        ("inc a", "cannot take"),
        ("phx", "not an instruction or a macro"),
    ]);
}

/// Each form of operand, and the bytes that it puts after the opcode.
const FORMS: [(&str, &str); 11] = [
    ("", ""),
    ("#$12", "12"),
    ("$12", "12"),
    ("$12,x", "12"),
    ("$12,y", "12"),
    ("$1234", "3412"),
    ("$1234,x", "3412"),
    ("$1234,y", "3412"),
    ("($1234)", "3412"),
    ("($12,x)", "12"),
    ("($12),y", "12"),
];

/// The opcode for each of `FORMS`, or the only one of a branch.
const OPCODES: &str = "\
    adc -- 69 65 75 -- 6d 7d 79 -- 61 71
    and -- 29 25 35 -- 2d 3d 39 -- 21 31
    asl 0a -- 06 16 -- 0e 1e -- -- -- --
    bcc 90
    bcs b0
    beq f0
    bit -- -- 24 -- -- 2c -- -- -- -- --
    bmi 30
    bne d0
    bpl 10
    brk 00 00 00 -- -- -- -- -- -- -- --
    bvc 50
    bvs 70
    clc 18 -- -- -- -- -- -- -- -- -- --
    cld d8 -- -- -- -- -- -- -- -- -- --
    cli 58 -- -- -- -- -- -- -- -- -- --
    clv b8 -- -- -- -- -- -- -- -- -- --
    cmp -- c9 c5 d5 -- cd dd d9 -- c1 d1
    cpx -- e0 e4 -- -- ec -- -- -- -- --
    cpy -- c0 c4 -- -- cc -- -- -- -- --
    dec -- -- c6 d6 -- ce de -- -- -- --
    dex ca -- -- -- -- -- -- -- -- -- --
    dey 88 -- -- -- -- -- -- -- -- -- --
    eor -- 49 45 55 -- 4d 5d 59 -- 41 51
    inc -- -- e6 f6 -- ee fe -- -- -- --
    inx e8 -- -- -- -- -- -- -- -- -- --
    iny c8 -- -- -- -- -- -- -- -- -- --
    jmp -- -- -- -- -- 4c -- -- 6c -- --
    jsr -- -- -- -- -- 20 -- -- -- -- --
    lda -- a9 a5 b5 -- ad bd b9 -- a1 b1
    ldx -- a2 a6 -- b6 ae -- be -- -- --
    ldy -- a0 a4 b4 -- ac bc -- -- -- --
    lsr 4a -- 46 56 -- 4e 5e -- -- -- --
    nop ea -- -- -- -- -- -- -- -- -- --
    ora -- 09 05 15 -- 0d 1d 19 -- 01 11
    pha 48 -- -- -- -- -- -- -- -- -- --
    php 08 -- -- -- -- -- -- -- -- -- --
    pla 68 -- -- -- -- -- -- -- -- -- --
    plp 28 -- -- -- -- -- -- -- -- -- --
    rol 2a -- 26 36 -- 2e 3e -- -- -- --
    ror 6a -- 66 76 -- 6e 7e -- -- -- --
    rti 40 -- -- -- -- -- -- -- -- -- --
    rts 60 -- -- -- -- -- -- -- -- -- --
    sbc -- e9 e5 f5 -- ed fd f9 -- e1 f1
    sec 38 -- -- -- -- -- -- -- -- -- --
    sed f8 -- -- -- -- -- -- -- -- -- --
    sei 78 -- -- -- -- -- -- -- -- -- --
    sta -- -- 85 95 -- 8d 9d 99 -- 81 91
    stx -- -- 86 -- 96 8e -- -- -- -- --
    sty -- -- 84 94 -- 8c -- -- -- -- --
    tax aa -- -- -- -- -- -- -- -- -- --
    tay a8 -- -- -- -- -- -- -- -- -- --
    tsx ba -- -- -- -- -- -- -- -- -- --
    txa 8a -- -- -- -- -- -- -- -- -- --
    txs 9a -- -- -- -- -- -- -- -- -- --
    tya 98 -- -- -- -- -- -- -- -- -- --";

#[test]
fn all_151_opcodes_assemble_and_no_others() {
    let mut seen = std::collections::BTreeSet::new();
    for row in OPCODES.lines() {
        let words: Vec<_> = row.split_whitespace().collect();
        let forms = if words.len() == 2 {
            &[("*+$14", "12")]
        } else {
            &FORMS[..]
        };
        for (&opcode, (operand, bytes)) in words[1..].iter().zip(forms) {
            let source = format!("{} {operand}", words[0]);
            let result = hex(&build(&source));
            if opcode == "--" {
                let is_widened = *bytes == "12" && &result[2..] == "1200";
                assert!(is_widened || result.starts_with("error"), "{source}");
            } else {
                assert_eq!(result, format!("{opcode}{bytes}"), "{source}");
                seen.insert(opcode);
            }
        }
    }
    assert_eq!(seen.len(), 151);
}
