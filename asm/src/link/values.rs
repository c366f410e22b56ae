//! Works out expressions once addresses are known, and matches imports to exports.

use rustc_hash::FxHashMap;

use crate::diagnostic::{Diagnostic, Diagnostics, Result, Severity};
use crate::program::{Binary, Definition, Expression, Node, Program, SectionId, SymbolId};
use crate::sources::Place;

pub(super) struct Values {
    globals: FxHashMap<String, Global>,
    section_starts: Vec<Option<usize>>,
    known: Vec<Option<i64>>,
}

#[derive(Clone, Copy)]
enum Global {
    Export(SymbolId),
    /// Made by `define = yes`.
    FromConfig(usize),
}

impl Values {
    pub(super) fn new(program: &Program, diagnostics: &mut Diagnostics) -> Self {
        let mut values = Self {
            globals: FxHashMap::default(),
            section_starts: vec![None; program.sections.len()],
            known: vec![None; program.symbols.len()],
        };
        for &symbol in &program.exports {
            let name = program.symbol_name(symbol).into();
            diagnostics.check(values.add_global(
                program,
                name,
                Global::Export(symbol),
                program[symbol].place,
            ));
        }
        values
    }

    pub(super) fn define(
        &mut self,
        program: &Program,
        name: String,
        value: usize,
        place: Place,
    ) -> Result<()> {
        self.add_global(program, name, Global::FromConfig(value), Some(place))
    }

    pub(super) fn place_section(&mut self, section: SectionId, address: usize) {
        self.section_starts[section.index()] = Some(address);
    }

    pub(super) fn check_imports(&self, program: &Program, diagnostics: &mut Diagnostics) {
        for id in (0..program.symbols.len()).map(SymbolId::new) {
            let symbol = &program[id];
            if symbol.definition == Definition::Import
                && symbol.is_used
                && !self.globals.contains_key(&*program.symbol_name(id))
            {
                let message = format!(
                    "`{}` is imported, but no module exports it",
                    program.symbol_name(id)
                );
                diagnostics.push(Diagnostic::new(Severity::Error, symbol.place, message));
            }
        }
    }

    /// Errors from here down have no place yet.
    pub(super) fn global(&mut self, program: &Program, name: &str, depth: usize) -> Result<i64> {
        match self.globals.get(name) {
            Some(&Global::FromConfig(value)) => Ok(value as i64),
            Some(&Global::Export(symbol)) => match program[symbol].constant {
                Some(value) => Ok(as_in_object_file(value)),
                None => self.symbol(program, symbol, depth),
            },
            None => Err(Diagnostic::new(
                Severity::Error,
                None,
                format!("`{name}` is not exported, nor defined above in the config"),
            )),
        }
    }

    pub(super) fn symbol(&mut self, program: &Program, id: SymbolId, depth: usize) -> Result<i64> {
        if let Some(value) = self.known[id.index()] {
            return Ok(value);
        }
        let depth = Expression::descend(depth)?;
        let value = match program[id].definition {
            Definition::Value(value) => self.expression(program, value, depth - 1)?,
            Definition::Variable(value) => as_in_object_file(value),
            Definition::Outer(outer) => self.symbol(program, outer, depth - 1)?,
            Definition::Import | Definition::Missing => {
                self.global(program, &program.symbol_name(id), depth)?
            }
        };
        self.known[id.index()] = Some(value);
        Ok(value)
    }

    pub(super) fn expression(
        &mut self,
        program: &Program,
        expression: Expression,
        depth: usize,
    ) -> Result<i64> {
        let depth = Expression::descend(depth)?;
        match program[expression] {
            Node::Number(value) => Ok(as_in_object_file(value)),
            Node::Symbol(symbol) => self.symbol(program, symbol, depth),
            Node::Address(location) => match self.section_starts[location.section.index()] {
                Some(start) => Ok(start as i64 + i64::from(location.offset)),
                None => {
                    let segment = program.names.text(program[location.section].segment);
                    let message = format!(
                        "this needs an address in segment `{segment}`, which the config has not placed"
                    );
                    Err(Diagnostic::new(Severity::Error, None, message))
                }
            },
            Node::Unary(operator, operand) => {
                Ok(operator.apply(self.expression(program, operand, depth)?))
            }
            Node::Binary(operator, left, right) => {
                match (operator, self.expression(program, left, depth)?) {
                    (Binary::And, 0) => Ok(0),
                    (Binary::Or, left) if left != 0 => Ok(1),
                    // ld65 shifts the sign in, where ca65 shifts in zeros.
                    (Binary::ShiftRight, left @ ..0) => {
                        Ok(!operator.apply(!left, self.expression(program, right, depth)?)?)
                    }
                    (_, left) => operator.apply(left, self.expression(program, right, depth)?),
                }
            }
        }
    }

    fn add_global(
        &mut self,
        program: &Program,
        name: String,
        global: Global,
        place: Option<Place>,
    ) -> Result<()> {
        let earlier = match self.globals.get(&name) {
            Some(&Global::Export(symbol)) => program[symbol].place,
            Some(Global::FromConfig(_)) => None,
            None => {
                self.globals.insert(name, global);
                return Ok(());
            }
        };
        Err(Diagnostic::new(
            Severity::Error,
            place,
            format!("`{name}` is exported twice"),
        )
        .related(earlier, "also here"))
    }
}

/// ca65 hands numbers to ld65 as signed 32 bits.
fn as_in_object_file(value: i64) -> i64 {
    (value as i32).into()
}
