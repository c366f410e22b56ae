//! One thread's copy of the game, which plays actions from saved states.
//!
//! A record is the state and then the memo. A node has one, unless the search has slack. Then the
//! second is the game as it was `slack` ticks earlier, and the rest are the slips: the different
//! games that the same route leads to with one press or release moved.

use std::hash::Hasher;

use rustc_hash::FxHasher;

use super::{
    Action, Problem, Verdict,
    problem::{changes, toggled},
    store::{Identity, MOST_RECORDS, Node, Store},
};
use crate::{
    buttons::Buttons,
    machines::{bare_cpu::CallError, stepper::Stepper},
};

pub(super) const MEMO_SIZE: usize = 4;
/// After the goal, the last buttons stay down for up to this many ticks, for slips to catch up.
pub(super) const OVERRUN: u32 = 30;
/// A slip that is less than this much further from the goal is keeping up.
const SMALL_LAG: Distance = 32;

#[derive(Clone)]
pub(super) struct Worker<'a> {
    game: Stepper,
    memo: u32,
    problem: &'a dyn Problem,
    slack: u32,
    /// All that this copy has played.
    pub(super) ticks: u64,
}

/// Where an action led.
pub(super) enum Step {
    /// To a closed state, or one that is known already.
    Nowhere,
    Found,
    /// To a new node, whose records have been written.
    To(Identity, Distance),
}

pub(super) type Distance = u32;

impl<'a> Worker<'a> {
    pub(super) fn new(game: &Stepper, problem: &'a dyn Problem, slack: u32) -> Self {
        Self {
            game: game.clone(),
            memo: 0,
            problem,
            slack,
            ticks: 0,
        }
    }

    pub(super) fn record_size(&self) -> usize {
        self.game.state_size() + MEMO_SIZE
    }

    pub(super) fn save(&self, records: &mut Vec<u8>) {
        self.game.save(records);
        records.extend(self.memo.to_le_bytes());
    }

    pub(super) fn load(&mut self, record: &[u8]) {
        let (state, memo) = record
            .split_last_chunk()
            .expect("a record ends in its memo");
        self.game.load(state);
        self.memo = u32::from_le_bytes(*memo);
    }

    /// Plays until the input ends or the verdict is no longer open.
    pub(super) fn play(
        &mut self,
        inputs: impl IntoIterator<Item = Buttons>,
    ) -> Result<Verdict, CallError> {
        for buttons in inputs {
            self.game.tick(buttons)?;
            self.ticks += 1;
            match self.problem.judge(&self.game, &mut self.memo) {
                Verdict::Open => {}
                verdict => return Ok(verdict),
            }
        }
        Ok(Verdict::Open)
    }

    /// Writes the first node's records.
    pub(super) fn root(&self, records: &mut Vec<u8>) -> (Identity, Distance) {
        self.save(records);
        if self.slack > 0 {
            self.save(records);
        }
        (identify(self.key(), records), self.distance())
    }

    /// Plays an action from a node, and replaces `records` with those of where it leads. With
    /// `known`, a state that is there already leads nowhere.
    pub(super) fn step(
        &mut self,
        from: Node<'_>,
        action: Action,
        known: Option<&Store>,
        records: &mut Vec<u8>,
    ) -> Result<Step, CallError> {
        let size = self.record_size();
        let (length, slack) = (u32::from(action.ticks), self.slack);
        records.clear();
        self.load(&from.records[..size]);
        let mut verdict = self.play(hold(action.buttons, length - slack))?;
        if slack > 0 && verdict == Verdict::Open {
            self.save(records);
            verdict = self.play(hold(action.buttons, slack))?;
        }
        match verdict {
            Verdict::Closed => return Ok(Step::Nowhere),
            Verdict::Found if slack == 0 || self.slips_finish(from, action)? => {
                return Ok(Step::Found);
            }
            Verdict::Found => return Ok(Step::Nowhere),
            Verdict::Open => {}
        }

        // Slips cost many times more than the state itself, so a known key is turned away first.
        let key = self.key();
        let is_known = |key, records: &[u8]| {
            known.is_some_and(|store| store.has_filed(identify(key, records), records))
        };
        if key.is_some() && is_known(key, records) {
            return Ok(Step::Nowhere);
        }
        self.save(records);
        records.rotate_right(size);
        let distance = self.distance();
        let worst = match slack {
            0 => Some(distance),
            _ => self
                .add_slips(from, action, records)?
                .map(|worst| worst.max(distance)),
        };
        let Some(worst) = worst else {
            return Ok(Step::Nowhere);
        };
        // A route whose slip has lost its way must not take the key from one whose slips have not.
        let lag = ((worst - distance) / SMALL_LAG + 1).ilog2();
        let key = key.map(|key| key ^ scramble(lag.into()));
        if (key.is_none() || lag > 0) && is_known(key, records) {
            return Ok(Step::Nowhere);
        }
        Ok(Step::To(identify(key, records), worst))
    }

    /// Returns the greatest distance among them, or `None` if one is closed.
    fn add_slips(
        &mut self,
        from: Node<'_>,
        action: Action,
        records: &mut Vec<u8>,
    ) -> Result<Option<Distance>, CallError> {
        let (size, mut worst) = (self.record_size(), 0);
        for slip in self.slips(from, action) {
            match self.play_slip(&slip, action, 0)? {
                Verdict::Closed => return Ok(None),
                Verdict::Found => continue,
                Verdict::Open => worst = worst.max(self.distance()),
            }
            let end = records.len();
            self.save(records);
            let (kept, new) = records.split_at(end);
            if kept
                .chunks(size)
                .enumerate()
                .any(|(index, record)| index != 1 && record == new)
            {
                records.truncate(end);
            }
        }
        Ok(Some(worst).filter(|_| records.len() <= MOST_RECORDS * size))
    }

    fn slips_finish(&mut self, from: Node<'_>, action: Action) -> Result<bool, CallError> {
        for slip in self.slips(from, action) {
            if self.play_slip(&slip, action, OVERRUN)? != Verdict::Found {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The slips at the start of this action, which are the likeliest to fail, and then the node's own.
    fn slips<'n>(&self, from: Node<'n>, action: Action) -> Vec<Slip<'n>> {
        let (size, slack) = (self.record_size(), self.slack);
        let (state, rest) = from.records.split_at(size);
        let (earlier, older) = rest.split_at(size);
        let mut slips = Vec::new();
        for button in changes(from.action.buttons, action.buttons) {
            slips.push(Slip {
                record: state,
                first: (toggled(action.buttons, button), slack),
                skipped: slack,
            });
            let early = self.slack.min(from.action.ticks.into());
            slips.push(Slip {
                record: earlier,
                first: (toggled(from.action.buttons, button), early),
                skipped: 0,
            });
        }
        slips.extend(older.chunks(size).map(|record| Slip {
            record,
            first: (Buttons::NONE, 0),
            skipped: 0,
        }));
        slips
    }

    fn play_slip(
        &mut self,
        slip: &Slip<'_>,
        action: Action,
        overrun: u32,
    ) -> Result<Verdict, CallError> {
        self.load(slip.record);
        let rest = u32::from(action.ticks) - slip.skipped + overrun;
        self.play(hold(slip.first.0, slip.first.1).chain(hold(action.buttons, rest)))
    }

    fn key(&self) -> Option<u64> {
        self.problem.key(&self.game, self.memo)
    }

    fn distance(&self) -> Distance {
        self.problem.distance(&self.game, self.memo)
    }
}

/// A game to play an action from: `first`, and then the action but for its `skipped` ticks.
struct Slip<'a> {
    record: &'a [u8],
    first: (Buttons, u32),
    skipped: u32,
}

fn hold(buttons: Buttons, ticks: u32) -> impl Iterator<Item = Buttons> {
    std::iter::repeat_n(buttons, ticks as usize)
}

fn identify(key: Option<u64>, records: &[u8]) -> Identity {
    let value = key.unwrap_or_else(|| {
        let mut hasher = FxHasher::default();
        hasher.write(records);
        hasher.finish()
    });
    Identity {
        hash: scramble(value),
        is_exact: key.is_none(),
    }
}

/// Spreads a number's bits. Different numbers stay different, and 0 stays 0.
pub(super) fn scramble(value: u64) -> u64 {
    let round = |value: u64| (value ^ value >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let value = round(round(value));
    value ^ value >> 32
}
