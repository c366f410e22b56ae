//! Marks the start of each line, for a listing in ca65's format, and reads the directives that
//! shape one.

use std::ops::RangeInclusive;

use super::Assembler;
use crate::diagnostics::Result;
use crate::program::LineMark;
use crate::settings::{ListingStyle, Settings};
use crate::syntax::Kind;

pub(super) struct Lister {
    pub(super) style: ListingStyle,
    /// Each `.list on` adds one, and each `.list off` takes one. Lines show while it is above 0.
    level: usize,
}

impl Lister {
    pub(super) fn new(settings: &Settings) -> Self {
        Self {
            style: settings.listing.unwrap_or_default(),
            level: 1,
        }
    }
}

impl Assembler<'_> {
    /// The current token is the first of its line. What a macro makes belongs to its call.
    pub(super) fn mark_line(&mut self) {
        if self.settings.listing.is_none() || !self.input.token_sources.is_empty() {
            return;
        }
        let fixed = self.fixed_address();
        let read_to = match self.token.kind {
            Kind::EndOfInput => u32::MAX,
            _ => self.input.position(),
        };
        self.program.line_marks.push(LineMark {
            position: (self.program.source_chunks.len() - 1, read_to),
            address: fixed.unwrap_or(self.location().offset),
            is_fixed: fixed.is_some(),
            statements_start: self.program.statements.len(),
            style: (self.lister.level > 0).then_some(self.lister.style),
        });
    }

    /// `.list`
    pub(super) fn switch_listing(&mut self) -> Result<()> {
        if !self.on_or_off()? {
            self.lister.level = self.lister.level.saturating_sub(1);
            return Ok(());
        }
        self.lister.level += 1;
        // The line that turns the listing on is shown.
        if let Some(mark) = self.program.line_marks.last_mut() {
            mark.style = Some(self.lister.style);
        }
        Ok(())
    }

    pub(super) fn count_or_unlimited(&mut self, range: RangeInclusive<i64>) -> Result<Option<u8>> {
        if let Kind::Identifier(name) = self.token.kind
            && self
                .program
                .names
                .text(name)
                .eq_ignore_ascii_case("unlimited")
        {
            return self.advance().map(|()| None);
        }
        Ok(Some(self.constant_within("a count", range)? as u8))
    }
}
