//! How reports read.

use crate::{CONFIG, build, build_with, check_fault, check_refused};

#[test]
fn a_report_shows_the_line_and_the_way_there() {
    let mut build = build_with(CONFIG, &[r#".include "body.s""#]);
    build.file("body.s", ".macro load\n  lda #300\n.endmacro\nload\n");
    let expected = r#"error: 300 does not fit in a byte (0 to 255)
 --> body.s:2:7
  |
2 |   lda #300
  |       ^^^^
  |
 ::: body.s:4:1
  |
4 | load
  | ---- in this macro call
  |
 ::: module0.s:1:1
  |
1 | .include "body.s"
  | ----------------- included from here
  |
  = help: for its low part, write `<(value)`, or cut every value to fit with `--feature force_range`"#;
    assert_eq!(build.run().unwrap_err().to_string(), expected);
}

#[test]
fn one_run_reports_each_error_once() {
    let report = build("K = 1 + / lda #K / ? / .if later / rts 1 / .endif / jmp nowhere / later:")
        .run()
        .unwrap_err()
        .to_string();
    let titles: Vec<_> = report
        .lines()
        .filter_map(|line| line.strip_prefix("error: "))
        .collect();
    assert_eq!(
        titles,
        [
            "expected a value, found the end of the line",
            "unexpected character `?`",
            "expected a constant",
            "`nowhere` is not defined"
        ]
    );
}

#[test]
fn warnings_and_out_do_not_fail_the_build() {
    let output = build(r#".out "hello" / .warning "careful" / .assert top = 0, warning, "odd""#)
        .run()
        .unwrap();
    let titles: Vec<_> = output
        .warnings()
        .iter()
        .filter_map(|text| text.lines().next())
        .collect();
    assert_eq!(titles, ["hello", "warning: careful", "warning: odd"]);
}

fn titles(build: &dash_asm::Build) -> Vec<String> {
    let report = build.run().unwrap_err().to_string();
    let titles = report
        .lines()
        .filter_map(|line| line.strip_prefix("error: "));
    titles.map(Into::into).collect()
}

#[test]
fn one_run_goes_on_through_every_module_and_the_linker() {
    let modules = [
        ".import lost, faulty / .export faulty_too / jmp lost / jmp faulty / .repeat 9 / ldx #256 / .endrepeat",
        r#".import faulty_too / .export faulty = nowhere / .incbin "absent.chr" / .byte <faulty_too / .word * * 4"#,
    ];
    assert_eq!(
        titles(&build_with(CONFIG, &modules)),
        [
            "256 does not fit in a byte (0 to 255)",
            "cannot find `absent.chr`",
            "`faulty_too` is not defined",
            "`nowhere` is not defined",
            "`lost` is imported, but no module exports it",
            "131172 does not fit in a word (0 to 65535)",
        ]
    );
    let config =
        "MEMORY { A: start = 0; B: size = 1; } SEGMENTS { CODE: load = A; DATA: load = C; }";
    assert_eq!(
        titles(&build_with(
            config,
            &[r#".fatal "stop" / ?"#, ".macro m / .oops / .endmacro / ?"]
        )),
        [
            "`A` needs a `size`",
            "`B` needs a `start`",
            "no MEMORY area above is named `C`",
            "stop",
            "unknown directive `.oops`",
            "unexpected character `?`",
        ]
    );
}

#[test]
fn a_near_name_is_offered() {
    check_refused(&[
        ("player_x = 1 / lda plyaer_x", "did you mean `player_x`?"),
        ("player_x = 1 / .res Player_X", "did you mean `player_x`?"),
        ("@loop: bne @lop", "did you mean `@loop`?"),
        (
            ".proc hero / jump: / .endproc / jmp jump",
            "did you mean `hero::jump`?",
        ),
        (
            ".proc hero / .endproc / jmp heor::jump",
            "did you mean `hero`?",
        ),
        (
            ".macro wait_frame / .endmacro / wait_fram",
            "did you mean `wait_frame`?",
        ),
        ("jrs top", "did you mean `jsr`?"),
        (
            ".struct Point / .byte / .endstruct / .tag point",
            "did you mean `Point`?",
        ),
        (".feature c_comment", "did you mean `c_comments`?"),
        (r#".segment "RODAT" / nop"#, "did you mean `RODATA`?"),
        ("lda #0x10", "as `$10`"),
    ]);
    for (modules, expected) in [
        (["jmp main", ".export main / main:"], "add `.import main`"),
        ([".import main / jmp main", "main:"], "add `.export main`"),
        (
            [".import mian / jmp mian", ".export main / main:"],
            "did you mean `main`?",
        ),
    ] {
        check_fault(&build_with(CONFIG, &modules), expected);
    }
    let unlike = build("player_x = 1 / lda enemy_y").run().unwrap_err();
    assert!(!unlike.to_string().contains("did you mean"), "{unlike}");
}

#[test]
fn a_full_area_says_what_fills_it() {
    let source = ".proc main / .res 100 / inner: .res 20 / .endproc / .rodata / font: .res 8 / music: .res $8000";
    let expected = "help: the area holds 32768 bytes, and its segments need 32896. The largest are:
            32776  RODATA
              120  CODE
          and in them, from one label or `.proc` to the next:
            32768  music, at module0.s:7
              120  main, at module0.s:1
                8  font, at module0.s:6";
    check_fault(&build_with(CONFIG, &[source]), expected);
}

#[test]
fn json_has_a_line_for_each_report() {
    let source = r#".out "hi" / .macro m / jmp ($FF) / .endmacro / m"#;
    let output = build_with(CONFIG, &[source]).run().unwrap();
    let parse = |text: &str| -> Vec<serde_json::Value> {
        text.lines().map(|line| line.parse().unwrap()).collect()
    };
    let [note, warning] = &parse(output.warnings_json())[..] else {
        panic!("{}", output.warnings_json());
    };
    assert_eq!(
        (&note["severity"], &note["message"]),
        (&"note".into(), &"hi".into())
    );
    assert_eq!(
        (&warning["name"], &warning["line"]),
        (&"jump-wrap".into(), &3.into())
    );
    assert_eq!(warning["related"][0]["line"], 5);
    assert_eq!(warning["rendered"], output.warnings()[1]);

    let error = build_with(CONFIG, &[r#"nop / .byte "é", lost"#])
        .run()
        .unwrap_err();
    let expected = r#"{"severity":"error","name":null,"message":"`lost` is not defined","file":"module0.s","line":2,"column":12,"end_column":16,"#;
    assert!(error.json().starts_with(expected), "{}", error.json());
}

#[test]
fn layouts_and_functions_refuse_what_ca65_does() {
    check_refused(&[
        (
            ".struct Ring / .tag Ring / .endstruct",
            "cannot hold itself",
        ),
        (".struct / nop / .endstruct", "expected a size"),
        (".struct / .byte 0 / .endstruct", "a count must be 1 to"),
        (".union / .endstruct", "has no `.endunion`"),
        ("K = 1 / .byte .sizeof(K)", "the size of `K` is not known"),
        (".byte .sizeof(later) / later: nop", "not defined above"),
        (".byte <.bank(top)", "has no `bank`"),
        (".byte <.bank(1)", "needs a label"),
        (r#".out .sprintf("%f", 1)"#, "unknown conversion"),
        (r#".out .sprintf("%d")"#, "a value for the format"),
        (".undefine K", "no `.define` named `K`"),
        (".popcpu", "has no `.pushcpu`"),
        (".feature c_comments / /* open", "has no `*/`"),
        (
            ".feature labels_without_colons /  typo",
            "not an instruction",
        ),
    ]);
}
