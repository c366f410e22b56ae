use std::convert::Infallible;

use framepump::{Buttons, Console, Failure, Frames, Memory, Ticks, WindowFault, prove_window};

use crate::{assert_error, console};

#[test]
fn each_fault_is_told_apart() {
    use WindowFault::{Hole, NeverShuts, Reopens, TooLong, TooShort};
    for (shape, fault, verdict) in [
        ("####", None, "4 ticks, intended 4 ticks: exact"),
        (
            "###",
            Some(TooShort),
            "3 ticks, intended 4 ticks: too short",
        ),
        ("", Some(TooShort), "0 ticks, intended 4 ticks: too short"),
        (
            "#####",
            Some(TooLong),
            "5 ticks, intended 4 ticks: too long",
        ),
        (
            "#################",
            Some(NeverShuts),
            "17 ticks, intended 4 ticks: never shuts",
        ),
        (
            "#..#",
            Some(Hole),
            "1 tick, intended 4 ticks: has a hole (refuses delay 1, accepts 3)",
        ),
        (
            ".####",
            Some(Hole),
            "0 ticks, intended 4 ticks: has a hole (refuses delay 0, accepts 1)",
        ),
        (
            "####............#",
            Some(Reopens),
            "4 ticks, intended 4 ticks: reopens (refuses delay 4, accepts 16)",
        ),
    ] {
        let probe = |shape: &str, Ticks(delay)| {
            Ok::<_, Infallible>(shape.chars().nth(delay as usize) == Some('#'))
        };
        let Ok(report) = prove_window("w", Ticks(4), &shape, probe);
        assert_eq!(report.fault(), fault, "{shape}");
        assert_eq!(report.to_string(), format!("w: measured {verdict}"));
    }
}

#[test]
fn a_long_window_is_tried_for_half_as_long_again() {
    let Ok(report) = prove_window("w", Ticks(60), &(), |(), delay| {
        Ok::<_, Infallible>(delay < Ticks(60))
    });
    assert_eq!(report.accepted().len(), 91);
}

#[test]
fn a_window_is_measured_on_the_console() -> Result<(), Failure> {
    let mut opened = console();
    opened.step(Buttons::B);
    let report = prove_window(
        "shield",
        Ticks(6),
        &opened,
        |mut console: Console, Ticks(delay)| {
            console.run(Frames(delay), Buttons::NONE);
            Ok::<_, Failure>(console.peek("shield") > 0)
        },
    )?;
    assert_eq!(
        (report.width(), report.fault()),
        (Ticks(5), Some(WindowFault::TooShort))
    );
    Ok(())
}

#[test]
fn a_probes_error_ends_the_proof() {
    assert_error(
        prove_window("w", Ticks(4), &(), |(), delay| Err(delay)),
        "0 ticks",
    );
}
