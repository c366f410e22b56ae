//! Holds debug info against the bytes of the ROM that it is said to describe.

use std::collections::BTreeMap;

use framepump_nes::{Mode, Operation, decode};
use rustc_hash::FxHashSet;

use super::{
    Definition, Home, Symbols,
    labels::LONGEST_INSTRUCTION,
    source_map::{SourceMap, Span},
};
use crate::{
    formats::place::Bank,
    units::{Address, PrgOffset},
};

const CHR_END: i64 = 0x2000;
const PRG_START: i64 = 0x8000;

/// An instruction that names an address.
struct Use {
    operation: Operation,
    mode: Mode,
    operand: i64,
}

impl Symbols {
    /// Adds what only the ROM can tell: which labels are in CHR, which constants are variables, and
    /// whether places in the linker's files are places in this one.
    pub(crate) fn fitted_to(mut self, prg: &[u8]) -> Self {
        let is_in_place = self.source_map.fits(prg);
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

impl SourceMap {
    /// Whether its instructions are where the ROM has instructions of their size.
    pub(super) fn fits(&self, prg: &[u8]) -> bool {
        let spans = || self.lines().iter().flat_map(|line| &line.spans);
        // The line that calls a macro of data has a span too, which does not say what it is.
        let data = FxHashSet::from_iter(spans().filter(|span| span.is_data).map(|span| span.start));
        let code =
            spans().filter(|span| span.size <= LONGEST_INSTRUCTION && !data.contains(&span.start));
        let (fitting, others): (Vec<&_>, Vec<&_>) =
            code.partition(|span| span.instruction(prg).is_some());
        // By chance alone, a third would fit.
        others.len() * 2 <= fitting.len()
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
    /// How the ROM disagrees with this label, if no line that names it has its address, and some
    /// line has an address outside it.
    pub(super) fn contradiction(&self, prg: &[u8]) -> Option<String> {
        let uses = Vec::from_iter(self.uses_in(prg));
        if !self.is_label || uses.iter().any(|used| used.operand == self.value) {
            return None;
        }
        let is_outside = |used: &&Use| {
            let is_telling = match self.home {
                Home::Cpu(Bank::Any) => {
                    self.size.is_some() && matches!(used.mode, Mode::Zero | Mode::Absolute)
                }
                // Tables are read from before their start, and code in RAM is patched.
                _ => matches!(
                    (used.operation, used.mode),
                    (Operation::JSR | Operation::JMP, Mode::Absolute)
                ),
            };
            is_telling
                && !(0..self.size.unwrap_or(1)).contains(&used.operand.saturating_sub(self.value))
        };
        let used = uses.iter().find(is_outside)?;
        Some(format!(
            "it puts `{}` at ${:04X}, where the code has ${:04X}",
            self.name, self.value, used.operand
        ))
    }

    /// As `lives = $30` is, by `dec lives`.
    fn is_used_as_a_variable(&self, prg: &[u8]) -> bool {
        !self.is_label
            && self.value < PRG_START
            && self.uses_in(prg).any(|used| used.operand == self.value)
    }

    fn uses_in(&self, prg: &[u8]) -> impl Iterator<Item = Use> {
        let uses = self.uses.iter().filter_map(|span| span.instruction(prg));
        uses.filter(|used| {
            used.mode.size() > 1 && !matches!(used.mode, Mode::Immediate | Mode::Relative)
        })
    }
}
