//! Counts the cycles that each frame's work takes, and finds the frames that lag.

use std::ops::ControlFlow;

use super::waits::{Activity, Waits};
use crate::{
    buttons::Buttons,
    formats::movie::Input,
    machines::{
        console::{Console, frames::Listener},
        failure::Failure,
        machine::{
            View,
            step::{Access, Step},
        },
    },
    registers::OAM_DMA,
    units::{Cycles, Frames},
};

/// A copy of the console plays this long first, to find the loops in which the game waits.
const LOOK_AHEAD: Frames = Frames(3);

/// What a game did in one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Workload {
    /// The frame's number, from 1.
    pub frame: Frames,
    /// With interrupts and DMA, and without the loops in which it waited.
    pub cycles: Cycles,
    /// Whether it ended with the screen on and the game still at work.
    pub is_lag: bool,
}

#[derive(Default)]
pub(crate) struct WorkMeter {
    waits: Waits,
    cycles: Cycles,
    is_late: bool,
    /// Whether the last instruction began a DMA, whose cycles the next one shows.
    has_begun_dma: bool,
}

/// Plays a frame for each of `inputs`, and measures each.
pub fn measure_work(
    console: &mut Console,
    inputs: impl IntoIterator<Item = Buttons>,
) -> Result<Vec<Workload>, Failure> {
    let mut meter = WorkMeter::new(console);
    let measure = |buttons: Buttons| meter.play(console, buttons.into());
    inputs.into_iter().map(measure).collect()
}

impl WorkMeter {
    pub(crate) fn new(console: &Console) -> Self {
        let (mut copy, mut waits) = (console.clone(), Waits::default());
        // A jam is for the real run to find.
        let _ = (0..LOOK_AHEAD.0).try_for_each(|_| {
            copy.play_traced(Input::default(), |step, view| {
                waits.observe(step, view);
            })
        });
        Self {
            waits,
            ..Self::default()
        }
    }

    /// Runs one frame, and measures it.
    pub(crate) fn play(
        &mut self,
        console: &mut Console,
        input: Input,
    ) -> Result<Workload, Failure> {
        console.begin_frame(input)?;
        console.run_on(Some(self as &mut dyn Listener))?;
        Ok(self.end_frame(console.frame()))
    }

    pub(crate) fn end_frame(&mut self, frame: Frames) -> Workload {
        Workload {
            frame,
            cycles: std::mem::take(&mut self.cycles),
            is_lag: self.is_late,
        }
    }
}

impl Listener for WorkMeter {
    fn hear(&mut self, step: &Step, _: &[Access], view: View) -> ControlFlow<()> {
        let is_working = self.waits.observe(step, view) == Activity::Working;
        let shows_dma = std::mem::replace(&mut self.has_begun_dma, step.written == Some(OAM_DMA));
        let waited = if is_working || shows_dma {
            0
        } else {
            step.cycles.0
        };
        self.cycles.0 += step.all_cycles().0 - waited;
        self.is_late = is_working && step.beam[1].is_rendering;
        ControlFlow::Continue(())
    }
}
