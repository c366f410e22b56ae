//! Reads a ROM's instructions where its debug info says that they are.

use std::collections::BTreeMap;

use framepump_nes::{Mode, Operation, decode};
use rustc_hash::FxHashMap;

use super::{
    Definition, Home, PRG_START, Symbols,
    source_map::{SourceMap, Span},
};
use crate::{
    formats::place::Bank,
    units::{Address, PrgOffset},
};

const CHR_END: i64 = 0x2000;
const LONGEST_INSTRUCTION: usize = 3;

/// An instruction that names an address.
pub(super) struct Use {
    operation: Operation,
    pub(super) mode: Mode,
    pub(super) operand: i64,
}

/// How many lines hold an instruction of their size, and how many do not.
#[derive(Default)]
pub(super) struct Tally {
    pub(super) fitting: usize,
    pub(super) misfits: usize,
}

pub(super) struct Fit {
    /// Of every short line that is not known to be data. `.res` and `.asciiz` are among them.
    short_lines: Tally,
    /// Of those that name a symbol and have room for an operand, which are surely instructions.
    pub(super) uses: Tally,
}

impl Symbols {
    /// Adds what only the ROM can tell: which labels are in CHR, which constants are variables, and
    /// whether places in the linker's files are places in this one.
    pub(crate) fn fitted_to(mut self, prg: &[u8]) -> Self {
        let is_in_place = Fit::new(&self.definitions, &self.source_map, prg).is_in_place();
        let mut variables = BTreeMap::new();
        for definition in &mut self.definitions {
            let is_past_prg = |PrgOffset(offset)| offset >= prg.len();
            match definition.home {
                Home::Cpu(Bank::Known(_)) | Home::Stored(_) if !is_in_place => {
                    definition.home = Home::Cpu(Bank::Any)
                }
                Home::Stored(offset) if is_past_prg(offset) && definition.value < CHR_END => {
                    definition.home = Home::Chr
                }
                Home::Cpu(Bank::Known(offset)) if is_past_prg(offset) => {
                    definition.home = Home::Cpu(Bank::Any)
                }
                _ => {}
            }
            definition.is_jumped_to = definition.is_jumped_to_in(prg);
            if is_in_place && definition.is_used_as_a_variable(prg) {
                variables.insert(Address(definition.value as u16), definition.name.clone());
            }
        }
        let source_map = if is_in_place {
            self.source_map
        } else {
            SourceMap::default()
        };
        Self {
            variables,
            files: self.files,
            notes: self.notes,
            ..Self::new(self.definitions, source_map)
        }
    }
}

impl Fit {
    pub(super) fn new(definitions: &[Definition], source_map: &SourceMap, prg: &[u8]) -> Self {
        // A macro's call has a span too, which may hold data or two instructions.
        let mut smallest = FxHashMap::<PrgOffset, Span>::default();
        for &span in source_map
            .lines()
            .iter()
            .flat_map(|line| &line.spans)
            .filter(|span| span.size > 0)
        {
            let known = smallest.entry(span.start).or_insert(span);
            if (span.size, !span.is_data) < (known.size, !known.is_data) {
                *known = span;
            }
        }
        smallest.retain(|_, span| span.size <= LONGEST_INSTRUCTION && !span.is_data);
        let uses = definitions.iter().flat_map(|definition| &definition.uses);
        let uses = uses.filter(|span| {
            span.size > 1
                && smallest
                    .get(&span.start)
                    .is_some_and(|known| known.size == span.size)
        });
        Self {
            short_lines: Tally::of(smallest.values(), prg),
            uses: Tally::of(uses, prg),
        }
    }

    /// Whether most of the code is where the debug info has it. By chance alone, a third would be.
    pub(super) fn is_in_place(&self) -> bool {
        let (lines, uses) = (&self.short_lines, &self.uses);
        lines.misfits * 2 <= lines.fitting || uses.fitting > 0 && uses.misfits * 10 <= uses.fitting
    }
}

impl Tally {
    fn of<'a>(spans: impl Iterator<Item = &'a Span>, prg: &[u8]) -> Self {
        let mut tally = Self::default();
        for span in spans {
            match span.instruction(prg) {
                Some(_) => tally.fitting += 1,
                None => tally.misfits += 1,
            }
        }
        tally
    }
}

impl Span {
    fn instruction(self, prg: &[u8]) -> Option<Use> {
        let (&opcode, operand) = prg.get(self.start.0..self.end().0)?.split_first()?;
        let (operation, mode) = decode(opcode);
        (mode.size() == self.size && !self.is_data).then(|| Use {
            operation,
            mode,
            operand: operand
                .iter()
                .rfold(0, |word, &byte| word << 8 | i64::from(byte)),
        })
    }
}

impl Definition {
    fn is_jumped_to_in(&self, prg: &[u8]) -> bool {
        self.uses_in(prg)
            .any(|used| matches!(used.operation, Operation::JSR | Operation::JMP))
    }

    /// As `lives = $30` is, by `dec lives`.
    fn is_used_as_a_variable(&self, prg: &[u8]) -> bool {
        !self.is_label
            && self.value < PRG_START
            && self.uses_in(prg).any(|used| used.operand == self.value)
    }

    pub(super) fn uses_in(&self, prg: &[u8]) -> impl Iterator<Item = Use> {
        let uses = self.uses.iter().filter_map(|span| span.instruction(prg));
        uses.filter(|used| {
            used.mode.size() > 1 && !matches!(used.mode, Mode::Immediate | Mode::Relative)
        })
    }
}
