//! What each line of source made, for warnings, listings and debuggers.

use super::{Expression, Program, Span};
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
}

/// A stretch of a file that was read without a break for an include.
pub(crate) struct SourceChunk {
    pub(crate) file: FileId,
    pub(crate) start: u32,
    pub(crate) end: u32,
    /// The count of all statements when it ended.
    pub(crate) statements_end: usize,
}

impl Program {
    pub(crate) fn bytes_of(&self, span: Span) -> &[u8] {
        &self[span.start.section].bytes[span.start.offset as usize..][..span.size as usize]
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
