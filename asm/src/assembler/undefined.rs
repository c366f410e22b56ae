//! Reports the names that were never defined. It waits for every module, as any may hold the one
//! that was meant.

use crate::diagnostics::{Diagnostic, Diagnostics, Severity};
use crate::program::{Definition, Program, Scope, ScopeId, ScopeKind, SymbolId};
use crate::sources::Place;

/// Only so many get advice, since each is compared with every symbol.
const ADVISED: usize = 20;

pub(crate) fn report_undefined(program: &Program, diagnostics: &mut Diagnostics) {
    for (count, &id) in program.undefined.iter().enumerate() {
        if diagnostics.must_stop() {
            break;
        }
        diagnostics.push(report(program, id, count < ADVISED));
    }
}

fn report(program: &Program, id: SymbolId, is_advised: bool) -> Diagnostic {
    let symbol = &program[id];
    let error = |message| Diagnostic::new(Severity::Error, symbol.place, message);
    if symbol.name.is_none() {
        return error("there are not that many unnamed labels below".to_owned());
    }
    let name = program.symbol_name(id);
    let scopes = program.scopes_outwards(symbol.scope);
    if let Some(scope) = scopes
        .take_while(|&scope| program[scope].kind == ScopeKind::Awaited)
        .last()
    {
        return no_such_scope(program, scope, symbol.place);
    }
    let error = error(format!("`{name}` is not defined"));
    if !is_advised {
        return error;
    }
    let defined = || {
        program.symbol_ids().filter(|&other| {
            let other = &program[other];
            other.name.is_some()
                && !matches!(other.definition, Definition::Missing | Definition::Outer(_))
        })
    };
    if symbol.owner.is_some() {
        let siblings = defined().filter(|&other| program[other].owner == symbol.owner);
        return error
            .help("a cheap label is known only between two ordinary labels, assignments or ends of scopes")
            .suggest(&name, siblings.map(|other| program.symbol_name(other)));
    }

    let is_in_module =
        |other: SymbolId| program[program[other].scope].module == program[symbol.scope].module;
    let namesakes = || defined().filter(|&other| program[other].name == symbol.name);
    if let Some(other) = namesakes().find(|&other| is_in_module(other)) {
        let error = error.related(program[other].place, "another scope has this one");
        let root = if program[program[other].scope].parent.is_none() {
            "::"
        } else {
            ""
        };
        return error.help(format!(
            "did you mean `{root}{}`?",
            program.full_name(other, "::")
        ));
    }
    if let Some(other) = namesakes().find(|&other| program[other].is_exported) {
        let error = error.related(program[other].place, "another module exports it");
        return error.help(format!(
            "add `.import {name}`, or `.importzp` for zero page"
        ));
    }
    let visible: Vec<_> = program.scopes_outwards(symbol.scope).collect();
    let is_visible = |&other: &SymbolId| {
        program[other].owner.is_none() && visible.contains(&program[other].scope)
    };
    let error = match namesakes().find(|&other| program[other].definition.has_value()) {
        Some(other) => error.related(
            program[other].place,
            "another module has this one, and does not export it",
        ),
        None => error,
    };
    if matches!(name.len(), 1 | 2 | 4) && name.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return error.help(format!("write a hexadecimal number as `${name}`"));
    }
    error.suggest(
        &name,
        defined()
            .filter(is_visible)
            .map(|other| program.symbol_name(other)),
    )
}

fn no_such_scope(program: &Program, awaited: ScopeId, place: Option<Place>) -> Diagnostic {
    let name_of = |scope: &Scope| scope.name.map(|name| program.names.text(name));
    let awaited = &program[awaited];
    let name = name_of(awaited).unwrap_or_default();
    let error = Diagnostic::new(
        Severity::Error,
        place,
        format!("there is no scope `{name}` here"),
    );
    let defined = (program.scopes.iter())
        .filter(|scope| scope.module == awaited.module && scope.kind != ScopeKind::Awaited);
    let Some(namesake) = defined.clone().find(|scope| scope.name == awaited.name) else {
        return error.suggest(&name, defined.filter_map(name_of));
    };
    let outer = namesake
        .parent
        .into_iter()
        .flat_map(|parent| program.scopes_outwards(parent));
    let path = outer
        .filter_map(|scope| name_of(&program[scope]))
        .fold(name.to_string(), |inner, outer| format!("{outer}::{inner}"));
    error.help(format!(
        "write `::{path}`: a scope that is not yet defined is awaited in the current scope alone"
    ))
}
