//! Describes a linked program to debuggers.

mod debug_info;
mod labels;

pub(crate) use debug_info::debug_info;
pub(crate) use labels::Labels;

use crate::link::Linked;
use crate::program::{Definition, Location, Node, Program, SymbolId};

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

/// Where a symbol points, if it is a label, or another name for one, perhaps plus an offset.
fn base_location(program: &Program, mut symbol: SymbolId) -> Option<Location> {
    use crate::program::Binary::{Add, Subtract};
    if program[symbol].constant.is_some() {
        return None;
    }
    loop {
        let mut expression = match program[symbol].definition {
            Definition::Value(value) => value,
            Definition::Outer(outer) => {
                symbol = outer;
                continue;
            }
            _ => return None,
        };
        while let Node::Binary(Add | Subtract, left, _) = program[expression] {
            expression = left;
        }
        match program[expression] {
            Node::Address(location) => return Some(location),
            Node::Symbol(next) => symbol = next,
            _ => return None,
        }
    }
}
