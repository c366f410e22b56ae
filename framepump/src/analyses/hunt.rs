//! Plays a game by itself, looking for a state that must not come.

mod axes;
pub(crate) mod condition;
pub(crate) mod detector;
mod explorer;
mod position_archive;
mod run;
mod shorten;
mod value_archive;

use std::{
    iter,
    time::{Duration, Instant},
};

use fastrand::Rng;

use self::{
    detector::{Detector, DetectorState},
    explorer::{Explorer, Stats},
    run::{Run, watch},
    shorten::shorten,
};
use crate::{formats::movie::Input, machines::console::Console};

/// Before this frame RAM may hold noise, and is not watched.
pub(crate) const BOOT: usize = 8;
/// In frames.
const LEAST_TO_SAY_ALWAYS: u64 = 3_600;

pub(crate) struct Hunt {
    pub(crate) catch: Option<Catch>,
    pub(crate) stats: Stats,
    /// Without the opening and the shortening.
    pub(crate) time_exploring: Duration,
}

pub(crate) struct Catch {
    /// Its index.
    pub(crate) detector: usize,
    /// From power-on to the frame on which it fires.
    pub(crate) inputs: Vec<Input>,
    /// A condition that was never once false holds too.
    pub(crate) has_always_held: bool,
}

/// Plays `inputs` on a `console` at power-on, and explores from there for so long.
pub(crate) fn hunt(
    mut console: Console,
    mut inputs: Vec<Input>,
    detectors: &[Detector],
    random: Rng,
    allowed: Duration,
) -> Hunt {
    let mut states = vec![DetectorState::default(); detectors.len()];
    if let Some(detector) = open(&mut console, &mut inputs, detectors, &mut states) {
        return Hunt {
            catch: Some(Catch {
                detector,
                inputs,
                has_always_held: false,
            }),
            stats: Stats::default(),
            time_exploring: Duration::ZERO,
        };
    }

    let start = Run::new(console.view().to_blind_machine(), detectors, states);
    let mut explorer = Explorer::new(&start, random);
    let (began, mut finding) = (Instant::now(), None);
    while finding.is_none() && began.elapsed() < allowed {
        finding = explorer.round(began + allowed).err();
    }
    let (stats, time_exploring) = (explorer.stats(), began.elapsed());

    let caught = match finding.map(|finding| shorten(&start, finding)) {
        Some(finding) => {
            for hold in finding.route {
                inputs.extend(iter::repeat_n(
                    Input::from(hold.buttons),
                    hold.frames.0 as usize,
                ));
            }
            Some((finding.detector, false))
        }
        None if stats.frames < LEAST_TO_SAY_ALWAYS => None,
        None => (detectors.iter().zip(explorer.armed))
            .position(|(detector, is_armed)| {
                matches!(detector, Detector::Never { .. }) && !is_armed
            })
            .map(|detector| (detector, true)),
    };
    let catch = caught.map(|(detector, has_always_held)| Catch {
        detector,
        inputs,
        has_always_held,
    });
    Hunt {
        catch,
        stats,
        time_exploring,
    }
}

/// Plays the opening, and leaves in `inputs` just what was played. A detector that fires
/// ends it early, and its index is returned.
fn open(
    console: &mut Console,
    inputs: &mut Vec<Input>,
    detectors: &[Detector],
    states: &mut [DetectorState],
) -> Option<usize> {
    inputs.resize(inputs.len().max(BOOT), Input::default());
    let fired = inputs.iter().find_map(|&input| {
        let is_jammed = console.play(input).is_err();
        let is_watched = console.frame().0 as usize >= BOOT || is_jammed;
        is_watched.then(|| watch(detectors, states, is_jammed, console.view()))?
    });
    inputs.truncate(console.frame().0 as usize);
    fired
}
