//! Makes the tables of `CONDES`: the addresses of every constructor, say, in order of priority.

use super::config::{Config, TableRule};
use crate::program::{
    AddressSize, Definition, Encoding, Fit, Location, Node, Patch, Program, ScopeId, Section,
    SectionId,
};

/// Like ld65, this makes only the tables that a module asks for and none supplies.
pub(super) fn add(config: &Config, program: &mut Program) {
    for rule in &config.tables {
        let label = Some(program.names.intern(rule.label.as_bytes()));
        let mut namesakes = program.symbols.iter().filter(|symbol| symbol.name == label);
        if namesakes
            .clone()
            .any(|symbol| symbol.definition == Definition::Import && symbol.is_used)
            && !namesakes.any(|symbol| symbol.is_exported)
        {
            add_table(rule, program);
        }
    }
}

fn add_table(rule: &TableRule, program: &mut Program) {
    let entries = program
        .table_entries
        .iter()
        .filter(|entry| entry.table == rule.kind);
    let mut entries: Vec<_> = entries
        .map(|entry| (entry.priority, entry.symbol, entry.place))
        .collect();
    entries.sort_by_key(|&(priority, symbol, _)| (priority, program.symbol_name(symbol)));
    entries.dedup_by_key(|&mut (_, symbol, _)| symbol);
    if rule.is_decreasing {
        entries.reverse();
    }

    let section = SectionId::new(program.sections.len());
    let segment = program.names.intern(rule.segment.as_bytes());
    program.sections.push(Section {
        bytes: vec![0; 2 * entries.len()],
        place: Some(rule.place),
        ..Section::new(segment, None, AddressSize::Absolute)
    });
    for (&(_, symbol, place), offset) in entries.iter().zip((0..).step_by(2)) {
        let value = program.add_node(Node::Symbol(symbol));
        let location = Location { section, offset };
        program.patches.push(Patch {
            location,
            encoding: Encoding::Word,
            fit: Fit::Address,
            value,
            place,
        });
    }

    let start = (&rule.label, Node::Address(Location { section, offset: 0 }));
    let count = rule
        .count
        .as_ref()
        .map(|name| (name, Node::Number(entries.len() as i64)));
    for (name, value) in std::iter::once(start).chain(count) {
        let name = program.names.intern(name.as_bytes());
        let symbol = program.add_symbol(Some(name), ScopeId::new(0), Some(rule.place));
        program[symbol].definition = Definition::Value(program.add_node(value));
        program.exports.push(symbol);
    }
}
