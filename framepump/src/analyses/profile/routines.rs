//! Says which routine an instruction belongs to.

use std::{cmp::Reverse, collections::BTreeMap};

use super::tally::Tally;
use crate::{
    formats::symbols::Symbols,
    units::{Cycles, Site},
};

/// A routine begins at a `.proc` or wherever the game called, and ends where the next begins.
pub(crate) struct Routines<'a> {
    symbols: &'a Symbols,
    calls_by_start: BTreeMap<Site, u64>,
}

pub(crate) struct Routine {
    pub(crate) name: String,
    /// Its own, without those of the routines that it calls.
    pub(crate) cycles: Cycles,
    pub(crate) calls: u64,
}

impl<'a> Routines<'a> {
    pub(crate) fn new(symbols: &'a Symbols, tally: &Tally) -> Self {
        let procs = symbols.labels().iter().filter(|label| label.is_proc);
        let mut calls_by_start: BTreeMap<_, _> = procs
            .map(|label| {
                (
                    Site {
                        offset: label.offset,
                        address: label.address,
                    },
                    0,
                )
            })
            .collect();
        calls_by_start.extend(&tally.calls);
        Self {
            symbols,
            calls_by_start,
        }
    }

    /// The routines that spent these cycles, the dearest first.
    pub(crate) fn share_out(&self, work: impl Iterator<Item = (Site, Cycles)>) -> Vec<Routine> {
        let mut by_start = BTreeMap::<Site, Cycles>::new();
        for (site, cycles) in work.filter(|(_, cycles)| cycles.0 > 0) {
            let below = self.calls_by_start.range(..=site).next_back();
            by_start
                .entry(below.map_or(site, |(&start, _)| start))
                .or_default()
                .0 += cycles.0;
        }
        let routine = |(start, cycles)| Routine {
            name: self.name(start),
            cycles,
            calls: self.calls_by_start.get(&start).copied().unwrap_or(0),
        };
        let mut routines: Vec<_> = by_start.into_iter().map(routine).collect();
        routines.sort_by_key(|routine| Reverse(routine.cycles));
        routines
    }

    fn name(&self, start: Site) -> String {
        // A library without debug info lies after some other module's last label.
        let lines = self.symbols.source_map();
        let is_described =
            lines.lines().is_empty() || start.offset.is_some_and(|at| lines.line_at(at).is_some());
        let nearest = self.symbols.labels().at_site(start);
        match nearest.filter(|nearest| is_described || nearest.label.address == start.address) {
            Some(nearest) => nearest.to_string(),
            None => start.to_string(),
        }
    }
}
