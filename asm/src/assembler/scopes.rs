//! `.proc` and `.scope`.

use super::Assembler;
use super::symbols::Path;
use crate::diagnostics::{Diagnostic, Result};
use crate::limits;
use crate::program::{ItemKind, Scope, ScopeId, ScopeKind, Span};
use crate::sources::Place;
use crate::syntax::{Directive, Kind, Name};

pub(super) struct OpenScope {
    pub(super) place: Place,
    /// The count of changes of segment before it.
    changes_before: usize,
}

impl Assembler<'_> {
    pub(super) fn add_scope(
        &mut self,
        name: Option<Name>,
        parent: Option<ScopeId>,
        kind: ScopeKind,
    ) -> ScopeId {
        self.program.budget.count(ItemKind::Scope);
        self.program.scopes.push(Scope {
            name,
            parent,
            module: self.program.modules.len() - 1,
            kind,
            size: None,
            span: self.empty_span(),
        });
        ScopeId::new(self.program.scopes.len() - 1)
    }

    /// Makes a place for a scope that is named above its definition.
    pub(super) fn await_scope(&mut self, parent: ScopeId, name: Name) -> ScopeId {
        let scope = self.add_scope(Some(name), Some(parent), ScopeKind::Awaited);
        self.child_scopes.insert((parent, name), scope);
        scope
    }

    pub(super) fn find_scope(&self, path: Path) -> Option<ScopeId> {
        let child_of = |parent| self.child_scopes.get(&(parent, path.name())).copied();
        match path {
            Path::Plain(_) => self.program.scopes_outwards(self.scope).find_map(child_of),
            Path::Qualified(parent, _) => child_of(parent),
            Path::Cheap(_) => None,
        }
    }

    pub(super) fn open_proc(&mut self) -> Result<()> {
        let (name, place) = self.identifier().map_err(Diagnostic::into_fatal)?;
        let label = self.find_or_add_symbol(Path::Plain(name), place)?;
        let defined = self.define_label(label, place);
        // The scope opens whatever went wrong, to meet its `.endproc`.
        let opened = self.open_scope(Some((name, place)), ScopeKind::Proc(label));
        if let Some(size) = self.address_size_suffix()? {
            self.program[label].address_size = Some(size);
        }
        defined.and(opened)
    }

    pub(super) fn open_plain_scope(&mut self) -> Result<()> {
        let name = self.optional_name()?;
        self.open_scope(name, ScopeKind::Plain)?;
        self.address_size_suffix().map(drop)
    }

    pub(super) fn end_scope(&mut self, directive: Directive) -> Result<()> {
        let ends_proc = directive == Directive::EndProc;
        let is_proc = matches!(self.program[self.scope].kind, ScopeKind::Proc(_));
        if self.open_scopes.is_empty() || is_proc != ends_proc {
            let error = self.stray(if ends_proc { ".proc" } else { ".scope" });
            return Err(error.related(
                self.open_scopes.last().map(|open| open.place),
                "this is still open",
            ));
        }
        let changes = self
            .open_scopes
            .last()
            .map_or(0, |open| self.segments.changes.len() - open.changes_before);
        self.spend_tokens(changes)?;
        self.close_scope();
        Ok(())
    }

    pub(super) fn optional_name(&mut self) -> Result<Option<(Name, Place)>> {
        match self.token.kind {
            Kind::Identifier(_) => self.identifier().map(Some),
            _ => Ok(None),
        }
    }

    pub(super) fn open_scope(
        &mut self,
        name: Option<(Name, Place)>,
        kind: ScopeKind,
    ) -> Result<()> {
        let parent = self.scope;
        let earlier = name.and_then(|(name, _)| self.find_scope(Path::Qualified(parent, name)));
        let awaited = earlier.filter(|&scope| self.program[scope].kind == ScopeKind::Awaited);
        self.scope = awaited
            .unwrap_or_else(|| self.add_scope(name.map(|(name, _)| name), Some(parent), kind));
        self.program[self.scope].kind = kind;
        self.program[self.scope].span = self.empty_span();
        self.open_scopes.push(OpenScope {
            place: self.since(self.statement_place),
            changes_before: self.segments.changes.len(),
        });
        if self.open_scopes.len() > limits::NESTING {
            let message = format!(
                "scopes are nested deeper than the limit of {}",
                limits::NESTING
            );
            return Err(Diagnostic::fatal(self.statement_place, message));
        }
        let Some((name, place)) = name else {
            return Ok(());
        };
        self.child_scopes.insert((parent, name), self.scope);
        if earlier != awaited {
            let name = self.program.names.text(name);
            return Err(Diagnostic::error(
                place,
                format!("there is already a scope `{name}`"),
            ));
        }
        Ok(())
    }

    fn empty_span(&self) -> Span {
        Span {
            start: self.location(),
            size: 0,
        }
    }

    pub(super) fn close_scope(&mut self) {
        let Scope {
            span, kind, parent, ..
        } = self.program[self.scope];
        let changes_before = self.open_scopes.pop().map_or(0, |open| open.changes_before);
        let growth = |start: crate::program::Location| {
            self.program[start.section].bytes.len() as u32 - start.offset
        };
        let own_size = growth(span.start);
        // ca65's size of a scope with no bytes in its own segment is that in the first other one.
        let others = self.segments.changes[changes_before..].iter().copied();
        let first_other = others
            .filter(|&start| growth(start) > 0)
            .min_by_key(|start| start.section.index());
        let size = Some(own_size)
            .filter(|&size| size > 0)
            .or(first_other.map(growth));

        self.program[self.scope].span.size = own_size;
        self.program[self.scope].size = size;
        if let ScopeKind::Proc(label) = kind {
            self.program[label].size = Some(own_size);
        }
        if size.is_some() {
            self.end_cheap_labels();
        }
        self.scope = parent.unwrap_or(self.root_scope);
    }
}
