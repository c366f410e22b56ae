//! The format of `ld65 --dbgfile`, version 2.0.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{base_location, named_symbols};
use crate::link::{Linked, SegmentKind};
use crate::program::{AddressSize, Program, ScopeId, Span, Statement, SymbolId};
use crate::sources::{FileId, OriginKind, Place};

pub(crate) fn debug_info(program: &Program, linked: &Linked, rom_file_name: &str) -> String {
    let mut writer = Writer {
        program,
        linked,
        lines: BTreeMap::new(),
        spans: Vec::new(),
        types: BTreeMap::new(),
    };
    writer.add_statements();
    let symbols: Vec<_> = named_symbols(program, linked).collect();
    let symbol_ids = symbols
        .iter()
        .enumerate()
        .map(|(id, &(symbol, _))| (symbol, id))
        .collect();
    let scopes = (0..program.scopes.len())
        .map(|index| writer.scope(ScopeId::new(index), &symbol_ids))
        .collect();
    let symbols = symbols
        .iter()
        .map(|&(symbol, value)| writer.symbol(symbol, value, &symbol_ids))
        .collect();
    let types = writer.type_records();
    let tables: [(&str, Vec<String>); 10] = [
        ("csym", Vec::new()),
        ("file", writer.files()),
        ("lib", Vec::new()),
        ("line", writer.line_records()),
        ("mod", writer.modules()),
        ("seg", writer.segments(rom_file_name)),
        ("span", writer.spans),
        ("scope", scopes),
        ("sym", symbols),
        ("type", types),
    ];

    let mut counts: Vec<_> = tables
        .iter()
        .map(|(kind, records)| format!("{kind}={}", records.len()))
        .collect();
    counts.sort();
    let mut text = format!("version\tmajor=2,minor=0\ninfo\t{}\n", counts.join(","));
    for (kind, records) in tables {
        text.extend(
            records
                .iter()
                .enumerate()
                .map(|(id, record)| format!("{kind}\tid={id},{record}\n")),
        );
    }
    text
}

struct Writer<'a> {
    program: &'a Program,
    linked: &'a Linked,
    /// The id of each line, and the ids of its spans.
    lines: BTreeMap<Line, (usize, Vec<usize>)>,
    spans: Vec<String>,
    /// The id of the type of data of each size. Having one tells data from code.
    types: BTreeMap<u32, usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Line {
    file: FileId,
    number: usize,
    macro_depth: usize,
}

impl Writer<'_> {
    /// Bytes made in a macro belong to the line in the macro, and to each call that led there.
    fn add_statements(&mut self) {
        for &Statement {
            place,
            span,
            is_data,
        } in &self.program.statements
        {
            let size = span.size;
            let Some(span) = self.add_span(span) else {
                continue;
            };
            if is_data {
                let id = self.types.len();
                self.spans[span] += &format!(",type={}", self.types.entry(size).or_insert(id));
            }
            let calls = self
                .program
                .sources
                .trail(place)
                .filter(|origin| origin.kind == OriginKind::Macro);
            let places: Vec<_> = std::iter::once(place)
                .chain(calls.map(|origin| origin.place))
                .collect();
            for (macro_depth, &place) in places.iter().rev().enumerate() {
                self.line(place, macro_depth).1.push(span);
            }
        }
    }

    fn line(&mut self, place: Place, macro_depth: usize) -> &mut (usize, Vec<usize>) {
        let (number, _) = self.program.sources.file(place.file).line_at(place.start);
        let id = self.lines.len();
        self.lines
            .entry(Line {
                file: place.file,
                number,
                macro_depth,
            })
            .or_insert((id, Vec::new()))
    }

    fn add_span(&mut self, span: Span) -> Option<usize> {
        let (segment, offset) = self
            .linked
            .layout
            .sections
            .get(&span.start.section)
            .filter(|_| span.size > 0)?;
        self.spans.push(format!(
            "seg={segment},start={},size={}",
            offset + span.start.offset as usize,
            span.size
        ));
        Some(self.spans.len() - 1)
    }

    /// Each is an array of bytes in ld65's code: $80 plus the count's length less one, the count
    /// with its low byte first, and $20.
    fn type_records(&self) -> Vec<String> {
        let mut records = vec![String::new(); self.types.len()];
        for (&size, &id) in &self.types {
            let length = size.ilog2() as usize / 8 + 1;
            let count = size.to_le_bytes().map(|byte| format!("{byte:02X}"));
            records[id] = format!("val=\"8{}{}20\"", length - 1, count[..length].concat());
        }
        records
    }

    fn line_records(&self) -> Vec<String> {
        let mut records = vec![String::new(); self.lines.len()];
        for (line, (id, spans)) in &self.lines {
            let record = &mut records[*id];
            *record = format!("file={},line={}", file_id(line.file), line.number);
            if line.macro_depth > 0 {
                *record += &format!(",type=2,count={}", line.macro_depth);
            }
            if !spans.is_empty() {
                let spans: Vec<_> = spans.iter().map(usize::to_string).collect();
                *record += &format!(",span={}", spans.join("+"));
            }
        }
        records
    }

    /// The time is left at 0, so that the same input always gives the same text.
    fn files(&self) -> Vec<String> {
        let files = self.program.sources.files.iter().enumerate().skip(1);
        files
            .map(|(index, file)| {
                // Each module is read after the files of the one before.
                let module = self
                    .program
                    .modules
                    .iter()
                    .rposition(|first| usize::from(first.0) <= index)
                    .unwrap_or(0);
                format!(
                    "name=\"{}\",size={},mtime=0x00000000,mod={module}",
                    file.path.display(),
                    file.size_as_saved
                )
            })
            .collect()
    }

    fn modules(&self) -> Vec<String> {
        let record = |&file| {
            let object = self.program.sources.file(file).path.with_extension("o");
            format!(
                "name=\"{}\",file={}",
                object.file_name().unwrap_or_default().display(),
                file_id(file)
            )
        };
        self.program.modules.iter().map(record).collect()
    }

    fn segments(&self, rom_file_name: &str) -> Vec<String> {
        let segments = self.linked.layout.segments.iter();
        segments
            .map(|segment| {
                let address_size = size_name(self.program[segment.sections[0]].address_size);
                let kind = if segment.kind == SegmentKind::ReadOnly { "ro" } else { "rw" };
                let output = segment.file_offset.map(|offset| format!(",oname=\"{rom_file_name}\",ooffs={offset}"));
                format!(
                    "name=\"{}\",start=0x{:06X},size=0x{:04X},addrsize={address_size},type={kind}{}",
                    segment.name, segment.start, segment.size, output.unwrap_or_default()
                )
            })
            .collect()
    }

    fn scope(&mut self, id: ScopeId, symbol_ids: &FxHashMap<SymbolId, usize>) -> String {
        let scope = &self.program[id];
        let name = scope
            .name
            .map(|name| self.program.names.text(name))
            .unwrap_or_default();
        let mut record = format!("name=\"{name}\",mod={}", scope.module);
        if let Some(parent) = scope.parent {
            record += &format!(
                ",type=scope,size={},parent={}",
                scope.span.size,
                parent.index()
            );
        }
        if let Some(label) = scope.label.and_then(|label| symbol_ids.get(&label)) {
            record += &format!(",sym={label}");
        }
        if let Some(span) = self.add_span(scope.span) {
            record += &format!(",span={span}");
        }
        record
    }

    fn symbol(
        &mut self,
        id: SymbolId,
        value: i64,
        symbol_ids: &FxHashMap<SymbolId, usize>,
    ) -> String {
        let program = self.program;
        let symbol = &program[id];
        let mut name = program.symbol_name(id).into_owned();
        if symbol
            .name
            .is_some_and(|name| program.names.is_macro_local(name))
        {
            // Each call of the macro has its own, and none may hide an ordinary symbol.
            name += &format!("@{}", symbol_ids[&id]);
        }
        let address_size = size_name(symbol.address_size.unwrap_or(AddressSize::of(value)));
        let mut record = format!("name=\"{name}\",addrsize={address_size}");
        if symbol.size > 0 {
            record += &format!(",size={}", symbol.size);
        }
        record += &match symbol.owner.and_then(|owner| symbol_ids.get(&owner)) {
            Some(owner) => format!(",parent={owner}"),
            None => format!(",scope={}", symbol.scope.index()),
        };
        if let Some(place) = symbol.place {
            record += &format!(",def={}", self.line(place, 0).0);
        }
        record += &format!(",val=0x{:X}", value as u32);
        if let Some((segment, _)) = base_location(program, id)
            .and_then(|base| self.linked.layout.sections.get(&base.section))
        {
            record += &format!(",seg={segment}");
        }
        record
            + if symbol.is_label {
                ",type=lab"
            } else {
                ",type=equ"
            }
    }
}

/// The first file of a build is its linker config, which the format leaves out.
fn file_id(file: FileId) -> u16 {
    file.0.saturating_sub(1)
}

fn size_name(size: AddressSize) -> &'static str {
    match size {
        AddressSize::ZeroPage => "zeropage",
        AddressSize::Absolute => "absolute",
        AddressSize::Far => "far",
        AddressSize::Long => "long",
    }
}
