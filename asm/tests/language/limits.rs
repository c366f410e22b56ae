//! Runaway and damaged input ends in an error, on a test thread's small stack.

use crate::{CONFIG, build, build_with, check_fault, check_refused, hex};

#[test]
fn runaway_input_meets_a_limit() {
    check_refused(&[
        (".macro m / m / .endmacro / m", "limit of 1000"),
        (
            ".macro m p / m {p p} / .endmacro / m 1",
            "limit of 10000000 tokens",
        ),
        (".define LOOP LOOP / LOOP", "limit of 1000"),
        (r#".include "module0.s""#, "limit of"),
        (
            ".repeat $7FFFFFFF / V .set 1 / .endrepeat",
            "limit of 10000000 tokens",
        ),
        (
            ".repeat 1000 / .res $FFFF / .endrepeat",
            "limit of 16777216 bytes",
        ),
        (
            ".struct S / .res $FFFFFF / .endstruct / .tag S, $FFFFFF",
            "limit of 16777216 bytes",
        ),
        (
            r#".out .sprintf("%99999999999999999999d", 1)"#,
            "limit of 4096 bytes",
        ),
        (&".struct / ".repeat(500), "limit of 200"),
        (".res $7FFFFFFF", "must be 0 to 65535"),
        (".repeat 1000 / .scope / .endrepeat", "limit of 200"),
        (".repeat 1000 / rts 1 / .endrepeat", "limit of 200 errors"),
        (
            r#".macro m s / m {.concat(s, s)} / .endmacro / m "ab""#,
            "limit of 4096 bytes",
        ),
        ("P = Q / Q = P", "depends on itself"),
        (".align 65521 / .align 65519", "alignments of this segment"),
        (
            &format!(".word top{}", "+1".repeat(25_000)),
            "limit of 20000 steps",
        ),
    ]);
    for opener in ["(", "-", "!", ".lobyte(", ".string(", "1||2&&3=4+5*("] {
        check_refused(&[(&format!(".byte {}", opener.repeat(5000)), "limit of 200")]);
    }
}

#[test]
fn includes_cannot_run_away() {
    let mut cycle = build(r#".include "a.s""#);
    cycle
        .file("a.s", r#".include "b.s""#)
        .file("b.s", r#".include "a.s""#);
    check_fault(&cycle, "includes are nested deeper than the limit of 200");

    let mut doubling = build(r#".include "0.s""#);
    for level in 0..60 {
        doubling.file(
            format!("{level}.s"),
            format!(".include \"{}.s\"\n", level + 1).repeat(2),
        );
    }
    check_fault(doubling.file("60.s", ""), "limit of 10000000 tokens");
}

#[test]
fn each_line_has_its_own_allowance_of_tokens() {
    let line = ".repeat 1000000 / V .set 1 / .endrepeat / ";
    assert_eq!(hex(&build(&format!("{}.byte V", line.repeat(3)))), "01");
}

#[test]
fn many_large_lines_meet_a_limit_before_memory_runs_out() {
    let lines = |body: &str| format!(".repeat 100000 / {body} / .endrepeat / ").repeat(60);
    check_refused(&[
        (&lines(".scope / .endscope"), "limit of 5000000 statements"),
        (&lines(".assert ~~~~~~~~top, error"), "20000000 terms"),
    ]);
}

#[test]
fn long_and_branching_chains_of_symbols_are_cheap() {
    let chain = |count, step: fn(usize) -> String| -> String {
        (0..count)
            .map(|index| format!("n{} = {}\n", index + 1, step(index)))
            .collect()
    };
    let long = chain(5000, |index| format!("n{index}+1"));
    assert_eq!(hex(&build(&format!("n0 = top\n{long}.word n5000"))), "8893");
    let branching = chain(100, |index| format!("n{index}|n{index}"));
    assert_eq!(
        hex(&build(&format!("{branching}.word n100\nn0 = top"))),
        "0080"
    );
}

#[test]
fn damaged_input_never_panics() {
    const SOURCE: &str = ".macro m p, q\n.local l\nl: lda p\n.ifnblank q\nbne l\n.endif\n.endmacro\n.define D(v) v+1\n\
        .proc r\n@c: m {1,x}, 2\n.repeat 2, i\n.byte D i, 'c', .concat(\"é\", .string(i))\n.endrep\n: jmp :-\n.endproc\n\
        .enum E\nF = 3\nG\n.endenum\n.export r\n.assert E::G = 4, error\n.res 2, <(r - r)\n";
    assert!(build(SOURCE).run().is_ok());
    let mut random = fastrand::Rng::with_seed(1);
    let mut refused = 0;
    for round in 0..4000 {
        let (name, original) = if round % 4 == 0 {
            ("test.cfg", CONFIG)
        } else {
            ("module0.s", SOURCE)
        };
        let mut text = original.as_bytes().to_vec();
        for _ in 0..random.usize(1..4) {
            let start = random.usize(..text.len());
            let end = (start + random.usize(..6)).min(text.len());
            let from = random.usize(..original.len() - 8);
            text.splice(
                start..end,
                original.bytes().skip(from).take(random.usize(..8)),
            );
        }
        match build_with(CONFIG, &[SOURCE]).file(name, text).run() {
            Ok(output) => assert!(output.symbol_files("a.nes").len() >= 3),
            Err(_) => refused += 1,
        }
    }
    assert!((1000..4000).contains(&refused), "{refused}");
}

#[test]
fn a_long_chain_of_names_builds_in_either_order() {
    let link = |index| format!("A{} = A{index} + 1\n", index + 1);
    let downwards: String = (0..2000).map(link).collect();
    let upwards: String = (0..2000).rev().map(link).collect();
    for chain in [downwards, upwards] {
        let source = format!("A0 = tail\n{chain}tail: .word A2000");
        assert_eq!(hex(&build(&source)), "d087");
    }
}
