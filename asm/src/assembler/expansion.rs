//! Calls of stored bodies: their arguments, and their expansion into tokens.

use std::ops::Range;
use std::rc::Rc;

use smallvec::SmallVec;

use super::Assembler;
use super::input::TokenSource;
use super::macros::Macro;
use crate::diagnostics::{Diagnostic, Result};
use crate::sources::{OriginId, OriginKind, Place};
use crate::syntax::{Keyword, Kind, Name, Token};

/// A body that is being expanded.
pub(super) struct Expansion {
    stored: Rc<Macro>,
    kind: OriginKind,
    origin: OriginId,
    position: usize,
    arguments: Arguments,
    /// The part of an argument that is still to come.
    pending: Range<usize>,
    locals: Vec<Name>,
    /// The rounds left of a `.repeat`, starting with this one.
    rounds: Range<u32>,
    pub(super) conditionals_at_start: usize,
}

#[derive(Default)]
pub(super) struct Arguments {
    tokens: Vec<Token>,
    each: SmallVec<[Range<usize>; 4]>,
}

impl Expansion {
    pub(super) fn is_repeat(&self) -> bool {
        self.kind == OriginKind::Repeat
    }

    /// Whether anything is left but the ends of lines and of conditionals.
    pub(super) fn has_more_statements(&self) -> bool {
        let mut rest = self.stored.body[self.position..]
            .iter()
            .map(|token| token.kind);
        let next =
            rest.find(|&kind| kind != Kind::EndOfLine && kind != Kind::Keyword(Keyword::EndIf));
        let skips_on = matches!(next, Some(Kind::Keyword(Keyword::Else | Keyword::ElseIf)));
        self.rounds.len() > 1 || (next.is_some() && !skips_on)
    }

    pub(super) fn next(&mut self) -> Option<Token> {
        loop {
            if let Some(index) = self.pending.next() {
                return Some(self.arguments.tokens[index]);
            }
            if self.position == self.stored.body.len() {
                self.rounds.next();
                if self.rounds.is_empty() || self.position == 0 {
                    return None;
                }
                self.position = 0;
            }
            let Token { kind, place } = self.stored.body[self.position];
            self.position += 1;
            let kind = match kind {
                Kind::Parameter(_) if self.kind == OriginKind::Repeat => {
                    Kind::Number(self.rounds.start)
                }
                Kind::Parameter(index) => {
                    self.pending = self
                        .arguments
                        .each
                        .get(index as usize)
                        .cloned()
                        .unwrap_or_default();
                    continue;
                }
                Kind::Local {
                    index,
                    is_cheap: true,
                } => Kind::CheapLabel(self.locals[index as usize]),
                Kind::Local {
                    index,
                    is_cheap: false,
                } => Kind::Identifier(self.locals[index as usize]),
                Kind::Keyword(Keyword::ParamCount) if self.kind != OriginKind::Repeat => {
                    Kind::Number(self.arguments.each.len() as u32)
                }
                _ => kind,
            };
            return Some(Token {
                kind,
                place: Place {
                    origin: self.origin,
                    ..place
                },
            });
        }
    }
}

impl Assembler<'_> {
    pub(super) fn call_macro(&mut self, called: Rc<Macro>) -> Result<()> {
        let place = self.token.place;
        let mut arguments = Arguments::default();
        self.advance()?;
        if !self.token.kind.ends_line() {
            self.list(|this| this.argument(&mut arguments))?;
        }
        self.expect_end_of_line()?;
        if arguments.each.len() > called.parameters.len() {
            let message = format!(
                "too many arguments: {} given, and the macro takes {}",
                arguments.each.len(),
                called.parameters.len()
            );
            return Err(Diagnostic::error(self.since(place), message)
                .related(Some(called.place), "defined here")
                .help("put `{ }` around an argument that holds a comma"));
        }
        self.expand(called, OriginKind::Macro, self.since(place), arguments, 1)
    }

    /// Puts the body of a `.define` in place of the current token, which names it, and its arguments.
    pub(super) fn expand_define(&mut self, define: Rc<Macro>) -> Result<()> {
        let place = self.token.place;
        let mut arguments = Arguments::default();
        self.nested(|this| {
            this.advance()?;
            for index in 0..define.parameters.len() {
                if index > 0 {
                    this.expect(Kind::Comma, "`,` and another argument")?;
                }
                if this.token.kind.ends_line() {
                    return Err(this.expected("an argument"));
                }
                this.argument(&mut arguments)?;
            }
            Ok(())
        })?;
        self.push_token_source(TokenSource::Lookahead(self.token), place)?;
        self.expand(define, OriginKind::Define, place, arguments, 1)
    }

    pub(super) fn exit_macro(&mut self) -> Result<()> {
        let is_macro =
            |source: &TokenSource| matches!(source, TokenSource::Body(body) if !body.is_repeat());
        if !self.input.token_sources.iter().any(is_macro) {
            return Err(Diagnostic::error(
                self.statement_place,
                "`.exitmacro` is outside a macro",
            ));
        }
        self.input.is_exiting = true;
        Ok(())
    }

    pub(super) fn expand(
        &mut self,
        stored: Rc<Macro>,
        kind: OriginKind,
        place: Place,
        arguments: Arguments,
        rounds: u32,
    ) -> Result<()> {
        // Blank arguments and local names are work that yields no token.
        self.spend_tokens(stored.silent_tokens + 4 * stored.locals.len())?;
        // ca65 numbers the last `.local` first.
        let first_number = self.locals_made;
        self.locals_made += stored.locals.len() as u32;
        let numbered = stored
            .locals
            .iter()
            .zip((first_number..self.locals_made).rev());
        let expansion = Expansion {
            locals: numbered
                .map(|(&local, number)| self.program.names.macro_local(local, number))
                .collect(),
            stored,
            kind,
            origin: self.program.sources.add_origin(kind, place),
            position: 0,
            arguments,
            pending: 0..0,
            rounds: 0..rounds,
            conditionals_at_start: self.conditionals.len(),
        };
        self.push_token_source(TokenSource::Body(expansion), place)
    }

    /// Parentheses do not protect a comma; only braces do.
    fn argument(&mut self, arguments: &mut Arguments) -> Result<()> {
        let start = arguments.tokens.len();
        self.tokens_until(Kind::Comma, |token| arguments.tokens.push(token))?;
        arguments.each.push(start..arguments.tokens.len());
        Ok(())
    }
}
