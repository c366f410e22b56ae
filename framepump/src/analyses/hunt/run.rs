//! A machine whose detectors are checked as it plays.

use std::iter;

use super::{
    atlas::scenes::SceneNumber,
    detector::{Detector, DetectorState, Mishap},
};
use crate::{
    analyses::crash::CrashWatch,
    buttons::Buttons,
    formats::movie::Input,
    machines::machine::{Emulator, Machine, View},
    memory_map::RAM_SIZE,
    units::Frames,
};

/// How much is played at a time, which follows the emulator's speed.
pub(super) struct Workloads {
    /// Between two looks at what is new, so many bursts run side by side.
    pub(super) bursts: usize,
    /// The frames that may be played to shorten a finding, and in search of a way out of a softlock.
    pub(super) long_search: u64,
}

/// The buttons of both pads, held.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Hold {
    pub(super) frames: Frames,
    pub(super) pads: [Buttons; 2],
}

/// A state that play can go on from.
#[derive(Clone)]
pub(super) struct Snapshot {
    machine: Machine,
    detector_states: Vec<DetectorState>,
    /// The input since the opening.
    pub(super) route: Vec<Hold>,
    pub(super) length: Frames,
    /// The last room on that route.
    pub(super) origin: Option<SceneNumber>,
}

impl Snapshot {
    /// In bytes. It grows when a game writes to flash memory.
    pub(super) fn size(&self) -> usize {
        self.view().size() + size_of_val(&*self.route)
    }

    pub(super) fn view(&self) -> View<'_> {
        self.machine.view()
    }

    pub(super) fn ram(&self) -> &[u8; RAM_SIZE] {
        self.view().ram()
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
    /// With one, it sees a crash, and plays several times more slowly.
    crash_watch: Option<CrashWatch>,
    /// Through every `restore`.
    pub(super) frames_played: u64,
}

impl<'a> Run<'a> {
    pub(super) fn new(
        view: View,
        detectors: &'a [Detector],
        detector_states: Vec<DetectorState>,
    ) -> Self {
        Self {
            machine: view.to_blind_machine(),
            detectors,
            detector_states,
            route: Vec::new(),
            crash_watch: None,
            frames_played: 0,
        }
    }

    /// One whose conditions count at once.
    pub(super) fn armed(view: View, detectors: &'a [Detector]) -> Self {
        let mut state = DetectorState::default();
        state.is_armed = true;
        Self::new(view, detectors, vec![state; detectors.len()])
    }

    pub(super) fn workloads(&self) -> Workloads {
        let (bursts, long_search) = match self.machine.view().emulator() {
            Emulator::Framepump => (16, 150_000),
            Emulator::Tetanes => (4, 2_500),
        };
        Workloads {
            bursts,
            long_search,
        }
    }

    pub(super) fn watch_for_crashes(&mut self, is_wanted: bool) {
        self.crash_watch = is_wanted.then(CrashWatch::default);
    }

    pub(super) fn play(&mut self, hold: Hold) -> Result<(), Finding> {
        for played in 1..=hold.frames.0 {
            let mishap = self.run_frame(hold.pads);
            let view = self.machine.view();
            if let Some(detector) = watch(self.detectors, &mut self.detector_states, mishap, view) {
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

    /// It asks no detector, and adds nothing to the route.
    pub(super) fn run_frame(&mut self, pads: [Buttons; 2]) -> Option<Mishap> {
        self.frames_played += 1;
        let mut has_crashed = false;
        match &mut self.crash_watch {
            Some(watch) => self.machine.trace_frame(pads, |step, view| {
                has_crashed = has_crashed || watch.follow(step, view).is_some_and(|it| it.is_fatal);
            }),
            None => self.machine.run_to_the_end(pads),
        }
        let jam = self.machine.view().check_for_a_jam().err();
        has_crashed
            .then_some(Mishap::Crash)
            .or(jam.map(|_| Mishap::Jam))
    }

    pub(super) fn follow(&mut self, route: &[Hold]) -> Result<(), Finding> {
        route.iter().try_for_each(|&hold| self.play(hold))
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        Snapshot {
            machine: self.machine.clone(),
            detector_states: self.detector_states.clone(),
            route: self.route.clone(),
            length: length(&self.route),
            origin: None,
        }
    }

    pub(super) fn restore(&mut self, snapshot: &Snapshot) {
        self.machine.clone_from(&snapshot.machine);
        self.detector_states.clone_from(&snapshot.detector_states);
        self.route.clone_from(&snapshot.route);
        self.watch_for_crashes(self.crash_watch.is_some());
    }
}

/// The index of the first detector that fires on this frame.
pub(super) fn watch(
    detectors: &[Detector],
    detector_states: &mut [DetectorState],
    mishap: Option<Mishap>,
    view: View,
) -> Option<usize> {
    (detectors.iter().zip(detector_states))
        .position(|(detector, state)| detector.fires(state, mishap, &|place| view.byte_at(place)))
}

pub(super) fn length(route: &[Hold]) -> Frames {
    Frames(route.iter().map(|hold| hold.frames.0).sum())
}

pub(super) fn inputs_of(route: &[Hold]) -> Vec<Input> {
    let frames = |hold: &Hold| iter::repeat_n(Input::from(hold.pads), hold.frames.0 as usize);
    route.iter().flat_map(frames).collect()
}
