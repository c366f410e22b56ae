//! The grammar of an ld65 config: `BLOCK { NAME: attribute = value, ...; }`.

use crate::diagnostics::{Diagnostic, Result};
use crate::limits;
use crate::program::Binary;
use crate::sources::{FileId, Place};

pub(super) struct Entry {
    pub(super) name: String,
    pub(super) place: Place,
    pub(super) attributes: Vec<Attribute>,
}

pub(super) struct Attribute {
    /// In lower case.
    pub(super) name: String,
    pub(super) place: Place,
    pub(super) value_place: Place,
    pub(super) value: Value,
}

pub(super) enum Value {
    /// A string, without its quotes, or `%O`.
    Text(String),
    Steps(Vec<Step>),
}

/// An expression in postfix order.
pub(super) struct ConfigExpression {
    pub(super) steps: Vec<Step>,
    pub(super) place: Place,
}

pub(super) enum Step {
    Number(i64),
    Word(String, Place),
    Apply(Binary),
}

pub(super) struct Parser<'a> {
    text: &'a [u8],
    /// The current token, which is empty at the end.
    token: &'a [u8],
    place: Place,
    previous_place: Place,
    /// What `%S` stands for.
    pub(super) start_address: i64,
    /// That of the command line, which comes first.
    pub(super) given_start_address: Option<i64>,
}

impl ConfigExpression {
    pub(super) fn evaluate(
        &self,
        mut symbol: impl FnMut(&str, Place) -> Result<i64>,
    ) -> Result<i64> {
        let mut stack = Vec::new();
        for step in &self.steps {
            let value = match step {
                Step::Number(number) => *number,
                Step::Word(name, place) => symbol(name, *place)?,
                Step::Apply(operator) => {
                    let operands = stack.split_off(stack.len() - 2);
                    operator
                        .apply(operands[0], operands[1])
                        .map_err(|error| error.at(self.place))?
                }
            };
            stack.push(value);
        }
        Ok(stack[0])
    }
}

impl<'a> Parser<'a> {
    pub(super) fn new(file: FileId, text: &'a [u8]) -> Self {
        let place = Place {
            file,
            ..Place::default()
        };
        let mut parser = Self {
            text,
            token: &[],
            place,
            previous_place: place,
            start_address: 0x200,
            given_start_address: None,
        };
        parser.advance();
        parser
    }

    pub(super) fn block_name(&mut self) -> Result<Option<(String, Place)>> {
        if self.token.is_empty() {
            Ok(None)
        } else {
            self.word("a block, such as `MEMORY`").map(Some)
        }
    }

    /// Returns nothing at the end of the block.
    pub(super) fn entry(&mut self) -> Result<Option<Entry>> {
        if self.accept("}") {
            return Ok(None);
        }
        let place = self.place;
        let name = match self.text() {
            Some(file) => file,
            None => self.word("a name or `}`")?.0,
        };
        self.expect(":")?;
        let mut attributes = Vec::new();
        while !self.accept(";") {
            attributes.push(self.attribute()?);
            self.accept(",");
        }
        Ok(Some(Entry {
            name,
            place,
            attributes,
        }))
    }

    fn text(&mut self) -> Option<String> {
        let ([b'"', text @ .., b'"'] | text @ b"%O") = self.token else {
            return None;
        };
        self.advance();
        Some(String::from_utf8_lossy(text).into())
    }

    fn attribute(&mut self) -> Result<Attribute> {
        let end_of_last = self.previous_place;
        let (name, place) = self.word("an attribute or `;`")?;
        if self.token == b":" {
            return Err(Diagnostic::error(end_of_last, "expected `;` after this"));
        }
        self.accept("=");
        let start = self.place;
        let value = match self.text() {
            Some(text) => Value::Text(text),
            None => {
                let mut steps = Vec::new();
                self.expression(0, 0, &mut steps)?;
                Value::Steps(steps)
            }
        };
        Ok(Attribute {
            name: name.to_ascii_lowercase(),
            place,
            value_place: start.to(self.previous_place),
            value,
        })
    }

    fn expression(&mut self, precedence: u8, depth: usize, steps: &mut Vec<Step>) -> Result<()> {
        self.operand(depth, steps)?;
        loop {
            let operator = match self.token {
                b"+" => Binary::Add,
                b"-" => Binary::Subtract,
                b"*" => Binary::Multiply,
                b"/" => Binary::Divide,
                _ => return Ok(()),
            };
            if operator.precedence() <= precedence {
                return Ok(());
            }
            self.advance();
            self.expression(operator.precedence(), depth, steps)?;
            steps.push(Step::Apply(operator));
        }
    }

    fn operand(&mut self, depth: usize, steps: &mut Vec<Step>) -> Result<()> {
        if depth > limits::NESTING {
            return Err(Diagnostic::error(
                self.place,
                format!(
                    "this is nested deeper than the limit of {}",
                    limits::NESTING
                ),
            ));
        }
        if self.accept("(") {
            self.expression(0, depth + 1, steps)?;
            return self.expect(")");
        }
        if self.accept("+") {
            return self.operand(depth + 1, steps);
        }
        if self.accept("-") {
            self.operand(depth + 1, steps)?;
            steps.extend([Step::Number(-1), Step::Apply(Binary::Multiply)]);
            return Ok(());
        }
        if self.accept("%S") {
            let address = self.given_start_address.unwrap_or(self.start_address);
            steps.push(Step::Number(address));
            return Ok(());
        }
        let (digits, radix) = match self.token {
            [b'$', digits @ ..] => (digits, 16),
            [b'0'..=b'9', ..] => (self.token, 10),
            _ => {
                let (word, place) = self.word("a value")?;
                steps.push(Step::Word(word, place));
                return Ok(());
            }
        };
        let number = u32::from_str_radix(&String::from_utf8_lossy(digits), radix);
        steps.push(Step::Number(
            number
                .map_err(|_| self.expected("a number of up to 32 bits"))?
                .into(),
        ));
        self.advance();
        Ok(())
    }

    fn word(&mut self, description: &str) -> Result<(String, Place)> {
        if !crate::syntax::Names::is_identifier(self.token) {
            return Err(self.expected(description));
        }
        let word = (String::from_utf8_lossy(self.token).into(), self.place);
        self.advance();
        Ok(word)
    }

    fn accept(&mut self, token: &str) -> bool {
        let is_next = self.token == token.as_bytes();
        if is_next {
            self.advance();
        }
        is_next
    }

    pub(super) fn expect(&mut self, token: &str) -> Result<()> {
        if self.accept(token) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{token}`")))
        }
    }

    fn expected(&self, description: &str) -> Diagnostic {
        match self.token {
            [] => Diagnostic::error(
                self.previous_place,
                format!("expected {description} after this, found the end of the file"),
            ),
            token => Diagnostic::error(
                self.place,
                format!(
                    "expected {description}, found `{}`",
                    String::from_utf8_lossy(token)
                ),
            ),
        }
    }

    fn advance(&mut self) {
        let run = |text: &[u8], wanted: fn(&u8) -> bool| {
            text.iter().take_while(|byte| wanted(byte)).count()
        };
        let mut rest = self.text[self.place.start as usize + self.token.len()..].trim_ascii_start();
        while rest.starts_with(b"#") {
            rest = rest[run(rest, |&byte| byte != b'\n')..].trim_ascii_start();
        }
        let length = match rest {
            [] => 0,
            [b'"', tail @ ..] => 2 + run(tail, |&byte| byte != b'"' && byte != b'\n'),
            [
                b'$' | b'%' | b'_' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z',
                tail @ ..,
            ] => 1 + run(tail, |&byte| byte.is_ascii_alphanumeric() || byte == b'_'),
            [_, tail @ ..] => 1 + run(tail, |byte| !byte.is_ascii()),
        };
        self.token = &rest[..length];
        self.previous_place = self.place;
        self.place.start = (self.text.len() - rest.len()) as u32;
        self.place.length = length.try_into().unwrap_or(u16::MAX);
    }
}
