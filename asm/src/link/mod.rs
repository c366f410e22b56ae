//! The linker: places the segments, works out the values that waited for that, and makes the files.

mod attributes;
mod config;
mod config_syntax;
mod files;
mod layout;
mod overflow;
mod tables;
mod values;

pub(crate) use config::{SegmentKind, parse_config};
pub(crate) use files::OutputFile;
pub(crate) use layout::Layout;
pub(crate) use values::Export;

use std::collections::BTreeMap;

use crate::diagnostics::{Diagnostic, Diagnostics};
use crate::program::{Definition, Node, Program, Statement, SymbolId};
use crate::settings::Settings;
use config::Config;
use values::Values;

pub(crate) struct Linked {
    pub(crate) files: Vec<OutputFile>,
    pub(crate) layout: Layout,
    /// The value of each symbol that its module defines, by `SymbolId`.
    pub(crate) symbol_values: Vec<Option<i64>>,
    pub(crate) exports: BTreeMap<String, Export>,
}

/// After errors in the modules, this only looks for more. Returns nothing if there were any.
pub(crate) fn link(
    config: &Config,
    settings: &Settings,
    program: &mut Program,
    diagnostics: &mut Diagnostics,
) -> Option<Linked> {
    let earlier_errors = diagnostics.error_count();
    tables::add(config, program);
    let mut values = Values::new(config, settings, program, diagnostics);
    let layout = Layout::new(config, settings, program, &mut values, diagnostics);
    let layout = diagnostics.check(layout)?;
    let is_placed = diagnostics.error_count() == earlier_errors;
    values.check_imports(program, diagnostics);
    if !is_placed {
        return None;
    }

    // In order of definition, so that a long chain of symbols is worked out a link at a time.
    let value_of = |id: SymbolId| {
        program[id]
            .definition
            .has_value()
            .then(|| values.symbol(program, id, 0).ok())?
    };
    let symbol_values = program.symbol_ids().map(value_of).collect();
    fill_in_patches(program, &layout, &mut values, diagnostics);
    // A line with an error makes no bytes, so the addresses after it are not those asserted.
    check_assertions(program, &mut values, earlier_errors == 0, diagnostics);
    if diagnostics.has_errors() {
        return None;
    }
    Some(Linked {
        files: files::write(program, &layout, diagnostics),
        exports: values.exports(program),
        layout,
        symbol_values,
    })
}

impl Linked {
    /// The file `%O` or, if the config names every file itself, the first.
    pub(crate) fn rom(&self) -> Option<&OutputFile> {
        self.files
            .iter()
            .find(|file| file.is_output())
            .or(self.files.first())
    }

    pub(crate) fn rom_bytes(&self) -> &[u8] {
        self.rom().map_or(&[], |file| &file.bytes)
    }

    /// The address at which a statement runs.
    pub(crate) fn address(&self, statement: &Statement) -> Option<usize> {
        let fixed = statement.fixed_address.map(|address| address as usize);
        fixed.or_else(|| self.layout.address(statement.span.start))
    }

    /// Follows a name out of its scope and its module, to where it is defined.
    pub(crate) fn origin(&self, program: &Program, mut symbol: SymbolId) -> SymbolId {
        if let Definition::Outer(outer) = program[symbol].definition {
            symbol = outer;
        }
        match program[symbol].definition {
            Definition::Import => self
                .exports
                .get(&*program.symbol_name(symbol))
                .and_then(|export| export.symbol),
            _ => None,
        }
        .unwrap_or(symbol)
    }
}

fn fill_in_patches(
    program: &mut Program,
    layout: &Layout,
    values: &mut Values,
    diagnostics: &mut Diagnostics,
) {
    for patch in std::mem::take(&mut program.patches) {
        let value = values
            .expression(program, patch.value, 0)
            .map_err(|error| error.at(patch.place));
        let written =
            value.and_then(|value| patch.write(value, &mut program[patch.location.section].bytes));
        // ld65 does not look at bytes that go to no file.
        if layout
            .find(patch.location)
            .is_some_and(|(segment, _)| segment.position.is_some())
        {
            diagnostics.check(written);
        }
        if diagnostics.must_stop() {
            return;
        }
    }
}

fn check_assertions(
    program: &Program,
    values: &mut Values,
    trusts_addresses: bool,
    diagnostics: &mut Diagnostics,
) {
    for assertion in &program.assertions {
        if diagnostics.must_stop()
            || !(trusts_addresses || matches!(program[assertion.condition], Node::Number(_)))
        {
            continue;
        }
        let value = values.expression(program, assertion.condition, 0);
        if diagnostics.check(value.map_err(|error| error.at(assertion.place))) == Some(0) {
            let message = assertion
                .message
                .map_or("assertion failed".into(), |text| program.names.text(text));
            diagnostics.push(Diagnostic::new(
                assertion.severity,
                Some(assertion.place),
                message,
            ));
        }
    }
}
