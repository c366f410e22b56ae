//! The listing of one module in ca65's format, which build scripts parse. It comes before the
//! link, so addresses count from the start of their segment, and `rr` stands for a byte that the
//! linker will fill in.

use std::io::Write;

use rustc_hash::FxHashSet;

use crate::program::{LineMark, Program, SourceChunk, Statement};

/// What the shims call themselves, where cc65 gives its version.
pub(crate) const CC65_VERSION: &str = concat!("V2.19 - dash-asm ", env!("CARGO_PKG_VERSION"));

const BYTES_IN_ROW: usize = 4;
const HEADING_ROWS: usize = 4;

/// A line of source, in the order of reading.
struct Line<'a> {
    chunk: &'a SourceChunk,
    /// As in a `LineMark`, with the offset just past the line.
    end: (usize, u32),
    text: &'a [u8],
}

pub(crate) fn ca65_listing(program: &Program) -> Vec<u8> {
    let patched = program.patches.iter().flat_map(|patch| {
        let (section, start) = patch.location.order();
        (start..)
            .take(patch.encoding.size())
            .map(move |offset| (section, offset))
    });
    let last_style = program.line_marks.iter().rev().find_map(|mark| mark.style);
    let mut writer = Writer {
        program,
        patched: patched.collect(),
        page_length: last_style.and_then(|style| style.page_length),
        rows_on_page: 0,
        text: Vec::new(),
    };
    writer.heading(&program.source_chunks[0]);
    let mut marks = &program.line_marks[..];
    for line in lines(program) {
        // A line with no mark, as in the body of a macro, shows the address that comes next.
        let Some(mark) = marks.first().or(program.line_marks.last()) else {
            break;
        };
        let own = marks.partition_point(|mark| mark.position <= line.end);
        marks = &marks[own..];
        let end = marks
            .first()
            .map_or(program.statements.len(), |next| next.statements_start);
        let statements = if own > 0 {
            &program.statements[mark.statements_start..end]
        } else {
            &[]
        };
        writer.line(&line, mark, statements);
    }
    writer.text
}

/// ca65 lists an empty line at the end of each file.
fn lines(program: &Program) -> impl Iterator<Item = Line<'_>> {
    program
        .source_chunks
        .iter()
        .enumerate()
        .flat_map(|(index, chunk)| {
            let file = program.sources.file(chunk.file);
            // The line of an include is listed before the file that it brings.
            let line_end = |offset: u32| match offset.checked_sub(1) {
                Some(last) => file.line_at(last).1.end + 1,
                None => 0,
            };
            let mut end = line_end(chunk.start);
            let texts = file.text[end..line_end(chunk.end)].split_inclusive(|&byte| byte == b'\n');
            let lines = texts.map(move |text| {
                end += text.len();
                Line {
                    chunk,
                    end: (index, end as u32),
                    text: text.trim_ascii_end(),
                }
            });
            let is_last = chunk.end as usize == file.text.len();
            lines.chain(is_last.then_some(Line {
                chunk,
                end: (index, u32::MAX),
                text: b"",
            }))
        })
}

struct Writer<'a> {
    program: &'a Program,
    /// The section and offset of each byte that waits for the linker.
    patched: FxHashSet<(usize, u32)>,
    page_length: Option<u8>,
    rows_on_page: usize,
    text: Vec<u8>,
}

impl Writer<'_> {
    fn heading(&mut self, chunk: &SourceChunk) {
        let [main, current] = [self.program.modules[0].source, chunk.file]
            .map(|file| self.program.sources.file(file).path.display());
        let _ = writeln!(
            self.text,
            "ca65 {CC65_VERSION}\nMain file   : {main}\nCurrent file: {current}\n"
        );
        self.rows_on_page = HEADING_ROWS;
    }

    fn line(&mut self, line: &Line, mark: &LineMark, statements: &[Statement]) {
        let Some(style) = mark.style else { return };
        let cells = statements
            .iter()
            .flat_map(|statement| self.cells(statement));
        let cells: Vec<_> = cells
            .take(style.bytes.map_or(usize::MAX, usize::from))
            .collect();
        let mut rows = cells.chunks(BYTES_IN_ROW);
        self.row(
            line,
            mark,
            mark.address,
            rows.next().unwrap_or_default(),
            line.text,
        );
        for (row, offset) in rows.zip((BYTES_IN_ROW as u32..).step_by(BYTES_IN_ROW)) {
            self.row(line, mark, mark.address + offset, row, b"");
        }
    }

    /// Two characters for each byte.
    fn cells(&self, statement: &Statement) -> impl Iterator<Item = [u8; 2]> {
        let is_gap = self.program.is_gap(statement.span);
        let (section, start) = statement.span.start.order();
        let bytes = self.program.bytes_of(statement.span).iter().zip(start..);
        bytes.map(move |(&byte, offset)| {
            match (is_gap, self.patched.contains(&(section, offset))) {
                (true, _) => *b"xx",
                (_, true) => *b"rr",
                _ => [byte >> 4, byte & 0x0F].map(|digit| b"0123456789ABCDEF"[usize::from(digit)]),
            }
        })
    }

    fn row(&mut self, line: &Line, mark: &LineMark, address: u32, cells: &[[u8; 2]], text: &[u8]) {
        if self
            .page_length
            .is_some_and(|length| self.rows_on_page >= length.into())
        {
            self.text.push(b'\x0C');
            self.heading(line.chunk);
        }
        let mode = if mark.is_fixed { ' ' } else { 'r' };
        let depth = char::from_digit(line.chunk.depth as u32, 10).unwrap_or('+');
        let _ = write!(self.text, "{address:06X}{mode} {depth}  ");
        for index in 0..BYTES_IN_ROW {
            self.text.extend(cells.get(index).unwrap_or(b"  "));
            self.text.push(b' ');
        }
        self.text.push(b' ');
        self.text.extend(text);
        self.text.push(b'\n');
        self.rows_on_page += 1;
    }
}
