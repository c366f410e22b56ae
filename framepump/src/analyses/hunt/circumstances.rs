//! Snapshots of an old place in a new circumstance, such as a door with its key in hand.
//!
//! A circumstance is a bit of a byte that seldom changes. It is new if the bit has not had that
//! value in that place before.

use std::{collections::BTreeMap, sync::Arc};

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::{atlas::Spot, pool::Pool, run::Snapshot};
use crate::memory_map::RAM_SIZE;

/// A byte changes seldom if it does so in fewer than one in this many observations.
const SELDOM: u32 = 60;

pub(super) struct Circumstances {
    observations: u32,
    changes: Vec<u32>,
    /// The indices of the bytes that change, and seldom.
    steady: Vec<usize>,
    seen: FxHashMap<Spot, Box<[Bits; RAM_SIZE]>>,
    /// By a byte's index and its value. The order must be the same on every machine.
    pools: BTreeMap<(usize, u8), Pool>,
}

/// Those that have been 1, and those that have been 0.
#[derive(Clone, Copy)]
struct Bits([u8; 2]);

impl Circumstances {
    pub(super) fn new() -> Self {
        Self {
            observations: 0,
            changes: vec![0; RAM_SIZE],
            steady: Vec::new(),
            seen: FxHashMap::default(),
            pools: BTreeMap::new(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.pools.values().map(Pool::len).sum()
    }

    /// In bytes, without the snapshots.
    pub(super) fn size(&self) -> usize {
        self.seen.len() * size_of::<[Bits; RAM_SIZE]>()
    }

    /// Call between rounds.
    pub(super) fn revise(&mut self) {
        let is_steady =
            |&index: &usize| (1..self.observations / SELDOM).contains(&self.changes[index]);
        self.steady = (0..RAM_SIZE).filter(is_steady).collect();
    }

    /// `before` is RAM as it was at the previous snapshot.
    pub(super) fn observe(
        &mut self,
        snapshot: &Arc<Snapshot>,
        spot: Spot,
        before: &[u8; RAM_SIZE],
    ) {
        let ram = snapshot.ram();
        self.observations = self.observations.saturating_add(1);
        for ((changes, old), new) in self.changes.iter_mut().zip(before).zip(ram) {
            *changes = changes.wrapping_add(u32::from(old != new));
        }
        let first_sight = || Box::new(ram.map(|value| Bits([value, !value])));
        let seen = self.seen.entry(spot).or_insert_with(first_sight);
        for &index in &self.steady {
            let (value, Bits([ones, zeros])) = (ram[index], seen[index]);
            if value & !ones != 0 || !value & !zeros != 0 {
                seen[index] = Bits([ones | value, zeros | !value]);
                self.pools.entry((index, value)).or_default().add(snapshot);
            }
        }
    }

    /// From a circumstance that has been tried little for the number of its places.
    pub(super) fn choose(&mut self, random: &mut Rng) -> Option<Arc<Snapshot>> {
        let candidates = [(); 3].map(|()| {
            let index = *random.choice(&self.steady)?;
            let pools = Vec::from_iter(self.pools.range((index, 0)..=(index, u8::MAX)));
            let (&key, pool) = random.choice(pools)?;
            Some((pool.tries / (pool.len() as u32 + 1), key))
        });
        let (_, key) = candidates.into_iter().flatten().min()?;
        self.pools.get_mut(&key)?.choose(random)
    }

    pub(super) fn forget_half(&mut self, random: &mut Rng) {
        self.seen.clear();
        self.pools.retain(|_, _| random.bool());
    }
}
