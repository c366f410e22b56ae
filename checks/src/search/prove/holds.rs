//! What a player can do with the pad without a fresh press.

use std::{fmt, iter};

use framepump::{Buttons, Memory, Script, Ticks};

use crate::search::Stage;

/// A pad that stays at one value from before a life's first tick.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Hold {
    pub(super) pad: Buttons,
    /// The presses of the freeze, which act on that tick. They need not still be down.
    kept: Buttons,
}

impl Hold {
    pub(super) const IDLE: Self = Self {
        pad: Buttons::NONE,
        kept: Buttons::NONE,
    };

    /// The idle pad comes first, and then those that a breach's movie can show without a poke.
    pub(super) fn all() -> Vec<Self> {
        let [none, left, right] = [Buttons::NONE, Buttons::LEFT, Buttons::RIGHT];
        let actions = [none, Buttons::A, Buttons::B, Buttons::A | Buttons::B];
        let with_actions = |direction| actions.map(|action| direction | action);

        let rows = [none, Buttons::UP, Buttons::DOWN];
        let directions = rows
            .into_iter()
            .flat_map(|row| [row, row | left, row | right]);
        let pressed_in_the_freeze = (directions.chain([left | right]))
            .flat_map(with_actions)
            .map(|pad| Self { pad, kept: pad });
        let held_from_before = ([none, left, right, Buttons::UP].into_iter())
            .flat_map(with_actions)
            .flat_map(|pad| actions.map(|kept| Self { pad, kept }))
            .filter(|hold| hold.pad != hold.kept);
        pressed_in_the_freeze.chain(held_from_before).collect()
    }

    /// Input that ends in a freeze, with this hold in place of what it did there.
    pub(super) fn replace_freeze(self, inputs: &Script, freeze: Ticks) -> Script {
        let freeze = freeze.0 as usize;
        let before = inputs.inputs().take(inputs.inputs().count() - freeze);
        let during = [Buttons::NONE, self.pad | self.kept]
            .into_iter()
            .chain(iter::repeat(self.pad));
        before.chain(during.take(freeze)).collect()
    }

    /// Pokes only what differs, since a console's evidence owns up to every poke.
    pub(super) fn poke_into(self, stage: &Stage<'_>, game: &mut impl Memory) {
        let reader = &stage.reader;
        for (address, value) in [
            (reader.pad_held, self.pad.bits()),
            (reader.kept_presses, self.kept.bits()),
            (reader.jump_buffer, 0),
            (reader.dash_buffer, 0),
        ] {
            if game.peek(address) != value {
                game.poke(address, value);
            }
        }
    }
}

/// The player who does it, as the subject of a sentence.
impl fmt::Display for Hold {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.pad {
            Buttons::NONE => formatter.write_str("an idle player")?,
            pad => write!(formatter, "a player who holds {pad}")?,
        }
        match self.kept {
            Buttons::NONE => Ok(()),
            kept => write!(formatter, ", with a press of {kept} kept,"),
        }
    }
}
