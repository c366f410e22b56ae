//! `.macro`, `.define` and `.repeat`: bodies stored as tokens.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Assembler;
use super::expansion::Arguments;
use crate::diagnostics::{Diagnostic, Result};
use crate::settings::Feature;
use crate::sources::{OriginKind, Place};
use crate::syntax::{Directive, Keyword, Kind, Name, Token};

pub(super) struct Macro {
    pub(super) place: Place,
    /// With the index of each.
    pub(super) parameters: FxHashMap<Name, u32>,
    pub(super) locals: Vec<Name>,
    pub(super) body: Vec<Token>,
    /// How many tokens of the body are parameters, which may be blank.
    pub(super) silent_tokens: usize,
}

impl Macro {
    fn new(place: Place) -> Self {
        Self {
            place,
            parameters: FxHashMap::default(),
            locals: Vec::new(),
            body: Vec::new(),
            silent_tokens: 0,
        }
    }

    fn store(&mut self, mut token: Token) {
        if let Kind::Identifier(name) = token.kind
            && let Some(&index) = self.parameters.get(&name)
        {
            token.kind = Kind::Parameter(index);
            self.silent_tokens += 1;
        }
        self.body.push(token);
    }

    /// Runs once the body is whole, because a `.local` also covers the lines above it.
    fn mark_locals(&mut self) {
        let indices: FxHashMap<_, _> = self.locals.iter().copied().zip(0..).collect();
        for token in &mut self.body {
            if let Kind::Identifier(name) | Kind::CheapLabel(name) = token.kind
                && let Some(&index) = indices.get(&name)
            {
                token.kind = Kind::Local {
                    index,
                    is_cheap: matches!(token.kind, Kind::CheapLabel(_)),
                };
            }
        }
    }
}

impl Assembler<'_> {
    pub(super) fn store_macro(&mut self) -> Result<()> {
        let start = self.statement_place;
        let heading = self.macro_name().and_then(|(name, mut stored)| {
            self.parameters(&mut stored)?;
            self.expect_end_of_line().map(|()| (name, stored))
        });
        // Without its heading, the body would be read as code and bury the error in others.
        let (name, mut stored) = heading.map_err(Diagnostic::into_fatal)?;
        self.advance_in_body()?;
        loop {
            match self.token.kind {
                Kind::Keyword(Keyword::Directive(Directive::EndMacro)) => break,
                Kind::EndOfInput => {
                    return Err(Diagnostic::fatal(start, "this `.macro` has no `.endmacro`"));
                }
                Kind::Keyword(Keyword::Directive(Directive::Local)) => {
                    self.advance()?;
                    let locals = self.list(|this| this.local(&mut stored));
                    self.recover_from(locals.and_then(|()| self.expect_end_of_line()));
                    self.advance_in_body()?;
                }
                _ => {
                    stored.store(self.token);
                    self.advance_in_body()?;
                }
            }
        }
        stored.mark_locals();
        self.macros.insert(name, Rc::new(stored));
        self.advance()
    }

    pub(super) fn store_define(&mut self) -> Result<()> {
        let (name, mut stored) = self.macro_name()?;
        if self.accept(Kind::OpenParenthesis)? {
            self.parameters(&mut stored)?;
            self.expect(Kind::CloseParenthesis, "a name or `)`")
                .map_err(|error| {
                    error.help(
                        "a `(` after the name starts the parameters; for a value, write `0+(...)`",
                    )
                })?;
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
        // After a bad count, the body is still read, to meet its `.endrepeat`.
        let count = self.constant_within("a `.repeat` count", 0..=u32::MAX.into());
        let known = count.as_ref().ok().copied();
        self.recover_from(count.map(drop));
        let count = known.unwrap_or(0);
        let mut stored = Macro::new(place);
        if self.accept(Kind::Comma)? {
            stored.parameters.insert(self.identifier()?.0, 0);
        }
        self.expect_end_of_line()?;
        self.input.is_storing = true;
        let mut depth = 0;
        loop {
            self.advance_in_body()?;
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

    /// `.delmacro` or `.undefine`
    pub(super) fn delete_macro(&mut self, directive: Directive) -> Result<()> {
        let Kind::Identifier(name) = self.token.kind else {
            return Err(self.expected("a name"));
        };
        let (table, kind) = match directive {
            Directive::Undefine => (&mut self.defines, ".define"),
            _ => (&mut self.macros, ".macro"),
        };
        if table.remove(&name).is_none() {
            let message = format!(
                "there is no `{kind}` named `{}`",
                self.program.names.text(name)
            );
            return Err(Diagnostic::error(self.token.place, message));
        }
        self.advance()
    }

    /// Tokens are stored from here to the end of the definition.
    fn macro_name(&mut self) -> Result<(Name, Macro)> {
        self.input.is_storing = true;
        if let Kind::Identifier(name) = self.token.kind {
            let error = |cause| {
                Diagnostic::error(
                    self.token.place,
                    format!("`{}` is {cause}", self.program.names.text(name)),
                )
            };
            if self.mnemonic(name).is_some() && !self.has(Feature::UbiquitousIdents) {
                return Err(error("an instruction, so it cannot name a macro"));
            }
            if let Some(earlier) = self.macros.get(&name).or(self.defines.get(&name)) {
                return Err(
                    error("already a macro").related(Some(earlier.place), "first defined here")
                );
            }
        }
        self.identifier()
            .map(|(name, place)| (name, Macro::new(place)))
    }

    /// There may be none, and a comma may follow the last.
    fn parameters(&mut self, stored: &mut Macro) -> Result<()> {
        while let Some((name, place)) = self.optional_name()? {
            let index = stored.parameters.len() as u32;
            if stored.parameters.insert(name, index).is_some() {
                return Err(Diagnostic::error(place, "two parameters have this name"));
            }
            if !self.accept(Kind::Comma)? {
                break;
            }
        }
        Ok(())
    }

    /// Reports bad text and goes on, so that the body still ends where it should.
    fn advance_in_body(&mut self) -> Result<()> {
        loop {
            match self.advance() {
                Err(error) if !error.is_fatal() && !self.diagnostics.must_stop() => {
                    self.diagnostics.push(error)
                }
                result => return result,
            }
        }
    }

    fn local(&mut self, stored: &mut Macro) -> Result<()> {
        let (Kind::Identifier(name) | Kind::CheapLabel(name)) = self.token.kind else {
            return Err(self.expected("a name"));
        };
        stored.locals.push(name);
        self.advance()
    }
}
