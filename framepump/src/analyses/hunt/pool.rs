//! A few snapshots that are alike in some way, of which the least tried are played from.

use std::sync::Arc;

use fastrand::Rng;

use super::run::Snapshot;

const MOST_ENTRIES: usize = 24;

#[derive(Clone, Default)]
pub(super) struct Pool {
    entries: Vec<Entry>,
    /// Of all its entries, past and present.
    pub(super) tries: u32,
}

#[derive(Clone)]
struct Entry {
    snapshot: Arc<Snapshot>,
    tries: u32,
}

impl Pool {
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// When it is full, the most tried gives way, and of those the oldest.
    pub(super) fn add(&mut self, snapshot: &Arc<Snapshot>) {
        if self.entries.len() == MOST_ENTRIES {
            let most_tried = (0..MOST_ENTRIES)
                .rev()
                .max_by_key(|&index| self.entries[index].tries);
            self.entries.remove(most_tried.unwrap_or(0));
        }
        self.entries.push(Entry {
            snapshot: Arc::clone(snapshot),
            tries: 0,
        });
    }

    pub(super) fn choose(&mut self, random: &mut Rng) -> Option<Arc<Snapshot>> {
        let candidates = [(); 3].map(|()| random.choice(0..self.entries.len() as u32));
        let chosen = (candidates.into_iter().flatten())
            .min_by_key(|&index| self.entries[index as usize].tries)?;
        let entry = &mut self.entries[chosen as usize];
        entry.tries += 1;
        self.tries += 1;
        Some(Arc::clone(&entry.snapshot))
    }

    pub(super) fn forget_half(&mut self, random: &mut Rng) {
        self.entries.retain(|_| random.bool());
    }
}
