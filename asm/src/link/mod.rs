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
use std::ops::Range;

use crate::diagnostics::{Diagnostic, Diagnostics, Result};
use crate::header::Header;
use crate::program::{Definition, Depth, Node, Patch, Program, Statement, SymbolId};
use crate::settings::{Settings, Warning};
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
            .then(|| values.symbol(program, id, Depth::default()).ok())?
    };
    let symbol_values = program.symbol_ids().map(value_of).collect();
    let mut signed = values.with_signs(program);
    fill_in_patches(program, &layout, &mut values, &mut signed, diagnostics);
    // A line with an error makes no bytes, so the addresses after it are not those asserted.
    check_assertions(
        program,
        &mut values,
        &mut signed,
        earlier_errors == 0,
        diagnostics,
    );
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

    /// Where PRG ROM lies in the ROM's file. Without an iNES header, that is all of it.
    pub(crate) fn prg(&self) -> Range<usize> {
        let rom = self.rom_bytes();
        Header::read(rom).map_or(0..rom.len(), |header| header.prg)
    }

    /// The address at which a statement runs.
    pub(crate) fn address(&self, statement: &Statement) -> Option<usize> {
        let fixed = statement.fixed_address.map(|address| address as usize);
        fixed.or_else(|| self.layout.address(statement.span.start))
    }

    /// Follows a name out of its scope and its module, to where it is defined.
    pub(crate) fn origin(&self, program: &Program, symbol: SymbolId) -> SymbolId {
        let symbol = program.meaning(symbol);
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
    signed: &mut Option<Values>,
    diagnostics: &mut Diagnostics,
) {
    for patch in std::mem::take(&mut program.patches) {
        let filled = fill_in(program, patch, values, signed);
        // ld65 does not look at bytes that go to no file.
        let is_stored = layout
            .find(patch.location)
            .is_some_and(|(segment, _)| segment.position.is_some());
        if is_stored && let Some(Some(warning)) = diagnostics.check(filled) {
            diagnostics.warn(warning, &program.sources);
        }
        if diagnostics.must_stop() {
            return;
        }
    }
}

/// Gives a warning if the signs of the imports would have made other bytes.
fn fill_in(
    program: &mut Program,
    patch: Patch,
    values: &mut Values,
    signed: &mut Option<Values>,
) -> Result<Option<Diagnostic>> {
    let value = values.expression(program, patch.value, Depth::default());
    let value = value.map_err(|error| error.at(patch.place))?;
    let meant = (signed.as_mut())
        .and_then(|signed| {
            signed
                .expression(program, patch.value, Depth::default())
                .ok()
        })
        .unwrap_or(value);
    let bytes = &mut program[patch.location.section].bytes;
    if patch.write(value, bytes).is_err() {
        // ld65 gives up here, so there are no bytes of its to keep to.
        return patch.write(meant, bytes).map(|()| None);
    }
    let mask = (1 << (8 * patch.encoding.size())) - 1;
    let (value, meant) = (value & mask, meant & mask);
    Ok((value != meant).then(|| {
        let message = format!(
            "this gives ${value:02X} and not ${meant:02X}, because ld65 reads a negative import as an unsigned number"
        );
        Diagnostic::warning(Warning::NegativeImport, patch.place, message)
            .help("define the constant in a file that both modules include")
    }))
}

fn check_assertions(
    program: &Program,
    values: &mut Values,
    signed: &mut Option<Values>,
    trusts_addresses: bool,
    diagnostics: &mut Diagnostics,
) {
    for assertion in &program.assertions {
        if diagnostics.must_stop()
            || !(trusts_addresses || matches!(program[assertion.condition], Node::Number(_)))
        {
            continue;
        }
        let value = values.expression(program, assertion.condition, Depth::default());
        let holds_as_meant = signed.as_mut().is_some_and(|signed| {
            let meant = signed.expression(program, assertion.condition, Depth::default());
            meant.is_ok_and(|meant| meant != 0)
        });
        let value = diagnostics.check(value.map_err(|error| error.at(assertion.place)));
        if value == Some(0) && !holds_as_meant {
            diagnostics.push(assertion.failure(&program.names));
        }
    }
}
