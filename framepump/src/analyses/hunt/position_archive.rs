//! Snapshots of the first time that the player stood in each place, in each context.
//!
//! A context is a value of a byte that seldom changes, such as the level or a switch. Single
//! bytes alone would not tell a new ledge from an old one with the same X.

use std::sync::Arc;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::{explorer::CAPACITY, run::Snapshot};
use crate::memory_map::RAM_SIZE;

const CELL_SIZE: u8 = 16;
/// A byte changes seldom if it does so in fewer than one in this many observations.
const SELDOM: u32 = 40;
const TOURNAMENT_SIZE: usize = 24;

/// A byte's index into RAM, and its value.
type Context = (u16, u8);
type Place = [u8; 2];

pub(super) struct PositionArchive {
    axes: Option<[usize; 2]>,
    observations: u32,
    changes: Vec<u32>,
    /// The bytes that change, and seldom.
    steady: Vec<u16>,
    /// How often play has come by.
    counts: FxHashMap<(Place, Context), u32>,
    entries: Vec<Entry>,
    bytes: usize,
}

struct Entry {
    snapshot: Arc<Snapshot>,
    /// What was new about it.
    key: (Place, Context),
    /// In how many ways it was new: many in a new place, and few for a new note of the music.
    novelty: u64,
    visits: u32,
}

impl PositionArchive {
    pub(super) fn new() -> Self {
        Self {
            axes: None,
            observations: 0,
            changes: vec![0; RAM_SIZE],
            steady: Vec::new(),
            counts: FxHashMap::default(),
            entries: Vec::new(),
            bytes: 0,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// Call between rounds. Other axes make other places, so the archive starts again.
    pub(super) fn revise(&mut self, axes: Option<[usize; 2]>) {
        if std::mem::replace(&mut self.axes, axes) != axes {
            self.counts.clear();
            self.entries.clear();
            self.bytes = 0;
        }
        let is_steady = |&index: &u16| {
            (1..self.observations / SELDOM).contains(&self.changes[usize::from(index)])
        };
        self.steady = (0..RAM_SIZE as u16).filter(is_steady).collect();
    }

    /// `before` is RAM as it was at the previous snapshot.
    pub(super) fn observe(&mut self, snapshot: &Arc<Snapshot>, before: &[u8; RAM_SIZE]) {
        let ram = snapshot.ram();
        self.observations = self.observations.saturating_add(1);
        for ((changes, old), new) in self.changes.iter_mut().zip(before).zip(ram) {
            *changes = changes.wrapping_add(u32::from(old != new));
        }
        let Some(axes) = self.axes else {
            return;
        };
        let place = axes.map(|index| ram[index] / CELL_SIZE);
        let mut new = Vec::new();
        for key in self
            .steady
            .iter()
            .map(|&index| (place, (index, ram[usize::from(index)])))
        {
            match self.counts.get_mut(&key) {
                Some(count) => *count = count.saturating_add(1),
                None if self.bytes < CAPACITY => {
                    self.counts.insert(key, 1);
                    new.push(key);
                }
                None => {}
            }
        }
        self.bytes += new.first().map_or(0, |_| snapshot.size());
        self.entries.extend(new.first().map(|&key| Entry {
            snapshot: Arc::clone(snapshot),
            key,
            novelty: new.len() as u64,
            visits: 0,
        }));
    }

    /// Of a few, the one that has been tried and passed least.
    pub(super) fn choose(&mut self, random: &mut Rng) -> Option<Arc<Snapshot>> {
        let candidates = (0..TOURNAMENT_SIZE).filter_map(|_| random.choice(0..self.entries.len()));
        let chosen = candidates.min_by_key(|&index| {
            let Entry {
                key,
                novelty,
                visits,
                ..
            } = &self.entries[index];
            u64::from(*visits + 1) * u64::from(self.counts[key]) * RAM_SIZE as u64 / novelty
        })?;
        self.entries[chosen].visits += 1;
        Some(Arc::clone(&self.entries[chosen].snapshot))
    }
}
