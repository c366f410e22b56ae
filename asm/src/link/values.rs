//! Works out expressions once addresses are known, and matches imports to exports.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::config::Config;
use super::config_syntax::ConfigExpression;
use crate::diagnostics::{Diagnostic, Diagnostics, Result, Severity};
use crate::program::{Binary, Definition, Depth, Expression, Node, Program, SectionId, SymbolId};
use crate::settings::{Settings, Warning};
use crate::sources::Place;

/// A name that the whole program can see.
#[derive(Clone, Copy)]
pub(crate) struct Export {
    pub(crate) value: i64,
    /// The config's own have none.
    pub(crate) symbol: Option<SymbolId>,
    /// Whether an expression of the config names it.
    pub(crate) is_used_by_config: bool,
}

#[derive(Clone)]
pub(super) struct Values<'a> {
    config: &'a Config,
    globals: FxHashMap<String, (Global<'a>, Option<Place>)>,
    /// The address of each section that is placed, and the index of the area where it runs.
    sections: Vec<Option<(usize, usize)>>,
    known: Vec<Option<i64>>,
    /// The imports that are reported as having no export.
    missing: FxHashSet<String>,
    used_by_config: FxHashSet<String>,
    /// ld65 reads an exported constant as unsigned 32 bits. This is what the author meant instead.
    keeps_signs: bool,
}

#[derive(Clone, Copy)]
enum Global<'a> {
    Export(SymbolId),
    Number(i64),
    Expression(&'a ConfigExpression),
}

impl<'a> Values<'a> {
    pub(super) fn new(
        config: &'a Config,
        settings: &Settings,
        program: &Program,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let mut values = Self {
            config,
            globals: FxHashMap::default(),
            sections: vec![None; program.sections.len()],
            known: vec![None; program.symbols.len()],
            missing: FxHashSet::default(),
            used_by_config: FxHashSet::default(),
            keeps_signs: false,
        };
        // An export with no definition is reported already, so its importers need not be.
        let undefined = program
            .undefined
            .iter()
            .filter(|&&symbol| program[symbol].is_exported);
        for &symbol in program.exports.iter().chain(undefined) {
            diagnostics.check(values.add(
                program.symbol_name(symbol).into(),
                Global::Export(symbol),
                program[symbol].place,
            ));
        }
        let rules = config
            .symbols
            .iter()
            .filter_map(|rule| Some((rule, Global::Expression(rule.value.as_ref()?))));
        for (rule, global) in rules.clone().filter(|(rule, _)| !rule.is_weak) {
            diagnostics.check(values.add(rule.name.clone(), global, Some(rule.place)));
        }
        for (rule, _) in rules.clone() {
            let name = &rule.name;
            if settings.defines.contains_key(name)
                && !(settings.linker_defines.contains_key(name)
                    || values.globals.contains_key(name))
            {
                let message = format!(
                    "`-D {name}` overrides this symbol, as ld65's `-D` does and ca65's does not"
                );
                let help = format!("give the config's value with `--define {name}=VALUE`");
                let warning = Diagnostic::warning(Warning::SharedDefine, rule.place, message);
                diagnostics.warn(warning.help(help), &program.sources);
            }
        }
        let given = (settings.linker_defines.iter())
            .chain(&settings.defines)
            .map(|(name, &value)| (name, Global::Number(value), None));
        for (name, global, place) in
            given.chain(rules.map(|(rule, global)| (&rule.name, global, Some(rule.place))))
        {
            values
                .globals
                .entry(name.clone())
                .or_insert((global, place));
        }
        values
    }

    /// The same values with negative exports read as negative, if there are any.
    pub(super) fn with_signs(&self, program: &Program) -> Option<Self> {
        let is_negative = |&id: &SymbolId| matches!(program[id].constant, Some(..0));
        program.exports.iter().any(is_negative).then(|| Self {
            known: vec![None; self.known.len()],
            keeps_signs: true,
            ..self.clone()
        })
    }

    pub(super) fn define(&mut self, name: String, value: usize, place: Place) -> Result<()> {
        self.add(name, Global::Number(value as i64), Some(place))
    }

    pub(super) fn place_section(&mut self, section: SectionId, address: usize, area: usize) {
        self.sections[section.index()] = Some((address, area));
    }

    pub(super) fn check_imports(&mut self, program: &Program, diagnostics: &mut Diagnostics) {
        let used = program
            .symbol_ids()
            .filter(|&id| program[id].definition == Definition::Import && program[id].is_used);
        let of_modules = used.map(|id| (program.symbol_name(id), program[id].place));
        let of_config = self
            .config
            .symbols
            .iter()
            .map(|rule| (rule.name.as_str().into(), Some(rule.place)));
        for (name, place) in of_modules.chain(of_config) {
            if diagnostics.must_stop()
                || self.globals.contains_key(&*name)
                || !self.missing.insert(name.to_string())
            {
                continue;
            }
            let error = Diagnostic::new(
                Severity::Error,
                place,
                format!("`{name}` is imported, but no module exports it"),
            );
            let is_namesake = |&id: &SymbolId| {
                program[id].definition.has_value() && program.symbol_name(id) == name
            };
            diagnostics.push(match program.symbol_ids().find(is_namesake) {
                Some(id) => error
                    .related(program[id].place, "this is not exported")
                    .help(format!("add `.export {name}` there")),
                None => error.suggest(&name, self.globals.keys()),
            });
        }
    }

    pub(super) fn exports(&mut self, program: &Program) -> BTreeMap<String, Export> {
        let globals: Vec<_> = self
            .globals
            .iter()
            .map(|(name, &(global, _))| (name.clone(), global))
            .collect();
        let export = |(name, global): (String, _)| {
            let value = self.global(program, &name, Depth::default()).ok()?;
            let symbol = if let Global::Export(symbol) = global {
                Some(symbol)
            } else {
                None
            };
            let is_used_by_config = self.used_by_config.contains(&name);
            Some((
                name,
                Export {
                    value,
                    symbol,
                    is_used_by_config,
                },
            ))
        };
        globals.into_iter().filter_map(export).collect()
    }

    pub(super) fn evaluate_config(
        &mut self,
        program: &Program,
        expression: &ConfigExpression,
        depth: Depth,
    ) -> Result<i64> {
        // A step through the config takes more stack than one through an expression.
        let value = depth.descend(4, |depth| {
            expression.evaluate(|name, place| {
                self.used_by_config.insert(name.into());
                self.global(program, name, depth)
                    .map_err(|error| error.at(place))
            })
        });
        value.map_err(|error| error.at(expression.place))
    }

    /// Errors from here down have no place yet.
    pub(super) fn symbol(&mut self, program: &Program, id: SymbolId, depth: Depth) -> Result<i64> {
        if let Some(value) = self.known[id.index()] {
            return Ok(value);
        }
        let value = match program[id].definition {
            Definition::Value(value) => self.expression(program, value, depth)?,
            Definition::Variable(value) => as_in_object_file(value),
            Definition::Outer(outer) => self.symbol(program, outer, depth)?,
            Definition::Import => self.global(program, &program.symbol_name(id), depth)?,
            Definition::Missing => return Err(Diagnostic::echo()),
        };
        self.known[id.index()] = Some(value);
        Ok(value)
    }

    pub(super) fn expression(
        &mut self,
        program: &Program,
        expression: Expression,
        depth: Depth,
    ) -> Result<i64> {
        depth.descend(1, |depth| match program[expression] {
            Node::Number(value) => Ok(as_in_object_file(value)),
            Node::Symbol(symbol) => self.symbol(program, symbol, depth),
            Node::Address(location) => {
                Ok(self.placed(program, location.section)?.0 as i64 + i64::from(location.offset))
            }
            Node::Bank(address) => self.bank(program, address, depth),
            Node::Unary(operator, operand) => {
                Ok(operator.apply(self.expression(program, operand, depth)?))
            }
            Node::Binary(operator, left, right) => {
                let left = self.expression(program, left, depth)?;
                match operator {
                    Binary::And if left == 0 => Ok(0),
                    Binary::Or if left != 0 => Ok(1),
                    _ => apply(operator, left, self.expression(program, right, depth)?),
                }
            }
        })
    }

    fn global(&mut self, program: &Program, name: &str, depth: Depth) -> Result<i64> {
        match self.globals.get(name).copied() {
            Some((Global::Number(value), _)) => Ok(value),
            Some((Global::Export(symbol), _)) => match program[symbol].constant {
                Some(value @ ..0) if self.keeps_signs => Ok(as_in_object_file(value)),
                Some(value) => Ok((value as u32).into()),
                None => self.symbol(program, symbol, depth),
            },
            Some((Global::Expression(expression), place)) => {
                let value = self.evaluate_config(program, expression, depth)?;
                self.globals
                    .insert(name.into(), (Global::Number(value), place));
                Ok(value)
            }
            None if self.missing.contains(name) => Err(Diagnostic::echo()),
            None => Err(Diagnostic::unplaced(format!(
                "`{name}` is not exported, nor defined above in the config"
            ))),
        }
    }

    fn bank(&mut self, program: &Program, address: Expression, depth: Depth) -> Result<i64> {
        let section = self.section_of(program, address, depth)?;
        let section = section.ok_or_else(|| {
            Diagnostic::unplaced("`.bank` needs a label, or a label and an offset")
        })?;
        let area = &self.config.areas[self.placed(program, section)?.1];
        let Some(bank) = &area.bank else {
            let error = Diagnostic::unplaced(format!(
                "this is in area `{}`, which has no `bank`",
                area.name
            ));
            return Err(error.related(Some(area.place), "give it one here"));
        };
        self.evaluate_config(program, bank, depth)
    }

    /// The first section that a sum mentions.
    fn section_of(
        &self,
        program: &Program,
        expression: Expression,
        depth: Depth,
    ) -> Result<Option<SectionId>> {
        let inner = |inner| depth.descend(1, |depth| self.section_of(program, inner, depth));
        let mut symbol = match program[expression] {
            Node::Address(location) => return Ok(Some(location.section)),
            Node::Binary(Binary::Add | Binary::Subtract, left, right) => {
                return inner(left)?.map_or_else(|| inner(right), |found| Ok(Some(found)));
            }
            Node::Symbol(symbol) if program[symbol].constant.is_none() => symbol,
            _ => return Ok(None),
        };
        loop {
            symbol = match (
                program[symbol].definition,
                self.globals.get(&*program.symbol_name(symbol)),
            ) {
                (Definition::Value(value), _) => return inner(value),
                (Definition::Outer(next), _)
                | (Definition::Import, Some(&(Global::Export(next), _)))
                    if next != symbol =>
                {
                    next
                }
                (Definition::Missing, _) | (Definition::Import, None) => {
                    return Err(Diagnostic::echo());
                }
                _ => return Ok(None),
            };
        }
    }

    fn placed(&self, program: &Program, section: SectionId) -> Result<(usize, usize)> {
        self.sections[section.index()].ok_or_else(|| {
            let segment = program.names.text(program[section].segment);
            Diagnostic::unplaced(format!(
                "this needs an address in segment `{segment}`, which the config has not placed"
            ))
        })
    }

    fn add(&mut self, name: String, global: Global<'a>, place: Option<Place>) -> Result<()> {
        if let Some(&(_, earlier)) = self.globals.get(&name) {
            let error = Diagnostic::new(
                Severity::Error,
                place,
                format!("`{name}` is exported twice"),
            );
            return Err(error.related(earlier, "also here"));
        }
        self.globals.insert(name, (global, place));
        Ok(())
    }
}

/// ld65 shifts the sign in, where ca65 shifts in zeros, and uses six bits of the count.
fn apply(operator: Binary, left: i64, right: i64) -> Result<i64> {
    match operator {
        Binary::ShiftLeft => Ok(left.wrapping_shl(right as u32)),
        Binary::ShiftRight => Ok(left.wrapping_shr(right as u32)),
        _ => operator.apply(left, right),
    }
}

/// ca65 hands the numbers in an expression to ld65 as signed 32 bits.
fn as_in_object_file(value: i64) -> i64 {
    (value as i32).into()
}
