//! The listing: each line of source with its address, its bytes and its cycles.

use std::fmt::Write;

use crate::link::Linked;
use crate::program::{Program, SourceChunk, Statement};
use crate::syntax::{Access, Mode};

const HEADING: &str = "Address Bytes         Cycles Page    Line  Source\n";
const BYTES_SHOWN: usize = 4;
/// A line from a macro is shown for each call, so a long one is cut.
const LONGEST_EXPANSION: usize = 200;
const PAGE_SIZE: usize = 0x100;

pub(crate) fn listing(program: &Program, linked: &Linked) -> String {
    let mut writer = Writer {
        program,
        linked,
        text: HEADING.into(),
    };
    let mut first = 0;
    for chunk in &program.source_chunks {
        writer.chunk(chunk, &program.statements[first..chunk.statements_end]);
        first = chunk.statements_end;
    }
    writer.text
}

struct Writer<'a> {
    program: &'a Program,
    linked: &'a Linked,
    text: String,
}

impl Writer<'_> {
    fn chunk(&mut self, chunk: &SourceChunk, mut statements: &[Statement]) {
        let file = self.program.sources.file(chunk.file);
        let mut position = chunk.start as usize;
        // What is left of the line of an include is not shown again.
        if position > 0 && file.text[position - 1] != b'\n' {
            position = file.line_at(chunk.start).1.end + 1;
        }
        let has_lines = position < chunk.end as usize && !file.is_built_in;
        if has_lines {
            self.text += &format!("\n{}\n", file.path.display());
        }
        while has_lines && position < chunk.end as usize {
            let (number, line) = file.line_at(position as u32);
            let (earlier, rest) = statements
                .split_at(statements.partition_point(|each| each.read_to as usize <= position));
            earlier
                .iter()
                .for_each(|statement| self.expanded(statement));
            let own = rest.first().filter(|first| {
                first.place.file == chunk.file
                    && line.contains(&(first.place.start as usize))
                    && first.read_to as usize <= line.end + 1
            });
            self.row(own, &number.to_string(), &file.text[line.clone()]);
            statements = &rest[own.iter().len()..];
            position = line.end + 1;
        }
        statements
            .iter()
            .for_each(|statement| self.expanded(statement));
    }

    fn expanded(&mut self, statement: &Statement) {
        let file = self.program.sources.file(statement.place.file);
        let line = &file.text[file.line_at(statement.place.start).1];
        self.row(
            Some(statement),
            ">",
            &line[..line.len().min(LONGEST_EXPANSION)],
        );
    }

    fn row(&mut self, statement: Option<&Statement>, label: &str, source: &[u8]) {
        let columns = statement
            .map(|statement| self.columns(statement))
            .unwrap_or_default();
        let row = format!(
            "{columns:<34}{label:>7}  {}",
            String::from_utf8_lossy(source)
        );
        let _ = writeln!(self.text, "{}", row.trim_end());
    }

    fn columns(&self, statement: &Statement) -> String {
        let address = self.linked.address(statement).unwrap_or(0);
        let bytes = self.program.bytes_of(statement.span);
        let is_stored = self
            .linked
            .layout
            .find(statement.span.start)
            .is_some_and(|(segment, _)| segment.position.is_some());
        let is_gap = self.program.is_gap(statement.span);
        let hex = |bytes: &[u8]| {
            bytes
                .iter()
                .map(|byte| format!("{byte:02X} "))
                .collect::<String>()
        };
        let shown = match bytes.len() {
            size if is_gap || !is_stored => format!("({size})"),
            ..=BYTES_SHOWN => hex(bytes),
            size => format!("{}({size})", hex(&bytes[..2])),
        };
        let (cycles, page) = self.timing(statement, address);
        format!("{address:04X}    {shown:<13} {cycles:<6} {page}")
    }

    /// The cycles, and whether a page is crossed.
    fn timing(&self, statement: &Statement, address: usize) -> (String, &'static str) {
        let crosses = |from: usize, to: usize| from / PAGE_SIZE != to / PAGE_SIZE;
        let end = address + statement.span.size as usize;
        let Some(instruction) = statement.instruction else {
            return (
                String::new(),
                if crosses(address, end - 1) {
                    "cross"
                } else {
                    ""
                },
            );
        };
        let Some(cycles) = instruction.mnemonic.cycles(instruction.mode) else {
            return Default::default();
        };
        let operand = self.program.operand_value(statement);
        let (more, page) = match instruction.mode {
            Mode::Relative if crosses(end, end.wrapping_add_signed((operand as i8).into())) => {
                (2, "cross")
            }
            Mode::Relative => (1, ""),
            _ if instruction.mnemonic.access() != Access::Read => (0, ""),
            Mode::AbsoluteX | Mode::AbsoluteY if usize::from(operand) % PAGE_SIZE == 0 => (0, ""),
            Mode::AbsoluteX | Mode::AbsoluteY | Mode::IndirectY => (1, "may"),
            _ => (0, ""),
        };
        (
            if more == 0 {
                cycles.to_string()
            } else {
                format!("{cycles}/{}", cycles + more)
            },
            page,
        )
    }
}
