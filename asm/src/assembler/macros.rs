//! `.macro`, `.define` and `.repeat`: bodies stored as tokens, and their replay.

use std::ops::Range;
use std::rc::Rc;

use super::Assembler;
use super::input::Input;
use crate::diagnostic::{Diagnostic, Result};
use crate::sources::{OriginId, OriginKind, Place};
use crate::syntax::{Directive, Keyword, Kind, Name, Token};

pub(super) struct Macro {
    place: Place,
    parameters: Vec<Name>,
    locals: Vec<Name>,
    body: Vec<Token>,
}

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
struct Arguments {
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

impl Macro {
    fn new(place: Place, parameters: Vec<Name>) -> Self {
        Self {
            place,
            parameters,
            locals: Vec::new(),
            body: Vec::new(),
        }
    }

    fn store(&mut self, mut token: Token) {
        if let Kind::Identifier(name) = token.kind
            && let Some(index) = self
                .parameters
                .iter()
                .position(|&parameter| parameter == name)
        {
            token.kind = Kind::Parameter(index as u32);
        }
        self.body.push(token);
    }

    /// Runs once the body is whole, because a `.local` also covers the lines above it.
    fn mark_locals(&mut self) {
        for token in &mut self.body {
            if let Kind::Identifier(name) | Kind::CheapLabel(name) = token.kind
                && let Some(index) = self.locals.iter().position(|&local| local == name)
            {
                token.kind = Kind::Local {
                    index: index as u32,
                    is_cheap: matches!(token.kind, Kind::CheapLabel(_)),
                };
            }
        }
    }
}

impl Assembler<'_> {
    pub(super) fn store_macro(&mut self) -> Result<()> {
        let start = self.statement_place;
        let heading = self.macro_name().and_then(|(name, place)| {
            let parameters = if self.token.kind.ends_line() {
                Vec::new()
            } else {
                self.parameters()?
            };
            self.expect_end_of_line()?;
            Ok((name, Macro::new(place, parameters)))
        });
        // Without its heading, the body would be read as code and bury the error in others.
        let (name, mut stored) = heading.map_err(Diagnostic::into_fatal)?;
        self.is_storing = true;
        self.advance()?;
        loop {
            match self.token.kind {
                Kind::Keyword(Keyword::Directive(Directive::EndMacro)) => break,
                Kind::EndOfInput => {
                    return Err(Diagnostic::fatal(start, "this `.macro` has no `.endmacro`"));
                }
                Kind::Keyword(Keyword::Directive(Directive::Local)) => {
                    self.advance()?;
                    self.list(|this| this.local(&mut stored))
                        .map_err(Diagnostic::into_fatal)?;
                }
                _ => {
                    stored.store(self.token);
                    self.advance().map_err(Diagnostic::into_fatal)?;
                }
            }
        }
        stored.mark_locals();
        self.macros.insert(name, Rc::new(stored));
        self.advance()
    }

    pub(super) fn store_define(&mut self) -> Result<()> {
        self.is_storing = true;
        let (name, place) = self.macro_name()?;
        let mut stored = Macro::new(place, Vec::new());
        if self.accept(Kind::OpenParenthesis)? {
            stored.parameters = self.parameters()?;
            self.expect(Kind::CloseParenthesis, "`)`")?;
        }
        while !self.token.kind.ends_line() {
            stored.store(self.token);
            self.advance()?;
        }
        self.defines.insert(name, Rc::new(stored));
        Ok(())
    }

    pub(super) fn repeat(&mut self) -> Result<()> {
        let place = self.statement_place;
        let count = self
            .constant_within("a `.repeat` count", 0..=u32::MAX.into())
            .map_err(Diagnostic::into_fatal)?;
        let mut stored = Macro::new(place, Vec::new());
        if self.accept(Kind::Comma)? {
            stored.parameters.push(self.identifier()?.0);
        }
        self.expect_end_of_line()?;
        self.is_storing = true;
        let mut depth = 0;
        loop {
            self.advance().map_err(Diagnostic::into_fatal)?;
            match self.token.kind {
                Kind::Keyword(Keyword::Directive(Directive::Repeat)) => depth += 1,
                Kind::Keyword(Keyword::Directive(Directive::EndRepeat)) if depth == 0 => break,
                Kind::Keyword(Keyword::Directive(Directive::EndRepeat)) => depth -= 1,
                Kind::EndOfInput => {
                    return Err(Diagnostic::fatal(
                        place,
                        "this `.repeat` has no `.endrepeat`",
                    ));
                }
                _ => {}
            }
            stored.store(self.token);
        }
        self.advance()?;
        self.expect_end_of_line()?;
        if count == 0 {
            return Ok(());
        }
        self.expand(
            Rc::new(stored),
            OriginKind::Repeat,
            place,
            Arguments::default(),
            count as u32,
        )
    }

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

    fn expand(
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
        let is_braced = self.accept(Kind::OpenBrace)?;
        let end = if is_braced {
            Kind::CloseBrace
        } else {
            Kind::Comma
        };
        while self.token.kind != end && !self.token.kind.ends_line() {
            arguments.tokens.push(self.token);
            self.advance()?;
        }
        if is_braced {
            self.expect(Kind::CloseBrace, "`}`")?;
        }
        arguments.each.push(start..arguments.tokens.len());
        Ok(())
    }

    fn macro_name(&mut self) -> Result<(Name, Place)> {
        if let Kind::Identifier(name) = self.token.kind {
            let error = |cause| {
                Diagnostic::error(
                    self.token.place,
                    format!("`{}` is {cause}", self.program.names.text(name)),
                )
            };
            if self.program.names.mnemonic(name).is_some() {
                return Err(error("an instruction, so it cannot name a macro"));
            }
            if let Some(earlier) = self.macros.get(&name).or(self.defines.get(&name)) {
                return Err(
                    error("already a macro").related(Some(earlier.place), "first defined here")
                );
            }
        }
        self.identifier()
    }

    fn parameters(&mut self) -> Result<Vec<Name>> {
        let mut parameters = Vec::new();
        self.list(|this| {
            let (name, place) = this.identifier()?;
            if parameters.contains(&name) {
                return Err(Diagnostic::error(place, "two parameters have this name"));
            }
            parameters.push(name);
            Ok(())
        })?;
        Ok(parameters)
    }

    fn local(&mut self, stored: &mut Macro) -> Result<()> {
        let (Kind::Identifier(name) | Kind::CheapLabel(name)) = self.token.kind else {
            return Err(self.expected("a name"));
        };
        stored.locals.push(name);
        self.advance()
    }
}
