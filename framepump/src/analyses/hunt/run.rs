//! A machine whose detectors are checked as it plays.

use super::detector::{Detector, DetectorState};
use crate::{
    buttons::Buttons,
    machines::machine::{Emulator, Machine, View},
    memory_map::RAM_SIZE,
    units::Frames,
};

/// How much is played at a time, which follows the emulator's speed.
pub(super) struct Portions {
    /// Between two looks at what is new, so many bursts of this length run side by side.
    pub(super) bursts: usize,
    pub(super) burst: Frames,
    /// The most that may be played to shorten a finding.
    pub(super) shortening: Frames,
}

/// Buttons, held.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Hold {
    pub(super) frames: Frames,
    pub(super) buttons: Buttons,
}

/// A state that play can go on from.
#[derive(Clone)]
pub(super) struct Snapshot {
    pub(super) machine: Machine,
    pub(super) detector_states: Vec<DetectorState>,
    /// The input since the opening.
    pub(super) route: Vec<Hold>,
}

impl Snapshot {
    /// In bytes. It grows when a game writes to flash memory.
    pub(super) fn size(&self) -> usize {
        self.machine.view().size()
    }

    pub(super) fn ram(&self) -> &[u8; RAM_SIZE] {
        self.machine.view().ram()
    }
}

/// Input that ends on the frame on which the detector with this index fires.
#[derive(Clone)]
pub(super) struct Finding {
    pub(super) detector: usize,
    pub(super) route: Vec<Hold>,
}

#[derive(Clone)]
pub(super) struct Run<'a> {
    pub(super) machine: Machine,
    pub(super) detectors: &'a [Detector],
    pub(super) detector_states: Vec<DetectorState>,
    pub(super) route: Vec<Hold>,
    /// Through every `restore`.
    pub(super) frames_played: u64,
}

impl<'a> Run<'a> {
    pub(super) fn new(
        machine: Machine,
        detectors: &'a [Detector],
        detector_states: Vec<DetectorState>,
    ) -> Self {
        Self {
            machine,
            detectors,
            detector_states,
            route: Vec::new(),
            frames_played: 0,
        }
    }

    pub(super) fn portions(&self) -> Portions {
        let (bursts, burst, shortening) = match self.machine.view().emulator() {
            Emulator::Framepump => (32, Frames(200), Frames(150_000)),
            Emulator::Tetanes => (4, Frames(150), Frames(2_500)),
        };
        Portions {
            bursts,
            burst,
            shortening,
        }
    }

    pub(super) fn play(&mut self, hold: Hold) -> Result<(), Finding> {
        for played in 1..=hold.frames.0 {
            let is_jammed = self.machine.run_frame(hold.buttons.into()).is_err();
            self.frames_played += 1;
            if let Some(detector) = watch(
                self.detectors,
                &mut self.detector_states,
                is_jammed,
                self.machine.view(),
            ) {
                let mut route = self.route.clone();
                route.push(Hold {
                    frames: Frames(played),
                    ..hold
                });
                return Err(Finding { detector, route });
            }
        }
        self.route.push(hold);
        Ok(())
    }

    pub(super) fn follow(&mut self, route: &[Hold]) -> Result<(), Finding> {
        route.iter().try_for_each(|&hold| self.play(hold))
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        Snapshot {
            machine: self.machine.clone(),
            detector_states: self.detector_states.clone(),
            route: self.route.clone(),
        }
    }

    pub(super) fn restore(&mut self, snapshot: &Snapshot) {
        self.machine.clone_from(&snapshot.machine);
        self.detector_states.clone_from(&snapshot.detector_states);
        self.route.clone_from(&snapshot.route);
    }
}

/// The index of the first detector that fires on this frame.
pub(super) fn watch(
    detectors: &[Detector],
    detector_states: &mut [DetectorState],
    is_jammed: bool,
    view: View,
) -> Option<usize> {
    (detectors.iter().zip(detector_states)).position(|(detector, state)| {
        detector.fires(state, is_jammed, &|place| view.byte_at(place))
    })
}

pub(super) fn length(route: &[Hold]) -> Frames {
    Frames(route.iter().map(|hold| hold.frames.0).sum())
}
