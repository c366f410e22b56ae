//! How reports read.

use crate::{CONFIG, build, build_with};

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
  | ----------------- included from here"#;
    assert_eq!(build.run().unwrap_err().to_string(), expected);
}

#[test]
fn one_run_reports_each_error_once() {
    let report = build("K = 1 + / lda #K / ? / .if later / brk 1 / .endif / jmp nowhere / later:")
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
