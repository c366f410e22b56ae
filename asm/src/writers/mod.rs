//! Writes the listing, the map and the symbol files of a linked program.

mod ca65_listing;
mod debug_info;
mod label_merge;
mod labels;
mod listing;
mod map;
mod vice;

pub(crate) use ca65_listing::{CC65_VERSION, ca65_listing};
pub(crate) use debug_info::debug_info;
pub(crate) use label_merge::merge_labels;
pub(crate) use labels::Labels;
pub(crate) use listing::listing;
pub(crate) use map::map;
pub(crate) use vice::vice_labels;

use crate::limits;
use crate::link::Linked;
use crate::program::{Definition, Location, Module, Node, Program, SymbolId};

/// The symbols that have a name and one lasting value, with that value.
fn named_symbols<'a>(
    program: &'a Program,
    linked: &'a Linked,
) -> impl Iterator<Item = (SymbolId, i64)> + 'a {
    linked
        .symbol_values
        .iter()
        .enumerate()
        .filter_map(|(index, &value)| {
            let id = SymbolId::new(index);
            let symbol = &program[id];
            let is_lasting =
                symbol.name.is_some() && matches!(symbol.definition, Definition::Value(_));
            Some((id, symbol.constant.or(value).filter(|_| is_lasting)?))
        })
}

/// A `.local` label is left out of lists, as every call of its macro has one of the same name.
fn is_shown_label(program: &Program, id: SymbolId) -> bool {
    program[id].is_label
        && program[id]
            .name
            .is_some_and(|name| !program.names.is_macro_local(name))
}

/// Where a symbol points, if it is a label, or another name for one, perhaps plus an offset.
fn base_location(program: &Program, mut symbol: SymbolId) -> Option<Location> {
    if program[symbol].constant.is_some() {
        return program[symbol].location;
    }
    for _ in 0..limits::NESTING {
        symbol = match program[symbol].definition {
            Definition::Outer(outer) => outer,
            Definition::Value(value) => match program.first_term(value) {
                Node::Address(location) => return Some(location),
                Node::Symbol(next) => next,
                _ => break,
            },
            _ => break,
        };
    }
    None
}

/// What ld65 would call a module.
fn object_name(program: &Program, module: &Module) -> String {
    let source = &program.sources.file(module.source).path;
    let object = module
        .object
        .clone()
        .unwrap_or_else(|| source.with_extension("o"));
    object.file_name().unwrap_or_default().display().to_string()
}
