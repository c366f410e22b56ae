//! The lint pass. It warns of instructions that assemble, and do not do what was meant.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostics::{Diagnostic, Diagnostics, silencing_comment};
use crate::header::Header;
use crate::link::Linked;
use crate::program::{
    AddressSize, Definition, Expression, Instruction, LintHint, Node, Program, Statement, SymbolId,
    Unary,
};
use crate::settings::Warning;
use crate::sources::FileId;
use crate::syntax::{Access, Mode};

/// With nothing linked, this gives only the warnings that one module is enough for. So for the
/// module of an object, the link gives only the others.
pub(crate) fn check(program: &Program, linked: Option<&Linked>, diagnostics: &mut Diagnostics) {
    let header = linked.and_then(|linked| Header::read(linked.rom_bytes()));
    let mut checker = Checker {
        program,
        linked,
        has_no_mapper: header.is_some_and(|header| header.mapper == 0),
        usage: FxHashMap::default(),
        is_written: [false; 0x100],
        reported_late: FxHashSet::default(),
    };
    if linked.is_some() {
        operations(program).for_each(|operation| checker.record_usage(&operation));
    }
    for operation in operations(program) {
        let section = &program[operation.statement.span.start.section];
        let module = &program.modules[section.module.expect("an instruction has a module")];
        let mut warn = |reports: &mut [Option<Diagnostic>]| {
            for report in reports.iter_mut().filter_map(Option::take) {
                if !report
                    .kind_of_warning()
                    .is_some_and(|kind| module.allowed.contains(&kind))
                {
                    diagnostics.warn(report, &program.sources);
                }
            }
        };
        if module.object.is_none() {
            warn(&mut [
                checker.late_zero_page(&operation, Reach::Module),
                written_as_value(&operation),
                decimal_register(&operation),
            ]);
        }
        if linked.is_some() {
            warn(&mut [
                jump_wrap(&operation),
                checker.late_zero_page(&operation, Reach::Imports),
                checker.missing_hash(&operation),
                checker.rom_write(&operation),
            ]);
        }
    }
}

/// Which names a check looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    /// Those that their module defines.
    Module,
    Imports,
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
    linked: Option<&'a Linked>,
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

fn written_as_value(operation: &Operation) -> Option<Diagnostic> {
    let is_value = operation.instruction.lint_hint == Some(LintHint::WrittenAsValue);
    (is_value && operation.could_be_immediate())
        .then(|| operation.lacks_hash("an address is not written in binary, or as a character"))
}

fn decimal_register(operation: &Operation) -> Option<Diagnostic> {
    let is_decimal = operation.instruction.lint_hint == Some(LintHint::WrittenInDecimal);
    let number = operation.value;
    (is_decimal && matches!(number, 2000..=2007 | 4000..=4017)).then(|| {
        let message = format!(
            "{number} is a decimal number, so this is address ${number:04X}: is a `$` missing?"
        );
        operation
            .warning(Warning::DecimalRegister, message)
            .help(format!("the register is `${number}`"))
    })
}

impl Operation<'_> {
    fn warning(&self, warning: Warning, message: String) -> Diagnostic {
        Diagnostic::warning(warning, self.statement.place, message)
    }

    fn lacks_hash(&self, reason: &str) -> Diagnostic {
        let message = format!(
            "this reads the byte at address ${:02X}: is a `#` missing?",
            self.value
        );
        self.warning(Warning::MissingHash, message).help(format!(
            "{reason}. If the address is meant, write `z:` before it"
        ))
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

    fn late_zero_page(&mut self, operation: &Operation, reach: Reach) -> Option<Diagnostic> {
        let hint = operation.instruction.lint_hint.filter(|hint| {
            matches!(hint, LintHint::SizeGuessed | LintHint::SizeDeclared)
                && operation.value <= 0xFF
        })?;
        let id = self.first_symbol(operation.operand)?;
        let is_import = self.program[self.program.meaning(id)].definition == Definition::Import;
        if is_import != (reach == Reach::Imports) {
            return None;
        }
        let origin = self.origin(id);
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
        let Node::Symbol(symbol) = self.program[operation.operand] else {
            return None;
        };
        let usage = &self.usage[&self.constant(symbol)?];
        let is_capitals = !self
            .program
            .symbol_name(symbol)
            .contains(char::is_lowercase);
        let reason = match (usage.as_address, usage.as_value) {
            (false, true) => "elsewhere this constant is a value, and never an address",
            (false, false) if is_capitals && !self.is_written[usize::from(operation.value)] => {
                "nothing writes to that address"
            }
            _ => return None,
        };
        Some(operation.lacks_hash(reason))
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
                    .help(format!(
                        "a variable belongs in a segment that runs in RAM, such as BSS. If the write is meant, add `{}`",
                        silencing_comment(Warning::RomWrite)
                    ))
            })
    }

    /// Where a name is defined, as far as that can be known.
    fn origin(&self, symbol: SymbolId) -> SymbolId {
        match self.linked {
            Some(linked) => linked.origin(self.program, symbol),
            None => self.program.meaning(symbol),
        }
    }

    fn first_symbol(&self, operand: Expression) -> Option<SymbolId> {
        match self.program.first_term(operand) {
            Node::Symbol(symbol) => Some(symbol),
            _ => None,
        }
    }

    /// A name given by `=` or `.enum` to a number.
    fn constant(&self, symbol: SymbolId) -> Option<Constant> {
        let symbol = &self.program[self.origin(symbol)];
        let is_constant = !symbol.is_label
            && symbol.constant.is_some()
            && matches!(symbol.definition, Definition::Value(_));
        symbol
            .place
            .filter(|_| is_constant)
            .map(|place| (place.file, place.start))
    }
}
