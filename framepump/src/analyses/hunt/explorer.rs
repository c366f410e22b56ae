//! Plays on from kept snapshots with random input, a round at a time.
//!
//! A round's outcome does not depend on the threads, so a seed always gives the same finding.

use std::sync::Arc;

use fastrand::Rng;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{
    atlas::{Atlas, Choice},
    axes::Guesser,
    burst::{Burst, Plan},
    circumstances::Circumstances,
    condition::Expression,
    detector::Detector,
    player::Repertoire,
    run::{Finding, Run, Snapshot},
    value_archive::ValueArchive,
};
use crate::{
    formats::place::Place,
    machines::machine::Emulator,
    units::{Address, Frames},
};

/// Ten minutes of play, which can still be shortened and watched.
const LONGEST_ROUTE: Frames = Frames(36_000);
/// One burst in so many is traced whatever happens in it, for a crash that makes no detour.
const BURSTS_TO_A_TRACE: u8 = 64;
const MOST_LEADS: usize = 64;
const SAMPLE_SIZE: usize = 48;

/// How to explore.
#[derive(Clone)]
pub(crate) struct Strategy {
    /// A quantity that grows as the player gets on.
    pub(crate) toward: Option<Expression>,
    pub(crate) repertoire: Repertoire,
    /// The bytes that may be kept.
    pub(crate) memory: usize,
    /// Whether it may use every core.
    pub(crate) is_parallel: bool,
}

/// How much was tried.
#[derive(Clone, Default)]
pub(crate) struct Stats {
    pub(crate) frames: u64,
    pub(crate) snapshots: usize,
    /// The watched places that have had only one value.
    pub(crate) constants: Vec<Place>,
}

pub(super) struct Explorer<'a> {
    strategy: &'a Strategy,
    runs: Vec<Run<'a>>,
    first: Arc<Snapshot>,
    atlas: Atlas<'a>,
    values: ValueArchive,
    circumstances: Circumstances,
    /// The ends of the bursts in which something telling happened. It may be the start of a cut scene.
    leads: Vec<Arc<Snapshot>>,
    guesser: Guesser,
    harmless_detours: FxHashSet<Address>,
    /// In bytes.
    largest_snapshot: usize,
    random: Rng,
    /// Whether each detector has been armed on any route.
    pub(super) armed: Vec<bool>,
}

#[derive(Default)]
pub(super) struct Round {
    pub(super) findings: Vec<Finding>,
    pub(super) ends: Vec<BurstEnd>,
}

/// Of a burst that found nothing.
pub(super) struct BurstEnd {
    pub(super) start: Arc<Snapshot>,
    pub(super) just_before: Arc<Snapshot>,
    pub(super) last: Arc<Snapshot>,
}

impl Strategy {
    pub(crate) const DEFAULT_MEBIBYTES: usize = 1024;

    /// On one core, with one pad as a thumb can press it.
    pub(crate) fn plain() -> Self {
        Self {
            toward: None,
            repertoire: Repertoire {
                has_second_pad: false,
                has_opposites: false,
            },
            memory: Self::DEFAULT_MEBIBYTES << 20,
            is_parallel: false,
        }
    }
}

impl<'a> Explorer<'a> {
    pub(super) fn new(start: &Run<'a>, strategy: &'a Strategy, random: Rng) -> Self {
        let first = Arc::new(start.snapshot());
        let watched = (start.detectors.iter().flat_map(Detector::bytes))
            .chain(strategy.toward.iter().flat_map(Expression::places))
            .map(|(place, _)| place);
        Self {
            strategy,
            runs: vec![start.clone(); start.workloads().bursts],
            atlas: Atlas::new(strategy.toward.as_ref()),
            values: ValueArchive::new(&first, watched.collect()),
            circumstances: Circumstances::new(),
            leads: Vec::new(),
            guesser: Guesser::new(),
            harmless_detours: FxHashSet::default(),
            largest_snapshot: 0,
            armed: Vec::from_iter(start.detector_states.iter().map(|state| state.is_armed)),
            first,
            random,
        }
    }

    pub(super) fn round(&mut self) -> Round {
        self.atlas.revise(self.guesser.axes);
        self.circumstances.revise();
        let plans = Vec::from_iter((0..self.runs.len()).map(|_| self.plan()));
        let in_play = plans.iter().find(|plan| !plan.is_in_a_menu);
        (self.guesser).probe(&mut self.runs[0], &in_play.unwrap_or(&plans[0]).start);

        let play = |(run, plan): (&mut Run, Plan)| plan.play(run, &self.harmless_detours);
        let bursts: Vec<_> = match self.strategy.is_parallel {
            true => self.runs.par_iter_mut().zip(plans).map(play).collect(),
            false => self.runs.iter_mut().zip(plans).map(play).collect(),
        };
        for run in &self.runs {
            (self.armed.iter_mut().zip(&run.detector_states))
                .for_each(|(armed, state)| *armed |= state.is_armed);
        }

        let mut round = Round::default();
        for mut burst in bursts {
            match burst.finding.take() {
                Some(finding) => round.findings.push(finding),
                None => round.ends.extend(self.learn_from(burst)),
            }
        }
        self.keep_within_memory();
        round
    }

    pub(super) fn frames_played(&self) -> u64 {
        self.runs.iter().map(|run| run.frames_played).sum()
    }

    pub(super) fn stats(&self) -> Stats {
        Stats {
            frames: self.frames_played(),
            snapshots: self.kept(),
            constants: self.values.constants(),
        }
    }

    pub(super) fn furthest(&self) -> &Snapshot {
        let in_play = self.atlas.furthest_first().into_iter().next();
        in_play.or(self.leads.last()).unwrap_or(&self.first)
    }

    /// Snapshots in play, spread evenly from the furthest back to the first.
    pub(super) fn sample(&self) -> Vec<&Arc<Snapshot>> {
        let all = self.atlas.furthest_first();
        let stride = all.len().div_ceil(SAMPLE_SIZE).max(1);
        all.into_iter().step_by(stride).collect()
    }

    fn plan(&mut self) -> Plan {
        let random = &mut self.random;
        let is_steered = self.strategy.toward.is_some() && random.u8(..8) < 5;
        let highest = is_steered
            .then(|| self.atlas.choose_by_height(random))
            .flatten();
        let cell = highest.or_else(|| {
            let is_by_place = random.u8(..3) < 2;
            is_by_place.then(|| self.atlas.choose_by_novelty(random))?
        });
        let (start, menus_in_32) = match cell {
            Some(Choice {
                snapshot,
                is_in_play,
            }) => (snapshot, if is_in_play { 1 } else { 24 }),
            None => (self.choose_by_memory(), 12),
        };
        let detectors = self.runs[0].detectors;
        let is_traced = match start.view().emulator() {
            _ if !detectors.iter().any(|it| matches!(it, Detector::Crash)) => false,
            Emulator::Tetanes => true,
            _ if detectors.iter().any(Detector::is_a_goal) => false,
            Emulator::Framepump => self.random.u8(..BURSTS_TO_A_TRACE) == 0,
        };
        Plan {
            start,
            is_in_a_menu: self.random.u8(..32) < menus_in_32,
            is_traced,
            repertoire: self.strategy.repertoire,
            random: self.random.fork(),
        }
    }

    fn choose_by_memory(&mut self) -> Arc<Snapshot> {
        let random = &mut self.random;
        let chosen = match random.u8(..3) {
            0 => self.leads.pop(),
            1 => self.circumstances.choose(random),
            _ => None,
        };
        (chosen.or_else(|| self.values.choose(random))).unwrap_or_else(|| Arc::clone(&self.first))
    }

    fn learn_from(&mut self, burst: Burst) -> Option<BurstEnd> {
        self.harmless_detours.extend(burst.last_detour);
        let (mut just_before, mut last) = (None, Arc::clone(&burst.start));
        let (mut scene, mut is_a_lead) = (last.origin, false);
        let is_short_enough = |snapshot: &Snapshot| snapshot.length <= LONGEST_ROUTE;
        for mut snapshot in burst.snapshots.into_iter().take_while(is_short_enough) {
            self.largest_snapshot = self.largest_snapshot.max(snapshot.size());
            let spot = self.atlas.locate(&snapshot, scene);
            (scene, snapshot.origin) = (Some(spot.scene), last.origin);
            let snapshot = self.atlas.observe(snapshot, spot, &mut self.runs[0]);
            is_a_lead |= self.values.observe(&snapshot);
            (self.circumstances).observe(&snapshot, spot.roughly(), last.ram());
            just_before = Some(std::mem::replace(&mut last, snapshot));
        }
        if is_a_lead {
            self.leads.push(Arc::clone(&last));
            self.leads
                .drain(..self.leads.len().saturating_sub(MOST_LEADS));
        }
        Some(BurstEnd {
            start: burst.start,
            just_before: just_before?,
            last,
        })
    }

    /// One that is kept for several reasons is counted for each.
    fn kept(&self) -> usize {
        self.atlas.len() + self.values.len() + self.circumstances.len()
    }

    /// The atlas holds the way forward, so it gives way only when it has more than its half.
    fn keep_within_memory(&mut self) {
        let half = self.strategy.memory / 2;
        while self.atlas.len() * self.largest_snapshot + self.atlas.size() > half {
            self.atlas.forget_half(&mut self.random);
        }
        while (self.values.len() + self.circumstances.len() + self.leads.len())
            * self.largest_snapshot
            + self.circumstances.size()
            > half
        {
            self.values.forget_half(&mut self.random);
            self.circumstances.forget_half(&mut self.random);
            self.leads.retain(|_| self.random.bool());
        }
    }
}
