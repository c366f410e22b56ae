//! One square of a scene, with the snapshots that play goes on from there.

use std::sync::Arc;

use fastrand::Rng;

use crate::{analyses::hunt::run::Snapshot, units::Frames};

/// A route replaces a cell's own if it is shorter by this much.
const WORTH_SAVING: Frames = Frames(20);
/// A snapshot may be doomed, so after so many tries a cell takes a second one, or a new second one.
const TRIES_OF_A_SNAPSHOT: u32 = 4;
/// So many passes through a cell wear it as much as one try.
const PASSES_TO_A_TRY: f64 = 8.0;

pub(super) struct Cell {
    /// By the shortest route.
    pub(super) best: Arc<Snapshot>,
    second: Option<Arc<Snapshot>>,
    tries: u32,
    /// The tries that it had when it last asked for a second snapshot.
    tries_before: u32,
    passes: u32,
}

impl Cell {
    pub(super) fn new(snapshot: &Arc<Snapshot>) -> Self {
        Self {
            best: Arc::clone(snapshot),
            second: None,
            tries: 0,
            tries_before: 0,
            passes: 0,
        }
    }

    pub(super) fn snapshots(&self) -> usize {
        1 + usize::from(self.second.is_some())
    }

    /// How little there is left to learn from it, from 1 up.
    pub(super) fn wear(&self) -> f64 {
        1.0 + f64::from(self.tries) + f64::from(self.passes) / PASSES_TO_A_TRY
    }

    /// Play has come by. Says whether it would take this snapshot.
    pub(super) fn pass(&mut self, snapshot: &Snapshot) -> bool {
        self.passes = self.passes.saturating_add(1);
        let is_due = self.tries - self.tries_before >= TRIES_OF_A_SNAPSHOT;
        if is_due {
            self.tries_before = self.tries;
        }
        is_due || self.is_beaten_by(snapshot)
    }

    pub(super) fn take(&mut self, snapshot: &Arc<Snapshot>) {
        match self.is_beaten_by(snapshot) {
            true => self.best = Arc::clone(snapshot),
            false => self.second = Some(Arc::clone(snapshot)),
        }
    }

    pub(super) fn choose(&mut self, random: &mut Rng) -> Arc<Snapshot> {
        self.tries += 1;
        let second = self.second.as_ref().filter(|_| random.bool());
        Arc::clone(second.unwrap_or(&self.best))
    }

    fn is_beaten_by(&self, snapshot: &Snapshot) -> bool {
        snapshot.length.0 + WORTH_SAVING.0 <= self.best.length.0
    }
}
