//! The labels of `-Ln`, in ld65's layout.

use std::collections::BTreeSet;

use super::{is_shown_label, named_symbols};
use crate::link::Linked;
use crate::program::Program;

/// Every label and export.
pub(crate) fn vice_labels(program: &Program, linked: &Linked) -> String {
    let labels = named_symbols(program, linked).filter(|&(id, _)| is_shown_label(program, id));
    let labels = labels.map(|(id, value)| (value, program.symbol_name(id)));
    let exports = linked
        .exports
        .iter()
        .map(|(name, export)| (export.value, name.into()));
    let all: BTreeSet<_> = labels.chain(exports).collect();
    all.iter()
        .map(|(value, name)| format!("al {:06X} .{name}\n", *value as u32))
        .collect()
}
