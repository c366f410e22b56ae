//! The lint pass. It warns of instructions that assemble, and do not do what was meant.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostics::{Diagnostic, Diagnostics};
use crate::header::Header;
use crate::link::Linked;
use crate::program::{
    AddressSize, Definition, Expression, Instruction, LintHint, Node, Program, Statement, SymbolId,
    Unary,
};
use crate::settings::Warning;
use crate::sources::FileId;
use crate::syntax::{Access, Mode};

pub(crate) fn check(program: &Program, linked: &Linked, diagnostics: &mut Diagnostics) {
    let mut checker = Checker {
        program,
        linked,
        has_no_mapper: Header::read(linked.rom_bytes()).is_some_and(|header| header.mapper == 0),
        usage: FxHashMap::default(),
        is_written: [false; 0x100],
        reported_late: FxHashSet::default(),
    };
    for operation in operations(program) {
        checker.record_usage(&operation);
    }
    for operation in operations(program) {
        let reports = [
            jump_wrap(&operation),
            checker.late_zero_page(&operation),
            checker.missing_hash(&operation),
            checker.rom_write(&operation),
        ];
        reports
            .into_iter()
            .flatten()
            .for_each(|report| diagnostics.push(report));
    }
}

/// An instruction with an operand.
struct Operation<'a> {
    statement: &'a Statement,
    instruction: Instruction,
    operand: Expression,
    value: u16,
}

struct Checker<'a> {
    program: &'a Program,
    linked: &'a Linked,
    has_no_mapper: bool,
    usage: FxHashMap<Constant, ConstantUsage>,
    /// Whether an instruction may write to each address of the zero page.
    is_written: [bool; 0x100],
    reported_late: FxHashSet<SymbolId>,
}

/// Where a constant is defined, which is the same in every module that includes it.
type Constant = (FileId, u32);

/// How instructions use a constant.
#[derive(Default)]
struct ConstantUsage {
    /// After a `#`.
    as_value: bool,
    /// In a way that only an address can be: written to, indexed, or with an offset.
    as_address: bool,
}

fn operations(program: &Program) -> impl Iterator<Item = Operation<'_>> {
    program.statements.iter().filter_map(|statement| {
        let instruction = statement
            .instruction
            .filter(|instruction| instruction.mode != Mode::Relative)?;
        Some(Operation {
            statement,
            instruction,
            operand: instruction.operand?,
            value: program.operand_value(statement),
        })
    })
}

fn jump_wrap(operation: &Operation) -> Option<Diagnostic> {
    let pointer = operation.value;
    (operation.instruction.mode == Mode::Indirect && pointer & 0xFF == 0xFF).then(|| {
        let message = format!(
            "the pointer lies at ${pointer:04X}, so the 6502 takes its high byte from ${:04X}",
            pointer & 0xFF00
        );
        operation
            .warning(Warning::JumpWrap, message)
            .help("move the pointer, so that both its bytes are in one page")
    })
}

impl Operation<'_> {
    fn warning(&self, warning: Warning, message: String) -> Diagnostic {
        Diagnostic::warning(warning, self.statement.place, message)
    }

    fn writes(&self) -> bool {
        matches!(
            self.instruction.mnemonic.access(),
            Access::Write | Access::Modify
        ) && !self.is_indirect()
    }

    fn is_indirect(&self) -> bool {
        matches!(
            self.instruction.mode,
            Mode::Indirect | Mode::IndirectX | Mode::IndirectY
        )
    }

    /// Whether a `#` before its operand would give another instruction.
    fn could_be_immediate(&self) -> bool {
        let Instruction {
            mnemonic,
            mode,
            has_size_prefix,
            ..
        } = self.instruction;
        mode == Mode::ZeroPage && mnemonic.has(Mode::Immediate) && !has_size_prefix
    }
}

impl Checker<'_> {
    fn record_usage(&mut self, operation: &Operation) {
        let mode = operation.instruction.mode;
        if operation.writes() {
            // An index may reach far, but a loop that clears the whole page says nothing.
            let is_indexed =
                !matches!(mode, Mode::ZeroPage | Mode::Absolute) && operation.value > 0;
            let reach = if is_indexed { 0x20 } else { 1 };
            self.is_written
                .iter_mut()
                .skip(operation.value.into())
                .take(reach)
                .for_each(|is_written| *is_written = true);
        }
        let (symbol, is_bare) = match self.program[operation.operand] {
            Node::Symbol(symbol) => (Some(symbol), true),
            Node::Unary(Unary::LowByte, _) => (None, false),
            _ => (self.first_symbol(operation.operand), false),
        };
        if let Some(constant) = symbol.and_then(|symbol| self.constant(symbol)) {
            let usage = self.usage.entry(constant).or_default();
            usage.as_value |= mode == Mode::Immediate;
            usage.as_address |=
                mode != Mode::Immediate && !(is_bare && operation.could_be_immediate());
        }
    }

    fn late_zero_page(&mut self, operation: &Operation) -> Option<Diagnostic> {
        let hint = operation
            .instruction
            .lint_hint
            .filter(|&hint| hint != LintHint::WrittenAsValue && operation.value <= 0xFF)?;
        let id = self.first_symbol(operation.operand)?;
        let origin = self.linked.origin(self.program, id);
        let symbol = &self.program[origin];
        if symbol.address_size != Some(AddressSize::ZeroPage)
            || (hint == LintHint::SizeDeclared && symbol.location.is_none())
        {
            return None;
        }
        let name = self.program.symbol_name(id);
        let (cause, help) = match hint {
            LintHint::SizeGuessed => (
                "that is not known here",
                format!(
                    "define it above its uses, or in nested scopes write `z:{name}`. `a:{name}` keeps the long address"
                ),
            ),
            _ => (
                "is declared as absolute",
                "declare it with `.importzp` or `.globalzp`".into(),
            ),
        };
        self.reported_late.insert(origin).then(|| {
            let message = format!(
                "`{name}` is in the zero page, but {cause}, so this takes a byte and a cycle more"
            );
            operation
                .warning(Warning::LateZeroPage, message)
                .related(symbol.place, "defined here")
                .help(help)
        })
    }

    fn missing_hash(&self, operation: &Operation) -> Option<Diagnostic> {
        if !operation.could_be_immediate() {
            return None;
        }
        let reason = match self.program[operation.operand] {
            Node::Symbol(symbol) => {
                let usage = &self.usage[&self.constant(symbol)?];
                let is_capitals = !self
                    .program
                    .symbol_name(symbol)
                    .contains(char::is_lowercase);
                match (usage.as_address, usage.as_value) {
                    (false, true) => "elsewhere this constant is a value, and never an address",
                    (false, false)
                        if is_capitals && !self.is_written[usize::from(operation.value)] =>
                    {
                        "nothing writes to that address"
                    }
                    _ => return None,
                }
            }
            _ if operation.instruction.lint_hint == Some(LintHint::WrittenAsValue) => {
                "an address is not written in binary, or as a character"
            }
            _ => return None,
        };
        let message = format!(
            "this reads the byte at address ${:02X}: is a `#` missing?",
            operation.value
        );
        Some(
            operation
                .warning(Warning::MissingHash, message)
                .help(format!(
                    "{reason}. If the address is meant, write `z:` before it"
                )),
        )
    }

    fn rom_write(&self, operation: &Operation) -> Option<Diagnostic> {
        // From the last page, an index can wrap round to RAM.
        let last = if operation.instruction.mode == Mode::Absolute {
            0xFFFF
        } else {
            0xFF00
        };
        (self.has_no_mapper && operation.writes() && (0x8000..=last).contains(&operation.value))
            .then(|| {
                let message = format!(
                    "this writes to ROM at ${:04X}, and the header names no mapper",
                    operation.value
                );
                operation
                    .warning(Warning::RomWrite, message)
                    .help("a variable belongs in a segment that runs in RAM, such as BSS")
            })
    }

    fn first_symbol(&self, operand: Expression) -> Option<SymbolId> {
        match self.program.first_term(operand) {
            Node::Symbol(symbol) => Some(symbol),
            _ => None,
        }
    }

    /// A name given by `=` or `.enum` to a number.
    fn constant(&self, symbol: SymbolId) -> Option<Constant> {
        let symbol = &self.program[self.linked.origin(self.program, symbol)];
        let is_constant = !symbol.is_label
            && symbol.constant.is_some()
            && matches!(symbol.definition, Definition::Value(_));
        symbol
            .place
            .filter(|_| is_constant)
            .map(|place| (place.file, place.start))
    }
}
