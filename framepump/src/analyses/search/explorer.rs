//! The search's main loop.
//!
//! It goes in rounds. A round takes the best unexplored nodes, plays their actions on all threads
//! against a store that stands still, and then adds what is new in a fixed order. The size of a
//! round depends on the search's progress alone, so the threads cannot change the answer.

use rayon::prelude::*;

use super::{
    Action, Coverage, Outcome, Search, cost,
    frontier::Frontier,
    outcome::End,
    shorten::shorten,
    store::{Identity, MOST_BYTES, MOST_RECORDS, Node, NodeId, Store},
    worker::{Distance, OVERRUN, Step, Worker, scramble},
};
use crate::{buttons::Buttons, formats::script::Script, machines::bare_cpu::CallError};

/// Small rounds follow a distance closely, and large ones keep the threads busy. A round grows
/// slowly with the search, and beyond that only by nodes that are as good as its last.
const ROUND_NODES: std::ops::RangeInclusive<u64> = 8..=4096;
const STATES_FOR_EACH_ROUND_NODE: u64 = 256;
const MOST_GROWTH_BY_TIES: u64 = 8;
/// One part in this many of the memory is kept for a round's results.
const ROUND_SHARE_OF_MEMORY: u64 = 16;
/// A round is cut into this many tasks, or one for each node.
const TASKS: usize = 64;
/// A route that is given to start from becomes a node this often.
const GIVEN_ROUTE_STEP: usize = 8;

pub(super) struct Explorer<'a> {
    search: &'a Search<'a>,
    actions: Vec<Action>,
    worker: Worker<'a>,
    store: Store,
    frontier: Frontier,
    closest: (Distance, NodeId),
    coverage: Coverage,
    found: Option<Vec<Action>>,
}

/// What the actions of some nodes led to.
#[derive(Default)]
struct Expansion {
    children: Vec<Child>,
    records: Vec<u8>,
    /// The node and action that end the search, with a find or an error.
    last: Option<(NodeId, Action, Result<(), CallError>)>,
    ticks: u64,
}

struct Child {
    parent: NodeId,
    action: Action,
    cost: u32,
    identity: Identity,
    distance: Distance,
    /// Of its records in the expansion's.
    end: usize,
}

impl<'a> Explorer<'a> {
    pub(super) fn run(search: &'a Search<'a>) -> Result<Outcome, CallError> {
        let mut explorer = Self::new(search);
        for route in &search.given_routes {
            explorer.follow(route)?;
        }
        while explorer.coverage.end == End::NotYet {
            explorer.round()?;
            if let Some(report) = search.on_progress {
                report(&explorer.coverage);
            }
        }
        explorer.finish()
    }

    fn new(search: &'a Search<'a>) -> Self {
        let mut actions = search.all_actions();
        actions.sort_by_cached_key(|action| {
            let number = u64::from(action.ticks) << 8 | u64::from(action.buttons.bits());
            // Of the actions that lead to one state, the one with no needless button gets there first.
            (
                action.buttons.bits().count_ones(),
                scramble(scramble(search.seed) ^ number),
            )
        });

        let worker = search.worker();
        let (mut store, mut frontier, mut records) = (
            Store::new(worker.record_size()),
            Frontier::default(),
            Vec::new(),
        );
        let (identity, distance) = worker.root(&mut records);
        let action = Action {
            buttons: Buttons::NONE,
            ticks: 0,
        };
        let root = Node {
            parent: NodeId::ROOT,
            action,
            cost: 0,
            records: &records,
        };
        frontier.push(distance, store.add(root, identity.hash));
        Self {
            search,
            actions,
            worker,
            store,
            frontier,
            closest: (distance, NodeId::ROOT),
            coverage: Coverage {
                states: 1,
                unexplored: 1,
                ticks: 0,
                actions: search.actions.as_ref().map(Vec::len),
                is_approximate: !identity.is_exact || search.slack > 0,
                end: End::NotYet,
            },
            found: None,
        }
    }

    fn follow(&mut self, route: &Script) -> Result<(), CallError> {
        let inputs = Vec::from_iter(route.inputs());
        let mut parent = NodeId::ROOT;
        for piece in inputs
            .chunk_by(|a, b| a == b)
            .flat_map(|run| run.chunks(GIVEN_ROUTE_STEP))
        {
            let action = Action {
                buttons: piece[0],
                ticks: piece.len() as u16,
            };
            let expansion = self.expand(&[parent], &[action], false);
            match self.merge(&expansion, false)? {
                Some(child) => parent = child,
                None => break,
            }
        }
        Ok(())
    }

    fn round(&mut self) -> Result<(), CallError> {
        self.store.file();
        let size = (self.store.len() / STATES_FOR_EACH_ROUND_NODE)
            .clamp(*ROUND_NODES.start(), *ROUND_NODES.end());
        let most = (size * MOST_GROWTH_BY_TIES).min(*ROUND_NODES.end());
        let most = most.min(self.most_nodes_in_memory());
        let parents = self.frontier.take(size.min(most) as usize, most as usize);
        let task = parents.len().div_ceil(TASKS);
        let expansions: Vec<_> = (parents.par_chunks(task).with_max_len(1))
            .map(|parents| self.expand(parents, &self.actions, true))
            .collect();

        let mut cut_short = 0;
        for (parents, expansion) in parents.chunks(task).zip(&expansions) {
            self.merge(expansion, true)?;
            cut_short += if self.coverage.end == End::NotYet {
                0
            } else {
                parents.len() as u64
            };
        }
        self.coverage.unexplored = self.frontier.len() + cut_short;
        if self.coverage.unexplored == 0 {
            self.coverage.end = End::NothingLeft;
        }
        Ok(())
    }

    /// How many nodes' children are sure to fit a round's share of the memory.
    fn most_nodes_in_memory(&self) -> u64 {
        let records = if self.search.slack > 0 {
            MOST_RECORDS
        } else {
            1
        };
        let child = size_of::<Child>() + records * self.worker.record_size();
        // A list may have twice the capacity that it needs.
        let node = 2 * child * self.actions.len().max(1);
        (self.search.most_bytes / ROUND_SHARE_OF_MEMORY / node as u64).max(1)
    }

    fn expand(&self, parents: &[NodeId], actions: &[Action], skips_known: bool) -> Expansion {
        let (mut worker, mut expansion, mut records) =
            (self.worker.clone(), Expansion::default(), Vec::new());
        'parents: for &parent in parents {
            let node = self.store.get(parent);
            for &action in actions {
                match worker.step(
                    node,
                    action,
                    skips_known.then_some(&self.store),
                    &mut records,
                ) {
                    Ok(Step::Nowhere) => {}
                    Ok(Step::To(identity, distance)) => {
                        expansion.records.extend_from_slice(&records);
                        let (cost, end) = (
                            node.cost.saturating_add(cost(node.action.buttons, action)),
                            expansion.records.len(),
                        );
                        expansion.children.push(Child {
                            parent,
                            action,
                            cost,
                            identity,
                            distance,
                            end,
                        });
                    }
                    end @ (Ok(Step::Found) | Err(_)) => {
                        expansion.last = Some((parent, action, end.map(drop)));
                        break 'parents;
                    }
                }
            }
        }
        expansion.ticks = worker.ticks;
        expansion
    }

    /// Returns the last node that it added.
    fn merge(
        &mut self,
        expansion: &Expansion,
        skips_known: bool,
    ) -> Result<Option<NodeId>, CallError> {
        self.coverage.ticks += expansion.ticks;
        if self.coverage.end != End::NotYet {
            return Ok(None);
        }
        if let Some((parent, action, result)) = &expansion.last {
            let route = [self.store.route_to(*parent), vec![*action]].concat();
            if let Err(CallError(cause)) = result {
                let input = Script::from_iter(Action::inputs(&route));
                return Err(CallError(format!("{cause}, in the last step of `{input}`")));
            }
            (self.found, self.coverage.end) = (Some(route), End::Found);
            return Ok(None);
        }
        let bytes = self
            .store
            .bytes_with(expansion.children.len(), expansion.records.len());
        let limit = self.search.most_bytes - self.search.most_bytes / ROUND_SHARE_OF_MEMORY;
        if bytes + self.frontier.bytes() as u64 > limit.min(MOST_BYTES) {
            self.coverage.end = End::MemoryLimit;
            return Ok(None);
        }

        let (mut start, mut added) = (0, None);
        for &Child {
            parent,
            action,
            cost,
            identity,
            distance,
            end,
        } in &expansion.children
        {
            let records = &expansion.records[std::mem::replace(&mut start, end)..end];
            // A given route goes on through a known state, by a node that is not explored or counted.
            let is_known = self.store.has_fresh(identity, records);
            if is_known && skips_known {
                continue;
            }
            if self.coverage.states >= self.search.most_states {
                self.coverage.end = End::StateLimit;
                break;
            }
            let id = self.store.add(
                Node {
                    parent,
                    action,
                    cost,
                    records,
                },
                identity.hash,
            );
            if !is_known {
                self.frontier.push(cost.saturating_add(distance), id);
                self.coverage.states += 1;
            }
            self.coverage.is_approximate |= !identity.is_exact;
            self.closest = self.closest.min((distance, id));
            added = Some(id);
        }
        Ok(added)
    }

    fn finish(mut self) -> Result<Outcome, CallError> {
        let route = self.found.map(|mut route| {
            if let Some(&last) = route.last().filter(|_| self.search.slack > 0) {
                route.extend(std::iter::repeat_n(
                    last,
                    OVERRUN.div_ceil(last.ticks.into()) as usize,
                ));
            }
            match self.search.shortens {
                true => shorten(&mut self.worker, route, self.search.slack),
                false => Ok(Action::inputs(&route).collect()),
            }
        });
        self.coverage.ticks += self.worker.ticks;
        Ok(Outcome {
            route: route.transpose()?,
            coverage: self.coverage,
            closest: self.closest.1,
            store: self.store,
            start: self.search.start.clone(),
        })
    }
}
