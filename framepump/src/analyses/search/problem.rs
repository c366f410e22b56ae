//! What the caller tells a search.

use crate::{buttons::Buttons, machines::stepper::Stepper, units::Ticks};

/// What a search looks for. Each method must depend on its arguments alone.
pub trait Problem: Sync {
    /// Judges the game after each tick. The start itself is not judged.
    ///
    /// `memo` is the problem's own memory of the way here, such as the ticks since the last hit.
    /// It starts at 0, and counts as part of the state.
    fn judge(&self, game: &Stepper, memo: &mut u32) -> Verdict;

    /// A coarser identity: of the states that share a key, only the first is explored. That makes
    /// a search far smaller, and no longer a proof. Give one for every state or for none.
    fn key(&self, _game: &Stepper, _memo: u32) -> Option<u64> {
        None
    }

    /// A guess at the ticks to the goal. The state with the least sum of this and its route's cost
    /// is explored next, so a larger scale is greedier. It changes the order, never what is covered.
    fn distance(&self, _game: &Stepper, _memo: u32) -> u32 {
        0
    }
}

/// What to do with a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Go on from it.
    Open,
    /// Go no further this way.
    Closed,
    /// This is the goal, or the broken invariant.
    Found,
}

/// Buttons, held for a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action {
    pub(super) buttons: Buttons,
    pub(super) ticks: u16,
}

impl Action {
    /// # Panics
    ///
    /// Unless `hold` is from 1 to 65,535 ticks.
    #[track_caller]
    pub fn new(buttons: Buttons, hold: Ticks) -> Self {
        let ticks = u16::try_from(hold.0).ok().filter(|&ticks| ticks > 0);
        let ticks =
            ticks.unwrap_or_else(|| panic!("an action lasts 1 to 65,535 ticks, not {}", hold.0));
        Self { buttons, ticks }
    }

    pub(super) fn inputs(actions: &[Self]) -> impl Iterator<Item = Buttons> {
        (actions.iter()).flat_map(|action| std::iter::repeat_n(action.buttons, action.ticks.into()))
    }
}

/// Each button that is down in one and not in the other.
pub(super) fn changes(before: Buttons, after: Buttons) -> impl Iterator<Item = Buttons> {
    let changed = before.bits() ^ after.bits();
    (0..8)
        .map(move |bit| changed & 1 << bit)
        .filter(|&mask| mask != 0)
        .map(Buttons::from_bits)
}

pub(super) fn toggled(buttons: Buttons, button: Buttons) -> Buttons {
    Buttons::from_bits(buttons.bits() ^ button.bits())
}
