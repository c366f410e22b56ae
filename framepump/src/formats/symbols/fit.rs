//! Holds debug info against the bytes of the ROM that it is said to describe.

use std::collections::BTreeMap;

use framepump_nes::{Mode, Operation, decode};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Definition, Home, Symbols,
    debug_info::DebugInfo,
    labels::LONGEST_INSTRUCTION,
    source_map::{SourceMap, Span},
};
use crate::{
    formats::place::Bank,
    units::{Address, PrgOffset},
};

/// A patch to the ROM can make a few.
const MOST_MISFITS: usize = 2;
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
        let code = self.code_spans();
        let (fitting, others): (Vec<&_>, Vec<&_>) = code
            .iter()
            .partition(|span| span.instruction(prg).is_some());
        // By chance alone, a third would fit.
        others.len() * 2 <= fitting.len()
    }

    /// The spans that may each be one instruction.
    fn code_spans(&self) -> Vec<Span> {
        let spans = || self.lines().iter().flat_map(|line| &line.spans);
        // The line that calls a macro of data has a span too, which does not say what it is.
        let data = FxHashSet::from_iter(spans().filter(|span| span.is_data).map(|span| span.start));
        spans()
            .filter(|span| span.size <= LONGEST_INSTRUCTION && !data.contains(&span.start))
            .copied()
            .collect()
    }
}

impl DebugInfo {
    /// Why it must be of another build, if it must. One odd label may be the author's way, and
    /// counts only if the file `is_older` than the ROM, which the linker writes first.
    pub(super) fn disagreement(&self, prg: &[u8], is_older: bool) -> Option<String> {
        let misplaced = "its instructions are not where the ROM has them".to_owned();
        if !self.source_map.fits(prg) {
            return self.is_one_file.then_some(misplaced);
        }
        // Only the end of the code may have moved. A short line that names a label is an instruction.
        let mut code = FxHashMap::<PrgOffset, usize>::default();
        for span in self.source_map.code_spans() {
            // A macro's call has a span too, which may hold two instructions.
            code.entry(span.start)
                .and_modify(|size| *size = span.size.min(*size))
                .or_insert(span.size);
        }
        let uses = self
            .definitions
            .iter()
            .filter(|label| label.is_label)
            .flat_map(|label| &label.uses);
        let misfits = uses.filter(|span| {
            code.get(&span.start) == Some(&span.size) && span.instruction(prg).is_none()
        });
        if self.is_one_file && misfits.count() > MOST_MISFITS {
            return Some(misplaced);
        }
        let mut contradictions = self
            .definitions
            .iter()
            .filter_map(|label| label.contradiction(prg));
        let first = contradictions.next()?;
        (is_older || contradictions.next().is_some()).then_some(first)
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
    fn contradiction(&self, prg: &[u8]) -> Option<String> {
        let uses = Vec::from_iter(self.uses_in(prg));
        if !self.is_label || uses.iter().any(|used| used.operand == self.value) {
            return None;
        }
        let is_outside = |used: &&Use| match (self.home, self.size) {
            (Home::Cpu(Bank::Any), Some(size)) => {
                matches!(used.mode, Mode::Zero | Mode::Absolute)
                    && !(0..size).contains(&used.operand.saturating_sub(self.value))
            }
            (Home::Cpu(Bank::Any), None) => false,
            // Tables are read from before their start, and code in RAM is patched.
            _ => matches!(
                (used.operation, used.mode),
                (Operation::JSR | Operation::JMP, Mode::Absolute)
            ),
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
