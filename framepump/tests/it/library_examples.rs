//! The example in docs/framepump/library.md.

use std::{fs, path::Path};

use framepump::{
    Buttons, Console, Failure, Frames, Memory, PowerOnRam, Region, Rom, Ticks, prove_window,
};

use crate::ASSEMBLED;

fn shield_lasts_five_frames(path: &Path) -> Result<(), Failure> {
    let rom = Rom::open(path)?;
    let mut console = Console::new(&rom, Region::Ntsc, PowerOnRam::Zeros)?;
    console.watch(&["shield", "square_x"]);
    let has_shield = |console: &Console| console.peek("shield") > 0;
    console.wait_until("the shield", Frames(60), Buttons::B, has_shield)?;

    let report = prove_window("shield", Ticks(5), &console, |mut copy, Ticks(delay)| {
        copy.run(Frames(delay), Buttons::NONE);
        Ok::<_, Failure>(has_shield(&copy))
    })?;
    match report.fault() {
        None => Ok(()),
        Some(_) => Err(console.fail(report.to_string())),
    }
}

#[test]
fn the_example_passes() -> Result<(), Failure> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.nes");
    fs::write(&path, &ASSEMBLED.0).unwrap();
    fs::write(path.with_extension("dbg"), &ASSEMBLED.1).unwrap();
    shield_lasts_five_frames(&path)
}

#[test]
fn the_manual_shows_this_example() {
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
