//! Symbols and scopes.

use super::{AddressSize, Expression, Location, Program, Span};
use crate::sources::Place;
use crate::syntax::Name;

super::index_type!(SymbolId, symbols, Symbol);
super::index_type!(ScopeId, scopes, Scope);

pub(crate) struct Symbol {
    /// An unnamed label has none.
    pub(crate) name: Option<Name>,
    pub(crate) scope: ScopeId,
    /// For a cheap label, the symbol that it follows.
    pub(crate) owner: Option<SymbolId>,
    pub(crate) definition: Definition,
    /// Unknown while it rests on a symbol that is not yet defined.
    pub(crate) address_size: Option<AddressSize>,
    /// Where it is defined or, until then, first named. A `-D` has no place.
    pub(crate) place: Option<Place>,
    /// Its value, if that proved constant when its module ended.
    pub(crate) constant: Option<i64>,
    pub(crate) is_label: bool,
    /// Where a label stands, even after `.org`.
    pub(crate) location: Option<Location>,
    /// The bytes made on a label's line, or in its `.proc`, or taken by a member of a struct.
    pub(crate) size: Option<u32>,
    pub(crate) is_used: bool,
    /// How often an expression of its module names it.
    pub(crate) mentions: u32,
    /// Named from outside its scope, so that it cannot stand for a symbol further out.
    pub(crate) must_be_in_scope: bool,
    pub(crate) is_exported: bool,
    /// Exported if the module defines it, and imported if not.
    pub(crate) is_global: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Definition {
    Missing,
    Value(Expression),
    /// The latest value given by `.set`.
    Variable(i64),
    Import,
    /// The symbol of an enclosing scope that this name turned out to mean.
    Outer(SymbolId),
}

pub(crate) struct Scope {
    pub(crate) name: Option<Name>,
    pub(crate) parent: Option<ScopeId>,
    pub(crate) module: usize,
    pub(crate) kind: ScopeKind,
    /// What `.sizeof` gives, once it has ended.
    pub(crate) size: Option<u32>,
    /// Its bytes in the segment where it began.
    pub(crate) span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ScopeKind {
    Plain,
    /// With its label.
    Proc(SymbolId),
    Enum,
    /// Or a union.
    Struct,
    /// It has been named, and is not defined so far.
    Awaited,
}

impl Definition {
    pub(crate) fn has_value(self) -> bool {
        matches!(self, Self::Value(_) | Self::Variable(_))
    }
}

impl Program {
    pub(crate) fn add_symbol(
        &mut self,
        name: Option<Name>,
        scope: ScopeId,
        place: Option<Place>,
    ) -> SymbolId {
        self.budget.count(super::ItemKind::Symbol);
        self.symbols.push(Symbol {
            name,
            scope,
            owner: None,
            definition: Definition::Missing,
            address_size: None,
            place,
            constant: None,
            is_label: false,
            location: None,
            size: None,
            is_used: false,
            mentions: 0,
            must_be_in_scope: false,
            is_exported: false,
            is_global: false,
        });
        SymbolId::new(self.symbols.len() - 1)
    }

    /// Follows a name out of its scope.
    pub(crate) fn meaning(&self, symbol: SymbolId) -> SymbolId {
        match self[symbol].definition {
            Definition::Outer(outer) => outer,
            _ => symbol,
        }
    }

    pub(crate) fn symbol_name(&self, symbol: SymbolId) -> std::borrow::Cow<'_, str> {
        self[symbol]
            .name
            .map_or(":".into(), |name| self.names.text(name))
    }

    /// With the named scopes around it, as in `player::jump`.
    pub(crate) fn full_name(&self, symbol: SymbolId, separator: &str) -> String {
        let scopes = self
            .scopes_outwards(self[symbol].scope)
            .filter_map(|scope| self[scope].name);
        scopes.fold(self.symbol_name(symbol).into(), |inner, scope| {
            format!("{}{separator}{inner}", self.names.text(scope))
        })
    }

    pub(crate) fn symbol_ids(
        &self,
    ) -> impl DoubleEndedIterator<Item = SymbolId> + ExactSizeIterator + Clone + use<> {
        (0..self.symbols.len()).map(SymbolId::new)
    }

    /// A scope and those around it, innermost first.
    pub(crate) fn scopes_outwards(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&inner| self[inner].parent)
    }
}
