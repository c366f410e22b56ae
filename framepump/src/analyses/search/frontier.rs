//! The nodes that a search has yet to explore.

use std::collections::BTreeMap;

use super::store::NodeId;

/// A generous guess at a list's share of the tree, with its smallest allocation.
const LIST_BYTES: usize = 128;

/// A list for each priority. Unlike a heap, it costs the same however many nodes it holds.
#[derive(Default)]
pub(super) struct Frontier {
    lists: BTreeMap<u32, Vec<NodeId>>,
    len: usize,
}

impl Frontier {
    pub(super) fn len(&self) -> u64 {
        self.len as u64
    }

    pub(super) fn push(&mut self, priority: u32, id: NodeId) {
        self.lists.entry(priority).or_default().push(id);
        self.len += 1;
    }

    /// Takes the `least` best nodes, and up to `most` if more share the last one's priority. Among
    /// equals it takes the newest, which are the likeliest to be in the cache.
    pub(super) fn take(&mut self, least: usize, most: usize) -> Vec<NodeId> {
        let mut taken = Vec::new();
        while taken.len() < least
            && let Some(mut list) = self.lists.first_entry()
        {
            let kept = list.get().len().saturating_sub(most - taken.len());
            taken.extend(list.get_mut().drain(kept..));
            if kept == 0 {
                list.remove();
            }
        }
        self.len -= taken.len();
        taken
    }

    /// A list may have twice the capacity that it needs.
    pub(super) fn bytes(&self) -> usize {
        self.lists.len() * LIST_BYTES + 2 * self.len * size_of::<NodeId>()
    }
}
