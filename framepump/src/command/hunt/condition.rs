//! A condition on memory, such as `player_x > 230 and lives == 0`.

use crate::{Address, Error, Result, Symbols, command::place, files::quote};

const LONGEST: usize = 400;

pub(super) enum Expression {
    Number(i64),
    /// With the name by which a test can read it.
    Byte(Address, String),
    Not(Box<Self>),
    Binary(Operator, Box<[Self; 2]>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operator {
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
const OPERATORS: [(&str, Operator, u8); 16] = [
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
const COMPARISON: u8 = 3;

impl Expression {
    pub(super) fn parse(text: &str, symbols: &Symbols) -> Result<Self> {
        let refuse = |cause: String| Error::input(format!("--never {}: {cause}", quote(text)));
        if text.len() > LONGEST {
            return Err(refuse(format!(
                "longer than the limit of {LONGEST} characters"
            )));
        }
        let mut parser = Parser {
            rest: text,
            symbols,
            is_leading: true,
        };
        let expression =
            parser
                .expression(0)
                .and_then(|expression| match parser.rest.trim_start() {
                    "" => Ok(expression),
                    _ => Err(parser.expected("an operator")),
                });
        match expression.map_err(|cause| refuse(cause.to_string()))? {
            expression if expression.addresses().is_empty() => Err(refuse(
                "it reads no memory; write a label, or an address as $0300 or [768]".into(),
            )),
            expression => Ok(expression),
        }
    }

    /// A truth is 1, and anything but 0 is true.
    pub(super) fn value(&self, peek: &impl Fn(Address) -> u8) -> i64 {
        let (operator, [left, right]) = match self {
            Self::Number(number) => return *number,
            Self::Byte(address, _) => return peek(*address).into(),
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

    pub(super) fn addresses(&self) -> Vec<(Address, &str)> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Byte(address, name) => vec![(*address, name)],
            Self::Not(inner) => inner.addresses(),
            Self::Binary(_, sides) => sides.iter().flat_map(Self::addresses).collect(),
        }
    }

    /// The same in Lua, which keeps truths and numbers apart.
    pub(super) fn to_lua(&self, as_truth: bool) -> String {
        let (text, is_truth) = match self {
            Self::Number(number) => (format!("{number}"), false),
            Self::Byte(_, name) => (byte_in_lua(name), false),
            Self::Not(inner) => (format!("not {}", inner.to_lua(true)), true),
            Self::Binary(operator, sides) => {
                let entry = OPERATORS.iter().find(|entry| entry.1 == *operator);
                let &(spelling, _, tightness) = entry.expect("every operator is in the table");
                let [left, right] = sides
                    .each_ref()
                    .map(|side| side.to_lua(tightness < COMPARISON));
                (
                    format!("({left} {spelling} {right})"),
                    tightness <= COMPARISON,
                )
            }
        };
        match (is_truth, as_truth) {
            (true, false) => format!("({text} and 1 or 0)"),
            (false, true) => format!("({text} ~= 0)"),
            _ => text,
        }
    }
}

pub(super) fn byte_in_lua(name: &str) -> String {
    format!("nes.ram[{}]", lua_string(name))
}

pub(super) fn lua_string(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

struct Parser<'a> {
    rest: &'a str,
    symbols: &'a Symbols,
    /// Whether a comparison begins here, where `$0300` is an address and not a number.
    is_leading: bool,
}

impl<'a> Parser<'a> {
    fn expression(&mut self, looser: u8) -> Result<Expression> {
        let mut left = self.operand()?;
        while let Some(&(spelling, operator, tightness)) =
            OPERATORS.iter().find(|entry| self.is_at(entry.0))
            && tightness > looser
        {
            self.take(spelling);
            self.is_leading = tightness < COMPARISON;
            left = Expression::Binary(operator, Box::new([left, self.expression(tightness)?]));
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Expression> {
        if self.take("!") || self.take("not") {
            return Ok(Expression::Not(Box::new(self.expression(COMPARISON - 1)?)));
        } else if self.take("(") {
            let inner = self.expression(0)?;
            return if self.take(")") {
                Ok(inner)
            } else {
                Err(self.expected("`)`"))
            };
        } else if self.take("[") {
            let (inside, rest) = self
                .rest
                .split_once(']')
                .ok_or(Error::input("`[` has no `]`"))?;
            self.rest = rest;
            return self.byte(inside.trim());
        }
        let is_value = self.take("#");
        let word = self.word();
        if word.is_empty() {
            return Err(self.expected("a label or a number"));
        }
        self.take(word);
        let is_hexadecimal = word.starts_with('$') || word.to_lowercase().starts_with("0x");
        match place::number(word) {
            Some(_) if is_hexadecimal && self.is_leading && !is_value => self.byte(word),
            Some(number) => Ok(Expression::Number(number)),
            None if is_value => Ok(Expression::Number(self.symbols.value(word)?)),
            None if self.looks_like_a_constant(word) => Err(Error::input(format!(
                "write #{word} for its value, or [{word}] for the byte at that address"
            ))),
            None => self.byte(word),
        }
    }

    fn byte(&self, name: &str) -> Result<Expression> {
        let address = place::in_memory(place::address(name, self.symbols)?)?;
        Ok(Expression::Byte(address, name.to_owned()))
    }

    fn looks_like_a_constant(&self, name: &str) -> bool {
        let is_label = self.symbols.labels().iter().any(|label| label.name == name);
        !is_label && self.symbols.value(name).is_ok() && !name.contains(char::is_lowercase)
    }

    fn word(&self) -> &'a str {
        let rest = self.rest.trim_start();
        let is_part = |character: char| character.is_alphanumeric() || "_@:.$%".contains(character);
        &rest[..rest
            .find(|character| !is_part(character))
            .unwrap_or(rest.len())]
    }

    fn is_at(&self, token: &str) -> bool {
        match self.word() {
            "" => self.rest.trim_start().starts_with(token),
            word => word == token,
        }
    }

    fn take(&mut self, token: &str) -> bool {
        let is_there = self.is_at(token);
        if is_there {
            self.rest = &self.rest.trim_start()[token.len()..];
        }
        is_there
    }

    fn expected(&self, what: &str) -> Error {
        Error::input(match self.rest.trim() {
            "" => format!("expected {what} at the end"),
            rest => format!("expected {what} at {}", quote(rest)),
        })
    }
}
