//! Every state that a search has met.

use hashbrown::HashTable;
use rayon::prelude::*;

use super::Action;
use crate::buttons::Buttons;

/// Nodes lie end to end in blocks that never move, so a new one costs the same at any size.
const BLOCK_SIZE: usize = 1 << 20;
const HEADER_SIZE: usize = 12;
const SHARDS: usize = 16;
/// Fewer nodes than this are not worth waking the threads for.
const LEAST_TO_SHARE: usize = 1024;
const ALIGNMENT: usize = 4;
/// A node is its offset over the alignment, in 32 bits.
pub(super) const MOST_BYTES: u64 = (u32::MAX as u64) * ALIGNMENT as u64;
pub(super) const MOST_RECORDS: usize = u8::MAX as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct NodeId(u32);

/// A state, and the last step of the way to it.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    /// The root is its own parent, and its action has no ticks.
    pub(super) parent: NodeId,
    pub(super) action: Action,
    pub(super) cost: u32,
    /// Saved games. The first is the state itself.
    pub(super) records: &'a [u8],
}

/// What tells states apart.
#[derive(Clone, Copy)]
pub(super) struct Identity {
    pub(super) hash: u64,
    /// If not, the hash stands for the problem's key, and is all that counts.
    pub(super) is_exact: bool,
}

pub(super) struct Store {
    record_size: usize,
    blocks: Vec<Vec<u8>>,
    count: u64,
    /// The nodes of earlier rounds, split by hash so that the threads can file them together.
    filed: [Table; SHARDS],
    /// Those of this round. It is small, so the one thread that adds nodes stays in its cache.
    fresh: Table,
}

type Table = HashTable<(u64, NodeId)>;

impl NodeId {
    pub(super) const ROOT: Self = Self(0);
}

impl Store {
    pub(super) fn new(record_size: usize) -> Self {
        Self {
            record_size,
            blocks: Vec::new(),
            count: 0,
            filed: std::array::from_fn(|_| Table::new()),
            fresh: Table::new(),
        }
    }

    pub(super) fn len(&self) -> u64 {
        self.count
    }

    /// Whether an earlier round met this state.
    pub(super) fn has_filed(&self, identity: Identity, records: &[u8]) -> bool {
        self.is_in(&self.filed[shard_of(identity.hash)], identity, records)
    }

    /// Whether this round has added it.
    pub(super) fn has_fresh(&self, identity: Identity, records: &[u8]) -> bool {
        self.is_in(&self.fresh, identity, records)
    }

    /// Ends a round.
    pub(super) fn file(&mut self) {
        let mut piles: [Vec<_>; SHARDS] = Default::default();
        let shards_to_a_task = if self.fresh.len() < LEAST_TO_SHARE {
            SHARDS
        } else {
            1
        };
        self.fresh
            .drain()
            .for_each(|entry| piles[shard_of(entry.0)].push(entry));
        (self
            .filed
            .par_iter_mut()
            .zip(piles)
            .with_min_len(shards_to_a_task))
        .for_each(|(table, pile)| {
            for entry in pile {
                table.insert_unique(entry.0, entry, |&(hash, _)| hash);
            }
        });
    }

    pub(super) fn add(&mut self, node: Node<'_>, hash: u64) -> NodeId {
        let size = (HEADER_SIZE + node.records.len()).next_multiple_of(ALIGNMENT);
        if self
            .blocks
            .last()
            .is_none_or(|block| block.len() + size > BLOCK_SIZE)
        {
            self.blocks.push(Vec::with_capacity(BLOCK_SIZE));
        }
        let number = self.blocks.len() - 1;
        let block = &mut self.blocks[number];
        let start = block.len();
        block.extend(node.parent.0.to_le_bytes());
        block.extend(node.cost.to_le_bytes());
        block.extend(node.action.ticks.to_le_bytes());
        block.extend([
            node.action.buttons.bits(),
            (node.records.len() / self.record_size) as u8,
        ]);
        block.extend_from_slice(node.records);
        block.resize(start + size, 0);

        let id = NodeId(((number * BLOCK_SIZE + start) / ALIGNMENT) as u32);
        self.fresh
            .insert_unique(hash, (hash, id), |&(hash, _)| hash);
        self.count += 1;
        id
    }

    pub(super) fn get(&self, id: NodeId) -> Node<'_> {
        let offset = id.0 as usize * ALIGNMENT;
        let bytes = &self.blocks[offset / BLOCK_SIZE][offset % BLOCK_SIZE..];
        let word = |at: usize| u32::from_le_bytes([0, 1, 2, 3].map(|byte| bytes[at + byte]));
        Node {
            parent: NodeId(word(0)),
            cost: word(4),
            action: Action {
                ticks: u16::from_le_bytes([bytes[8], bytes[9]]),
                buttons: Buttons::from_bits(bytes[10]),
            },
            records: &bytes[HEADER_SIZE..][..usize::from(bytes[11]) * self.record_size],
        }
    }

    /// In the order that they were added.
    pub(super) fn ids(&self) -> impl Iterator<Item = NodeId> {
        (0..)
            .zip(&self.blocks)
            .flat_map(move |(number, block): (usize, _)| {
                let id = move |start| NodeId(((number * BLOCK_SIZE + start) / ALIGNMENT) as u32);
                let next = move |&start: &usize| {
                    let end = start + HEADER_SIZE + self.get(id(start)).records.len();
                    Some(end.next_multiple_of(ALIGNMENT)).filter(|&next| next < block.len())
                };
                std::iter::successors(Some(0), next).map(id)
            })
    }

    pub(super) fn route_to(&self, mut id: NodeId) -> Vec<Action> {
        let mut route = Vec::new();
        while id != NodeId::ROOT {
            let node = self.get(id);
            route.push(node.action);
            id = node.parent;
        }
        route.reverse();
        route
    }

    /// The most that the store can hold while `more` nodes are added and filed, in bytes. A table
    /// that may fill up counts three times, since it lives on while its double is made.
    pub(super) fn bytes_with(&self, more: usize, records: usize) -> u64 {
        let entries = self.fresh.len() + more;
        let table = |table: &Table| {
            table.allocation_size()
                * if table.len() + entries > table.capacity() {
                    3
                } else {
                    1
                }
        };
        let tables =
            self.filed.iter().map(table).sum::<usize>() + 8 * entries * size_of::<(u64, NodeId)>();
        let nodes =
            (self.blocks.len() + 1) * BLOCK_SIZE + more * (HEADER_SIZE + ALIGNMENT) + records;
        (tables + nodes) as u64
    }

    /// Exact states are compared byte for byte, so no collision of hashes can hide one.
    fn is_in(&self, table: &Table, identity: Identity, records: &[u8]) -> bool {
        let is_same = |&(hash, id): &(u64, NodeId)| {
            hash == identity.hash && (!identity.is_exact || self.get(id).records == records)
        };
        table.find(identity.hash, is_same).is_some()
    }
}

/// A table uses the top and the bottom of a hash, so this takes from the middle.
fn shard_of(hash: u64) -> usize {
    (hash >> 40) as usize % SHARDS
}
