//! An ld65 config: its MEMORY areas and SEGMENTS, and what their attributes mean.

use super::config_syntax::{Attribute, Entry, Formula, Parser};
use crate::diagnostic::{Diagnostic, Result};
use crate::sources::{FileId, Place, Sources};

#[derive(Default)]
pub(crate) struct Config {
    pub(super) areas: Vec<AreaRule>,
    pub(super) segments: Vec<SegmentRule>,
}

pub(super) struct AreaRule {
    pub(super) name: String,
    pub(super) place: Place,
    pub(super) start: Formula,
    pub(super) size: Formula,
    pub(super) is_read_only: bool,
    pub(super) is_written: bool,
    pub(super) is_filled: bool,
    pub(super) fill_value: u8,
    pub(super) defines_symbols: bool,
}

pub(super) struct SegmentRule {
    pub(super) name: String,
    pub(super) place: Place,
    pub(super) area: usize,
    pub(super) kind: SegmentKind,
    pub(super) position: Position,
    pub(super) fill_value: u8,
    pub(super) defines_symbols: bool,
    pub(super) is_optional: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SegmentKind {
    ReadOnly,
    ReadWrite,
    /// `bss` or `zp`: it takes addresses, and has no bytes of its own in the output.
    Uninitialised,
}

#[derive(Clone, Copy)]
pub(super) enum Position {
    Aligned(usize),
    Start(usize),
    Offset(usize),
}

pub(crate) fn parse_config(file: FileId, sources: &Sources) -> Result<Config> {
    let mut parser = Parser::new(file, &sources.file(file).text);
    let mut config = Config::default();
    while let Some((block, place)) = parser.block_name()? {
        let add = match block.to_ascii_uppercase().as_str() {
            "MEMORY" => Config::add_area,
            "SEGMENTS" => Config::add_segment,
            "FILES" | "FORMATS" | "FEATURES" | "SYMBOLS" => {
                return Err(Diagnostic::unsupported(
                    place,
                    format!("the `{block}` block"),
                ));
            }
            _ => {
                return Err(Diagnostic::error(
                    place,
                    format!("expected `MEMORY` or `SEGMENTS`, found `{block}`"),
                ));
            }
        };
        for entry in parser.block()? {
            add(&mut config, entry)?;
        }
    }
    Ok(config)
}

const YES_OR_NO: &[(&str, bool)] = &[
    ("yes", true),
    ("no", false),
    ("true", true),
    ("false", false),
];
const ADDRESS_LIMIT: usize = 0xFF_FFFF;

impl Config {
    fn add_area(&mut self, mut entry: Entry) -> Result<()> {
        entry.check_is_new(
            self.areas
                .iter()
                .map(|area| (area.name.as_str(), area.place)),
        )?;
        entry.check_attributes("start size type file fill fillval define", "bank")?;
        self.areas.push(AreaRule {
            start: entry.require("start")?.formula()?,
            size: entry.require("size")?.formula()?,
            is_read_only: entry
                .choice("type", &[("rw", false), ("ro", true)])?
                .unwrap_or(false),
            is_written: entry
                .take("file")
                .map_or(Ok(true), Attribute::names_the_output)?,
            is_filled: entry.choice("fill", YES_OR_NO)?.unwrap_or(false),
            fill_value: entry.number("fillval", 0..=0xFF)?.unwrap_or(0) as u8,
            defines_symbols: entry.choice("define", YES_OR_NO)?.unwrap_or(false),
            name: entry.name,
            place: entry.place,
        });
        Ok(())
    }

    fn add_segment(&mut self, mut entry: Entry) -> Result<()> {
        use SegmentKind::{ReadOnly, ReadWrite, Uninitialised};
        entry.check_is_new(
            self.segments
                .iter()
                .map(|segment| (segment.name.as_str(), segment.place)),
        )?;
        entry.check_attributes(
            "load type align start offset define optional fillval",
            "run align_load",
        )?;

        let load = entry.require("load")?;
        let area = self
            .areas
            .iter()
            .position(|area| Some(area.name.as_str()) == load.word());
        let area = area.ok_or_else(|| {
            Diagnostic::error(load.value_place, "no MEMORY area above has this name")
        })?;

        let kinds = [
            ("ro", Some(ReadOnly)),
            ("rw", Some(ReadWrite)),
            ("bss", Some(Uninitialised)),
            ("zp", Some(Uninitialised)),
            ("overwrite", None),
        ];
        let kind = entry.choice("type", &kinds)?.unwrap_or(Some(ReadOnly));
        let kind =
            kind.ok_or_else(|| Diagnostic::unsupported(entry.place, "`type = overwrite`"))?;
        if kind != ReadOnly && self.areas[area].is_read_only {
            return Err(Diagnostic::error(
                entry.place,
                "this segment is writable, and its area has `type = ro`",
            ));
        }

        let positions = [
            entry.number("align", 1..=0x1_0000)?.map(Position::Aligned),
            entry
                .number("start", 0..=ADDRESS_LIMIT)?
                .map(Position::Start),
            entry
                .number("offset", 0..=ADDRESS_LIMIT)?
                .map(Position::Offset),
        ];
        let mut positions = positions.into_iter().flatten();
        let position = positions.next().unwrap_or(Position::Aligned(1));
        if positions.next().is_some() {
            return Err(Diagnostic::error(
                entry.place,
                "a segment takes only one of `align`, `start` and `offset`",
            ));
        }

        self.segments.push(SegmentRule {
            area,
            kind,
            position,
            fill_value: entry
                .number("fillval", 0..=0xFF)?
                .map_or(self.areas[area].fill_value, |value| value as u8),
            defines_symbols: entry.choice("define", YES_OR_NO)?.unwrap_or(false),
            is_optional: entry.choice("optional", YES_OR_NO)?.unwrap_or(false),
            name: entry.name,
            place: entry.place,
        });
        Ok(())
    }
}

impl Entry {
    fn check_is_new<'a>(&self, mut earlier: impl Iterator<Item = (&'a str, Place)>) -> Result<()> {
        match earlier.find(|&(name, _)| name == self.name) {
            Some((name, place)) => Err(Diagnostic::error(
                self.place,
                format!("`{name}` is listed twice"),
            )
            .related(Some(place), "first here")),
            None => Ok(()),
        }
    }

    fn check_attributes(&self, known: &str, unsupported: &str) -> Result<()> {
        for (index, Attribute { name, place, .. }) in self.attributes.iter().enumerate() {
            let is_in = |list: &str| list.split(' ').any(|each| each == name);
            if is_in(unsupported) {
                return Err(Diagnostic::unsupported(
                    *place,
                    format!("the attribute `{name}`"),
                ));
            }
            if !is_in(known) {
                let help = format!("the attributes here are {}", known.replace(' ', ", "));
                return Err(
                    Diagnostic::error(*place, format!("unknown attribute `{name}`")).help(help),
                );
            }
            if self.attributes[..index]
                .iter()
                .any(|earlier| earlier.name == *name)
            {
                return Err(Diagnostic::error(
                    *place,
                    format!("`{name}` is given twice"),
                ));
            }
        }
        Ok(())
    }

    fn take(&mut self, name: &str) -> Option<Attribute> {
        let index = self
            .attributes
            .iter()
            .position(|attribute| attribute.name == name)?;
        Some(self.attributes.remove(index))
    }

    fn require(&mut self, name: &str) -> Result<Attribute> {
        self.take(name).ok_or_else(|| {
            Diagnostic::error(self.place, format!("`{}` needs a `{name}`", self.name))
        })
    }

    fn choice<T: Copy>(&mut self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        let Some(attribute) = self.take(name) else {
            return Ok(None);
        };
        let chosen = choices.iter().find(|(word, _)| {
            attribute
                .word()
                .is_some_and(|given| given.eq_ignore_ascii_case(word))
        });
        chosen.map(|&(_, value)| Some(value)).ok_or_else(|| {
            let words: Vec<_> = choices.iter().map(|&(word, _)| word).collect();
            Diagnostic::error(
                attribute.value_place,
                format!("`{name}` must be one of: {}", words.join(", ")),
            )
        })
    }

    fn number(
        &mut self,
        name: &str,
        range: std::ops::RangeInclusive<usize>,
    ) -> Result<Option<usize>> {
        let Some(attribute) = self.take(name) else {
            return Ok(None);
        };
        let no_symbols = |_: &str, place| {
            Err(Diagnostic::error(
                place,
                format!("`{name}` must be a constant"),
            ))
        };
        attribute.formula()?.evaluate(range, no_symbols).map(Some)
    }
}
