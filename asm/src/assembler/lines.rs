//! The loop over lines: a label or an assignment, then a statement.

use std::borrow::Cow;
use std::rc::Rc;

use super::Assembler;
use super::macros::Macro;
use crate::diagnostics::{Diagnostic, Result};
use crate::program::{Binary, Instruction, ItemKind, Node, Span, Statement, SymbolId};
use crate::settings::{Cpu, Feature};
use crate::sources::Place;
use crate::syntax::{Keyword, Kind, Mnemonic, Name};

/// What a name at the start of a statement may stand for.
enum Command {
    Instruction(Mnemonic),
    Macro(Rc<Macro>),
}

const EQUALS: Kind = Kind::Operator(Binary::Equal);
const SET: Kind = Kind::Keyword(Keyword::Set);

/// The commonest instructions of the 65C02 and 65816.
const OF_OTHER_CPUS: &str =
    "bra brl dea ina jml jsl pea phb phk phx phy plb plx ply rep rtl sep stz trb tsb wai xba xce";

impl Assembler<'_> {
    pub(super) fn lines(&mut self) {
        while self.token.kind != Kind::EndOfInput && !self.diagnostics.must_stop() {
            let result = self
                .start_line()
                .and_then(|is_taken| if is_taken { self.line() } else { Ok(()) });
            self.recover_from(result);
        }
    }

    /// Moves to the first token of the next line, or past the line if a conditional skips it.
    /// Returns whether it is to be assembled.
    pub(super) fn start_line(&mut self) -> Result<bool> {
        self.input.is_storing = self.is_skipping();
        self.advance()?;
        self.mark_line();
        if self.is_skipping() {
            return self.skipped_line().map(|()| false);
        }
        self.statement_place = self.token.place;
        self.program.budget.check_terms(self.program.nodes.len())?;
        Ok(true)
    }

    /// Reports the error of a line, if it has one, and drops the rest of the line.
    pub(super) fn recover_from(&mut self, result: Result<()>) {
        let Err(error) = result else { return };
        let error = self.explain_foreign_spelling(error.at(self.statement_place));
        self.diagnostics.push(error);
        self.input.is_storing = true;
        while !self.token.kind.ends_line() && !self.diagnostics.must_stop() {
            match self.advance() {
                Err(error) if error.is_fatal() => self.diagnostics.push(error),
                _ => {}
            }
        }
    }

    /// The instruction that a name stands for, unless a macro takes its place.
    pub(super) fn mnemonic(&self, name: Name) -> Option<Mnemonic> {
        let mnemonic = self.program.names.mnemonic(name)?;
        let is_hidden = self.has(Feature::UbiquitousIdents) && self.macros.contains_key(&name);
        (mnemonic.is_on(self.switches.cpu) && !is_hidden).then_some(mnemonic)
    }

    fn line(&mut self) -> Result<()> {
        if self.token.kind == Kind::Colon {
            self.define_unnamed_label();
            self.advance()?;
        }
        let label = match self.token.kind {
            Kind::Identifier(name) if self.command(name).is_some() => None,
            Kind::Identifier(_) | Kind::CheapLabel(_) | Kind::ColonColon => self.definition()?,
            _ => None,
        };

        let (start, fixed_address) = (self.location(), self.fixed_address());
        let place = self.token.place;
        self.statement_place = place;
        let instruction = self.statement();
        let size = self.program[start.section].bytes.len() as u32 - start.offset;
        if let Some(label) = label {
            self.program[label].size = Some(size);
        }
        let instruction = instruction?;
        if size > 0 {
            self.program.budget.count(ItemKind::Statement);
            self.program.statements.push(Statement {
                place: self.since(place),
                span: Span { start, size },
                fixed_address,
                read_to: self.input.position(),
                instruction,
            });
        }
        self.expect_end_of_line()
    }

    fn command(&self, name: Name) -> Option<Command> {
        let called = || self.macros.get(&name).cloned().map(Command::Macro);
        self.mnemonic(name)
            .map(Command::Instruction)
            .or_else(called)
    }

    /// Reads a label, which it returns, or a whole assignment.
    fn definition(&mut self) -> Result<Option<SymbolId>> {
        let first = self.token;
        let (path, place) = self.symbol_path()?;
        let operator = self.token.kind;
        let is_assignment = matches!(operator, Kind::ColonEquals | EQUALS | SET);
        if !is_assignment && operator != Kind::Colon && !self.may_lack_colon(first.place) {
            return Err(self.not_a_command(path.name(), place));
        }
        let symbol = self.find_or_add_symbol(path, place)?;
        if !is_assignment {
            // The statement is still assembled, as a label that is defined twice is no fault of its.
            let defined = self.define_label(symbol, place);
            let label = self.diagnostics.check(defined).map(|()| symbol);
            return self.accept(Kind::Colon).map(|_| label);
        }
        self.advance()?;
        if operator == SET {
            let value = self.constant()?;
            self.set_variable(symbol, value, place)?;
        } else {
            let value = self.expression();
            // A stand-in spares the reader a second error at every use.
            let defined = value
                .as_ref()
                .copied()
                .unwrap_or_else(|_| self.program.add_node(Node::Number(0)));
            self.define(symbol, defined, Some(place))?;
            self.program[symbol].is_label = operator == Kind::ColonEquals;
            value?;
        }
        self.expect_end_of_line().map(|()| None)
    }

    /// ca65 asks that no blank comes before the name or, if `.ident` made it, before the `)`.
    fn may_lack_colon(&self, name: Place) -> bool {
        let text = &self.program.sources.file(name.file).text;
        let through = &text[..name.start as usize + usize::from(name.length)];
        let before = through
            .strip_suffix(b")")
            .unwrap_or(&text[..name.start as usize]);
        self.has(Feature::LabelsWithoutColons) && !matches!(before.last(), Some(b' ' | b'\t'))
    }

    fn statement(&mut self) -> Result<Option<Instruction>> {
        match self.token.kind {
            Kind::EndOfLine | Kind::EndOfInput => {}
            Kind::Keyword(Keyword::Directive(directive)) => self.directive(directive)?,
            Kind::Keyword(keyword) if keyword.is_conditional() => self.conditional(keyword)?,
            Kind::Identifier(name) => match self.command(name) {
                Some(Command::Instruction(mnemonic)) => {
                    return self.instruction(mnemonic).map(Some);
                }
                Some(Command::Macro(called)) => self.call_macro(called)?,
                None => return Err(self.not_a_command(name, self.token.place)),
            },
            Kind::Operator(Binary::Multiply) | Kind::Dollar if self.has(Feature::PcAssignment) => {
                self.advance()?;
                self.expect(EQUALS, "`=`")?;
                self.fix_address()?;
            }
            Kind::A | Kind::X | Kind::Y | Kind::SizePrefix(_) => {
                let help = "`a`, `x` and `y` cannot name symbols, nor can `z` and `f` be labels";
                return Err(self.expected("a statement").help(help));
            }
            _ => return Err(self.expected("a statement")),
        }
        Ok(None)
    }

    fn not_a_command(&self, name: Name, place: Place) -> Diagnostic {
        let names = &self.program.names;
        let text = names.text(name);
        let error = Diagnostic::error(place, format!("`{text}` is not an instruction or a macro"));
        if names
            .mnemonic(name)
            .is_some_and(|mnemonic| mnemonic.is_on(Cpu::Unofficial))
        {
            return error
                .help(r#"it is an unofficial opcode: turn those on with `.setcpu "6502X"`"#);
        }
        if OF_OTHER_CPUS
            .split(' ')
            .any(|each| text.eq_ignore_ascii_case(each))
        {
            return error
                .help("the 65C02 or 65816 has it, and other CPUs than the 6502 are out of scope");
        }
        let macros = self.macros.keys().map(|&name| names.text(name));
        error
            .help("a label needs a colon; a macro must be defined before its use")
            .suggest(
                &text,
                macros.chain(Mnemonic::official_names().map(Cow::from)),
            )
    }
}
