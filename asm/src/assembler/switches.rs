//! The directives that change how later lines are read.

use strum::VariantNames;

use super::Assembler;
use crate::diagnostics::{Diagnostic, Result};
use crate::program::Binary;
use crate::settings::{Cpu, Feature, Settings};
use crate::syntax::{Dialect, Kind};

pub(super) struct Switches {
    pub(super) dialect: Dialect,
    pub(super) cpu: Cpu,
    pub(super) pushed_cpus: Vec<Cpu>,
    pub(super) imports_the_undefined: bool,
    /// The byte for each character of a string.
    pub(super) character_map: [u8; 256],
}

impl Switches {
    pub(super) fn new(settings: &Settings) -> Self {
        Self {
            dialect: Dialect {
                features: settings.features,
                ignores_case: settings.ignores_case,
                continues_lines: false,
                cheap_prefix: b'@',
            },
            cpu: settings.cpu,
            pushed_cpus: Vec::new(),
            imports_the_undefined: settings.imports_the_undefined,
            character_map: std::array::from_fn(|character| character as u8),
        }
    }

    pub(super) fn mapped(&self, character: u8) -> u8 {
        self.character_map[usize::from(character)]
    }
}

impl Assembler<'_> {
    pub(super) fn has(&self, feature: Feature) -> bool {
        self.switches.dialect.features.has(feature)
    }

    pub(super) fn feature(&mut self) -> Result<()> {
        let Kind::Identifier(name) = self.token.kind else {
            return Err(self.expected("the name of a feature"));
        };
        let name = self.program.names.text(name);
        let feature = name.parse().map_err(|_| {
            Diagnostic::error(self.token.place, format!("unknown feature `{name}`"))
                .help(format!("the features are {}", Feature::VARIANTS.join(", ")))
                .suggest(&name, Feature::VARIANTS)
        })?;
        self.switches.dialect.features.add(feature);
        self.advance()
    }

    pub(super) fn set_cpu(&mut self) -> Result<()> {
        let name = self.string()?;
        let name = self.program.names.text(name);
        let refuse =
            |_| Diagnostic::out_of_scope(format!("the CPU `{name}`")).at(self.previous_place);
        self.switches.cpu = name.parse().map_err(refuse)?;
        Ok(())
    }

    pub(super) fn pop_cpu(&mut self) -> Result<()> {
        self.switches.cpu = self
            .switches
            .pushed_cpus
            .pop()
            .ok_or_else(|| self.stray(".pushcpu"))?;
        Ok(())
    }

    pub(super) fn map_character(&mut self) -> Result<()> {
        let character = self.constant_within("a character", 0..=0xFF)?;
        self.expect(Kind::Comma, "`,`")?;
        self.switches.character_map[character as usize] =
            self.constant_within("a byte", 0..=0xFF)? as u8;
        Ok(())
    }

    pub(super) fn set_cheap_prefix(&mut self) -> Result<()> {
        let Kind::Character(prefix @ (b'@' | b'?')) = self.token.kind else {
            return Err(self.expected("`'@'` or `'?'`"));
        };
        self.switches.dialect.cheap_prefix = prefix;
        self.advance()
    }

    /// Reads `+`, `-`, `on` or `off`. Nothing means on.
    pub(super) fn on_or_off(&mut self) -> Result<bool> {
        match self.token.kind {
            Kind::EndOfLine | Kind::EndOfInput => Ok(true),
            Kind::Operator(sign @ (Binary::Add | Binary::Subtract)) => {
                self.advance().map(|()| sign == Binary::Add)
            }
            _ => self.word_among(&[("on", true), ("off", false)]),
        }
    }
}
