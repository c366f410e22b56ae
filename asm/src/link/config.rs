//! An ld65 config: its blocks, and what their entries mean.

use rustc_hash::FxHashMap;

use super::config_syntax::{ConfigExpression, Entry, Parser};
use super::files::OUTPUT;
use crate::diagnostics::{Diagnostic, Diagnostics, Result};
use crate::program::TableKind;
use crate::sources::{FileId, Place, Sources};

#[derive(Default)]
pub(crate) struct Config {
    pub(super) areas: Vec<AreaRule>,
    pub(super) segments: Vec<SegmentRule>,
    pub(super) symbols: Vec<SymbolRule>,
    pub(super) tables: Vec<TableRule>,
}

pub(super) struct AreaRule {
    pub(super) name: String,
    pub(super) place: Place,
    pub(super) start: ConfigExpression,
    pub(super) size: ConfigExpression,
    pub(super) bank: Option<ConfigExpression>,
    pub(super) is_read_only: bool,
    /// As written, with any `%O`. Empty for no file.
    pub(super) file: String,
    pub(super) is_filled: bool,
    pub(super) fill_value: Option<ConfigExpression>,
    pub(super) defines_symbols: bool,
}

pub(super) struct SegmentRule {
    pub(super) name: String,
    pub(super) place: Place,
    /// The indices of its areas.
    pub(super) load: usize,
    pub(super) run: usize,
    pub(super) kind: SegmentKind,
    /// Where it goes in the area where it runs.
    pub(super) position: Option<(Position, ConfigExpression)>,
    pub(super) load_alignment: Option<ConfigExpression>,
    pub(super) fill_value: Option<ConfigExpression>,
    pub(super) defines_symbols: bool,
    pub(super) is_optional: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SegmentKind {
    ReadOnly,
    ReadWrite,
    /// `bss` or `zp`: it takes addresses, and has no bytes of its own in the output.
    Uninitialised,
    /// Its bytes replace those of the segments before it.
    Overwrite,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Position {
    Aligned,
    Start,
    Offset,
}

pub(super) struct SymbolRule {
    pub(super) name: String,
    pub(super) place: Place,
    /// An import has none.
    pub(super) value: Option<ConfigExpression>,
    pub(super) is_weak: bool,
}

/// A `CONDES` feature.
pub(super) struct TableRule {
    pub(super) kind: TableKind,
    pub(super) place: Place,
    pub(super) segment: String,
    pub(super) label: String,
    pub(super) count: Option<String>,
    pub(super) is_decreasing: bool,
}

/// Reports every entry that is at fault, up to an error of syntax. Returns nothing after any.
pub(crate) fn parse_config(
    file: FileId,
    start_address: Option<i64>,
    sources: &Sources,
    diagnostics: &mut Diagnostics,
) -> Option<Config> {
    let earlier_errors = diagnostics.error_count();
    let mut reader = Reader {
        parser: Parser::new(file, &sources.file(file).text),
        config: Config::default(),
        areas: FxHashMap::default(),
        segments: FxHashMap::default(),
    };
    reader.parser.given_start_address = start_address;
    let result = reader.blocks(diagnostics);
    diagnostics.check(result);
    (diagnostics.error_count() == earlier_errors).then_some(reader.config)
}

struct Reader<'a> {
    parser: Parser<'a>,
    config: Config,
    /// The place of each, and its index unless it is at fault.
    areas: FxHashMap<String, (Place, Option<usize>)>,
    segments: FxHashMap<String, Place>,
}

impl Reader<'_> {
    fn blocks(&mut self, diagnostics: &mut Diagnostics) -> Result<()> {
        const BLOCKS: [&str; 6] = [
            "MEMORY", "SEGMENTS", "SYMBOLS", "FEATURES", "FILES", "FORMATS",
        ];
        while let Some((block, place)) = self.parser.block_name()? {
            let add = match block.to_ascii_uppercase().as_str() {
                "MEMORY" => Self::add_area,
                "SEGMENTS" => Self::add_segment,
                "SYMBOLS" => Self::add_symbol,
                "FEATURES" => Self::add_feature,
                "FILES" => Self::check_file,
                // Its entries are for the formats that `FILES` refuses.
                "FORMATS" => |_: &mut Self, _| Ok(()),
                _ => {
                    return Err(Diagnostic::error(place, format!("unknown block `{block}`"))
                        .help(format!("the blocks are {}", BLOCKS.join(", ")))
                        .suggest(&block, BLOCKS));
                }
            };
            self.parser.expect("{")?;
            while let Some(entry) = self.parser.entry()?.filter(|_| !diagnostics.must_stop()) {
                let result = add(self, entry);
                diagnostics.check(result);
            }
        }
        Ok(())
    }

    fn add_area(&mut self, mut entry: Entry) -> Result<()> {
        if let Some(&(first, _)) = self.areas.get(&entry.name) {
            return Err(listed_twice(&entry, first));
        }
        self.areas.insert(entry.name.clone(), (entry.place, None));
        entry.check_attributes("start size type file fill fillval define bank")?;
        let area = AreaRule {
            start: entry.require("start")?.expression()?,
            size: entry.require("size")?.expression()?,
            bank: entry.expression("bank")?,
            is_read_only: entry
                .choice("type", &[("rw", false), ("ro", true)])?
                .unwrap_or(false),
            file: entry
                .take("file")
                .map_or(Ok(OUTPUT.into()), |file| file.file_name())?,
            is_filled: entry.switch("fill")?,
            fill_value: entry.expression("fillval")?,
            defines_symbols: entry.switch("define")?,
            name: entry.name.clone(),
            place: entry.place,
        };
        self.areas
            .insert(entry.name, (entry.place, Some(self.config.areas.len())));
        self.config.areas.push(area);
        Ok(())
    }

    fn add_segment(&mut self, mut entry: Entry) -> Result<()> {
        use SegmentKind::{Overwrite, ReadOnly, ReadWrite, Uninitialised};
        if let Some(first) = self.segments.insert(entry.name.clone(), entry.place) {
            return Err(listed_twice(&entry, first));
        }
        entry.check_attributes(
            "load run type align align_load start offset define optional fillval",
        )?;
        let place = entry.place;
        let load = self.area(entry.require("load")?.word()?)?;
        let run = entry
            .take("run")
            .map_or(Ok(load), |run| self.area(run.word()?))?;
        let kinds = [
            ("ro", ReadOnly),
            ("rw", ReadWrite),
            ("bss", Uninitialised),
            ("zp", Uninitialised),
            ("overwrite", Overwrite),
        ];
        let kind = entry.choice("type", &kinds)?.unwrap_or(ReadOnly);
        if matches!(kind, ReadWrite | Uninitialised) && self.config.areas[run].is_read_only {
            return Err(Diagnostic::error(
                place,
                "this segment is writable, and its area has `type = ro`",
            ));
        }

        let mut position = None;
        for (name, meaning) in [
            ("align", Position::Aligned),
            ("start", Position::Start),
            ("offset", Position::Offset),
        ] {
            if let Some(expression) = entry.expression(name)?
                && position.replace((meaning, expression)).is_some()
            {
                return Err(Diagnostic::error(
                    place,
                    "a segment takes only one of `align`, `start` and `offset`",
                ));
            }
        }
        if kind == Overwrite && !matches!(position, Some((Position::Start | Position::Offset, _))) {
            return Err(Diagnostic::error(
                place,
                "a segment that overwrites needs a `start` or an `offset`",
            ));
        }
        // ld65 would write it at the offset that it has in the other area.
        if kind == Overwrite && load != run {
            return Err(Diagnostic::error(
                place,
                "a segment that overwrites must run where it loads",
            ));
        }
        self.config.segments.push(SegmentRule {
            load,
            run,
            kind,
            position,
            load_alignment: entry.expression("align_load")?,
            fill_value: entry.expression("fillval")?,
            defines_symbols: entry.switch("define")?,
            is_optional: entry.switch("optional")?,
            name: entry.name,
            place,
        });
        Ok(())
    }

    /// `addrsize` changes no byte, as each module chose its addressing modes by its own import.
    fn add_symbol(&mut self, mut entry: Entry) -> Result<()> {
        entry.check_attributes("type value addrsize")?;
        let is_weak = entry.require("type")?.choice(&[
            ("export", Some(false)),
            ("weak", Some(true)),
            ("import", None),
        ])?;
        let value = match is_weak {
            Some(_) => Some(entry.require("value")?.expression()?),
            None => entry.check_attributes("addrsize").map(|()| None)?,
        };
        self.config.symbols.push(SymbolRule {
            name: entry.name,
            place: entry.place,
            value,
            is_weak: is_weak == Some(true),
        });
        Ok(())
    }

    fn add_feature(&mut self, mut entry: Entry) -> Result<()> {
        if entry.name.eq_ignore_ascii_case("STARTADDRESS") {
            entry.check_attributes("default")?;
            let no_symbols = |_: &str, place| Err(Diagnostic::error(place, "expected a number"));
            self.parser.start_address = entry
                .require("default")?
                .expression()?
                .evaluate(no_symbols)?;
            return Ok(());
        }
        if !entry.name.eq_ignore_ascii_case("CONDES") {
            return Err(Diagnostic::error(
                entry.place,
                "expected `CONDES` or `STARTADDRESS`",
            ));
        }
        // `import` only draws a module out of a library.
        entry.check_attributes("type segment label count order import")?;
        let kind = entry.require("type")?;
        let kind = match kind.number().and_then(|number| u8::try_from(number).ok()) {
            Some(number) if number <= TableKind::LAST.0 => TableKind(number),
            _ => kind.choice(&TableKind::NAMED)?,
        };
        if let Some(first) = self.config.tables.iter().find(|table| table.kind == kind) {
            return Err(listed_twice(&entry, first.place));
        }
        let name = |attribute: super::config_syntax::Attribute| {
            attribute.word().map(|(word, _)| word.to_owned())
        };
        self.config.tables.push(TableRule {
            kind,
            place: entry.place,
            segment: name(entry.require("segment")?)?,
            label: name(entry.require("label")?)?,
            count: entry.take("count").map(name).transpose()?,
            is_decreasing: entry
                .choice("order", &[("increasing", false), ("decreasing", true)])?
                .unwrap_or(false),
        });
        Ok(())
    }

    fn check_file(&mut self, mut entry: Entry) -> Result<()> {
        entry.check_attributes("format")?;
        match entry.choice(
            "format",
            &[
                ("bin", true),
                ("binary", true),
                ("o65", false),
                ("atari", false),
            ],
        )? {
            Some(false) => Err(Diagnostic::out_of_scope("this file's format").at(entry.place)),
            _ => Ok(()),
        }
    }

    fn area(&self, (name, place): (&str, Place)) -> Result<usize> {
        let Some(&(_, index)) = self.areas.get(name) else {
            let error = Diagnostic::error(place, format!("no MEMORY area above is named `{name}`"));
            return Err(error.suggest(name, self.areas.keys()));
        };
        index.ok_or_else(Diagnostic::echo)
    }
}

fn listed_twice(entry: &Entry, first: Place) -> Diagnostic {
    Diagnostic::error(entry.place, format!("`{}` is listed twice", entry.name))
        .related(Some(first), "first here")
}
