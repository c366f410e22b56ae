//! The format of `ld65 --dbgfile`, version 2.0.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::{base_location, is_shown_label, named_symbols, object_name};
use crate::link::{Linked, SegmentKind};
use crate::program::{
    AddressSize, Expression, Module, Program, Scope, ScopeKind, Span, Statement, SymbolId,
};
use crate::sources::{FileId, Place};

/// Of the calls that led to a statement, only so many of the outermost get its bytes.
const CALLS: usize = 16;

pub(crate) fn debug_info(program: &Program, linked: &Linked, rom_file_name: &str) -> String {
    let mut symbols: Vec<_> = named_symbols(program, linked).collect();
    symbols.sort_by_key(|&(id, _)| claim_to_address(program, id));
    let mut writer = Writer {
        program,
        linked,
        files: FxHashMap::default(),
        symbols: symbols
            .iter()
            .enumerate()
            .map(|(id, &(symbol, _))| (symbol, id))
            .collect(),
        references: vec![Vec::new(); symbols.len()],
        line_ids: FxHashMap::default(),
        lines: Vec::new(),
        spans: Vec::new(),
        types: BTreeMap::new(),
    };
    let files = writer.files();
    program
        .statements
        .iter()
        .for_each(|statement| writer.add_statement(statement));
    let scopes = program
        .scopes
        .iter()
        .map(|scope| writer.scope(scope))
        .collect();
    let symbols = symbols
        .iter()
        .map(|&(symbol, value)| writer.symbol(symbol, value))
        .collect();
    let types = writer.types();
    let tables: [(&str, Vec<String>); 10] = [
        ("csym", Vec::new()),
        ("file", files),
        ("lib", Vec::new()),
        ("line", writer.lines()),
        ("mod", writer.modules()),
        ("seg", writer.segments(rom_file_name)),
        ("span", writer.spans),
        ("scope", scopes),
        ("sym", symbols),
        ("type", types),
    ];

    let mut counts = tables
        .each_ref()
        .map(|(kind, records)| format!("{kind}={}", records.len()));
    counts.sort();
    let mut text = format!("version\tmajor=2,minor=0\ninfo\t{}\n", counts.join(","));
    for (kind, records) in tables {
        for (id, record) in records.iter().enumerate() {
            let _ = writeln!(text, "{kind}\tid={id},{record}");
        }
    }
    text
}

/// Mesen shows the last label that covers an address, so the weakest claims are written first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    MacroLocal,
    /// A cheap label, or one made by `:=`, as for a byte of an array.
    Minor,
    Full,
}

fn claim_to_address(program: &Program, id: SymbolId) -> Claim {
    let symbol = &program[id];
    if symbol.is_label && !is_shown_label(program, id) {
        Claim::MacroLocal
    } else if symbol.is_label && (symbol.owner.is_some() || symbol.location.is_none()) {
        Claim::Minor
    } else {
        Claim::Full
    }
}

/// Each `usize` is the id of a record.
struct Writer<'a> {
    program: &'a Program,
    linked: &'a Linked,
    files: FxHashMap<FileId, usize>,
    symbols: FxHashMap<SymbolId, usize>,
    /// For each symbol, the lines whose instructions use it.
    references: Vec<Vec<usize>>,
    line_ids: FxHashMap<Line, usize>,
    /// With the spans of each.
    lines: Vec<(Line, Vec<usize>)>,
    spans: Vec<String>,
    /// The type of data of each size. Having one tells data from code.
    types: BTreeMap<u32, usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Line {
    file: usize,
    number: usize,
    macro_depth: usize,
}

impl Writer<'_> {
    /// Leaves out the config, and the built-in files, which a debugger could not open. The time is
    /// left at 0, so that the same input always gives the same text.
    fn files(&mut self) -> Vec<String> {
        let (mut records, mut module) = (Vec::new(), 0);
        for chunk in &self.program.source_chunks {
            if chunk.start == 0 && chunk.depth == 1 && !records.is_empty() {
                module += 1;
            }
            let file = self.program.sources.file(chunk.file);
            if !file.is_built_in
                && *self.files.entry(chunk.file).or_insert(records.len()) == records.len()
            {
                records.push(format!(
                    "name=\"{}\",size={},mtime=0x00000000,mod={module}",
                    file.path.display(),
                    file.size_as_saved
                ));
            }
        }
        records
    }

    /// Bytes made in a macro belong to the line in the macro, and to each call that led there.
    fn add_statement(&mut self, statement: &Statement) {
        let Some(span) = self.add_span(statement.span) else {
            return;
        };
        if statement.instruction.is_none() {
            let id = self.types.len();
            let _ = write!(
                self.spans[span],
                ",type={}",
                self.types.entry(statement.span.size).or_insert(id)
            );
        }
        let calls: Vec<_> = self.program.sources.calls(statement.place).collect();
        let places = calls.into_iter().rev().take(CALLS).chain([statement.place]);
        for (macro_depth, place) in places.enumerate() {
            let Some(line) = self.line(place, macro_depth) else {
                continue;
            };
            self.lines[line].1.push(span);
            if let Some(operand) = statement
                .instruction
                .and_then(|instruction| instruction.operand)
                .filter(|_| macro_depth == 0)
            {
                self.add_references(operand, line);
            }
        }
    }

    fn add_references(&mut self, operand: Expression, line: usize) {
        self.program.visit_symbols(operand, |symbol| {
            if let Some(&id) = self.symbols.get(&self.linked.origin(self.program, symbol)) {
                self.references[id].push(line);
            }
        });
    }

    fn line(&mut self, place: Place, macro_depth: usize) -> Option<usize> {
        let (number, _) = self.program.sources.file(place.file).line_at(place.start);
        let line = Line {
            file: *self.files.get(&place.file)?,
            number,
            macro_depth,
        };
        Some(*self.line_ids.entry(line).or_insert_with(|| {
            self.lines.push((line, Vec::new()));
            self.lines.len() - 1
        }))
    }

    fn add_span(&mut self, span: Span) -> Option<usize> {
        let (segment, offset) = self
            .linked
            .layout
            .segment_and_offset(span.start)
            .filter(|_| span.size > 0)?;
        self.spans
            .push(format!("seg={segment},start={offset},size={}", span.size));
        Some(self.spans.len() - 1)
    }

    /// Each is an array of bytes in ld65's code: $80 plus the count's length less one, the count
    /// with its low byte first, and $20.
    fn types(&self) -> Vec<String> {
        let mut records = vec![String::new(); self.types.len()];
        for (&size, &id) in &self.types {
            let length = size.ilog2() as usize / 8 + 1;
            let count = size.to_le_bytes().map(|byte| format!("{byte:02X}"));
            records[id] = format!("val=\"8{}{}20\"", length - 1, count[..length].concat());
        }
        records
    }

    fn lines(&self) -> Vec<String> {
        let record = |(line, spans): &(Line, Vec<usize>)| {
            let mut record = format!("file={},line={}", line.file, line.number);
            if line.macro_depth > 0 {
                let _ = write!(record, ",type=2,count={}", line.macro_depth);
            }
            add_ids(&mut record, "span", spans);
            record
        };
        self.lines.iter().map(record).collect()
    }

    fn modules(&self) -> Vec<String> {
        let record = |module: &Module| {
            format!(
                "name=\"{}\",file={}",
                object_name(self.program, module),
                self.files.get(&module.source).unwrap_or(&0)
            )
        };
        self.program.modules.iter().map(record).collect()
    }

    fn segments(&self, rom_file_name: &str) -> Vec<String> {
        let segments = self.linked.layout.segments.iter().map(|segment| {
            let address_size = size_name(self.program[segment.sections[0]].address_size);
            let kind = match segment.kind {
                SegmentKind::ReadOnly | SegmentKind::Overwrite => "ro",
                SegmentKind::ReadWrite | SegmentKind::Uninitialised => "rw",
            };
            let mut record = format!(
                "name=\"{}\",start=0x{:06X},size=0x{:04X}",
                segment.name, segment.start, segment.size
            );
            record += &format!(",addrsize={address_size},type={kind}");
            if let Some((file, offset)) = segment.position {
                let path = self.linked.files[file].path(Path::new(rom_file_name));
                record += &format!(",oname=\"{}\",ooffs={offset}", path.display());
            }
            record
        });
        segments.collect()
    }

    fn scope(&mut self, scope: &Scope) -> String {
        let name = scope
            .name
            .map(|name| self.program.names.text(name))
            .unwrap_or_default();
        let mut record = format!("name=\"{name}\",mod={}", scope.module);
        if let Some(parent) = scope.parent {
            let (kind, size) = match scope.kind {
                ScopeKind::Plain | ScopeKind::Proc(_) | ScopeKind::Awaited => {
                    ("scope", scope.span.size)
                }
                ScopeKind::Enum => ("enum", 0),
                ScopeKind::Struct => ("struct", scope.size.unwrap_or(0)),
            };
            let _ = write!(record, ",type={kind},size={size},parent={}", parent.index());
        }
        if let ScopeKind::Proc(label) = scope.kind {
            add_ids(
                &mut record,
                "sym",
                self.symbols.get(&label).copied().as_slice(),
            );
        }
        add_ids(&mut record, "span", self.add_span(scope.span).as_slice());
        record
    }

    fn symbol(&mut self, id: SymbolId, value: i64) -> String {
        let (program, layout) = (self.program, &self.linked.layout);
        let (symbol, own_id) = (&program[id], self.symbols[&id]);
        let mut record = format!("name=\"{}", program.symbol_name(id));
        if symbol
            .name
            .is_some_and(|name| program.names.is_macro_local(name))
        {
            // Each call of the macro has its own, and none may hide an ordinary symbol.
            let _ = write!(record, "@{own_id}");
        }
        let _ = write!(
            record,
            "\",addrsize={}",
            size_name(symbol.address_size.unwrap_or(AddressSize::of(value)))
        );
        if let Some(size @ 1..) = symbol.size {
            let _ = write!(record, ",size={size}");
        }
        match symbol.owner.and_then(|owner| self.symbols.get(&owner)) {
            Some(&owner) => add_ids(&mut record, "parent", &[owner]),
            None => add_ids(&mut record, "scope", &[symbol.scope.index()]),
        }
        add_ids(
            &mut record,
            "def",
            symbol
                .place
                .and_then(|place| self.line(place, 0))
                .as_slice(),
        );
        self.references[own_id].dedup();
        add_ids(&mut record, "ref", &self.references[own_id]);
        let _ = write!(record, ",val=0x{:X}", value as u32);
        // After `.org`, a label is in its segment only if the two agree on its address.
        let base = base_location(program, id).filter(|&base| {
            symbol.constant.is_none() || layout.address(base) == usize::try_from(value).ok()
        });
        add_ids(
            &mut record,
            "seg",
            base.and_then(|base| Some(layout.segment_and_offset(base)?.0))
                .as_slice(),
        );
        record
            + if symbol.is_label {
                ",type=lab"
            } else {
                ",type=equ"
            }
    }
}

/// Adds `,key=1+2`, or nothing for no ids.
fn add_ids(record: &mut String, key: &str, ids: &[usize]) {
    for (index, id) in ids.iter().enumerate() {
        let _ = if index == 0 {
            write!(record, ",{key}={id}")
        } else {
            write!(record, "+{id}")
        };
    }
}

fn size_name(size: AddressSize) -> &'static str {
    match size {
        AddressSize::ZeroPage => "zeropage",
        AddressSize::Absolute => "absolute",
        AddressSize::Far => "far",
        AddressSize::Long => "long",
    }
}
