//! Reads the symbols and source lines out of ld65's debug info, version 2.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Definition, Home, PRG_START,
    record::{Record, Table},
    source_map::{LineKind, SourceLine, SourceMap, Span},
};
use crate::{
    error::{Error, Result},
    files::numbered_lines,
    formats::{place::Bank, rom::HEADER_SIZE},
    units::PrgOffset,
};

pub(super) struct DebugInfo {
    pub(super) definitions: Vec<Definition>,
    pub(super) source_map: SourceMap,
    /// Whether the linker wrote the header and all of PRG as one file. If not, its places in a
    /// file may not be places in the ROM.
    pub(super) is_one_file: bool,
}

pub(super) fn is_debug_info(text: &str) -> bool {
    let mut lines = numbered_lines(text).map(|(_, line)| split_kind(line).0);
    lines.find(|kind| !kind.is_empty()) == Some("version")
}

pub(super) fn parse(file: &str, text: &str) -> Result<DebugInfo> {
    let mut lines = numbered_lines(text).filter(|(_, line)| !line.trim().is_empty());
    let version = lines
        .next()
        .and_then(|(number, line)| match split_kind(line) {
            ("version", fields) => Some(Record::parse(file, number, fields)),
            _ => None,
        });
    let version = version.ok_or_else(|| {
        Error::input(format!(
            "{file}: not ld65 debug info, which starts with a `version` line; \
             write it with `ca65 -g` and `ld65 --dbgfile`"
        ))
    })??;
    match version.required_number("major")? {
        2 => {}
        major => return Err(version.error(format!("version {major} is not supported, only 2"))),
    }

    let mut tables = Tables::default();
    let mut totals = None;
    for (number, line) in lines {
        let (kind, fields) = split_kind(line);
        let table = match kind {
            "scope" => &mut tables.scopes,
            "sym" => &mut tables.symbols,
            "file" => &mut tables.files,
            "line" => &mut tables.lines,
            "seg" => &mut tables.segments,
            "span" => &mut tables.spans,
            "info" => {
                totals = Some(Record::parse(file, number, fields)?);
                continue;
            }
            _ => continue,
        };
        let record = Record::parse(file, number, fields)?;
        table.insert(record.required_number("id")?, record);
    }
    if let Some(totals) = totals {
        let found = tables.symbols.len() as i64;
        if let Some(promised) = totals.number("sym")?.filter(|&promised| promised > found) {
            let cause = format!("promises {promised} symbols but holds {found}; is it cut off?");
            return Err(totals.error(cause));
        }
    }
    let spans = tables.spans()?;
    Ok(DebugInfo {
        definitions: tables.definitions(&spans)?,
        source_map: tables.source_map(&spans)?,
        is_one_file: tables.is_one_file()?,
    })
}

/// By id. `None` is one that is not in the ROM's file.
type Spans = BTreeMap<i64, Option<Span>>;

#[derive(Default)]
struct Tables<'a> {
    files: Table<'a>,
    lines: Table<'a>,
    scopes: Table<'a>,
    segments: Table<'a>,
    spans: Table<'a>,
    symbols: Table<'a>,
}

impl Tables<'_> {
    fn definitions(&self, spans: &Spans) -> Result<Vec<Definition>> {
        let mut imported = BTreeSet::new();
        for symbol in self.symbols.values() {
            imported.extend(symbol.number("exp")?);
        }
        let mut procs = BTreeSet::new();
        for scope in self.scopes.values() {
            procs.extend(scope.number("sym")?);
        }
        let mut uses = self.uses(spans)?;
        let mut definitions = Vec::new();
        for (id, symbol) in &self.symbols {
            let kind = symbol.required("type")?;
            if kind == "imp" {
                continue;
            }
            let value = symbol.required_number("val")?;
            let (mut home, mut is_label) = (Home::Cpu(Bank::Any), kind == "lab");
            if let Some(segment) = symbol.number("seg")?.and_then(|id| self.segments.get(&id)) {
                let inside = value.saturating_sub(segment.required_number("start")?);
                match prg_offset(segment, inside)? {
                    Some(offset) if value >= PRG_START => home = Home::Cpu(Bank::Known(offset)),
                    Some(offset) => home = Home::Stored(offset),
                    // It is in the header.
                    None if value < PRG_START => is_label &= segment.text("ooffs").is_none(),
                    None => {}
                }
            }
            definitions.push(Definition {
                name: self.full_name(symbol)?,
                value,
                home,
                is_label,
                is_proc: procs.contains(id),
                is_jumped_to: false,
                segment: symbol.number("seg")?,
                is_shared: imported.contains(id),
                size: symbol.number("size")?,
                uses: uses.remove(id).unwrap_or_default(),
            });
        }
        Ok(definitions)
    }

    /// For each symbol, the bytes of the lines that name it alone, or beside constants if it is a label.
    fn uses(&self, spans: &Spans) -> Result<BTreeMap<i64, Vec<Span>>> {
        let mut named_on_line = BTreeMap::<i64, BTreeSet<i64>>::new();
        for (&id, symbol) in &self.symbols {
            let id = symbol.number("exp")?.unwrap_or(id);
            let lines = symbol
                .text("ref")
                .into_iter()
                .flat_map(|ids| ids.split('+'));
            for line in lines.filter_map(|line| line.parse().ok()) {
                named_on_line.entry(line).or_default().insert(id);
            }
        }
        let is_label = |id: &i64| {
            self.symbols
                .get(id)
                .is_some_and(|symbol| symbol.text("type") == Some("lab"))
        };
        let mut uses = BTreeMap::<i64, Vec<Span>>::new();
        for (line, mut symbols) in named_on_line {
            if symbols.len() > 1 {
                symbols.retain(is_label);
            }
            if let (Some(line), Some(&symbol), 1) =
                (self.lines.get(&line), symbols.first(), symbols.len())
                && let [&Some(span)] = line.follow_all("span", spans)?[..]
            {
                uses.entry(symbol).or_default().push(span);
            }
        }
        Ok(uses)
    }

    fn is_one_file(&self) -> Result<bool> {
        let (mut with_prg, mut with_header) = (BTreeSet::new(), BTreeSet::new());
        for segment in self.segments.values() {
            let (Some(start), name) = (segment.number("ooffs")?, segment.text("oname")) else {
                continue;
            };
            if start == 0 && (1..=HEADER_SIZE).contains(&segment.count("size")?) {
                with_header.insert(name);
            } else if segment.required_number("start")? >= PRG_START {
                with_prg.insert(name);
            }
        }
        Ok(with_prg.len() == 1 && with_prg.is_subset(&with_header))
    }

    fn spans(&self) -> Result<Spans> {
        let mut spans = BTreeMap::new();
        for (&id, span) in &self.spans {
            let start = match span.follow("seg", &self.segments)? {
                Some(segment) => prg_offset(segment, span.required_number("start")?)?,
                None => None,
            };
            let (size, is_data) = (span.count("size")?, span.text("type").is_some());
            spans.insert(
                id,
                start.map(|start| Span {
                    start,
                    size,
                    is_data,
                }),
            );
        }
        Ok(spans)
    }

    fn source_map(&self, spans: &Spans) -> Result<SourceMap> {
        let mut lines = Vec::new();
        for line in self.lines.values() {
            let Some(file) = line.follow("file", &self.files)? else {
                return Err(line.error("`file` is missing"));
            };
            let spans = line.follow_all("span", spans)?;
            lines.push(SourceLine {
                file: file.required("name")?.into(),
                number: line.count("line")?,
                kind: match line.number("type")? {
                    None | Some(0) => LineKind::Assembly,
                    Some(1) => LineKind::Compiled,
                    Some(_) => LineKind::InMacro,
                },
                spans: spans.into_iter().flatten().copied().collect(),
            });
        }
        Ok(SourceMap::new(lines))
    }

    fn full_name(&self, symbol: &Record) -> Result<String> {
        // A cheap label has no scope, only the label that it follows.
        let owner = symbol.follow("parent", &self.symbols)?;
        let mut name = symbol.required("name")?.to_owned();
        if let Some(owner) = owner {
            name.insert_str(0, owner.required("name")?);
        }
        let mut next = owner.unwrap_or(symbol).follow("scope", &self.scopes)?;
        for _ in 0..=self.scopes.len() {
            let Some(scope) = next else { return Ok(name) };
            match scope.required("name")? {
                "" => {}
                outer => name = format!("{outer}::{name}"),
            }
            next = scope.follow("parent", &self.scopes)?;
        }
        Err(symbol.error("this symbol's scope lies inside itself"))
    }
}

/// Where a segment's byte lies in PRG, if the segment is written to the ROM's file.
fn prg_offset(segment: &Record, inside: i64) -> Result<Option<PrgOffset>> {
    let in_file = (segment.number("ooffs")?).map(|start| start.saturating_add(inside));
    let in_file = in_file.and_then(|offset| u32::try_from(offset).ok());
    let in_prg = in_file.and_then(|offset| (offset as usize).checked_sub(HEADER_SIZE));
    Ok(in_prg.map(PrgOffset))
}

fn split_kind(line: &str) -> (&str, &str) {
    let line = line.trim();
    line.split_once(char::is_whitespace).unwrap_or((line, ""))
}
