//! Calls of stored bodies: their arguments, and their replay as tokens.

use std::ops::Range;
use std::rc::Rc;

use super::Assembler;
use super::input::Input;
use super::macros::Macro;
use crate::diagnostic::{Diagnostic, Result};
use crate::sources::{OriginId, OriginKind, Place};
use crate::syntax::{Keyword, Kind, Name, Token};

/// A body that is being replayed.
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
    conditionals_at_start: usize,
}

#[derive(Default)]
pub(super) struct Arguments {
    tokens: Vec<Token>,
    each: Vec<Range<usize>>,
}

impl Expansion {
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
                Kind::Keyword(Keyword::ParameterCount) if self.kind != OriginKind::Repeat => {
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

    /// Replaces the current token, and its arguments, with the body of the `.define` that it names.
    pub(super) fn expand_define(&mut self, define: Rc<Macro>) -> Result<()> {
        let (place, previous_place) = (self.token.place, self.previous_place);
        let mut arguments = Arguments::default();
        if !define.parameters.is_empty() {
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
            // The token that ended the arguments comes again after the body.
            let mut held = Macro::new(place, Vec::new());
            held.body.push(self.token);
            let expansion = self.expansion(
                Rc::new(held),
                OriginKind::Define,
                self.token.place.origin,
                Arguments::default(),
                1,
            );
            self.push_input(Input::Expansion(expansion), place)?;
        }
        self.expand(define, OriginKind::Define, place, arguments, 1)?;
        self.advance_literally()?;
        self.previous_place = previous_place;
        Ok(())
    }

    pub(super) fn exit_macro(&mut self) -> Result<()> {
        self.expect_end_of_line()?;
        loop {
            match self.inputs.last() {
                Some(Input::Expansion(expansion)) => match expansion.kind {
                    OriginKind::Macro => {
                        self.conditionals.truncate(expansion.conditionals_at_start);
                        self.inputs.pop();
                        return Ok(());
                    }
                    OriginKind::Define => drop(self.inputs.pop()),
                    // ca65 finishes the loop first, which no author would intend.
                    _ => {
                        return Err(Diagnostic::unsupported(
                            self.statement_place,
                            "`.exitmacro` inside `.repeat`",
                        ));
                    }
                },
                _ => {
                    return Err(Diagnostic::error(
                        self.statement_place,
                        "`.exitmacro` is outside a macro",
                    ));
                }
            }
        }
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
        self.spend_tokens(stored.body.len() + stored.locals.len())?;
        let origin = self.program.sources.add_origin(kind, place);
        let expansion = self.expansion(stored, kind, origin, arguments, rounds);
        self.push_input(Input::Expansion(expansion), place)
    }

    fn expansion(
        &mut self,
        stored: Rc<Macro>,
        kind: OriginKind,
        origin: OriginId,
        arguments: Arguments,
        rounds: u32,
    ) -> Expansion {
        Expansion {
            locals: stored
                .locals
                .iter()
                .map(|&local| self.program.names.macro_local(local))
                .collect(),
            stored,
            kind,
            origin,
            position: 0,
            arguments,
            pending: 0..0,
            rounds: 0..rounds,
            conditionals_at_start: self.conditionals.len(),
        }
    }

    /// Parentheses do not protect a comma; only braces do.
    fn argument(&mut self, arguments: &mut Arguments) -> Result<()> {
        let start = arguments.tokens.len();
        self.tokens_until(Kind::Comma, |token| arguments.tokens.push(token))?;
        arguments.each.push(start..arguments.tokens.len());
        Ok(())
    }
}
