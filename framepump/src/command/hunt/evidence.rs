//! A finding as a movie, a GIF and a test that fails.

use std::path::{Path, PathBuf};

use crate::{
    analyses::hunt::detector::Detector,
    error::Result,
    files,
    formats::{gif::Gif, movie::Input},
    machines::{console::Console, watch::Variable},
    units::Frames,
};

const SHOWN_BEFORE: usize = 180;
const SHOWN_AFTER: Frames = Frames(45);
const GIF_SCALE: u32 = 2;

pub(super) struct Evidence {
    /// What happened, with the last frames of the watched bytes.
    pub(super) account: String,
    pub(super) frame: Frames,
    pub(super) movie: PathBuf,
    pub(super) gif: PathBuf,
    pub(super) test: PathBuf,
}

/// Plays `inputs`, which end as the detector fires, on a `console` at power-on.
pub(super) fn write(
    mut console: Console,
    inputs: &[Input],
    detector: &Detector,
    is_armed: bool,
    folder: &Path,
    stem: &str,
) -> Result<Evidence> {
    for (place, name) in detector.bytes() {
        console.watch_too(&Variable::byte(name, place));
    }
    let mut gif = Gif::new(console.region(), GIF_SCALE)?;
    let mut jam = None;
    for (index, &input) in inputs.iter().enumerate() {
        jam = console.play(input).err();
        if index + SHOWN_BEFORE >= inputs.len() {
            gif.push(&console.picture())?;
        }
    }
    let name = |end: &str| format!("{stem}.{end}");
    let evidence = Evidence {
        account: jam
            .unwrap_or_else(|| console.fail(detector.describe()))
            .to_string(),
        frame: console.frame(),
        movie: folder.join(name("fm2")),
        gif: folder.join(name("gif")),
        test: folder.join(name("lua")),
    };
    console.movie().save(&evidence.movie)?;
    files::write(
        &evidence.test,
        detector.to_lua(&name("fm2"), is_armed).as_bytes(),
    )?;
    for _ in 0..SHOWN_AFTER.0 {
        // A jammed console still has a picture.
        let _ = console.play(Input::default());
        gif.push(&console.picture())?;
    }
    gif.save(&evidence.gif)?;
    Ok(evidence)
}
