//! Finds the routines, data and variables that nothing refers to.

use rustc_hash::FxHashMap;
use strum::Display;

use crate::link::Linked;
use crate::program::{Block, Location, Program, Statement, SymbolId};
use crate::syntax::Mode;

/// The CPU reads the vectors from here on, with no label.
const VECTORS: usize = 0xFFFA;

pub(crate) struct Unused {
    pub(crate) label: SymbolId,
    pub(crate) kind: Kind,
    pub(crate) size: u32,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Kind {
    Routine,
    #[default]
    Data,
    Variable,
}

/// What leads to a block.
#[derive(Clone, Default)]
struct Usage {
    kind: Kind,
    /// The blocks whose instructions name it, by their index.
    referrers: Vec<usize>,
    /// Data, a definition, the config or the hardware refers to it.
    is_pinned: bool,
    /// The instruction before it runs on into it.
    is_run_into: bool,
    is_branched_to: bool,
}

/// The largest come first.
pub(crate) fn find(program: &Program, linked: &Linked) -> Vec<Unused> {
    let blocks = program.blocks();
    let usages = Survey::of(program, linked, &blocks);
    let mut unused = Vec::new();
    let mut first = 0;
    while first < blocks.len() {
        let count = unused_run(&usages, first);
        if count > 0 {
            unused.push(Unused {
                label: blocks[first].label,
                kind: usages[first].kind,
                size: blocks[first..][..count]
                    .iter()
                    .map(|block| block.span.size)
                    .sum(),
            });
        }
        first += count.max(1);
    }
    unused.sort_by_key(|each| std::cmp::Reverse(each.size));
    unused
}

/// How many blocks from `first` on are one thing that nothing outside refers to. A routine that is
/// no `.proc` goes on through the labels that it runs into or branches to.
fn unused_run(usages: &[Usage], first: usize) -> usize {
    if usages[first].is_run_into {
        return 0;
    }
    let rest = usages[first + 1..].iter();
    let mut end = first
        + 1
        + rest
            .take_while(|usage| usage.is_run_into || usage.is_branched_to)
            .count();
    // Leaving a block out makes its references come from outside.
    while let Some(used) = (first..end).find(|&index| {
        let usage = &usages[index];
        usage.is_pinned
            || usage
                .referrers
                .iter()
                .any(|referrer| !(first..end).contains(referrer))
    }) {
        end = used;
    }
    end - first
}

struct Survey<'a> {
    program: &'a Program,
    linked: &'a Linked,
    blocks: &'a [Block],
    usages: Vec<Usage>,
    /// How often the instructions inside blocks name each symbol.
    mentions: FxHashMap<SymbolId, u32>,
}

impl<'a> Survey<'a> {
    fn of(program: &'a Program, linked: &'a Linked, blocks: &'a [Block]) -> Vec<Usage> {
        let mut survey = Self {
            program,
            linked,
            blocks,
            usages: vec![Usage::default(); blocks.len()],
            mentions: FxHashMap::default(),
        };
        for index in 0..blocks.len() {
            survey.note_memory(index);
        }
        for statement in &program.statements {
            survey.note_instruction(statement);
        }
        survey.note_other_references();
        survey.usages
    }

    fn note_memory(&mut self, index: usize) {
        let (span, usage) = (self.blocks[index].span, &mut self.usages[index]);
        let Some((segment, offset)) = self.linked.layout.find(span.start) else {
            return;
        };
        let Some((_, start)) = segment.position else {
            usage.kind = Kind::Variable;
            return;
        };
        let is_in_prg = self.linked.prg().contains(&(start + offset));
        let holds_vectors = segment.start + offset + span.size as usize > VECTORS;
        usage.is_pinned = !is_in_prg || holds_vectors;
    }

    fn note_instruction(&mut self, statement: &Statement) {
        let Some(instruction) = statement.instruction else {
            return;
        };
        let (start, size) = (statement.span.start, statement.span.size);
        let own = self.block_at(start);
        let ends_flow = [b"jmp", b"rts", b"rti"]
            .iter()
            .any(|name| instruction.mnemonic.is(name));
        let next = self.block_at(Location {
            offset: start.offset + size,
            ..start
        });
        if let Some(next) = next.filter(|_| next != own && !ends_flow) {
            self.usages[next].is_run_into = true;
        }
        let Some(own) = own else { return };
        if self.blocks[own].span.start.offset == start.offset {
            self.usages[own].kind = Kind::Routine;
        }
        let Some(operand) = instruction.operand else {
            return;
        };
        self.program.visit_symbols(operand, |symbol| {
            *self.mentions.entry(symbol).or_default() += 1;
            if let Some(target) = self.block_of(symbol) {
                self.usages[target].referrers.push(own);
                self.usages[target].is_branched_to |= instruction.mode == Mode::Relative;
            }
        });
    }

    fn note_other_references(&mut self) {
        let program = self.program;
        let is_named_elsewhere =
            |id: &SymbolId| program[*id].mentions > self.mentions.get(id).copied().unwrap_or(0);
        let in_tables = program.table_entries.iter().map(|entry| entry.symbol);
        let exports = self.linked.exports.values();
        let in_config =
            exports.filter_map(|export| export.symbol.filter(|_| export.is_used_by_config));
        for symbol in program
            .symbol_ids()
            .filter(is_named_elsewhere)
            .chain(in_tables)
            .chain(in_config)
        {
            if let Some(block) = self.block_of(symbol) {
                self.usages[block].is_pinned = true;
            }
        }
    }

    fn block_of(&self, symbol: SymbolId) -> Option<usize> {
        self.block_at(self.program[self.linked.origin(self.program, symbol)].location?)
    }

    fn block_at(&self, location: Location) -> Option<usize> {
        let after = self
            .blocks
            .partition_point(|block| block.span.start.order() <= location.order());
        let index = after.checked_sub(1)?;
        let span = self.blocks[index].span;
        (span.start.section == location.section && location.offset < span.start.offset + span.size)
            .then_some(index)
    }
}
