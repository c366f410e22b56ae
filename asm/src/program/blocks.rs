//! Cuts sections into the routines, tables and variables that their labels name.

use super::{Location, Program, ScopeKind, SectionId, Span, SymbolId};

/// The bytes from one label or `.proc` to the next.
pub(crate) struct Block {
    pub(crate) label: SymbolId,
    pub(crate) span: Span,
}

impl Program {
    /// In order of section and offset. Of several labels at one place, the last names the block.
    pub(crate) fn blocks(&self) -> Vec<Block> {
        let starts = self
            .symbol_ids()
            .filter_map(|id| Some((self.start_of_block(id)?, id)));
        let mut starts: Vec<_> = starts.collect();
        starts.sort_by_key(|(start, _)| start.order());
        let blocks = starts.iter().enumerate().map(|(index, &(start, label))| {
            let end = match starts.get(index + 1) {
                Some((next, _)) if next.section == start.section => next.offset,
                _ => self[start.section].bytes.len() as u32,
            };
            let size = end - start.offset;
            Block {
                label,
                span: Span { start, size },
            }
        });
        blocks.filter(|block| block.span.size > 0).collect()
    }

    /// Cheap labels, and those inside a `.proc` that is in the same section, count to the one above.
    fn start_of_block(&self, id: SymbolId) -> Option<Location> {
        let symbol = &self[id];
        let is_ordinary = symbol.owner.is_none() && !self.names.is_macro_local(symbol.name?);
        symbol
            .location
            .filter(|location| is_ordinary && !self.is_in_proc(id, location.section))
    }

    fn is_in_proc(&self, id: SymbolId, section: SectionId) -> bool {
        self.scopes_outwards(self[id].scope).any(|scope| {
            matches!(self[scope].kind, ScopeKind::Proc(_))
                && self[scope].span.start.section == section
        })
    }
}
