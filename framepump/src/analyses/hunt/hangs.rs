//! Chooses which ends of bursts to examine for a hang, which costs as much as many bursts.

use rustc_hash::FxHashMap;

use super::{
    detector::Detector,
    explorer::Ending,
    run::{Finding, Hold, Run},
};
use crate::{
    analyses::hang::{A_GLANCE, LONGEST_LAP, PATIENCE, shut_exit},
    buttons::Buttons,
    units::Frames,
};

/// In bytes.
const STRETCH_OF_CODE: u16 = 32;
/// In frames of plain play.
const COST_OF_A_GLANCE: u64 = 300;

pub(super) struct Hangs {
    detector: usize,
    sightings: FxHashMap<Pulse, u32>,
}

/// How alive a game looks. A hang changes where the CPU waits, or how much it does.
#[derive(PartialEq, Eq, Hash)]
struct Pulse {
    /// The stretch of code in which the last frames ended, if it was the same for each.
    waits_in: Option<u16>,
    /// The logarithm of the number of bytes of RAM that they changed.
    activity: u32,
}

impl Hangs {
    pub(super) fn among(detectors: &[Detector]) -> Option<Self> {
        Some(Self {
            detector: (detectors.iter()).position(|it| matches!(it, Detector::Hang))?,
            sightings: FxHashMap::default(),
        })
    }

    /// Looks into each pulse when it is new, and then ever more seldom.
    pub(super) fn examine(&mut self, endings: &[Ending]) -> Option<Finding> {
        let hung = endings.iter().find(|ending| {
            let sightings = self.sightings.entry(Pulse::of(ending)).or_default();
            *sightings = sightings.saturating_add(1);
            sightings.is_power_of_two() && shut_exit(ending.last.view(), PATIENCE).is_some()
        })?;
        Some(Finding {
            detector: self.detector,
            route: hung.last.route.clone(),
        })
    }
}

impl Pulse {
    fn of(ending: &Ending) -> Self {
        let [one, other] = [&ending.just_before, &ending.last].map(|snapshot| snapshot.view());
        let [one_place, other_place] = [one, other].map(|view| view.next_address().0);
        let changes = (one.ram().iter().zip(other.ram())).filter(|(old, new)| old != new);
        Self {
            waits_in: (one_place.abs_diff(other_place) < STRETCH_OF_CODE)
                .then_some(other_place / STRETCH_OF_CODE),
            activity: (changes.count() + 1).ilog2(),
        }
    }
}

/// Whether the run seems to have ended in a hang.
pub(super) fn glance(run: &mut Run) -> bool {
    run.frames_played += COST_OF_A_GLANCE;
    shut_exit(run.machine.view(), A_GLANCE).is_some()
}

pub(super) fn is_certain(run: &mut Run) -> bool {
    shut_exit(run.machine.view(), PATIENCE).is_some()
}

/// A route may end shortly before the game comes to its loop. This plays on into it.
pub(super) fn settle(mut finding: Finding) -> Finding {
    finding.route.push(Hold {
        frames: Frames(2 * LONGEST_LAP.0),
        pads: [Buttons::NONE; 2],
    });
    finding
}
