//! The Rust examples in docs/framepump. That of search.md is in `search.rs`.

use std::{fs, path::Path};

use framepump::{
    Buttons, Console, Failure, Frames, Grace, Memory, PowerOnRam, Region, Result, Rom, Symbols,
    Ticks, audit, measure_window,
};

use crate::ASSEMBLED;

fn shield_lasts_five_frames(path: &Path) -> Result<(), Failure> {
    let rom = Rom::open(path)?;
    let mut console = Console::new(&rom, Region::Ntsc, PowerOnRam::Zeros)?;
    console.watch(&["shield", "square_x"]);
    let has_shield = |console: &Console| console.peek("shield") > 0;
    console.wait_until("the shield", Frames(60), Buttons::B, has_shield)?;

    let wait = |console: &mut Console| console.try_step(Buttons::NONE);
    let is_open = |copy: Console| Ok(has_shield(&copy));
    let report = measure_window("shield", Ticks(600), &console, wait, is_open)?;
    match (report.fault(), report.width()) {
        (None, Ticks(5)) => Ok(()),
        _ => Err(console.fail(report.to_string())),
    }
}

fn assert_fair_sizes(symbols: &Symbols) -> Result<()> {
    let sizes = [
        (Grace::Coyote, "COYOTE_FRAMES"),
        (Grace::Protection, "IFRAMES"),
    ];
    for line in audit(symbols, Region::Ntsc.frames_per_second(), &sizes)? {
        assert!(line.holds(), "{line}");
    }
    Ok(())
}

#[test]
fn the_shield_example_passes() -> Result<(), Failure> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.nes");
    fs::write(&path, &ASSEMBLED.0).unwrap();
    fs::write(path.with_extension("dbg"), &ASSEMBLED.1).unwrap();
    shield_lasts_five_frames(&path)
}

#[test]
fn the_audit_example_passes() -> Result<()> {
    let config = "MEMORY { ROM: start = 0, size = 1; } SEGMENTS { CODE: load = ROM; }";
    let output = dash_asm::Build::new("a.cfg")
        .file("a.cfg", config)
        .file("a.s", "COYOTE_FRAMES = 6\nIFRAMES = 60\nrts")
        .source("a.s")
        .run()
        .unwrap();
    assert_fair_sizes(&Symbols::from_debug_info(
        "a.dbg",
        &output.debug_info("a.nes"),
    )?)
}

#[test]
fn the_manual_shows_these_examples() {
    assert_quotes("windows.md", include_str!("library_examples.rs"));
    assert_quotes("library.md", include_str!("library_examples.rs"));
}

/// The page's first Rust example must stand in `source`.
pub(crate) fn assert_quotes(page: &str, source: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../docs/framepump")
        .join(page);
    let manual = fs::read_to_string(path).unwrap().replace('\r', "");
    let (_, rest) = manual.split_once("```rust\n").unwrap();
    let (example, _) = rest.split_once("```").unwrap();
    assert!(source.replace('\r', "").contains(example), "{example}");
}
