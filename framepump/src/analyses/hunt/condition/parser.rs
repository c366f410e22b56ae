//! Reads a condition's text.

use super::{COMPARISON, Expression, OPERATORS};
use crate::{
    error::{Error, Result},
    files::quote,
    formats::{place, symbols::Symbols},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Condition,
    /// It has no comparison to tell an address from a number.
    Quantity,
}

/// Reads the whole of `text`.
pub(super) fn parse(purpose: Purpose, text: &str, symbols: &Symbols) -> Result<Expression> {
    let mut parser = Parser {
        purpose,
        rest: text,
        symbols,
        is_leading: true,
    };
    let expression = parser.expression(0)?;
    match parser.rest.trim_start() {
        "" => Ok(expression),
        _ => Err(parser.expected("an operator")),
    }
}

struct Parser<'a> {
    purpose: Purpose,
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
        match place::plain_number(word)? {
            Some(_) if is_hexadecimal && self.is_leading && !is_value => self.byte(word),
            Some(_) if is_hexadecimal && !is_value && self.purpose == Purpose::Quantity => {
                Err(Error::input(format!(
                    "write [{word}] for the byte at that address, or #{word} for the number"
                )))
            }
            Some(number) => Ok(Expression::Number(number)),
            None if is_value => Ok(Expression::Number(self.symbols.value(word)?)),
            None if self.looks_like_a_constant(word) => Err(Error::input(format!(
                "write #{word} for its value, or [{word}] for the byte at that address"
            ))),
            None => self.byte(word),
        }
    }

    fn byte(&self, name: &str) -> Result<Expression> {
        let place = place::in_memory(place::parse(name, self.symbols)?)?;
        Ok(Expression::Byte(place, name.to_owned()))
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
