//! Play that can be gone back into at any frame.

use super::budget::Budget;
use crate::{buttons::Buttons, machines::console::Console};

/// Its frames are numbered from 0.
pub(super) struct Take<'a> {
    /// Before each frame, and after the last.
    consoles: Vec<Console>,
    inputs: Vec<Buttons>,
    budget: &'a Budget,
}

impl<'a> Take<'a> {
    pub(super) fn new(start: &Console, budget: &'a Budget) -> Self {
        Self {
            consoles: vec![start.clone()],
            inputs: Vec::new(),
            budget,
        }
    }

    /// Another take, whose frame 0 comes in place of this one's `frame`.
    pub(super) fn branch(&self, frame: usize) -> Self {
        Self::new(self.before(frame), self.budget)
    }

    /// Plays a frame, and returns its number.
    pub(super) fn play(&mut self, buttons: Buttons) -> usize {
        let mut console = self.end().clone();
        self.budget.play(&mut console, buttons);
        self.consoles.push(console);
        self.inputs.push(buttons);
        self.len() - 1
    }

    pub(super) fn hold(&mut self, frames: usize, buttons: Buttons) {
        for _ in 0..frames {
            self.play(buttons);
        }
    }

    /// Forgets all but so many frames.
    pub(super) fn truncate(&mut self, frames: usize) {
        self.consoles.truncate(frames + 1);
        self.inputs.truncate(frames);
    }

    pub(super) fn len(&self) -> usize {
        self.inputs.len()
    }

    pub(super) fn inputs(&self) -> &[Buttons] {
        &self.inputs
    }

    pub(super) fn before(&self, frame: usize) -> &Console {
        &self.consoles[frame]
    }

    pub(super) fn after(&self, frame: usize) -> &Console {
        &self.consoles[frame + 1]
    }

    pub(super) fn end(&self) -> &Console {
        self.before(self.len())
    }
}
