//! Plays on from kept snapshots with random input, a round at a time.
//!
//! A round's outcome does not depend on the threads, so a seed always gives the same finding.

use std::{sync::Arc, time::Instant};

use fastrand::Rng;
use rayon::prelude::*;

use super::{
    axes::Axes,
    position_archive::PositionArchive,
    run::{Finding, Hold, Run, Snapshot, length},
    value_archive::ValueArchive,
};
use crate::{analyses::pilot, buttons::Buttons, units::Frames};

/// Ten minutes of play, which can still be shortened and watched.
const LONGEST_ROUTE: Frames = Frames(36_000);
/// In bytes, for each of the two archives.
pub(super) const CAPACITY: usize = 1 << 29;
const TAP: Frames = Frames(3);

pub(super) struct Explorer<'a> {
    runs: Vec<Run<'a>>,
    values: ValueArchive,
    positions: PositionArchive,
    axes: Axes,
    random: Rng,
    /// Whether each detector has been armed on any route.
    pub(super) armed: Vec<bool>,
}

/// How much was tried.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stats {
    pub(crate) frames: u64,
    pub(crate) snapshots: usize,
}

impl<'a> Explorer<'a> {
    pub(super) fn new(start: &Run<'a>, random: Rng) -> Self {
        let watched = start
            .detectors
            .iter()
            .flat_map(|detector| detector.bytes())
            .map(|(place, _)| place.address);
        Self {
            values: ValueArchive::new(start.snapshot(), watched),
            positions: PositionArchive::new(),
            axes: Axes::new(),
            runs: vec![start.clone(); start.portions().bursts],
            armed: start
                .detector_states
                .iter()
                .map(|state| state.is_armed)
                .collect(),
            random,
        }
    }

    pub(super) fn round(&mut self, deadline: Instant) -> Result<(), Finding> {
        let starts: Vec<_> = (0..self.runs.len())
            .map(|_| (self.choose(), self.random.fork()))
            .collect();
        self.axes.probe(&mut self.runs[0], &starts[0].0);
        self.positions.revise(self.axes.best());
        let bursts = self
            .runs
            .par_iter_mut()
            .zip(starts)
            .map(|(run, (snapshot, random))| {
                run.restore(&snapshot);
                burst(run, snapshot, random, deadline)
            });
        for snapshots in Vec::from_par_iter(bursts) {
            for pair in snapshots?
                .windows(2)
                .filter(|pair| length(&pair[1].route) <= LONGEST_ROUTE)
            {
                self.values.observe(&pair[1]);
                self.positions.observe(&pair[1], pair[0].ram());
            }
        }
        for run in &self.runs {
            (self.armed.iter_mut().zip(&run.detector_states))
                .for_each(|(armed, state)| *armed |= state.is_armed);
        }
        Ok(())
    }

    pub(super) fn stats(&self) -> Stats {
        Stats {
            frames: self.runs.iter().map(|run| run.frames_played).sum(),
            snapshots: self.values.kept + self.positions.len(),
        }
    }

    fn choose(&mut self) -> Arc<Snapshot> {
        let by_place = (self.random.u8(..3) > 0).then(|| self.positions.choose(&mut self.random));
        by_place
            .flatten()
            .unwrap_or_else(|| self.values.choose(&mut self.random))
    }
}

/// Gives `start`, and then the snapshot after each hold.
fn burst(
    run: &mut Run,
    start: Arc<Snapshot>,
    mut random: Rng,
    deadline: Instant,
) -> Result<Vec<Arc<Snapshot>>, Finding> {
    let mut snapshots = vec![start];
    let end = run.frames_played + u64::from(run.portions().burst.0);
    let mut direction = pilot::direction(&mut random);
    while run.frames_played < end && Instant::now() < deadline {
        if random.u8(..3) == 0 {
            direction = pilot::direction(&mut random);
        }
        let (frames, buttons) = match random.u8(..32) {
            0..2 => (TAP, Buttons::START),
            2 => (TAP, Buttons::SELECT),
            3..5 => (Frames(random.u32(30..=150)), Buttons::NONE),
            5..7 => (Frames(random.u32(30..=150)), direction),
            _ => (
                Frames(random.u32(2..=30)),
                direction | pilot::action(&mut random),
            ),
        };
        run.play(Hold { frames, buttons })?;
        snapshots.push(Arc::new(run.snapshot()));
    }
    Ok(snapshots)
}
