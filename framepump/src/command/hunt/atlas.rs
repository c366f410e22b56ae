//! The moments at which the player first stood in some place, in some circumstance.
//!
//! A circumstance is a value of a byte that seldom changes, such as the room or a switch. Single
//! bytes alone would not tell a new ledge from an old one with the same X.

use std::sync::Arc;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::machine::{Machine, Moment};
use crate::RAM_SIZE;

const CELL_SIZE: u8 = 16;
/// A byte changes seldom if it does so between fewer than one in this many looks.
const SELDOM: u32 = 40;
const RIVALS: usize = 24;

/// A byte's index into RAM, and its value.
type Circumstance = (u16, u8);
type Place = [u8; 2];

pub(super) struct Atlas<M: Machine> {
    axes: Option<[usize; 2]>,
    looks: u32,
    changes: Vec<u32>,
    /// The bytes that change, and seldom.
    steady: Vec<u16>,
    /// How often play has come by.
    counts: FxHashMap<(Place, Circumstance), u32>,
    entries: Vec<Entry<M>>,
}

struct Entry<M: Machine> {
    moment: Arc<Moment<M>>,
    /// What was new about it.
    key: (Place, Circumstance),
    /// In how many ways it was new: many in a new place, and few for a new note of the music.
    novelty: u64,
    visits: u32,
}

impl<M: Machine> Atlas<M> {
    pub(super) fn new() -> Self {
        Self {
            axes: None,
            looks: 0,
            changes: vec![0; RAM_SIZE],
            steady: Vec::new(),
            counts: FxHashMap::default(),
            entries: Vec::new(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// Call between rounds. Other axes make other places, so the atlas starts again.
    pub(super) fn revise(&mut self, axes: Option<[usize; 2]>) {
        if std::mem::replace(&mut self.axes, axes) != axes {
            self.counts.clear();
            self.entries.clear();
        }
        let is_steady =
            |&index: &u16| (1..self.looks / SELDOM).contains(&self.changes[usize::from(index)]);
        self.steady = (0..RAM_SIZE as u16).filter(is_steady).collect();
    }

    /// Takes a moment of play, with RAM as it was at the look before.
    pub(super) fn look(
        &mut self,
        moment: &Arc<Moment<M>>,
        before: &[u8; RAM_SIZE],
        has_room: bool,
    ) {
        let ram = M::ram_of(&moment.state);
        self.looks = self.looks.saturating_add(1);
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
                None if has_room => {
                    self.counts.insert(key, 1);
                    new.push(key);
                }
                None => {}
            }
        }
        self.entries.extend(new.first().map(|&key| Entry {
            moment: Arc::clone(moment),
            key,
            novelty: new.len() as u64,
            visits: 0,
        }));
    }

    /// Of a few, the one that has been tried and passed least.
    pub(super) fn choose(&mut self, random: &mut Rng) -> Option<Arc<Moment<M>>> {
        let rivals = (0..RIVALS).filter_map(|_| random.choice(0..self.entries.len()));
        let chosen = rivals.min_by_key(|&index| {
            let Entry {
                key,
                novelty,
                visits,
                ..
            } = &self.entries[index];
            u64::from(*visits + 1) * u64::from(self.counts[key]) * RAM_SIZE as u64 / novelty
        })?;
        self.entries[chosen].visits += 1;
        Some(Arc::clone(&self.entries[chosen].moment))
    }
}
