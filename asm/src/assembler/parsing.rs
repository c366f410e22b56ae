//! Small steps of parsing that every statement shares.

use super::Assembler;
use crate::diagnostics::{Diagnostic, Result};
use crate::limits;
use crate::sources::Place;
use crate::syntax::{Keyword, Kind, Name, Token};

impl Assembler<'_> {
    /// Runs a parser that may come back to itself, within a limit that protects the stack.
    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.nesting >= limits::NESTING {
            let message = format!(
                "this is nested deeper than the limit of {}",
                limits::NESTING
            );
            return Err(Diagnostic::fatal(self.token.place, message));
        }
        self.nesting += 1;
        let result = parse(self);
        self.nesting -= 1;
        result
    }

    pub(super) fn accept(&mut self, kind: Kind) -> Result<bool> {
        let is_next = self.token.kind == kind;
        if is_next {
            self.advance()?;
        }
        Ok(is_next)
    }

    pub(super) fn expect(&mut self, kind: Kind, description: &str) -> Result<()> {
        if self.accept(kind)? {
            Ok(())
        } else {
            Err(self.expected(description))
        }
    }

    pub(super) fn expect_end_of_line(&self) -> Result<()> {
        if self.token.kind.ends_line() {
            Ok(())
        } else {
            Err(self.expected("the end of the line"))
        }
    }

    pub(super) fn identifier(&mut self) -> Result<(Name, Place)> {
        let Token {
            kind: Kind::Identifier(name),
            place,
        } = self.token
        else {
            return Err(self.expected("a name"));
        };
        self.advance()?;
        Ok((name, place))
    }

    pub(super) fn string(&mut self) -> Result<Name> {
        let Kind::String(text) = self.token.kind else {
            return Err(self.expected("a string"));
        };
        self.advance()?;
        Ok(text)
    }

    /// Reads one of these words, in either case, and gives its meaning.
    pub(super) fn word_among<T: Copy>(&mut self, words: &[(&str, T)]) -> Result<T> {
        if let Kind::Identifier(name) = self.token.kind {
            let given = self.program.names.text(name);
            if let Some(&(_, meaning)) = words
                .iter()
                .find(|(word, _)| given.eq_ignore_ascii_case(word))
            {
                return self.advance().map(|()| meaning);
            }
        }
        let quoted: Vec<_> = words.iter().map(|(word, _)| format!("`{word}`")).collect();
        Err(self.expected(&format!("one of {}", quoted.join(", "))))
    }

    pub(super) fn skip_rest_of_line(&mut self) -> Result<()> {
        while !self.token.kind.ends_line() {
            self.advance()?;
        }
        Ok(())
    }

    /// Parses one or more items with commas between.
    pub(super) fn list(&mut self, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        item(self)?;
        while self.accept(Kind::Comma)? {
            item(self)?;
        }
        Ok(())
    }

    /// Hands over each token inside `{ }` or, with no brace, each one before `end`.
    pub(super) fn tokens_until(&mut self, end: Kind, mut each: impl FnMut(Token)) -> Result<()> {
        let is_braced = self.accept(Kind::OpenBrace)?;
        let end = if is_braced { Kind::CloseBrace } else { end };
        while self.token.kind != end && !self.token.kind.ends_line() {
            each(self.token);
            self.advance()?;
        }
        if is_braced {
            self.expect(Kind::CloseBrace, "`}`")?;
        }
        Ok(())
    }

    /// The error for a token that is out of place.
    pub(super) fn expected(&self, description: &str) -> Diagnostic {
        let Token { kind, place } = self.token;
        let text = self.text_at(place);
        let found = match kind {
            Kind::Keyword(Keyword::OtherCpu) => {
                return Diagnostic::out_of_scope(format!("`{text}`")).at(place);
            }
            Kind::EndOfLine | Kind::EndOfInput => "the end of the line".into(),
            _ => format!("`{text}`"),
        };
        let error = Diagnostic::error(place, format!("expected {description}, found {found}"));
        if let Some(digits) = (self.text_at(self.previous_place.to(place))).strip_prefix("0x") {
            return error.help(format!("write a hexadecimal number as `${digits}`"));
        }
        error
    }

    /// From `start` to the last token that was parsed.
    pub(super) fn since(&self, start: Place) -> Place {
        start.to(self.previous_place)
    }

    pub(super) fn text_at(&self, place: Place) -> std::borrow::Cow<'_, str> {
        self.program.sources.text_at(place)
    }
}
