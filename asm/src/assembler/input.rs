//! The stream of tokens: files and expansions stacked on each other, and helpers to parse it.

use super::Assembler;
use super::expansion::Expansion;
use crate::diagnostic::{Diagnostic, Result};
use crate::limits;
use crate::sources::Place;
use crate::syntax::{Condition, Keyword, Kind, Lexer, Name, Token};

pub(super) enum Input {
    File(Lexer),
    Expansion(Expansion),
}

impl Assembler<'_> {
    /// Moves to the next token, expanding `.define`s and the functions that make a token.
    pub(super) fn advance(&mut self) -> Result<()> {
        self.advance_literally()?;
        loop {
            match self.token.kind {
                Kind::Identifier(name) => match self.defines.get(&name) {
                    Some(define) => self.expand_define(define.clone())?,
                    None => return Ok(()),
                },
                Kind::Keyword(function @ (Keyword::Concat | Keyword::Ident | Keyword::String))
                    if !self.is_storing =>
                {
                    return self.nested(|this| this.token_function(function));
                }
                _ => return Ok(()),
            }
        }
    }

    pub(super) fn advance_literally(&mut self) -> Result<()> {
        self.previous_place = self.token.place;
        // If the next token is bad, the line is not over, whatever came before.
        self.token.kind = Kind::Bracket;
        loop {
            self.spend_tokens(1)?;
            let next = match self.inputs.last_mut() {
                Some(Input::File(lexer)) => lexer.next(
                    &self.program.sources.file(lexer.file).text,
                    &mut self.program.names,
                )?,
                Some(Input::Expansion(expansion)) => expansion.next(),
                None => Some(Token {
                    kind: Kind::EndOfInput,
                    place: self.previous_place,
                }),
            };
            match next {
                Some(token) => {
                    self.token = token;
                    return Ok(());
                }
                None => self.inputs.pop(),
            };
        }
    }

    pub(super) fn spend_tokens(&mut self, count: usize) -> Result<()> {
        self.program.tokens_read = self.program.tokens_read.saturating_add(count);
        if self.program.tokens_read <= limits::TOKENS {
            return Ok(());
        }
        let message = format!(
            "the source expands to more than the limit of {} tokens",
            limits::TOKENS
        );
        Err(Diagnostic::fatal(self.statement_place, message))
    }

    pub(super) fn push_input(&mut self, input: Input, place: Place) -> Result<()> {
        if self.inputs.len() >= limits::NESTING {
            let message = format!(
                "macros and includes are nested deeper than the limit of {}",
                limits::NESTING
            );
            return Err(Diagnostic::fatal(place, message)
                .help("does a macro call itself, or a file include itself, without end?"));
        }
        self.inputs.push(input);
        Ok(())
    }

    /// Runs a parser that may come back to itself, within a limit that protects the stack.
    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.nesting >= limits::NESTING {
            let message = format!(
                "this expression is nested deeper than the limit of {}",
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
        let found = if kind.ends_line() {
            "the end of the line".into()
        } else {
            format!("`{}`", self.text_at(place))
        };
        match kind {
            Kind::Keyword(Keyword::Unsupported | Keyword::If(Condition::Unsupported)) => {
                Diagnostic::unsupported(place, found)
            }
            _ => Diagnostic::error(place, format!("expected {description}, found {found}")),
        }
    }

    /// From `start` to the last token that was parsed.
    pub(super) fn since(&self, start: Place) -> Place {
        start.to(self.previous_place)
    }

    pub(super) fn text_at(&self, place: Place) -> std::borrow::Cow<'_, str> {
        let text = &self.program.sources.file(place.file).text;
        String::from_utf8_lossy(&text[place.start as usize..][..place.length.into()])
    }
}
