//! The input that comes before the hunt explores, which its detectors watch too.

use super::{
    BOOT,
    detector::{Detector, DetectorState, Mishap},
    run::watch,
};
use crate::{
    analyses::crash::CrashWatch,
    error::{Error, Result},
    formats::movie::Input,
    machines::console::Console,
};

/// Leaves in `inputs` just what was played. A detector that fires ends it early, and its index is
/// returned.
pub(super) fn play(
    console: &mut Console,
    inputs: &mut Vec<Input>,
    detectors: &[Detector],
    states: &mut [DetectorState],
) -> Result<Option<usize>> {
    inputs.resize(inputs.len().max(BOOT), Input::default());
    let has_a_goal = detectors.iter().any(Detector::is_a_goal);
    // A goal is sought from the opening's end, unless there is no CPU left to seek it with.
    let counts = |&index: &usize| !has_a_goal || matches!(detectors[index], Detector::Jam);
    let (mut crash_watch, mut fired) = (CrashWatch::default(), None);
    for &input in inputs.iter() {
        let crash = crash_watch.play(console, input)?.map(|_| Mishap::Crash);
        let mishap = crash.or(console.view().check_for_a_jam().err().map(|_| Mishap::Jam));
        if console.frame().0 as usize >= BOOT || mishap.is_some() {
            fired = watch(detectors, states, mishap, console.view()).filter(counts);
        }
        if fired.is_some() {
            break;
        }
    }
    inputs.truncate(console.frame().0 as usize);
    let edited = console.make_due_edits(|_, _| {});
    edited.map_err(|failure| Error::input(failure.message()))?;
    Ok(fired)
}
