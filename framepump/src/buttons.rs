//! The state of a pad.

use std::{
    fmt,
    ops::{BitOr, Sub},
    str::FromStr,
};

use crate::{error::Error, files::quote};

/// A set of held buttons. As text it reads `right+a`, or `none`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Buttons(u8);

impl Buttons {
    /// No button.
    pub const NONE: Self = Self(0);
    /// The A button.
    pub const A: Self = Self(0x80);
    /// The B button.
    pub const B: Self = Self(0x40);
    /// The Select button.
    pub const SELECT: Self = Self(0x20);
    /// The Start button.
    pub const START: Self = Self(0x10);
    /// Up on the d-pad.
    pub const UP: Self = Self(0x08);
    /// Down on the d-pad.
    pub const DOWN: Self = Self(0x04);
    /// Left on the d-pad.
    pub const LEFT: Self = Self(0x02);
    /// Right on the d-pad.
    pub const RIGHT: Self = Self(0x01);

    /// The set that [`bits`](Self::bits) would give this byte for.
    #[inline]
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    /// The byte that a 6502 `rol` loop leaves: A in bit 7, down to Right in bit 0.
    #[inline]
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// Whether every one of `other` is held.
    #[inline]
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

const NAMES: [(&str, Buttons); 8] = [
    ("up", Buttons::UP),
    ("down", Buttons::DOWN),
    ("left", Buttons::LEFT),
    ("right", Buttons::RIGHT),
    ("a", Buttons::A),
    ("b", Buttons::B),
    ("select", Buttons::SELECT),
    ("start", Buttons::START),
];

impl BitOr for Buttons {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Buttons {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromStr for Buttons {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.trim().eq_ignore_ascii_case("none") {
            return Ok(Self::NONE);
        }
        text.split('+')
            .map(str::trim)
            .try_fold(Self::NONE, |held, word| {
                if let Some((_, button)) = NAMES
                    .iter()
                    .find(|(name, _)| name.eq_ignore_ascii_case(word))
                {
                    return Ok(held | *button);
                }
                let cause = match word {
                    "" => "a button's name is missing".to_owned(),
                    _ => format!("{} is not a button", quote(word)),
                };
                let names = NAMES.map(|(name, _)| name).join(", ");
                Err(Error::input(format!("{cause}; the buttons are {names}")))
            })
    }
}

impl fmt::Display for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let held = NAMES.iter().filter(|(_, button)| self.contains(*button));
        match held.map(|(name, _)| *name).collect::<Vec<_>>().as_slice() {
            [] => f.pad("none"),
            names => f.pad(&names.join("+")),
        }
    }
}

impl fmt::Debug for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
