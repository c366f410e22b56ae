//! Snapshots of the first time that each byte of RAM held each value.

use std::sync::Arc;

use fastrand::Rng;

use super::{explorer::CAPACITY, run::Snapshot};
use crate::{memory_map::RAM_SIZE, units::Address};

/// A byte with no more values than this is likely a mode, a level or a count of lives, and says
/// more about where the game is than a timer does.
const FEW_VALUES: usize = 24;

pub(super) struct ValueArchive {
    /// A bit for each value of each byte.
    seen: Vec<[u64; 4]>,
    cells: Vec<Vec<Cell>>,
    /// Indices into RAM.
    watched: Vec<usize>,
    varied: Vec<usize>,
    first: Arc<Snapshot>,
    bytes: usize,
    pub(super) kept: usize,
}

struct Cell {
    snapshot: Arc<Snapshot>,
    visits: u32,
}

impl ValueArchive {
    pub(super) fn new(first: Snapshot, watched: impl Iterator<Item = Address>) -> Self {
        let first = Arc::new(first);
        let mut archive = Self {
            seen: vec![[0; 4]; RAM_SIZE],
            cells: Vec::from_iter((0..RAM_SIZE).map(|_| Vec::new())),
            watched: watched
                .map(|at| usize::from(at.0))
                .filter(|&at| at < RAM_SIZE)
                .collect(),
            varied: Vec::new(),
            bytes: 0,
            first: Arc::clone(&first),
            kept: 0,
        };
        archive.observe(&first);
        archive
    }

    /// The last quarter of the capacity is for the bytes that say most.
    pub(super) fn observe(&mut self, snapshot: &Arc<Snapshot>) {
        let bytes = snapshot.ram().iter().copied().enumerate();
        let novelty: Vec<_> = bytes
            .filter(|&(index, value)| !self.has_seen(index, value))
            .collect();
        let is_telling = |&(index, _): &(usize, u8)| {
            self.cells[index].len() < FEW_VALUES || self.watched.contains(&index)
        };
        let capacity = if novelty.iter().any(is_telling) {
            CAPACITY
        } else {
            CAPACITY / 4 * 3
        };
        if novelty.is_empty() || self.bytes >= capacity {
            return;
        }
        self.kept += 1;
        self.bytes += snapshot.size();
        for (index, value) in novelty {
            self.seen[index][usize::from(value / 64)] |= 1 << (value % 64);
            self.cells[index].push(Cell {
                snapshot: Arc::clone(snapshot),
                visits: 0,
            });
            if self.cells[index].len() == 2 {
                self.varied.push(index);
            }
        }
    }

    /// A byte, with a liking for the watched ones and for those of few values. Then one of its
    /// values, with a liking for the least tried.
    pub(super) fn choose(&mut self, random: &mut Rng) -> Arc<Snapshot> {
        let watched = random
            .choice(&self.watched)
            .copied()
            .filter(|_| random.u8(..4) == 0);
        let tries = [(); 3].map(|()| random.choice(&self.varied).copied());
        let telling = tries
            .into_iter()
            .flatten()
            .min_by_key(|&index| self.cells[index].len().max(FEW_VALUES));
        let Some(index) = watched.or(telling) else {
            return Arc::clone(&self.first);
        };
        let cells = &mut self.cells[index];
        let [one, other] = [(); 2].map(|()| random.u32(..cells.len() as u32) as usize);
        let chosen = if cells[one].visits <= cells[other].visits {
            one
        } else {
            other
        };
        cells[chosen].visits += 1;
        Arc::clone(&cells[chosen].snapshot)
    }

    fn has_seen(&self, index: usize, value: u8) -> bool {
        self.seen[index][usize::from(value / 64)] >> (value % 64) & 1 == 1
    }
}
