//! What players do and authors forget: opposite directions, the second pad and the reset button.

use crate::{
    buttons::Buttons,
    formats::movie::{Input, Restart},
    units::Frames,
};

/// Mischief is done at the end of each spell of this length, so that most of the play is plain.
const SPELL: Frames = Frames(300);
const PRANK: Frames = Frames(10);
/// A shorter run needs all its time to get into the game.
const SHORTEST_RUN_WITH_A_RESET: Frames = Frames(900);
const AFTER_THE_RESET: Frames = Frames(180);

/// Changes the input that comes after `frame`, in a run of this length.
pub(super) fn add_to(mut input: Input, frame: Frames, length: Frames) -> Input {
    let [first, second] = &mut input.pads;
    match (SPELL.0 - 1 - frame.0 % SPELL.0) / PRANK.0 {
        0 => *first = *first | Buttons::LEFT | Buttons::RIGHT,
        1 => *first = *first | Buttons::UP | Buttons::DOWN,
        2..=7 => *second = *first,
        _ => {}
    }
    if length >= SHORTEST_RUN_WITH_A_RESET && length - frame == AFTER_THE_RESET {
        input.restart = Some(Restart::Reset);
    }
    input
}
