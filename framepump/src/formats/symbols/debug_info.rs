//! Reads the symbols and source lines out of ld65's debug info, version 2.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Definition,
    record::{Record, Table},
    source_map::{LineKind, SourceLine, SourceMap, Span},
};
use crate::{
    error::{Error, Result},
    files::numbered_lines,
    formats::rom::HEADER_SIZE,
    units::PrgOffset,
};

/// A label below this that has a place in the file is in RAM, and only loaded from ROM.
const CARTRIDGE_START: i64 = 0x6000;

pub(super) fn is_debug_info(text: &str) -> bool {
    let mut lines = numbered_lines(text).map(|(_, line)| split_kind(line).0);
    lines.find(|kind| !kind.is_empty()) == Some("version")
}

pub(super) fn parse(file: &str, text: &str) -> Result<(Vec<Definition>, SourceMap)> {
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
    Ok((tables.definitions()?, tables.source_map()?))
}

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
    fn definitions(&self) -> Result<Vec<Definition>> {
        let mut imported = BTreeSet::new();
        for symbol in self.symbols.values() {
            imported.extend(symbol.number("exp")?);
        }
        let mut definitions = Vec::new();
        for (id, symbol) in &self.symbols {
            let kind = symbol.required("type")?;
            if kind != "imp" {
                let value = symbol.required_number("val")?;
                let segment = symbol.number("seg")?.and_then(|id| self.segments.get(&id));
                let offset = match segment {
                    Some(segment) => {
                        let inside = value.saturating_sub(segment.required_number("start")?);
                        prg_offset(segment, inside)?.filter(|_| value >= CARTRIDGE_START)
                    }
                    None => None,
                };
                definitions.push(Definition {
                    name: self.full_name(symbol)?,
                    value,
                    offset,
                    is_label: kind == "lab",
                    is_shared: imported.contains(id),
                    size: symbol.number("size")?,
                });
            }
        }
        Ok(definitions)
    }

    fn source_map(&self) -> Result<SourceMap> {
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
        let mut lines = Vec::new();
        for line in self.lines.values() {
            let Some(file) = line.follow("file", &self.files)? else {
                return Err(line.error("`file` is missing"));
            };
            let spans = line.follow_all("span", &spans)?;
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
