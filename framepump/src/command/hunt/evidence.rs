//! A finding as a movie, a GIF and a test.

use std::path::{Path, PathBuf};

use crate::{
    analyses::{
        breakdown::Breakdown,
        hunt::{Catch, detector::Detector},
    },
    error::Result,
    files,
    formats::{gif::Gif, movie::Input},
    machines::console::Console,
    units::Frames,
};

const SHOWN_BEFORE: usize = 180;
const SHOWN_AFTER: Frames = Frames(45);
const GIF_SCALE: u32 = 2;

pub(super) struct Evidence {
    /// What happened, in one line.
    pub(super) message: String,
    /// The same, with the last frames of the watched bytes.
    pub(super) account: String,
    pub(super) frame: Frames,
    pub(super) movie: PathBuf,
    pub(super) gif: PathBuf,
    pub(super) test: PathBuf,
}

/// `console` is at power-on.
pub(super) fn write(
    mut console: Console,
    catch: &Catch,
    detector: &Detector,
    folder: &Path,
    stem: &str,
) -> Result<Evidence> {
    let (mut gif, mut jam) = (Gif::new(console.region(), GIF_SCALE)?, None);
    for (index, &input) in catch.inputs.iter().enumerate() {
        jam = console.play(input).err();
        if index + SHOWN_BEFORE >= catch.inputs.len() {
            gif.push(&console.picture())?;
        }
    }
    let breakdown = match detector {
        Detector::Crash | Detector::Hang => Breakdown::of(&console)?,
        _ => None,
    };
    // A route may end just before the game comes to its loop.
    while breakdown
        .as_ref()
        .is_some_and(|it| console.frame() < it.frame)
        && jam.is_none()
    {
        jam = console.play(Input::default()).err();
        gif.push(&console.picture())?;
    }
    let message = breakdown
        .as_ref()
        .map_or(detector.describe(), Breakdown::describe);
    let failure = jam.filter(|_| breakdown.is_none());
    let name = |end: &str| format!("{stem}.{end}");
    let evidence = Evidence {
        account: (failure.unwrap_or_else(|| console.fail(&message))).to_string(),
        message,
        frame: breakdown.map_or(console.frame(), |breakdown| breakdown.frame),
        movie: folder.join(name("fm2")),
        gif: folder.join(name("gif")),
        test: folder.join(name("lua")),
    };
    console.movie().save(&evidence.movie)?;
    files::write(
        &evidence.test,
        detector.to_lua(&name("fm2"), catch).as_bytes(),
    )?;
    for _ in 0..SHOWN_AFTER.0 {
        // A jammed console still has a picture.
        let _ = console.play(Input::default());
        gif.push(&console.picture())?;
    }
    gif.save(&evidence.gif)?;
    Ok(evidence)
}
