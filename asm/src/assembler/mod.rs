//! Reads one module, in one pass, into the program. This file holds the state.

mod conditionals;
mod data;
mod directives;
mod expansion;
mod expressions;
mod finish;
mod foreign;
mod functions;
mod includes;
mod input;
mod instructions;
mod lines;
mod linkage;
mod lister;
mod macros;
mod messages;
mod parsing;
mod scopes;
mod segments;
mod sprintf;
mod structs;
mod switches;
mod symbols;
mod token_functions;
mod undefined;

pub(crate) use undefined::report_undefined;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::diagnostics::Diagnostics;
use crate::program::{Analysis, Module, Program, ScopeId, ScopeKind, SectionId};
use crate::settings::Settings;
use crate::sources::{OriginId, Place};
use crate::syntax::{Kind, Name, Token};

pub(crate) fn assemble(
    module: Module,
    settings: &Settings,
    program: &mut Program,
    diagnostics: &mut Diagnostics,
) {
    let file = module.source;
    let place = Place {
        file,
        ..Place::default()
    };
    let start = finish::ModuleStart::of(program);
    program.modules.push(module);
    let mut assembler = Assembler {
        root_scope: ScopeId::new(program.scopes.len()),
        scope: ScopeId::new(program.scopes.len()),
        section: SectionId::new(program.sections.len()),
        program,
        diagnostics,
        settings,
        switches: switches::Switches::new(settings),
        lister: lister::Lister::new(settings),
        token: Token {
            kind: Kind::EndOfLine,
            place,
        },
        previous_place: place,
        statement_place: place,
        input: input::Input::default(),
        nesting: 0,
        conditionals: Vec::new(),
        macros: FxHashMap::default(),
        defines: FxHashMap::default(),
        locals_made: 0,
        open_scopes: Vec::new(),
        child_scopes: FxHashMap::default(),
        symbols: symbols::SymbolTable::default(),
        analysis: Analysis::default(),
        segments: segments::Segments::default(),
    };
    assembler.open_file(file, OriginId::default());
    assembler.open_standard_segments();
    assembler.add_scope(None, None, ScopeKind::Plain);
    for (name, &value) in &settings.defines {
        let result = assembler.predefine(name, value);
        assembler.diagnostics.check(result);
    }
    assembler.lines();
    assembler.finish(start);
}

struct Assembler<'a> {
    program: &'a mut Program,
    diagnostics: &'a mut Diagnostics,
    settings: &'a Settings,
    switches: switches::Switches,
    lister: lister::Lister,

    /// The next token to parse. A statement leaves its end of line here, so that what it does
    /// (opening a macro, say) takes effect before any more is read.
    token: Token,
    previous_place: Place,
    statement_place: Place,
    input: input::Input,
    nesting: usize,
    conditionals: Vec<conditionals::Conditional>,
    macros: FxHashMap<Name, Rc<macros::Macro>>,
    defines: FxHashMap<Name, Rc<macros::Macro>>,
    locals_made: u32,

    root_scope: ScopeId,
    scope: ScopeId,
    open_scopes: Vec<scopes::OpenScope>,
    child_scopes: FxHashMap<(ScopeId, Name), ScopeId>,
    symbols: symbols::SymbolTable,
    analysis: Analysis,

    section: SectionId,
    segments: segments::Segments,
}
