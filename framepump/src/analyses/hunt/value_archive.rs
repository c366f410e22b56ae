//! Snapshots of the first time that each byte held each value.

use std::sync::Arc;

use fastrand::Rng;

use super::{pool::Pool, run::Snapshot};
use crate::{formats::place::Place, memory_map::RAM_SIZE};

/// A byte with no more values than this is likely a mode, a level or a count of lives, and says
/// more about where the game is than a timer does.
const FEW_VALUES: u32 = 24;

pub(super) struct ValueArchive {
    /// Those of RAM, and then the watched ones.
    bytes: Vec<Byte>,
    watched: Vec<Place>,
    /// The indices of those that have had more than one value.
    varied: Vec<usize>,
}

#[derive(Clone, Default)]
struct Byte {
    /// A bit for each value.
    seen: [u64; 4],
    values: u32,
    pool: Pool,
}

impl ValueArchive {
    pub(super) fn new(first: &Arc<Snapshot>, watched: Vec<Place>) -> Self {
        let mut archive = Self {
            bytes: vec![Byte::default(); RAM_SIZE + watched.len()],
            watched,
            varied: Vec::new(),
        };
        archive.observe(first);
        archive
    }

    pub(super) fn len(&self) -> usize {
        let varied = self.varied.iter();
        varied.map(|&index| self.bytes[index].pool.len()).sum()
    }

    /// The watched places that have had only one value.
    pub(super) fn constants(&self) -> Vec<Place> {
        (self.watched.iter().zip(&self.bytes[RAM_SIZE..]))
            .filter_map(|(&place, byte)| (byte.values == 1).then_some(place))
            .collect()
    }

    /// Says whether a byte that tells much has a new value.
    pub(super) fn observe(&mut self, snapshot: &Arc<Snapshot>) -> bool {
        let view = snapshot.view();
        let watched = self.watched.iter().map(|&place| view.byte_at(place));
        let values = snapshot.ram().iter().copied().chain(watched);
        let mut is_telling = false;
        values.enumerate().for_each(|(index, value)| {
            let byte = &mut self.bytes[index];
            let (word, bit) = (&mut byte.seen[usize::from(value / 64)], 1 << (value % 64));
            if *word & bit == 0 {
                *word |= bit;
                byte.values += 1;
                byte.pool.add(snapshot);
                is_telling |= byte.values <= FEW_VALUES || index >= RAM_SIZE;
                self.varied.extend((byte.values == 2).then_some(index));
            }
        });
        is_telling
    }

    /// From a byte that is watched, or that has few values and has been tried little.
    pub(super) fn choose(&mut self, random: &mut Rng) -> Option<Arc<Snapshot>> {
        let is_watched = !self.watched.is_empty() && random.u8(..4) == 0;
        let index = if is_watched {
            RAM_SIZE + random.u32(..self.watched.len() as u32) as usize
        } else {
            let candidates = [(); 3].map(|()| random.choice(&self.varied).copied());
            candidates.into_iter().flatten().min_by_key(|&index| {
                let Byte { values, pool, .. } = &self.bytes[index];
                u64::from(*values.max(&FEW_VALUES)) * u64::from(pool.tries + 1)
            })?
        };
        self.bytes[index].pool.choose(random)
    }

    pub(super) fn forget_half(&mut self, random: &mut Rng) {
        for byte in &mut self.bytes {
            byte.pool.forget_half(random);
        }
    }
}
