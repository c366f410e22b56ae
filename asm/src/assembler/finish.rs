//! The end of a module: binds the names left open, and fills in what needs no linker.

use super::Assembler;
use crate::diagnostics::{Diagnostic, Result};
use crate::program::{
    AddressSize, Assertion, Binary, Definition, Encoding, Fit, Node, Patch, Program, ScopeKind,
    SymbolId,
};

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
            let closer = if matches!(self.program[self.scope].kind, ScopeKind::Proc(_)) {
                ".endproc"
            } else {
                ".endscope"
            };
            self.diagnostics.push(Diagnostic::fatal(
                place,
                format!("this scope has no `{closer}`"),
            ));
        }
        if self.diagnostics.must_stop() {
            return;
        }
        let symbols = self.program.symbol_ids().skip(start.symbols);
        for symbol in symbols.clone() {
            self.settle_global(symbol);
        }
        for symbol in symbols.clone() {
            self.bind(symbol);
        }
        for symbol in symbols.clone().rev() {
            self.attempt(|this| this.settle_size(symbol));
        }
        for symbol in symbols {
            self.attempt(|this| this.export(symbol));
        }
        for patch in self.program.patches.split_off(start.patches) {
            self.attempt(|this| this.fill_in(patch));
        }
        for assertion in self.program.assertions.split_off(start.assertions) {
            self.attempt(|this| this.judge(assertion));
        }
    }

    fn attempt(&mut self, step: impl FnOnce(&mut Self) -> Result<()>) {
        if !self.diagnostics.must_stop() {
            self.program.budget.start_line();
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

    fn bind(&mut self, id: SymbolId) {
        let symbol = &self.program[id];
        let (is_used, is_exported) = (symbol.is_used, symbol.is_exported);
        if symbol.definition != Definition::Missing || !(is_used || is_exported) {
            return;
        }
        let Some(outer) = self.outer_meaning(id) else {
            if self.switches.imports_the_undefined && symbol.name.is_some() && !is_exported {
                self.program[id].definition = Definition::Import;
                self.program[id].address_size = Some(AddressSize::Absolute);
            } else {
                self.program.undefined.push(id);
            }
            return;
        };
        self.program[id].definition = Definition::Outer(outer);
        self.program[id].is_exported = false;
        self.program[outer].is_used |= is_used;
        self.program[outer].is_exported |= is_exported;
    }

    fn outer_meaning(&self, id: SymbolId) -> Option<SymbolId> {
        let program = &*self.program;
        let namesakes = self.symbols.outer_namesakes(program, id).filter(|&outer| {
            !program[id].must_be_in_scope
                && !matches!(
                    program[outer].definition,
                    Definition::Missing | Definition::Outer(_)
                )
        });
        // ca65 settles the newest names first. So an older `.global` is not yet an import, and
        // gives way to a symbol further out.
        namesakes.min_by_key(|&outer| {
            let symbol = &program[outer];
            let is_unsettled = symbol.is_global
                && symbol.definition == Definition::Import
                && outer.index() < id.index();
            is_unsettled && program[symbol.scope].parent.is_some()
        })
    }

    /// A symbol that was defined from later ones gets its address size now.
    fn settle_size(&mut self, id: SymbolId) -> Result<()> {
        let symbol = &self.program[id];
        if let (Definition::Value(value), None) = (symbol.definition, symbol.address_size) {
            let place = symbol.place.unwrap_or(self.statement_place);
            self.program[id].address_size = self.analyse(value, place)?.address_size;
        }
        Ok(())
    }

    fn export(&mut self, id: SymbolId) -> Result<()> {
        let symbol = &self.program[id];
        let (place, is_exported) = (
            symbol.place.unwrap_or(self.statement_place),
            symbol.is_exported,
        );
        match symbol.definition {
            Definition::Value(value) => {
                // ca65 finds no fault in a symbol that has its size, and that nothing uses.
                let info = match self.analyse(value, place) {
                    Err(_) if !is_exported && !self.program.budget.is_exhausted => return Ok(()),
                    info => info?,
                };
                if is_exported {
                    self.program.exports.push(id);
                }
                self.program[id].constant = info.constant();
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
        let info = self.analyse(patch.value, patch.place)?;
        if let Some(value) = info.constant() {
            return patch.write(value, &mut self.program[patch.location.section].bytes);
        }
        // ca65 judges by address size here, before it can know whether the value will fit.
        if info.missing.is_none()
            && !(patch.fit == Fit::Cut || self.settings.relaxes_checks)
            && info
                .address_size
                .is_some_and(|size| size as usize > patch.encoding.size())
            && !self.is_masked_to_fit(&patch)?
        {
            if patch.fit == Fit::Pointer {
                return Err(patch.pointer_outside_zero_page("has an absolute address"));
            }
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
                    "this has a term wider than the value that fits here",
                    "ca65 sizes such an expression by its widest term, and a negative one is 32 bits wide",
                ),
            };
            return Err(Diagnostic::error(patch.place, message).help(patch.or_force_range(help)));
        }
        // ld65 swaps the low two bytes, whatever lies above them.
        let fit = match patch.encoding {
            Encoding::BigEndianWord => Fit::Cut,
            _ => patch.fit,
        };
        self.program.patches.push(Patch { fit, ..patch });
        Ok(())
    }

    /// As in `#label & $FF`, which ca65 has taken since 2.19.
    fn is_masked_to_fit(&mut self, patch: &Patch) -> Result<bool> {
        let Node::Binary(Binary::BitAnd, left, right) = self.program[patch.value] else {
            return Ok(false);
        };
        let [left, right] = [left, right].map(|side| self.analyse(side, patch.place));
        let mask = left?.constant().or(right?.constant());
        Ok(mask.is_some_and(|mask| AddressSize::of(mask) as usize <= patch.encoding.size()))
    }

    /// The linker's numbers are narrower, so a condition that is known now is worked out now.
    fn judge(&mut self, mut assertion: Assertion) -> Result<()> {
        match self
            .analyse(assertion.condition, assertion.place)?
            .constant()
        {
            None => {}
            Some(0) if assertion.waits_for_link => {
                assertion.condition = self.program.add_node(Node::Number(0));
            }
            Some(0) => return Err(assertion.failure(&self.program.names)),
            Some(_) => return Ok(()),
        }
        self.program.assertions.push(assertion);
        Ok(())
    }
}
