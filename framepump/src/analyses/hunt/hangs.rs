//! Chooses which ends of bursts to examine for a hang, which costs as much as many bursts.

use rustc_hash::FxHashMap;

use super::{
    detector::Detector,
    explorer::BurstEnd,
    run::{Finding, Run},
};
use crate::analyses::hang::{A_GLANCE, PATIENCE, hangs};

/// In bytes.
const STRETCH_OF_CODE: u16 = 32;
/// In frames of plain play.
const COST_OF_A_GLANCE: u64 = 1_500;

pub(super) struct Hangs {
    detector: usize,
    sightings: FxHashMap<VitalSigns, u32>,
}

/// How alive a game looks. A hang changes where the CPU waits, or how much it does.
#[derive(PartialEq, Eq, Hash)]
struct VitalSigns {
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

    /// Looks into each kind of signs when it is new, and then ever more seldom.
    pub(super) fn examine(&mut self, ends: &[BurstEnd]) -> Option<Finding> {
        let hung = ends.iter().find(|end| {
            let sightings = self.sightings.entry(VitalSigns::of(end)).or_default();
            *sightings = sightings.saturating_add(1);
            sightings.is_power_of_two() && hangs(end.last.view(), PATIENCE)
        })?;
        Some(Finding {
            detector: self.detector,
            route: hung.last.route.clone(),
        })
    }
}

impl VitalSigns {
    fn of(end: &BurstEnd) -> Self {
        let [one, other] = [&end.just_before, &end.last].map(|snapshot| snapshot.view());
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
pub(super) fn seems_to_hang(run: &mut Run) -> bool {
    run.frames_played += COST_OF_A_GLANCE;
    hangs(run.machine.view(), A_GLANCE)
}
