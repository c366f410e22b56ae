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
    pub(super) character_map: CharacterMap,
    pushed_character_maps: Vec<CharacterMap>,
}

type CharacterMap = [u8; 256];

impl Switches {
    pub(super) fn new(settings: &Settings) -> Self {
        Self {
            dialect: Dialect {
                features: settings.features,
                ignores_case: settings.ignores_case,
                cheap_prefix: b'@',
            },
            cpu: settings.cpu,
            pushed_cpus: Vec::new(),
            imports_the_undefined: settings.imports_the_undefined,
            character_map: std::array::from_fn(|character| match settings.writes_petscii {
                true => petscii(character as u8),
                false => character as u8,
            }),
            pushed_character_maps: Vec::new(),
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
        // Text is read a token ahead, so the feature must hold before its name is left.
        self.switches.dialect.features.set(feature, true);
        self.advance()?;
        if self.token.kind != Kind::Comma {
            self.switch_feature(feature)?;
        }
        Ok(())
    }

    pub(super) fn switch_feature(&mut self, feature: Feature) -> Result<()> {
        let is_on = self.on_or_off()?;
        self.switches.dialect.features.set(feature, is_on);
        Ok(())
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

    pub(super) fn push_character_map(&mut self) -> Result<()> {
        let switches = &mut self.switches;
        switches.pushed_character_maps.push(switches.character_map);
        self.spend_tokens(size_of::<CharacterMap>())
    }

    pub(super) fn pop_character_map(&mut self) -> Result<()> {
        let pushed = self.switches.pushed_character_maps.pop();
        self.switches.character_map = pushed.ok_or_else(|| self.stray(".pushcharmap"))?;
        Ok(())
    }

    /// Reads the names of `.capability`. Each is of something that only later CPUs can do.
    pub(super) fn capabilities(&mut self) -> Result<bool> {
        const NAMES: [&str; 6] = [
            "CPU_HAS_BITIMM",
            "CPU_HAS_BRA8",
            "CPU_HAS_INA",
            "CPU_HAS_PUSHXY",
            "CPU_HAS_STZ",
            "CPU_HAS_ZPIND",
        ];
        self.list(|this| this.word_among(&NAMES.map(|name| (name, ()))))?;
        Ok(false)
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

/// The Commodore 64's code for a character, as cc65 has it.
fn petscii(character: u8) -> u8 {
    const SWAPPED: [(u8, u8); 4] = [(0x08, 0x14), (0x0A, 0x0D), (0x0B, 0x11), (0x0C, 0x93)];
    match character {
        b'A'..=b'Z' => character + 0x80,
        b'a'..=b'z' => character - 0x20,
        0xC0..=0xDF => character - 0x60,
        b'\\' => 0xBF,
        b'_' => 0xA4,
        b'`' => 0xAD,
        b'{' => 0xB3,
        b'|' => 0xDD,
        b'}' => 0xAB,
        b'~' => 0xB1,
        0x7F => 0xDF,
        _ => SWAPPED
            .into_iter()
            .flat_map(|(one, other)| [(one, other), (other, one)])
            .find(|&(from, _)| from == character)
            .map_or(character, |(_, to)| to),
    }
}
