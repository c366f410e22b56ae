//! `.macro`, `.define` and `.repeat`: bodies stored as tokens.

use std::rc::Rc;

use super::Assembler;
use super::expansion::Arguments;
use crate::diagnostic::{Diagnostic, Result};
use crate::sources::{OriginKind, Place};
use crate::syntax::{Directive, Keyword, Kind, Name, Token};

pub(super) struct Macro {
    pub(super) place: Place,
    pub(super) parameters: Vec<Name>,
    pub(super) locals: Vec<Name>,
    pub(super) body: Vec<Token>,
}

impl Macro {
    pub(super) fn new(place: Place, parameters: Vec<Name>) -> Self {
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
