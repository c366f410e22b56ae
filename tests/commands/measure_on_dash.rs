//! `framepump measure` knows nothing of Dash, and must find the windows that `verify` does.

use dash_rom::Build;

use super::framepump_on_dash::framepump;

/// The settings are in milliseconds, and the widths in frames.
fn expect_widths(settings: [i64; 3], flags: &[&str], [protection, coyote, buffer]: [u32; 3]) {
    let mut build = Build::new();
    for (name, value) in ["PROTECT_MS", "COYOTE_MS", "BUFFER_MS"]
        .into_iter()
        .zip(settings)
    {
        build.define(name, value);
    }
    let (code, report) = framepump(&build, "measure", &[flags, &["--json"]].concat());
    let figures = format!(
        "{{\n  \"protection\": {protection},\n  \"coyote\": {coyote},\n  \"jump_buffer\": {buffer},\n  \"input_lag\": 1,\n"
    );
    assert!(code == 0 && report.starts_with(&figures), "{report}");
}

const NAMED: [&str; 4] = ["--health", "health", "--y", "player_y"];

#[test]
fn it_finds_the_usual_windows_with_no_hint() {
    expect_widths([1000, 100, 100], &[], [60, 6, 6]);
}

#[test]
fn it_finds_short_windows() {
    expect_widths([100, 0, 17], &NAMED, [6, 0, 1]);
    expect_widths([250, 17, 34], &NAMED, [15, 1, 2]);
}

#[test]
fn it_finds_long_windows() {
    // No fall in the first room is long enough to show a coyote time of 300 ms.
    expect_widths([3000, 250, 300], &NAMED, [180, 15, 18]);
}
