//! Which line of source made which bytes of PRG.

use std::fmt;

use crate::units::PrgOffset;

#[derive(Clone, Default)]
pub(crate) struct SourceMap {
    lines: Vec<SourceLine>,
}

/// It displays as `file:number`.
#[derive(Clone)]
pub(crate) struct SourceLine {
    pub(crate) file: Box<str>,
    pub(crate) number: usize,
    pub(super) kind: LineKind,
    pub(crate) spans: Vec<Span>,
}

/// In the order in which an author would want to be shown them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum LineKind {
    /// A line of C.
    Compiled,
    Assembly,
    InMacro,
}

#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub(crate) start: PrgOffset,
    pub(crate) size: usize,
    /// Whether `.byte` or the like made it.
    pub(crate) is_data: bool,
}

impl SourceMap {
    pub(super) fn new(mut lines: Vec<SourceLine>) -> Self {
        lines.retain(|line| !line.spans.is_empty());
        Self { lines }
    }

    pub(super) fn extend(&mut self, other: Self) {
        self.lines.extend(other.lines);
    }

    /// The lines that made any bytes.
    pub(crate) fn lines(&self) -> &[SourceLine] {
        &self.lines
    }

    pub(crate) fn line_at(&self, offset: PrgOffset) -> Option<&SourceLine> {
        let covering = self.lines.iter().filter_map(|line| {
            let span = line.spans.iter().find(|span| span.contains(offset))?;
            Some(((line.kind, span.size), line))
        });
        covering.min_by_key(|&(rank, _)| rank).map(|(_, line)| line)
    }
}

impl Span {
    pub(crate) fn end(&self) -> PrgOffset {
        PrgOffset(self.start.0 + self.size)
    }

    fn contains(&self, offset: PrgOffset) -> bool {
        (self.start..self.end()).contains(&offset)
    }
}

impl fmt::Display for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.number)
    }
}
