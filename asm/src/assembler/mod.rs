//! Reads one module, in one pass, into the program. This file holds the state and the line loop.

mod conditionals;
mod data;
mod directives;
mod expansion;
mod expressions;
mod finish;
mod input;
mod instructions;
mod linkage;
mod macros;
mod scopes;
mod segments;
mod symbols;

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::program::{
    Analysis, Binary, Node, Program, ScopeId, SectionId, Span, Statement, SymbolId,
};
use crate::sources::{Disk, FileId, OriginId, Place};
use crate::syntax::{Keyword, Kind, Lexer, Name, Token};

pub(crate) fn assemble(
    file: FileId,
    defines: &BTreeMap<String, i64>,
    disk: &Disk,
    program: &mut Program,
    diagnostics: &mut Diagnostics,
) {
    let place = Place {
        file,
        ..Place::default()
    };
    let start = finish::ModuleStart::of(program);
    program.modules.push(file);
    let mut assembler = Assembler {
        root_scope: ScopeId::new(program.scopes.len()),
        scope: ScopeId::new(program.scopes.len()),
        section: SectionId::new(program.sections.len()),
        program,
        diagnostics,
        disk,
        token: Token {
            kind: Kind::EndOfLine,
            place,
        },
        previous_place: place,
        statement_place: place,
        inputs: vec![input::Input::File(Lexer::new(file, OriginId::default()))],
        is_storing: false,
        nesting: 0,
        conditionals: Vec::new(),
        macros: FxHashMap::default(),
        defines: FxHashMap::default(),
        open_scopes: Vec::new(),
        child_scopes: FxHashMap::default(),
        symbols: symbols::SymbolTable::default(),
        analysis: Analysis::default(),
        sections: FxHashMap::default(),
        pushed_sections: Vec::new(),
    };
    assembler.open_standard_segments();
    assembler.add_scope(None, None);
    for (name, &value) in defines {
        let result = assembler.predefine(name, value);
        assembler.diagnostics.check(result);
    }
    assembler.lines();
    assembler.finish(start);
}

struct Assembler<'a> {
    program: &'a mut Program,
    diagnostics: &'a mut Diagnostics,
    disk: &'a Disk<'a>,

    /// The next token to parse. A statement leaves its end of line here, so that what it does
    /// (opening a macro, say) takes effect before any more is read.
    token: Token,
    previous_place: Place,
    statement_place: Place,
    inputs: Vec<input::Input>,
    /// Tokens are being kept for later or thrown away, so functions such as `.ident` do not run.
    is_storing: bool,
    nesting: usize,
    conditionals: Vec<conditionals::Conditional>,
    macros: FxHashMap<Name, Rc<macros::Macro>>,
    defines: FxHashMap<Name, Rc<macros::Macro>>,

    root_scope: ScopeId,
    scope: ScopeId,
    open_scopes: Vec<scopes::OpenScope>,
    child_scopes: FxHashMap<(ScopeId, Name), ScopeId>,
    symbols: symbols::SymbolTable,
    analysis: Analysis,

    section: SectionId,
    sections: FxHashMap<Name, SectionId>,
    pushed_sections: Vec<SectionId>,
}

impl Assembler<'_> {
    fn lines(&mut self) {
        while self.token.kind != Kind::EndOfInput && !self.diagnostics.must_stop() {
            if let Err(error) = self.line() {
                self.diagnostics.push(error.at(self.statement_place));
                self.recover();
            }
        }
    }

    fn line(&mut self) -> Result<()> {
        self.is_storing = self.is_skipping();
        self.advance()?;
        if self.is_skipping() {
            return self.skipped_line();
        }
        if self.token.kind == Kind::Colon {
            self.define_unnamed_label();
            self.advance()?;
        }
        self.statement_place = self.token.place;
        let label = if self.starts_definition() {
            self.definition()?
        } else {
            None
        };

        let start = self.location();
        let is_data = !matches!(self.token.kind, Kind::Identifier(_));
        self.statement()?;
        let size = self.program[start.section].bytes.len() as u32 - start.offset;
        if size > 0 {
            self.program.statements.push(Statement {
                place: self.statement_place,
                span: Span { start, size },
                is_data,
            });
            if let Some(label) = label {
                self.program[label].size = size;
            }
        }
        self.expect_end_of_line()
    }

    fn starts_definition(&self) -> bool {
        match self.token.kind {
            Kind::Identifier(name) => {
                self.program.names.mnemonic(name).is_none() && !self.macros.contains_key(&name)
            }
            Kind::CheapLabel(_) | Kind::ColonColon => true,
            _ => false,
        }
    }

    /// Reads `name:`, which it returns, or a whole assignment.
    fn definition(&mut self) -> Result<Option<SymbolId>> {
        let (path, place) = self.symbol_path()?;
        let operator = self.token.kind;
        const EQUALS: Kind = Kind::Operator(Binary::Equal);
        const SET: Kind = Kind::Keyword(Keyword::Set);
        if !matches!(operator, Kind::Colon | Kind::ColonEquals | EQUALS | SET) {
            let message = format!("`{}` is not an instruction or a macro", self.text_at(place));
            return Err(Diagnostic::error(place, message)
                .help("a label needs a colon; a macro must be defined before its use"));
        }
        let symbol = self.find_or_add_symbol(path, place)?;
        if operator == Kind::Colon {
            self.define_label(symbol, place)?;
            self.advance()?;
            return Ok(Some(symbol));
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
        self.expect_end_of_line()?;
        Ok(None)
    }

    fn statement(&mut self) -> Result<()> {
        self.statement_place = self.token.place;
        match self.token.kind {
            Kind::EndOfLine | Kind::EndOfInput => Ok(()),
            Kind::Keyword(Keyword::Directive(directive)) => self.directive(directive),
            Kind::Keyword(keyword) if keyword.is_conditional() => self.conditional(keyword),
            Kind::Identifier(name) => {
                if let Some(mnemonic) = self.program.names.mnemonic(name) {
                    self.instruction(mnemonic)
                } else if let Some(called) = self.macros.get(&name) {
                    self.call_macro(called.clone())
                } else {
                    let message = format!(
                        "`{}` is not an instruction or a macro",
                        self.program.names.text(name)
                    );
                    Err(Diagnostic::error(self.token.place, message))
                }
            }
            Kind::A | Kind::X | Kind::Y | Kind::SizePrefix(_) => Err(self
                .expected("a statement")
                .help("`a`, `x` and `y` cannot name symbols, nor can `z` and `f` be labels")),
            _ => Err(self.expected("a statement")),
        }
    }

    /// Drops the rest of a line that has an error.
    fn recover(&mut self) {
        self.is_storing = true;
        while !self.token.kind.ends_line() && !self.diagnostics.must_stop() {
            match self.advance() {
                Err(error) if error.severity() != crate::diagnostic::Severity::Error => {
                    self.diagnostics.push(error)
                }
                _ => {}
            }
        }
    }
}
