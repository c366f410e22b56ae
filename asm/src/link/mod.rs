//! The linker: places the segments, works out the values that waited for that, and makes the image.

mod config;
mod config_syntax;
mod image;
mod layout;
mod values;

pub(crate) use config::{SegmentKind, parse_config};
pub(crate) use layout::Layout;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::program::{Program, SymbolId};
use config::Config;
use values::Values;

pub(crate) struct Linked {
    pub(crate) image: Vec<u8>,
    pub(crate) layout: Layout,
    /// The value of each symbol that its module defines, by `SymbolId`.
    pub(crate) symbol_values: Vec<Option<i64>>,
}

/// Returns nothing if it reported an error.
pub(crate) fn link(
    config: &Config,
    program: &mut Program,
    diagnostics: &mut Diagnostics,
) -> Option<Linked> {
    let mut values = Values::new(program, diagnostics);
    let layout = Layout::new(config, program, &mut values, diagnostics);
    let mut layout = diagnostics.check(layout)?;
    if diagnostics.has_errors() {
        return None;
    }
    values.check_imports(program, diagnostics);
    if diagnostics.has_errors() {
        return None;
    }

    // In order of definition, so that a long chain of symbols is worked out a link at a time.
    let symbols = (0..program.symbols.len()).map(SymbolId::new);
    let symbol_values = symbols
        .map(|id| {
            program[id]
                .definition
                .has_value()
                .then(|| values.symbol(program, id, 0).ok())
                .flatten()
        })
        .collect();
    for patch in std::mem::take(&mut program.patches) {
        let value = values
            .expression(program, patch.value, 0)
            .map_err(|error| error.at(patch.place));
        diagnostics.check(
            value.and_then(|value| patch.write(value, &mut program[patch.location.section].bytes)),
        );
        if diagnostics.must_stop() {
            return None;
        }
    }
    for assertion in &program.assertions {
        let value = values
            .expression(program, assertion.condition, 0)
            .map_err(|error| error.at(assertion.place));
        if diagnostics.check(value) == Some(0) {
            let message = assertion
                .message
                .map_or("assertion failed".into(), |text| program.names.text(text));
            diagnostics.push(Diagnostic::new(
                assertion.severity,
                Some(assertion.place),
                message,
            ));
        }
        if diagnostics.must_stop() {
            return None;
        }
    }
    let image = image::write(config, program, &mut layout, diagnostics);
    (!diagnostics.has_errors()).then_some(Linked {
        image,
        layout,
        symbol_values,
    })
}
