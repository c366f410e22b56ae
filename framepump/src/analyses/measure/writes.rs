//! Lists what a frame writes, in order.

use crate::{buttons::Buttons, machines::console::Console, units::Address};

/// A variable is written no more often in a frame.
const MOST_WRITES: usize = 4;

#[derive(PartialEq, Eq)]
pub(super) struct Write {
    pub(super) address: Address,
    pub(super) value: u8,
}

/// Of the next frame, with these buttons held.
pub(super) fn writes(console: &Console, buttons: Buttons) -> Vec<Write> {
    let mut writes = Vec::new();
    // A jam only cuts the list short.
    let _ = console.clone().play_traced(buttons.into(), |step, view| {
        writes.extend(step.written.map(|address| Write {
            address,
            value: view.peek(address),
        }));
    });
    writes
}

/// Whether the byte serves many routines, going by a frame's writes.
pub(super) fn is_scratch(address: Address, writes: &[Write]) -> bool {
    writes.iter().filter(|it| it.address == address).count() > MOST_WRITES
}
