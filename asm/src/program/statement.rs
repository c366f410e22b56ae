//! What each line of source made, for warnings, listings and debuggers.

use super::{Expression, Program, Span};
use crate::settings::ListingStyle;
use crate::sources::{FileId, Place};
use crate::syntax::{Mnemonic, Mode};

#[derive(Clone, Copy)]
pub(crate) struct Statement {
    pub(crate) place: Place,
    pub(crate) span: Span,
    /// The address that `.org` gave it.
    pub(crate) fixed_address: Option<u32>,
    /// How far its file had been read. For a macro's line, that is the end of the outermost call.
    pub(crate) read_to: u32,
    /// Data has none.
    pub(crate) instruction: Option<Instruction>,
}

#[derive(Clone, Copy)]
pub(crate) struct Instruction {
    pub(crate) mnemonic: Mnemonic,
    pub(crate) mode: Mode,
    pub(crate) operand: Option<Expression>,
    /// `z:` or `a:` says that the author chose the address with care.
    pub(crate) has_size_prefix: bool,
    pub(crate) lint_hint: Option<LintHint>,
}

/// What the parser tells the lint pass: why an operand may not mean what it says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LintHint {
    /// It got a long address as its size was not known.
    SizeGuessed,
    /// It got a long address from the declared size of a name in it.
    SizeDeclared,
    /// It is an address, written in binary or as a character.
    WrittenAsValue,
    /// It is an address, written as one decimal number.
    WrittenInDecimal,
}

/// How things stood at the start of a line that was read from a file.
#[derive(Clone, Copy)]
pub(crate) struct LineMark {
    /// The index of its `SourceChunk`, and how far the file had been read.
    pub(crate) position: (usize, u32),
    /// From the start of the section, unless `.org` has fixed it.
    pub(crate) address: u32,
    pub(crate) is_fixed: bool,
    /// The count of all statements before it.
    pub(crate) statements_start: usize,
    /// Nothing while `.list off` holds.
    pub(crate) style: Option<ListingStyle>,
}

/// A stretch of a file that was read without a break for an include.
pub(crate) struct SourceChunk {
    pub(crate) file: FileId,
    /// How many files were open, itself included.
    pub(crate) depth: usize,
    pub(crate) start: u32,
    pub(crate) end: u32,
    /// The count of all statements when it ended.
    pub(crate) statements_end: usize,
}

impl Program {
    pub(crate) fn bytes_of(&self, span: Span) -> &[u8] {
        &self[span.start.section].bytes[span.start.offset as usize..][..span.size as usize]
    }

    /// Whether a statement's bytes take the linker config's fill value.
    pub(crate) fn is_gap(&self, span: Span) -> bool {
        let gaps = &self[span.start.section].gaps;
        let wanted = (span.start.offset as usize, false);
        gaps.binary_search_by_key(&wanted, |gap| (gap.start, gap.is_empty()))
            .is_ok()
    }

    /// The bytes after an instruction's opcode, as a number. They are whole after linking.
    pub(crate) fn operand_value(&self, statement: &Statement) -> u16 {
        match *self.bytes_of(statement.span) {
            [_, low] => low.into(),
            [_, low, high] => u16::from_le_bytes([low, high]),
            _ => 0,
        }
    }
}
