//! The end of a module: binds the names left open, and fills in what needs no linker.

use super::Assembler;
use crate::diagnostic::{Diagnostic, Result};
use crate::program::{Definition, Encoding, Node, Patch, Program, SymbolId};

/// The lengths of the program's lists before a module added to them.
pub(super) struct ModuleStart {
    symbols: usize,
    patches: usize,
    assertions: usize,
}

impl ModuleStart {
    pub(super) fn of(program: &Program) -> Self {
        Self {
            symbols: program.symbols.len(),
            patches: program.patches.len(),
            assertions: program.assertions.len(),
        }
    }
}

impl Assembler<'_> {
    pub(super) fn finish(&mut self, start: ModuleStart) {
        if let Some(open) = self.conditionals.last() {
            self.diagnostics.push(Diagnostic::fatal(
                open.place,
                "this conditional has no `.endif`",
            ));
        }
        if let Some(place) = self.open_scopes.last().map(|open| open.place) {
            let closer = if self.program[self.scope].label.is_some() {
                ".endproc"
            } else {
                ".endscope"
            };
            self.diagnostics.push(Diagnostic::fatal(
                place,
                format!("this scope has no `{closer}`"),
            ));
        }
        let symbols = (start.symbols..self.program.symbols.len()).map(SymbolId::new);
        for symbol in symbols.clone() {
            self.settle_global(symbol);
        }
        for symbol in symbols.clone() {
            self.attempt(|this| this.bind(symbol));
        }
        for symbol in symbols {
            self.attempt(|this| this.export(symbol));
        }
        for patch in self.program.patches.split_off(start.patches) {
            self.attempt(|this| this.fill_in(patch));
        }
        for index in start.assertions..self.program.assertions.len() {
            self.attempt(|this| this.simplify_assertion(index));
        }
    }

    fn attempt(&mut self, step: impl FnOnce(&mut Self) -> Result<()>) {
        if !self.diagnostics.must_stop() {
            let result = step(self);
            self.diagnostics.check(result);
        }
    }

    fn settle_global(&mut self, id: SymbolId) {
        let symbol = &mut self.program[id];
        match symbol.definition {
            Definition::Missing if symbol.is_global && !symbol.is_exported => {
                symbol.definition = Definition::Import
            }
            Definition::Value(_) => symbol.is_exported |= symbol.is_global,
            _ => {}
        }
    }

    fn bind(&mut self, id: SymbolId) -> Result<()> {
        let symbol = &self.program[id];
        let (is_used, is_exported) = (symbol.is_used, symbol.is_exported);
        if symbol.definition != Definition::Missing || !(is_used || is_exported) {
            return Ok(());
        }
        let is_bound = |&outer: &SymbolId| {
            !matches!(
                self.program[outer].definition,
                Definition::Missing | Definition::Outer(_)
            )
        };
        let outer = self
            .symbols
            .outer_namesakes(self.program, id)
            .find(is_bound)
            .filter(|_| !symbol.must_be_in_scope);
        let Some(outer) = outer else {
            return Err(self.undefined(id));
        };
        let found = &self.program[outer];
        if found.is_global
            && found.definition == Definition::Import
            && self
                .symbols
                .outer_namesakes(self.program, outer)
                .any(|further| self.program[further].definition.has_value())
        {
            // ca65 sometimes takes the definition and sometimes the import.
            let what = "a `.global` that hides an outer symbol from an inner scope";
            return Err(
                Diagnostic::unsupported(found.place.unwrap_or(self.statement_place), what)
                    .related(symbol.place, "used here"),
            );
        }
        self.program[id].definition = Definition::Outer(outer);
        self.program[id].is_exported = false;
        self.program[outer].is_used |= is_used;
        self.program[outer].is_exported |= is_exported;
        Ok(())
    }

    fn undefined(&self, id: SymbolId) -> Diagnostic {
        let symbol = &self.program[id];
        let place = symbol.place.unwrap_or(self.statement_place);
        if symbol.name.is_none() {
            return Diagnostic::error(place, "there are not that many unnamed labels below");
        }
        let error = Diagnostic::error(
            place,
            format!("`{}` is not defined", self.program.symbol_name(id)),
        );
        match symbol.owner {
            Some(_) => error.help("a cheap label is known only between two ordinary labels, assignments or ends of scopes"),
            None => error,
        }
    }

    fn export(&mut self, id: SymbolId) -> Result<()> {
        let symbol = &self.program[id];
        let (place, is_exported) = (
            symbol.place.unwrap_or(self.statement_place),
            symbol.is_exported,
        );
        match symbol.definition {
            // Every symbol is studied, so that one that depends on itself is found even if unused.
            Definition::Value(value) => {
                let facts = self.study(value, place)?;
                if is_exported {
                    self.program.exports.push(id);
                }
                self.program[id].constant = facts.constant();
            }
            Definition::Import | Definition::Variable(_) if is_exported => {
                let message = format!(
                    "`{}` is an import or a variable, so it cannot be exported",
                    self.program.symbol_name(id)
                );
                return Err(Diagnostic::error(place, message));
            }
            _ => {}
        }
        Ok(())
    }

    fn fill_in(&mut self, patch: Patch) -> Result<()> {
        let facts = self.study(patch.value, patch.place)?;
        if let Some(value) = facts.constant() {
            return patch.write(value, &mut self.program[patch.location.section].bytes);
        }
        // ca65 judges by address size here, before it can know whether the value will fit.
        if facts.missing.is_none()
            && facts
                .address_size
                .is_some_and(|size| size as usize > patch.encoding.size())
        {
            let (message, help) = match patch.encoding {
                Encoding::Branch => (
                    "a branch must go to a label in its own segment and module",
                    "branch around a `jmp`",
                ),
                Encoding::Byte => (
                    "this has a term wider than 8 bits, such as an address, where only a byte fits",
                    "take one byte of it with `<(...)` or `>(...)`",
                ),
                _ => (
                    "this has a term wider than 16 bits, where only a word fits",
                    "ca65 sizes such an expression by its widest term, and a negative one is 32 bits wide",
                ),
            };
            return Err(Diagnostic::error(patch.place, message).help(help));
        }
        self.program.patches.push(patch);
        Ok(())
    }

    /// The linker's numbers are narrower, so a condition that is known now is worked out now.
    fn simplify_assertion(&mut self, index: usize) -> Result<()> {
        let assertion = &self.program.assertions[index];
        if let Some(value) = self.study(assertion.condition, assertion.place)?.constant() {
            self.program.assertions[index].condition =
                self.program.add_node(Node::Number((value != 0).into()));
        }
        Ok(())
    }
}
