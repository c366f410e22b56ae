//! What the page and the server say to each other.
//!
//! The page is the clock: a frame runs only when it asks. It sends JSON, and each request gets one
//! answer, in order. That is a binary [`frame`], or `{"ok": ...}` or `{"error": ...}`. The server
//! also sends JSON with an `event` unasked.

use serde::Deserialize;
use serde_json::{Value, json};
use tungstenite::Message;

use crate::{
    analyses::{
        marks::Mark,
        timeline::{
            Timeline,
            plot::{Look, Plot},
        },
    },
    error::Error,
    units::Frames,
};

pub(super) const MOST_WATCHED: usize = 8;
const MOST_COLUMNS: usize = 4096;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Request {
    /// A live frame, with the bits of each pad.
    Play {
        pads: [u8; 2],
        #[serde(default)]
        reset: bool,
    },
    /// The next recorded frame.
    Replay,
    Seek {
        frame: u32,
    },
    Branch {
        index: usize,
    },
    Watch {
        places: Vec<String>,
    },
    Timeline {
        columns: usize,
    },
    /// Begins to lint the run.
    Mark,
    /// Who made a change to a watched place.
    Why {
        place: String,
        frame: u32,
        look: Look,
    },
    SaveTest(TestRequest),
}

#[derive(Deserialize)]
pub(super) struct TestRequest {
    pub(super) name: String,
    /// Those that must have their present values.
    pub(super) places: Vec<String>,
    pub(super) picture: bool,
    #[serde(default)]
    pub(super) overwrite: bool,
}

pub(super) fn text(value: Value) -> Message {
    Message::text(value.to_string())
}

pub(super) fn ok(value: Value) -> Message {
    text(json!({ "ok": value }))
}

pub(super) fn error(cause: &Error) -> Message {
    text(json!({ "error": cause.to_string() }))
}

pub(super) fn replaced() -> Message {
    text(json!({ "event": "replaced" }))
}

/// A standing problem, or the end of one.
pub(super) fn notice(problem: Option<&str>) -> Message {
    text(json!({ "event": "notice", "text": problem }))
}

/// The present frame, with its low bytes first:
///
/// | Bytes | Holds |
/// |---|---|
/// | 4 each | The frame's number, the run's length, and the number of samples |
/// | 1 each | The two pads, whether the CPU is jammed, and the number of watched places |
/// | 8 | The watched values |
/// | 2 each | The pixels, as indices into the palette |
/// | 4 each | The samples, as floats |
pub(super) fn frame(timeline: &Timeline, has_sound: bool) -> Message {
    let (console, plots) = (timeline.console(), timeline.plots());
    let samples = if has_sound { console.sound() } else { &[] };
    let index = timeline.frame().0.checked_sub(1);
    let input = index.and_then(|index| timeline.run().input(index as usize));
    let mut watched = [0; MOST_WATCHED];
    for (value, plot) in watched.iter_mut().zip(plots) {
        *value = console.view().byte_at(plot.place);
    }

    let mut bytes = Vec::new();
    for number in [
        timeline.frame().0,
        timeline.length().0,
        samples.len() as u32,
    ] {
        bytes.extend(number.to_le_bytes());
    }
    bytes.extend(input.unwrap_or_default().pads.map(|pad| pad.bits()));
    bytes.extend([
        console.view().check_for_a_jam().is_err().into(),
        plots.len() as u8,
    ]);
    bytes.extend(watched);
    bytes.extend((console.machine().pixels().iter()).flat_map(|pixel| pixel.to_le_bytes()));
    bytes.extend(samples.iter().flat_map(|sample| sample.to_le_bytes()));
    Message::binary(bytes)
}

/// All that the page draws the timeline from. The first `marked` frames have been linted.
pub(super) fn timeline(
    timeline: &Timeline,
    columns: usize,
    marks: &[Mark],
    marked: Frames,
) -> Value {
    let plot = |plot: &Plot| {
        let ranges = plot.columns(columns.clamp(1, MOST_COLUMNS));
        let (low, high): (Vec<_>, Vec<_>) =
            ranges.into_iter().map(|range| range.into_inner()).unzip();
        json!({ "place": plot.name, "low": low, "high": high })
    };
    let mark = |mark: &Mark| {
        json!({
            "frame": mark.frame.0,
            "frames": mark.length.0,
            "kind": mark.severity.map_or("lag".to_owned(), |severity| severity.to_string()),
            "text": mark.text,
        })
    };
    let branches = (timeline.branches().iter())
        .map(|branch| json!({ "from": branch.from.0, "length": branch.run.inputs().len() }));
    json!({
        "length": timeline.length().0,
        "plots": Vec::from_iter(timeline.plots().iter().map(plot)),
        "marks": Vec::from_iter(marks.iter().map(mark)),
        "marked": marked.0,
        "branches": Vec::from_iter(branches),
    })
}
