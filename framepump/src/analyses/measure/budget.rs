//! Counts the frames that are played. Work is bounded in frames, so that a seed gives the same
//! answer on any machine.

use std::cell::Cell;

use crate::{
    formats::movie::Input,
    machines::{console::Console, machine::Emulator},
};

/// tetanes is so much slower that it gets only this share of each allowance.
const SHARE_ON_TETANES: u64 = 8;

pub(super) struct Budget {
    spent: Cell<u64>,
    divisor: u64,
}

/// The frames that one part of the work may play.
pub(super) struct Allowance<'a> {
    budget: &'a Budget,
    end: u64,
}

impl Budget {
    pub(super) fn new(console: &Console) -> Self {
        Self {
            spent: Cell::new(0),
            divisor: match console.view().emulator() {
                Emulator::Framepump => 1,
                Emulator::Tetanes => SHARE_ON_TETANES,
            },
        }
    }

    /// A jammed console stands still, as a frozen game does.
    pub(super) fn play(&self, console: &mut Console, input: impl Into<Input>) {
        self.charge(1);
        if console.view().check_for_a_jam().is_ok() {
            let _ = console.play(input.into());
        }
    }

    pub(super) fn charge(&self, frames: u64) {
        self.spent.set(self.spent() + frames);
    }

    pub(super) fn spent(&self) -> u64 {
        self.spent.get()
    }

    /// So many frames, or fewer on a slow emulator.
    pub(super) fn share(&self, frames: u64) -> u64 {
        frames / self.divisor
    }

    pub(super) fn allow(&self, frames: u64) -> Allowance<'_> {
        Allowance {
            budget: self,
            end: self.spent() + self.share(frames),
        }
    }
}

impl Allowance<'_> {
    pub(super) fn lasts(&self) -> bool {
        self.budget.spent() < self.end
    }
}
