//! Plays on from kept snapshots with random input, a round at a time.
//!
//! A round's outcome does not depend on the threads, so a seed always gives the same finding.

use std::{sync::Arc, time::Instant};

use fastrand::Rng;
use rayon::prelude::*;

use super::{
    axes::Axes,
    machine::{Finding, Hold, Machine, Run, Snapshot, length},
    position_archive::PositionArchive,
    value_archive::ValueArchive,
};
use crate::{Buttons, Frames, command::pilot};

/// Ten minutes of play, which the full console can still confirm.
const LONGEST_ROUTE: Frames = Frames(36_000);
const MEMORY: usize = 1 << 30;
const TAP: Frames = Frames(3);

pub(super) struct Explorer<'a, M: Machine> {
    /// At the end of the opening.
    pub(super) start: Run<'a, M>,
    runs: Vec<Run<'a, M>>,
    values: ValueArchive<M>,
    positions: PositionArchive<M>,
    axes: Axes,
    /// How many snapshots each archive may keep.
    capacity: usize,
    random: Rng,
    /// Whether each detector has been armed on any route.
    pub(super) armed: Vec<bool>,
}

/// How much was tried.
#[derive(Clone, Copy, Default)]
pub(super) struct Stats {
    pub(super) frames: u64,
    pub(super) snapshots: usize,
}

impl<'a, M: Machine> Explorer<'a, M> {
    pub(super) fn new(mut start: Run<'a, M>, random: Rng) -> Self {
        let watched = start
            .detectors
            .iter()
            .flat_map(|detector| detector.bytes())
            .map(|byte| byte.0);
        let first = start.snapshot();
        let capacity = MEMORY / 2 / M::size(&first.state);
        Self {
            values: ValueArchive::new(first, capacity, watched),
            positions: PositionArchive::new(),
            axes: Axes::new(),
            capacity,
            runs: vec![start.clone(); M::BURSTS],
            armed: start
                .detector_states
                .iter()
                .map(|state| state.is_armed)
                .collect(),
            start,
            random,
        }
    }

    pub(super) fn round(&mut self, deadline: Instant) -> Result<(), Finding> {
        let starts: Vec<_> = (0..M::BURSTS)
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
                self.positions.observe(
                    &pair[1],
                    M::ram_of(&pair[0].state),
                    self.positions.len() < self.capacity,
                );
            }
        }
        for run in &self.runs {
            (self.armed.iter_mut().zip(&run.detector_states))
                .for_each(|(armed, state)| *armed |= state.is_armed);
        }
        Ok(())
    }

    /// Of the last round's routes that leave the machine as wanted, the longest, cut to `most`.
    pub(super) fn longest_route(
        &self,
        most: Frames,
        is_wanted: impl Fn(&M) -> bool,
    ) -> Option<Vec<Hold>> {
        let routes = self
            .runs
            .iter()
            .filter(|run| is_wanted(&run.machine))
            .map(|run| &run.route);
        let mut route = routes.max_by_key(|route| length(route))?.clone();
        while length(&route) > most && route.len() > 1 {
            route.pop();
        }
        Some(route)
    }

    pub(super) fn stats(&self) -> Stats {
        Stats {
            frames: self.runs.iter().map(|run| run.frames_played).sum(),
            snapshots: self.values.kept + self.positions.len(),
        }
    }

    fn choose(&mut self) -> Arc<Snapshot<M>> {
        let by_place = (self.random.u8(..3) > 0).then(|| self.positions.choose(&mut self.random));
        by_place
            .flatten()
            .unwrap_or_else(|| self.values.choose(&mut self.random))
    }
}

/// Gives `start`, and then the snapshot after each hold.
fn burst<M: Machine>(
    run: &mut Run<M>,
    start: Arc<Snapshot<M>>,
    mut random: Rng,
    deadline: Instant,
) -> Result<Vec<Arc<Snapshot<M>>>, Finding> {
    let mut snapshots = vec![start];
    let end = run.frames_played + u64::from(M::BURST.0);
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
