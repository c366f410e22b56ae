//! Tells the bytes that may start at any value: the state of a random number, and a clock.

use rustc_hash::{FxHashMap, FxHashSet};

use super::taint::{Flag, Origin};
use crate::{
    machines::machine::step::{Mode, Operation, Step},
    memory_map::RAM_SIZE,
    units::{Address, Frames, Site},
};

/// A sum shifts a scratch byte too, but no more than this, and within a frame or two.
const MOST_STIRS_IN_A_SUM: u32 = 32;
const MOST_FRAMES_IN_A_SUM: Frames = Frames(2);
const FEWEST_TICKS_OF_A_CLOCK: u32 = 8;
/// A clock may stand still between two screens.
const MOST_FRAMES_FOR_A_TICK: u32 = 2;

pub(super) struct Seeds {
    bytes: Vec<Habit>,
    accumulator: Mixture,
    /// Where the unwritten bits that each instruction read were stored.
    copies: FxHashMap<Site, FxHashSet<Address>>,
}

/// What the accumulator was made from.
#[derive(Default)]
struct Mixture {
    ingredients: Vec<Address>,
    change: Option<Change>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    /// By a shift, or an `eor` with another byte.
    Stirred,
    Raised,
    Lowered,
}

/// How the game changes a byte.
#[derive(Clone, Copy, Default)]
struct Habit {
    was_set: bool,
    /// Since it was last set.
    stirs: Option<Run>,
    is_stirred_on_and_on: bool,
    /// Before it was first set.
    rises: Option<Run>,
    falls: Option<Run>,
}

/// Changes of one kind.
#[derive(Clone, Copy)]
struct Run {
    count: u32,
    first: Frames,
    last: Frames,
}

impl Seeds {
    pub(super) fn new() -> Self {
        Self {
            bytes: vec![Habit::default(); RAM_SIZE],
            accumulator: Mixture::default(),
            copies: FxHashMap::default(),
        }
    }

    #[inline]
    pub(super) fn observe(&mut self, step: &Step, frame: Frames) {
        let Some(address) = step.written else {
            self.accumulator.observe(step);
            return;
        };
        let change = match step.operation {
            Operation::ASL | Operation::LSR | Operation::ROL | Operation::ROR => {
                Some(Change::Stirred)
            }
            Operation::INC => Some(Change::Raised),
            Operation::DEC => Some(Change::Lowered),
            Operation::STA => self.accumulator.change_to(address),
            _ => None,
        };
        if let Some(habit) = self.bytes.get_mut(usize::from(address.0)) {
            habit.observe(change, frame);
        }
    }

    pub(super) fn note_copy(&mut self, of: Flag, to: Option<Address>) {
        if let Some((origin, address)) = of.zip(to) {
            self.copies.entry(origin.site).or_default().insert(address);
        }
    }

    /// What the unwritten byte is, if any value would do for it.
    pub(super) fn excuse(&self, origin: Origin) -> Option<&'static str> {
        let habit = |address: &Address| self.bytes.get(usize::from(address.0));
        let copies = self.copies.get(&origin.site).into_iter().flatten();
        let mut holders = copies.chain([&origin.address]).filter_map(habit);
        if holders.any(Habit::is_a_random_number) {
            Some("it seeds a random number")
        } else if habit(&origin.address).is_some_and(Habit::is_a_clock) {
            Some("it counts time, from wherever it starts")
        } else {
            None
        }
    }
}

impl Mixture {
    #[inline]
    fn observe(&mut self, step: &Step) {
        use Operation::*;
        let change = match (step.operation, step.mode) {
            (LDA | PLA | TXA | TYA, _) => {
                self.ingredients.clear();
                self.ingredients.extend(step.read);
                self.change = None;
                return;
            }
            (ASL | LSR | ROL | ROR, _) => Change::Stirred,
            // With a constant it only turns a flag over.
            (EOR, mode) if mode != Mode::Immediate => {
                let new = step.read.filter(|byte| !self.ingredients.contains(byte));
                self.ingredients.extend(new);
                Change::Stirred
            }
            (ADC, Mode::Immediate) => self.change.unwrap_or(Change::Raised),
            (SBC, Mode::Immediate) => self.change.unwrap_or(Change::Lowered),
            _ => return,
        };
        self.change = Some(change);
    }

    /// What a store does to this byte, unless it sets it afresh.
    fn change_to(&self, address: Address) -> Option<Change> {
        self.change.filter(|_| self.ingredients.contains(&address))
    }
}

impl Habit {
    fn observe(&mut self, change: Option<Change>, frame: Frames) {
        match change {
            None => (self.was_set, self.stirs) = (true, None),
            Some(Change::Stirred) => {
                let stirs = Run::extend(&mut self.stirs, frame);
                self.is_stirred_on_and_on |=
                    stirs.count > MOST_STIRS_IN_A_SUM || stirs.length() > MOST_FRAMES_IN_A_SUM;
            }
            Some(_) if self.was_set => {}
            Some(Change::Raised) => _ = Run::extend(&mut self.rises, frame),
            Some(Change::Lowered) => _ = Run::extend(&mut self.falls, frame),
        }
    }

    fn is_a_random_number(&self) -> bool {
        self.is_stirred_on_and_on || self.stirs.is_some() && !self.was_set
    }

    /// A position goes both ways, and a score rises only now and then.
    fn is_a_clock(&self) -> bool {
        self.rises.xor(self.falls).is_some_and(|ticks| {
            ticks.count >= FEWEST_TICKS_OF_A_CLOCK
                && ticks.count >= ticks.length().0 / MOST_FRAMES_FOR_A_TICK
        })
    }
}

impl Run {
    fn extend(run: &mut Option<Self>, frame: Frames) -> Self {
        *run.insert(Self {
            count: run.map_or(1, |run| run.count.saturating_add(1)),
            first: run.map_or(frame, |run| run.first),
            last: frame,
        })
    }

    fn length(self) -> Frames {
        Frames((self.last - self.first).0 + 1)
    }
}
