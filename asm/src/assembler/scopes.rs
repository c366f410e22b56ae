//! `.proc`, `.scope` and `.enum`.

use super::Assembler;
use super::symbols::Path;
use crate::diagnostic::{Diagnostic, Result};
use crate::limits;
use crate::program::{Binary, Expression, Node, Scope, ScopeId, Span};
use crate::sources::Place;
use crate::syntax::{Directive, Keyword, Kind, Name};

pub(super) struct OpenScope {
    pub(super) place: Place,
    bytes_made_before: usize,
}

impl Assembler<'_> {
    pub(super) fn add_scope(&mut self, name: Option<Name>, parent: Option<ScopeId>) {
        let span = Span {
            start: self.location(),
            size: 0,
        };
        let module = self.program.modules.len() - 1;
        self.scope = ScopeId::new(self.program.scopes.len());
        self.program.scopes.push(Scope {
            name,
            parent,
            module,
            label: None,
            span,
        });
    }

    pub(super) fn open_proc(&mut self) -> Result<()> {
        let (name, place) = self.identifier().map_err(Diagnostic::into_fatal)?;
        let label = self.find_or_add_symbol(Path::Plain(name), place)?;
        let defined = self.define_label(label, place);
        // The scope opens whatever went wrong, to meet its `.endproc`.
        let opened = self.open_scope(Some((name, place)));
        self.program[self.scope].label = Some(label);
        defined.and(opened)
    }

    pub(super) fn open_plain_scope(&mut self) -> Result<()> {
        let name = self.optional_name()?;
        self.open_scope(name)
    }

    pub(super) fn end_scope(&mut self, directive: Directive) -> Result<()> {
        let ends_proc = directive == Directive::EndProc;
        if self.open_scopes.is_empty() || self.program[self.scope].label.is_some() != ends_proc {
            let error = self.stray(if ends_proc { ".proc" } else { ".scope" });
            return Err(error.related(
                self.open_scopes.last().map(|open| open.place),
                "this is still open",
            ));
        }
        self.close_scope();
        Ok(())
    }

    pub(super) fn enumeration(&mut self) -> Result<()> {
        let start = self.statement_place;
        let name = self.optional_name()?;
        self.expect_end_of_line()?;
        if name.is_some() {
            let opened = self.open_scope(name);
            self.diagnostics.check(opened);
        }
        let mut next = (self.program.add_node(Node::Number(0)), 0);
        while !self.diagnostics.must_stop() {
            self.is_storing = self.is_skipping();
            let result = self.advance().and_then(|()| match self.token.kind {
                Kind::EndOfInput => Err(Diagnostic::fatal(start, "this `.enum` has no `.endenum`")),
                _ if self.is_skipping() => self.skipped_line(),
                Kind::Keyword(Keyword::Directive(Directive::EndEnum)) | Kind::EndOfLine => Ok(()),
                Kind::Keyword(keyword) if keyword.is_conditional() => self
                    .conditional(keyword)
                    .and_then(|()| self.expect_end_of_line()),
                _ => self.enumerator(&mut next),
            });
            if self.diagnostics.check(result).is_none() {
                self.recover();
            } else if !self.token.kind.ends_line() {
                break;
            }
        }
        if name.is_some() {
            self.close_scope();
        }
        self.advance()
    }

    /// `next` holds the last value that was written out, and the distance from it.
    fn enumerator(&mut self, next: &mut (Expression, i64)) -> Result<()> {
        let (name, place) = self.identifier()?;
        let symbol = self.find_or_add_symbol(Path::Plain(name), place)?;
        let value = if self.accept(Kind::Operator(Binary::Equal))? {
            *next = (self.expression()?, 0);
            next.0
        } else {
            let distance = self.program.add_node(Node::Number(next.1));
            // ca65 leaves this sum unfolded, which can show in an address size.
            match self.program.plain_number(next.0) {
                Some(0) => distance,
                _ => self
                    .program
                    .add_node(Node::Binary(Binary::Add, next.0, distance)),
            }
        };
        next.1 += 1;
        self.define(symbol, value, Some(place))?;
        self.expect_end_of_line()
    }

    fn optional_name(&mut self) -> Result<Option<(Name, Place)>> {
        if self.token.kind.ends_line() {
            Ok(None)
        } else {
            self.identifier().map(Some).map_err(Diagnostic::into_fatal)
        }
    }

    fn open_scope(&mut self, name: Option<(Name, Place)>) -> Result<()> {
        let parent = self.scope;
        self.add_scope(name.map(|(name, _)| name), Some(parent));
        self.open_scopes.push(OpenScope {
            place: self.since(self.statement_place),
            bytes_made_before: self.program.bytes_made,
        });
        if self.open_scopes.len() > limits::NESTING {
            let message = format!(
                "scopes are nested deeper than the limit of {}",
                limits::NESTING
            );
            return Err(Diagnostic::fatal(self.statement_place, message));
        }
        match name {
            Some((name, place))
                if self
                    .child_scopes
                    .insert((parent, name), self.scope)
                    .is_some() =>
            {
                Err(Diagnostic::error(
                    place,
                    format!(
                        "there is already a scope `{}`",
                        self.program.names.text(name)
                    ),
                ))
            }
            _ => Ok(()),
        }
    }

    fn close_scope(&mut self) {
        let Scope {
            span,
            label,
            parent,
            ..
        } = self.program[self.scope];
        let size = self.program[span.start.section].bytes.len() as u32 - span.start.offset;
        self.program[self.scope].span.size = size;
        if let Some(label) = label {
            self.program[label].size = size;
        }
        if self
            .open_scopes
            .pop()
            .is_some_and(|open| open.bytes_made_before < self.program.bytes_made)
        {
            self.end_cheap_labels();
        }
        self.scope = parent.unwrap_or(self.root_scope);
    }
}
