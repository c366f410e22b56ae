//! Plays a game by itself, looking for a state that must not come, or for one that should.

mod atlas;
mod axes;
mod burst;
mod circumstances;
pub(crate) mod condition;
pub(crate) mod detector;
mod explorer;
mod hangs;
mod opening;
pub(crate) mod player;
mod pool;
mod run;
mod shorten;
mod softlocks;
mod value_archive;

use std::time::{Duration, Instant};

use fastrand::Rng;

pub(crate) use self::explorer::{Stats, Strategy};
use self::{
    detector::{Detector, DetectorState},
    explorer::Explorer,
    hangs::{Hangs, seems_to_hang},
    run::{Finding, Run, inputs_of},
    shorten::{shorten, shorten_to_a_state},
    softlocks::Softlocks,
};
use super::hang::{self, PATIENCE};
use crate::{
    error::Result,
    formats::movie::Input,
    machines::{console::Console, machine::View},
};

/// Before this frame RAM may hold noise, and is not watched.
pub(crate) const BOOT: usize = 8;
/// In frames. With fewer, the hunt does not say that something never happens.
pub(crate) const LEAST_TO_SAY_NEVER: u64 = 3_600;

pub(crate) struct Hunt {
    pub(crate) catch: Option<Catch>,
    /// Without a catch, the input from power-on that got furthest.
    pub(crate) furthest: Vec<Input>,
    /// The index of a detector that fired on the way to a goal.
    pub(crate) dead_end: Option<usize>,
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
    /// For a softlock, the frames that were played in search of a way out.
    pub(crate) frames_to_escape: Option<u64>,
}

/// Plays `opening` on a `console` at power-on, and explores from there for so long. If one of the
/// detectors is a goal, the others only end a route.
pub(crate) fn hunt(
    mut console: Console,
    mut opening: Vec<Input>,
    detectors: &[Detector],
    strategy: &Strategy,
    mut random: Rng,
    allowed: Duration,
) -> Result<Hunt> {
    let mut states = vec![DetectorState::default(); detectors.len()];
    let fired = opening::play(&mut console, &mut opening, detectors, &mut states)?;
    let after_the_opening = |route: &[_]| [opening.clone(), inputs_of(route)].concat();
    let catch = |detector, route: &[_]| Catch {
        detector,
        inputs: after_the_opening(route),
        has_always_held: false,
        frames_to_escape: None,
    };
    let mut hunt = Hunt {
        catch: fired.map(|detector| catch(detector, &[])),
        furthest: Vec::new(),
        dead_end: None,
        stats: Stats::default(),
        time_exploring: Duration::ZERO,
    };
    if hunt.catch.is_some() {
        return Ok(hunt);
    }

    let start = Run::new(console.view(), detectors, states);
    let goal = detectors.iter().position(Detector::is_a_goal);
    // A search for a way out of a softlock keeps snapshots too.
    let is_stuck = |detector: &Detector| matches!(detector, Detector::Stuck { .. });
    let strategy = &Strategy {
        memory: strategy.memory / (1 + detectors.iter().filter(|it| is_stuck(it)).count()),
        ..strategy.clone()
    };
    let mut hangs = Hangs::among(detectors);
    let mut softlocks = Softlocks::among(detectors, strategy, random.fork());
    let mut explorer = Explorer::new(&start, strategy, random);
    let (began, mut finding) = (Instant::now(), None);
    while finding.is_none() && began.elapsed() < allowed {
        let round = explorer.round();
        let (sought, in_the_way): (Vec<_>, Vec<_>) = (round.findings.into_iter())
            .partition(|finding| goal.is_none_or(|goal| finding.detector == goal));
        hunt.dead_end = (hunt.dead_end).or(in_the_way.first().map(|finding| finding.detector));
        finding = (sought.into_iter().next())
            .or_else(|| hangs.as_mut()?.examine(&round.ends))
            .or_else(|| softlocks.as_mut()?.examine(&round.ends, &explorer));
    }
    (hunt.stats, hunt.time_exploring) = (explorer.stats(), began.elapsed());
    hunt.stats.frames += softlocks.as_ref().map_or(0, Softlocks::frames_played);
    hunt.furthest = after_the_opening(&explorer.furthest().route);

    hunt.catch = match finding {
        Some(finding) => {
            let (finding, frames_to_escape) = shorten_any(&start, finding, softlocks);
            Some(Catch {
                frames_to_escape,
                ..catch(finding.detector, &finding.route)
            })
        }
        None if hunt.stats.frames < LEAST_TO_SAY_NEVER => None,
        None => (detectors.iter().zip(&explorer.armed))
            .position(|(detector, is_armed)| detector.condition().is_some() && !is_armed)
            .map(|detector| Catch {
                has_always_held: true,
                ..catch(detector, &[])
            }),
    };
    Ok(hunt)
}

/// Looks for input from this moment to the first of `detectors`, for as long as `may_go_on` says
/// of the frames that have been tried. The other detectors only end a route.
pub(crate) fn find_input(
    view: View,
    detectors: &[Detector],
    strategy: &Strategy,
    random: Rng,
    mut may_go_on: impl FnMut(u64) -> Result<bool>,
) -> Result<Option<Vec<Input>>> {
    let start = Run::armed(view, detectors);
    let mut explorer = Explorer::new(&start, strategy, random);
    while may_go_on(explorer.frames_played())? {
        let mut findings = explorer.round().findings.into_iter();
        if let Some(finding) = findings.find(|finding| finding.detector == 0) {
            return Ok(Some(inputs_of(&shorten(&start, finding).route)));
        }
    }
    Ok(None)
}

/// Explores for so many frames, and gives the inputs that lead from `console` to some dozens of
/// places where the pad moves the player. The furthest is first.
pub(crate) fn wander(console: &Console, random: Rng, frames: u64) -> Vec<Vec<Input>> {
    let strategy = Strategy::plain();
    let start = Run::armed(console.view(), &[Detector::Jam]);
    let mut explorer = Explorer::new(&start, &strategy, random);
    while explorer.frames_played() < frames {
        explorer.round();
    }
    (explorer.sample().iter())
        .map(|snapshot| inputs_of(&snapshot.route))
        .collect()
}

/// For a softlock it also gives the frames that were tried for a way out.
fn shorten_any(
    start: &Run,
    finding: Finding,
    softlocks: Option<Softlocks>,
) -> (Finding, Option<u64>) {
    match (&start.detectors[finding.detector], softlocks) {
        (Detector::Hang, _) => {
            let is_certain = |run: &Run| hang::hangs(run.machine.view(), PATIENCE);
            (
                shorten_to_a_state(start, finding, seems_to_hang, is_certain),
                None,
            )
        }
        (Detector::Stuck { .. }, Some(softlocks)) => {
            let finding = shorten_to_a_state(
                start,
                finding,
                |run| softlocks.seems_stuck(run),
                |run| softlocks.is_stuck(run),
            );
            (finding, Some(softlocks.patience(start)))
        }
        _ => (shorten(start, finding), None),
    }
}
