//! Cuts from a route whatever is not needed to fire its detector.

use super::run::{Finding, Hold, Run, length};
use crate::{buttons::Buttons, units::Frames};

/// `start` is at the end of the opening.
pub(super) fn shorten(start: &Run, mut best: Finding) -> Finding {
    let mut run = start.clone();
    let first = run.snapshot();
    let budget = run.frames_played + u64::from(run.portions().shortening.0);
    let mut stretch = best.route.len().div_ceil(2);
    loop {
        let before = cost(&best.route);
        let (mut index, mut prefix) = (0, first.clone());
        while index < best.route.len() {
            let better = edits(&best.route[index..], stretch)
                .into_iter()
                .find_map(|rest| {
                    run.restore(&prefix);
                    let finding = run.follow(&rest).err()?;
                    (finding.detector == best.detector && cost(&finding.route) < cost(&best.route))
                        .then_some(finding)
                });
            if let Some(better) = better {
                best = better;
            } else {
                let next = best.route.len().min(index + stretch);
                run.restore(&prefix);
                // Only the last hold fires the detector, and the pass ends there.
                let _ = run.follow(&best.route[index..next]);
                (index, prefix) = (next, run.snapshot());
            }
            if run.frames_played > budget {
                return best;
            }
        }
        if stretch == 1 && cost(&best.route) == before {
            return best;
        }
        stretch = stretch.div_ceil(2);
    }
}

/// Simpler ways to play the first `stretch` holds of `route`, each with the rest after it.
fn edits(route: &[Hold], stretch: usize) -> Vec<Vec<Hold>> {
    let (head, rest) = route.split_at(stretch.min(route.len()));
    let idle = Hold {
        frames: length(head),
        buttons: Buttons::NONE,
    };
    let mut heads = vec![None, Some(idle)];
    if let [hold] = *head {
        let shorter = [hold.frames.0 / 2, hold.frames.0 * 7 / 8]
            .into_iter()
            .filter(|&frames| frames > 0);
        heads.extend(shorter.map(|frames| {
            Some(Hold {
                frames: Frames(frames),
                ..hold
            })
        }));
        let pressed = (0..8)
            .map(|bit| Buttons::from_bits(1 << bit))
            .filter(|&one| hold.buttons.contains(one));
        heads.extend(pressed.map(|one| {
            Some(Hold {
                buttons: hold.buttons - one,
                ..hold
            })
        }));
        heads.retain(|head| *head != Some(hold));
        heads.dedup();
    }
    heads
        .into_iter()
        .map(|head| head.iter().chain(rest).copied().collect())
        .collect()
}

/// Frames, and then presses.
fn cost(route: &[Hold]) -> (Frames, u32) {
    (
        length(route),
        route
            .iter()
            .map(|hold| hold.buttons.bits().count_ones())
            .sum(),
    )
}
