//! Looks for a way out of a state: any input that changes one of the user's places.

use fastrand::Rng;

use super::{
    condition::Expression,
    detector::Detector,
    explorer::{BurstEnd, Explorer, Strategy},
    player::Player,
    run::{Finding, Run},
};
use crate::{
    analyses::{hang::is_parked, pilot::heeds_the_pad},
    formats::place::Place,
    machines::machine::View,
};

/// A state is stuck only if the search has tried so many times as long as the hardest escape took.
const MARGIN: u64 = 8;
/// In frames.
const SHORTEST_GLANCE: u64 = 1_500;

pub(super) struct Softlocks<'a> {
    detector: usize,
    places: &'a [(Place, String)],
    strategy: Strategy,
    random: Rng,
    /// In frames.
    hardest_escape: u64,
    frames_played: u64,
}

impl<'a> Softlocks<'a> {
    pub(super) fn among(
        detectors: &'a [Detector],
        strategy: &Strategy,
        random: Rng,
    ) -> Option<Self> {
        let (detector, places) = detectors.iter().enumerate().find_map(|entry| match entry {
            (index, Detector::Stuck { places }) => Some((index, places)),
            _ => None,
        })?;
        Some(Self {
            detector,
            places,
            strategy: strategy.clone(),
            random,
            hardest_escape: 0,
            frames_played: 0,
        })
    }

    pub(super) fn frames_played(&self) -> u64 {
        self.frames_played
    }

    /// The frames that are tried before a state is called stuck.
    pub(super) fn patience(&self, run: &Run) -> u64 {
        (run.workloads().long_search).max(self.hardest_escape * MARGIN)
    }

    /// Takes the bursts that left the places as they were, for up to half of the hunt's effort.
    pub(super) fn examine(&mut self, ends: &[BurstEnd], explorer: &Explorer) -> Option<Finding> {
        // Until something has changed one of them, the game may not have begun.
        let constants = explorer.stats().constants;
        if self
            .places
            .iter()
            .all(|(place, _)| constants.contains(place))
        {
            return None;
        }
        for BurstEnd { start, last, .. } in ends {
            let [before, after] = [start, last].map(|snapshot| snapshot.view());
            let is_unchanged = |&(place, _): &_| before.byte_at(place) == after.byte_at(place);
            let is_affordable = self.frames_played < explorer.frames_played();
            if !is_affordable || !self.places.iter().all(is_unchanged) || is_at_an_ending(after) {
                continue;
            }
            let patience = self.patience(&Run::armed(after, &[]));
            let (is_stuck, frames) = self.try_to_escape(after, patience);
            self.frames_played += frames;
            if is_stuck {
                return Some(Finding {
                    detector: self.detector,
                    route: last.route.clone(),
                });
            }
            self.hardest_escape = self.hardest_escape.max(frames);
            self.random = self.random.fork();
        }
        None
    }

    /// Whether the run seems to have ended in a softlock.
    pub(super) fn seems_stuck(&self, run: &mut Run) -> bool {
        let patience = SHORTEST_GLANCE.max(self.hardest_escape * 2);
        let (is_stuck, frames) = self.try_to_escape(run.machine.view(), patience);
        run.frames_played += frames;
        is_stuck
    }

    pub(super) fn is_stuck(&self, run: &Run) -> bool {
        self.try_to_escape(run.machine.view(), self.patience(run)).0
    }

    /// Says whether it failed, and how many frames it played.
    fn try_to_escape(&self, view: View, patience: u64) -> (bool, u64) {
        let escape = [Detector::Reach {
            text: String::new(),
            condition: Expression::any_change(self.places, |place| view.byte_at(place)),
        }];
        let (start, mut random) = (Run::armed(view, &escape), self.random.clone());
        // Most states are left by the first few presses, which cost less than a round.
        let (mut run, mut player) = (
            start.clone(),
            Player::new(random.fork(), false, self.strategy.repertoire),
        );
        if (0..4).any(|_| run.play(player.next_hold()).is_err()) {
            return (false, run.frames_played);
        }
        let mut explorer = Explorer::new(&start, &self.strategy, random);
        while explorer.frames_played() < patience {
            if !explorer.round().findings.is_empty() {
                return (false, explorer.frames_played());
            }
        }
        (true, explorer.frames_played())
    }
}

/// Whether the game has nothing left to do, and no longer reads the pad.
fn is_at_an_ending(view: View) -> bool {
    !heeds_the_pad(view) && is_parked(view)
}
