//! Cuts from a route whatever is not needed to fire its detector.

use super::{
    detector::Detector,
    run::{Finding, Hold, Run, length},
};
use crate::{buttons::Buttons, units::Frames};

/// `start` is at the end of the opening.
pub(super) fn shorten(start: &Run, finding: Finding) -> Finding {
    let (mut run, detector) = (start.clone(), finding.detector);
    run.watch_for_crashes(matches!(start.detectors[detector], Detector::Crash));
    let route = cut(run, finding.route, |run, rest| {
        let finding = run.follow(rest).err()?;
        (finding.detector == detector).then_some(finding.route)
    });
    Finding { detector, route }
}

/// The same for a finding that is judged by the state in which its route ends. `glance` judges
/// each try, and adds its cost to the run's frames. If it has erred, the finding stays as it was.
pub(super) fn shorten_to_a_state(
    start: &Run,
    finding: Finding,
    glance: impl Fn(&mut Run) -> bool,
    is_certain: impl Fn(&Run) -> bool,
) -> Finding {
    let route = cut(start.clone(), finding.route.clone(), |run, rest| {
        (run.follow(rest).is_ok() && glance(run)).then(|| run.route.clone())
    });
    let mut run = start.clone();
    match run.follow(&route).is_ok() && is_certain(&run) {
        true => Finding { route, ..finding },
        false => finding,
    }
}

/// `attempt` plays the rest of a route, and gives the whole of it if it still does its job.
fn cut(
    mut run: Run,
    route: Vec<Hold>,
    attempt: impl Fn(&mut Run, &[Hold]) -> Option<Vec<Hold>>,
) -> Vec<Hold> {
    let (first, route) = (run.snapshot(), joined(&route));
    // Tracing may show that a route has done its job before its end.
    let mut best = attempt(&mut run, &route).unwrap_or(route);
    let budget = run.frames_played + run.workloads().long_search;
    let mut stretch = best.len().div_ceil(2);
    loop {
        let before = cost(&best);
        let (mut index, mut prefix) = (0, first.clone());
        while index < best.len() {
            let better = edits(&best[index..], stretch).into_iter().find_map(|rest| {
                run.restore(&prefix);
                attempt(&mut run, &rest).filter(|route| cost(route) < cost(&best))
            });
            if let Some(better) = better {
                best = better;
            } else {
                let next = best.len().min(index + stretch);
                run.restore(&prefix);
                // Only the last hold fires the detector, and the pass ends there.
                let _ = run.follow(&best[index..next]);
                (index, prefix) = (next, run.snapshot());
            }
            if run.frames_played > budget {
                return best;
            }
        }
        if stretch <= 1 && cost(&best) == before {
            return best;
        }
        (best, stretch) = (joined(&best), stretch.div_ceil(2));
    }
}

/// The same input, with no two like holds in a row.
fn joined(route: &[Hold]) -> Vec<Hold> {
    let alike = route.chunk_by(|one, other| one.pads == other.pads);
    let join = |holds: &[Hold]| Hold {
        frames: length(holds),
        ..holds[0]
    };
    alike.map(join).collect()
}

/// Simpler ways to play the first `stretch` holds of `route`, each with the rest after it.
fn edits(route: &[Hold], stretch: usize) -> Vec<Vec<Hold>> {
    let (head, rest) = route.split_at(stretch.min(route.len()));
    let without = |unwanted: [Buttons; 2]| {
        let release = |hold: &Hold| Hold {
            pads: [0, 1].map(|port| hold.pads[port] - unwanted[port]),
            ..*hold
        };
        Vec::from_iter(head.iter().map(release))
    };
    let (all, none) = (Buttons::from_bits(u8::MAX), Buttons::NONE);
    let mut heads = vec![Vec::new(), without([all, all]), without([none, all])];
    if let [hold] = *head {
        let shorter = [hold.frames.0 / 2, hold.frames.0 * 7 / 8].map(Frames);
        let shorter = shorter.into_iter().filter(|&frames| frames > Frames(0));
        heads.extend(shorter.map(|frames| vec![Hold { frames, ..hold }]));
        for one in (0..u8::BITS).map(|bit| Buttons::from_bits(1 << bit)) {
            heads.extend([without([one, none]), without([none, one])]);
        }
    }
    heads.retain(|edited| edited != head);
    heads.dedup();
    heads
        .into_iter()
        .map(|head| [&head, rest].concat())
        .collect()
}

/// Frames, and then presses.
fn cost(route: &[Hold]) -> (Frames, u32) {
    let presses = route.iter().flat_map(|hold| hold.pads);
    let presses = presses.map(|buttons| buttons.bits().count_ones());
    (length(route), presses.sum())
}
