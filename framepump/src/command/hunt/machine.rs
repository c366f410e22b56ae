//! The two consoles that a hunt can run on, and a watched run on either.

use super::detector::{Detector, DetectorState};
use crate::{
    Address, Buttons, Frames, RAM_SIZE,
    bare_cpu::{QuickConsole, QuickState},
    emulator::Emulator,
};

pub(super) trait Machine: Clone + Send + Sync {
    type State: Clone + Send + Sync;

    /// How much it plays between two looks at what is new, in bursts that run side by side.
    const BURSTS: usize;
    const BURST: Frames;
    /// How much it may play to shorten a finding.
    const SHORTENING: Frames;

    /// Whether the CPU has jammed.
    fn play(&mut self, buttons: Buttons) -> bool;
    fn peek(&self, address: Address) -> u8;
    fn ram(&self) -> &[u8; RAM_SIZE];
    fn save(&mut self) -> Self::State;
    fn load(&mut self, state: &Self::State);
    fn ram_of(state: &Self::State) -> &[u8; RAM_SIZE];
    /// In bytes.
    fn size(state: &Self::State) -> usize;
}

/// Buttons, held.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Hold {
    pub(super) frames: Frames,
    pub(super) buttons: Buttons,
}

/// A state that play can go on from.
#[derive(Clone)]
pub(super) struct Snapshot<M: Machine> {
    pub(super) state: M::State,
    pub(super) detector_states: Vec<DetectorState>,
    /// The input since the opening.
    pub(super) route: Vec<Hold>,
}

/// Input that ends on the frame on which the detector with this index fires.
#[derive(Clone)]
pub(super) struct Finding {
    pub(super) detector: usize,
    pub(super) route: Vec<Hold>,
}

/// A machine whose detectors are checked as it plays.
#[derive(Clone)]
pub(super) struct Run<'a, M> {
    pub(super) machine: M,
    pub(super) detectors: &'a [Detector],
    pub(super) detector_states: Vec<DetectorState>,
    pub(super) route: Vec<Hold>,
    /// Through every `restore`.
    pub(super) frames_played: u64,
}

impl<'a, M: Machine> Run<'a, M> {
    pub(super) fn new(
        machine: M,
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

    pub(super) fn play(&mut self, hold: Hold) -> Result<(), Finding> {
        for played in 1..=hold.frames.0 {
            let is_jammed = self.machine.play(hold.buttons);
            self.frames_played += 1;
            if let Some(detector) =
                watch(self.detectors, &mut self.detector_states, is_jammed, |at| {
                    self.machine.peek(at)
                })
            {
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

    pub(super) fn snapshot(&mut self) -> Snapshot<M> {
        Snapshot {
            state: self.machine.save(),
            detector_states: self.detector_states.clone(),
            route: self.route.clone(),
        }
    }

    pub(super) fn restore(&mut self, snapshot: &Snapshot<M>) {
        self.machine.load(&snapshot.state);
        self.detector_states.clone_from(&snapshot.detector_states);
        self.route.clone_from(&snapshot.route);
    }
}

/// The index of the first detector that fires on this frame.
pub(super) fn watch(
    detectors: &[Detector],
    detector_states: &mut [DetectorState],
    is_jammed: bool,
    peek: impl Fn(Address) -> u8,
) -> Option<usize> {
    (detectors.iter().zip(detector_states))
        .position(|(detector, state)| detector.fires(state, is_jammed, &peek))
}

pub(super) fn length(route: &[Hold]) -> Frames {
    Frames(route.iter().map(|hold| hold.frames.0).sum())
}

impl Machine for QuickConsole {
    type State = QuickState;

    const BURSTS: usize = 32;
    const BURST: Frames = Frames(200);
    const SHORTENING: Frames = Frames(150_000);

    fn play(&mut self, buttons: Buttons) -> bool {
        self.run_frame(buttons).is_err()
    }

    fn peek(&self, address: Address) -> u8 {
        self.peek(address)
    }

    fn ram(&self) -> &[u8; RAM_SIZE] {
        self.ram()
    }

    fn save(&mut self) -> QuickState {
        self.save()
    }

    fn load(&mut self, state: &QuickState) {
        self.load(state);
    }

    fn ram_of(state: &QuickState) -> &[u8; RAM_SIZE] {
        state.ram()
    }

    fn size(state: &QuickState) -> usize {
        state.size()
    }
}

impl Machine for Emulator {
    type State = Self;

    const BURSTS: usize = 4;
    const BURST: Frames = Frames(150);
    const SHORTENING: Frames = Frames(2_500);

    fn play(&mut self, buttons: Buttons) -> bool {
        self.run_frame(buttons.into()).is_err()
    }

    fn peek(&self, address: Address) -> u8 {
        self.peek(address)
    }

    fn ram(&self) -> &[u8; RAM_SIZE] {
        self.ram()
    }

    fn save(&mut self) -> Self {
        self.clone()
    }

    fn load(&mut self, state: &Self) {
        self.clone_from(state);
    }

    fn ram_of(state: &Self) -> &[u8; RAM_SIZE] {
        state.ram()
    }

    fn size(state: &Self) -> usize {
        state.size()
    }
}
