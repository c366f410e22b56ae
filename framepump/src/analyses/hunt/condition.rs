//! A condition on memory, such as `player_x > 230 and lives == 0`.

mod parser;

use self::parser::Purpose;
use crate::{
    error::{Error, Result},
    files::quote,
    formats::{
        place::{self, Place},
        symbols::Symbols,
    },
};

const LONGEST: usize = 400;

#[derive(Clone)]
pub(crate) enum Expression {
    Number(i64),
    /// With the name by which a test can read it.
    Byte(Place, String),
    Not(Box<Self>),
    Binary(Operator, Box<[Self; 2]>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Mask,
    Plus,
    Minus,
    Times,
}

/// Each spelling, Lua's first, and how tightly it binds. One that begins another comes after it.
pub(crate) const OPERATORS: [(&str, Operator, u8); 16] = [
    ("or", Operator::Or, 1),
    ("||", Operator::Or, 1),
    ("and", Operator::And, 2),
    ("&&", Operator::And, 2),
    ("==", Operator::Equal, COMPARISON),
    ("=", Operator::Equal, COMPARISON),
    ("~=", Operator::Unequal, COMPARISON),
    ("!=", Operator::Unequal, COMPARISON),
    ("<=", Operator::AtMost, COMPARISON),
    ("<", Operator::Less, COMPARISON),
    (">=", Operator::AtLeast, COMPARISON),
    (">", Operator::Greater, COMPARISON),
    ("&", Operator::Mask, 4),
    ("+", Operator::Plus, 5),
    ("-", Operator::Minus, 5),
    ("*", Operator::Times, 6),
];
pub(crate) const COMPARISON: u8 = 3;

impl Expression {
    /// An error begins with `flag`.
    pub(crate) fn parse(flag: &str, text: &str, symbols: &Symbols) -> Result<Self> {
        Self::parse_as(Purpose::Condition, flag, text, symbols)
    }

    fn parse_as(purpose: Purpose, flag: &str, text: &str, symbols: &Symbols) -> Result<Self> {
        let refuse = |cause: String| Error::input(format!("{flag} {}: {cause}", quote(text)));
        if text.len() > LONGEST {
            return Err(refuse(format!(
                "longer than the limit of {LONGEST} characters"
            )));
        }
        match parser::parse(purpose, text, symbols).map_err(|cause| refuse(cause.to_string()))? {
            expression if expression.places().is_empty() => Err(refuse(
                "it reads no memory; write a label, or an address as $0300 or [768]".into(),
            )),
            expression => Ok(expression),
        }
    }

    /// The same, but a place is read as it is elsewhere, so `enemy_x+2` is a byte and not a sum.
    pub(crate) fn parse_quantity(flag: &str, text: &str, symbols: &Symbols) -> Result<Self> {
        match place::parse(text.trim(), symbols).and_then(place::in_memory) {
            Ok(place) => Ok(Self::Byte(place, text.trim().to_owned())),
            Err(_) => Self::parse_as(Purpose::Quantity, flag, text, symbols),
        }
    }

    /// It holds once any of the places differs from what `peek` gives now.
    pub(super) fn any_change(places: &[(Place, String)], peek: impl Fn(Place) -> u8) -> Self {
        let binary = |operator, left, right| Self::Binary(operator, Box::new([left, right]));
        places
            .iter()
            .fold(Self::Number(0), |others, (place, name)| {
                let (byte, now) = (Self::Byte(*place, name.clone()), peek(*place));
                let change = binary(Operator::Unequal, byte, Self::Number(now.into()));
                binary(Operator::Or, others, change)
            })
    }

    /// A truth is 1, and anything but 0 is true.
    pub(crate) fn value(&self, peek: &impl Fn(Place) -> u8) -> i64 {
        let (operator, [left, right]) = match self {
            Self::Number(number) => return *number,
            Self::Byte(place, _) => return peek(*place).into(),
            Self::Not(inner) => return (inner.value(peek) == 0).into(),
            Self::Binary(operator, sides) => {
                (operator, sides.each_ref().map(|side| side.value(peek)))
            }
        };
        match operator {
            Operator::Or => (left != 0 || right != 0).into(),
            Operator::And => (left != 0 && right != 0).into(),
            Operator::Equal => (left == right).into(),
            Operator::Unequal => (left != right).into(),
            Operator::Less => (left < right).into(),
            Operator::AtMost => (left <= right).into(),
            Operator::Greater => (left > right).into(),
            Operator::AtLeast => (left >= right).into(),
            Operator::Mask => left & right,
            Operator::Plus => left.wrapping_add(right),
            Operator::Minus => left.wrapping_sub(right),
            Operator::Times => left.wrapping_mul(right),
        }
    }

    pub(crate) fn places(&self) -> Vec<(Place, &str)> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Byte(place, name) => vec![(*place, name)],
            Self::Not(inner) => inner.places(),
            Self::Binary(_, sides) => sides.iter().flat_map(Self::places).collect(),
        }
    }
}
