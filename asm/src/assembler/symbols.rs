//! Finds and defines symbols.
//!
//! A plain name always makes an entry in the current scope. If that is still undefined when the
//! module ends, it is bound to a symbol further out. Until then it has no value.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::Assembler;
use crate::diagnostics::{Diagnostic, Result, nearest};
use crate::program::{AddressSize, Definition, Expression, Node, Program, ScopeId, SymbolId};
use crate::sources::Place;
use crate::syntax::{Kind, Name, Names};

#[derive(Default)]
pub(super) struct SymbolTable {
    scoped: FxHashMap<(ScopeId, Name), SymbolId>,
    cheap: FxHashMap<(SymbolId, Name), SymbolId>,
    /// The ordinary symbol defined last. Cheap labels belong to it.
    cheap_owner: Option<SymbolId>,
    /// By their count from the start of the module.
    unnamed: FxHashMap<usize, SymbolId>,
    unnamed_defined: usize,
}

/// A symbol as the source names it.
#[derive(Clone, Copy)]
pub(super) enum Path {
    Plain(Name),
    Cheap(Name),
    Qualified(ScopeId, Name),
}

impl Path {
    pub(super) fn name(self) -> Name {
        let (Self::Plain(name) | Self::Cheap(name) | Self::Qualified(_, name)) = self;
        name
    }
}

impl SymbolTable {
    /// The entries of the same name in the scopes around a symbol's own, innermost first.
    pub(super) fn outer_namesakes(
        &self,
        program: &Program,
        symbol: SymbolId,
    ) -> impl Iterator<Item = SymbolId> {
        let symbol = &program[symbol];
        let name = symbol.name.filter(|_| symbol.owner.is_none());
        program
            .scopes_outwards(symbol.scope)
            .skip(1)
            .filter_map(move |scope| self.scoped.get(&(scope, name?)).copied())
    }
}

impl Assembler<'_> {
    pub(super) fn symbol_path(&mut self) -> Result<(Path, Place)> {
        let start = self.token.place;
        if let Kind::CheapLabel(name) = self.token.kind {
            self.advance()?;
            return Ok((Path::Cheap(name), start));
        }
        let mut scope = self.accept(Kind::ColonColon)?.then_some(self.root_scope);
        loop {
            let (name, place) = self.identifier()?;
            if !self.accept(Kind::ColonColon)? {
                return Ok((
                    scope.map_or(Path::Plain(name), |scope| Path::Qualified(scope, name)),
                    start.to(place),
                ));
            }
            let path = scope.map_or(Path::Plain(name), |scope| Path::Qualified(scope, name));
            let parent = scope.unwrap_or(self.scope);
            scope = self
                .find_scope(path)
                .or_else(|| Some(self.await_scope(parent, name)));
        }
    }

    pub(super) fn find_or_add_symbol(&mut self, path: Path, place: Place) -> Result<SymbolId> {
        let program = &mut *self.program;
        let (scope, name) = match path {
            Path::Plain(name) => (self.scope, name),
            Path::Qualified(scope, name) => (scope, name),
            Path::Cheap(name) => {
                let error =
                    || Diagnostic::error(place, "a cheap label needs an ordinary label above it");
                let owner = self.symbols.cheap_owner.ok_or_else(error)?;
                let add = || program.add_symbol(Some(name), self.scope, Some(place));
                let symbol = *self.symbols.cheap.entry((owner, name)).or_insert_with(add);
                program[symbol].owner = Some(owner);
                return Ok(symbol);
            }
        };
        let add = || program.add_symbol(Some(name), scope, Some(place));
        let symbol = *self.symbols.scoped.entry((scope, name)).or_insert_with(add);
        if scope != self.scope
            && program
                .scopes_outwards(self.scope)
                .all(|open| open != scope)
        {
            program[symbol].must_be_in_scope = true;
        }
        Ok(symbol)
    }

    pub(super) fn symbol_reference(&mut self) -> Result<Expression> {
        let (path, place) = self.symbol_path()?;
        let id = self.find_or_add_symbol(path, place)?;
        let symbol = &mut self.program[id];
        symbol.is_used = true;
        symbol.mentions += 1;
        let node = match symbol.definition {
            Definition::Variable(value) => Node::Number(value),
            _ => Node::Symbol(id),
        };
        Ok(self.program.add_node(node))
    }

    /// The nearest entry decides, even one that a mere reference made.
    pub(super) fn find_symbol(&self, path: Path) -> Option<SymbolId> {
        let table = &self.symbols;
        let symbol = match path {
            Path::Plain(name) => self
                .program
                .scopes_outwards(self.scope)
                .find_map(|scope| table.scoped.get(&(scope, name))),
            Path::Qualified(scope, name) => table.scoped.get(&(scope, name)),
            Path::Cheap(name) => table.cheap.get(&(table.cheap_owner?, name)),
        };
        symbol.copied()
    }

    /// Reads a name.
    pub(super) fn is_defined(&mut self) -> Result<bool> {
        let (path, _) = self.symbol_path()?;
        Ok(self
            .find_symbol(path)
            .is_some_and(|id| self.program[id].definition.has_value()))
    }

    /// Reads a name.
    pub(super) fn is_referenced(&mut self) -> Result<bool> {
        let (path, _) = self.symbol_path()?;
        Ok(self
            .find_symbol(path)
            .is_some_and(|id| self.program[id].is_used || self.program[id].is_exported))
    }

    /// The names that this module has defined so far, to suggest one.
    pub(super) fn symbol_names(&self) -> impl Iterator<Item = Cow<'_, str>> {
        let symbols = self
            .symbols
            .scoped
            .values()
            .filter(|&&id| self.program[id].definition.has_value());
        symbols.map(|&id| self.program.symbol_name(id))
    }

    pub(super) fn scope_names(&self) -> impl Iterator<Item = Cow<'_, str>> {
        self.child_scopes
            .keys()
            .map(|&(_, name)| self.program.names.text(name))
    }

    pub(super) fn predefine(&mut self, name: &str, value: i64) -> Result<()> {
        if !Names::is_identifier(name.as_bytes()) {
            return Err(Diagnostic::cannot_run(format!(
                "cannot define `{name}`: it is not a valid name"
            )));
        }
        let name = self.program.names.intern(name.as_bytes());
        let symbol = self.find_or_add_symbol(Path::Plain(name), self.token.place)?;
        let value = self.program.add_node(Node::Number(value));
        self.define(symbol, value, None)
    }

    pub(super) fn define_label(&mut self, symbol: SymbolId, place: Place) -> Result<()> {
        let address = self.program.add_node(self.address_after(0));
        self.define(symbol, address, Some(place))?;
        self.program[symbol].location = Some(self.location());
        self.program[symbol].is_label = true;
        Ok(())
    }

    pub(super) fn define(
        &mut self,
        id: SymbolId,
        value: Expression,
        place: Option<Place>,
    ) -> Result<()> {
        let at = place.unwrap_or(self.statement_place);
        if self.program[id].definition != Definition::Missing {
            return Err(self.already_defined(id, at));
        }
        let address_size = self.analyse(value, at)?.address_size;
        let symbol = &mut self.program[id];
        symbol.definition = Definition::Value(value);
        symbol.address_size = address_size;
        symbol.place = place;
        if symbol.owner.is_none() {
            self.symbols.cheap_owner = Some(id);
        }
        Ok(())
    }

    pub(super) fn set_variable(
        &mut self,
        mut id: SymbolId,
        value: i64,
        place: Place,
    ) -> Result<()> {
        let symbol = &self.program[id];
        match (symbol.definition, symbol.name, symbol.owner) {
            _ if symbol.is_exported || symbol.is_global => {
                return Err(Diagnostic::error(
                    place,
                    "a `.set` variable cannot leave its module",
                ));
            }
            // Uses above the first `.set` get the first value, so they keep a symbol of their own.
            (Definition::Missing, Some(name), owner) if symbol.is_used => {
                let scope = symbol.scope;
                self.program[id].definition = Definition::Variable(value);
                id = self.program.add_symbol(Some(name), scope, Some(place));
                self.program[id].owner = owner;
                self.program[id].is_used = true;
                match owner {
                    Some(owner) => self.symbols.cheap.insert((owner, name), id),
                    None => self.symbols.scoped.insert((scope, name), id),
                };
            }
            (Definition::Missing | Definition::Variable(_), ..) => {}
            _ => return Err(self.already_defined(id, place)),
        }
        let symbol = &mut self.program[id];
        symbol.definition = Definition::Variable(value);
        symbol.address_size = Some(AddressSize::of(value));
        if symbol.owner.is_none() {
            self.symbols.cheap_owner = Some(id);
        }
        Ok(())
    }

    /// Starts a new region for cheap labels, as ca65 does at the end of a scope that has a size.
    pub(super) fn end_cheap_labels(&mut self) {
        self.symbols.cheap_owner = Some(self.program.add_symbol(None, self.scope, None));
    }

    pub(super) fn define_unnamed_label(&mut self) {
        let id = self.unnamed_label_at(self.symbols.unnamed_defined);
        self.symbols.unnamed_defined += 1;
        let address = self.program.add_node(self.address_after(0));
        self.program[id].definition = Definition::Value(address);
        self.program[id].location = Some(self.location());
    }

    pub(super) fn unnamed_label(&mut self, distance: i32) -> Result<SymbolId> {
        let from_next = if distance > 0 { distance - 1 } else { distance };
        let error = || {
            Diagnostic::error(
                self.token.place,
                "there are not that many unnamed labels above",
            )
        };
        let index = self
            .symbols
            .unnamed_defined
            .checked_add_signed(from_next as isize)
            .ok_or_else(error)?;
        let symbol = self.unnamed_label_at(index);
        self.program[symbol].is_used = true;
        self.program[symbol].mentions += 1;
        Ok(symbol)
    }

    pub(super) fn why_not_constant(&self, missing: SymbolId) -> String {
        let name = self.program.symbol_name(missing);
        let mut namesakes = self.symbols.outer_namesakes(self.program, missing);
        let Some(outer) = namesakes.find(|&outer| self.program[outer].definition.has_value())
        else {
            return match nearest(&name, self.symbol_names()).filter(|near| *near != name) {
                Some(near) => {
                    format!("`{name}` is not defined above this line; did you mean `{near}`?")
                }
                None => format!("`{name}` is not defined above this line"),
            };
        };
        let path = format!("::{}", self.program.full_name(outer, "::"));
        format!(
            "write `{path}`: this scope may yet define its own `{name}`, so ca65 does not use the outer one here"
        )
    }

    fn unnamed_label_at(&mut self, index: usize) -> SymbolId {
        let add = || {
            self.program
                .add_symbol(None, self.scope, Some(self.token.place))
        };
        *self.symbols.unnamed.entry(index).or_insert_with(add)
    }

    fn already_defined(&self, symbol: SymbolId, place: Place) -> Diagnostic {
        let name = self.program.symbol_name(symbol);
        let error = Diagnostic::error(place, format!("`{name}` is already defined"));
        match (self.program[symbol].place, self.program[symbol].definition) {
            (None, _) => error.help(format!(
                "`-D` defines it; to give a default, put this line under `.ifndef {name}`"
            )),
            (earlier, Definition::Import) => error.related(earlier, "imported here"),
            (earlier, _) => error.related(earlier, "first defined here"),
        }
    }
}
