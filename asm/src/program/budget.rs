//! Counts the work of a build, and holds it to the limits.

use crate::diagnostics::{Diagnostic, Result};
use crate::limits;

/// A runaway is always one line's doing, so each line has its own allowance. That stops a runaway
/// soon, and lets a large program through.
#[derive(Default)]
pub(crate) struct Budget {
    tokens: usize,
    tokens_before_line: usize,
    items: usize,
    pub(crate) bytes_made: usize,
    pub(crate) is_exhausted: bool,
}

/// What a build counts towards its limit of items. Each value is the cost in tokens.
#[derive(Clone, Copy)]
pub(crate) enum ItemKind {
    Statement = 8,
    Symbol = 24,
    Scope = 32,
    Section = 100,
}

impl Budget {
    pub(crate) fn start_line(&mut self) {
        self.tokens_before_line = self.tokens;
    }

    /// For what takes longer to make than a token takes to read. The next token meets the limit.
    pub(crate) fn count(&mut self, kind: ItemKind) {
        self.items += 1;
        self.tokens = self.tokens.saturating_add(kind as usize);
    }

    /// An error has no place yet.
    #[inline]
    pub(crate) fn spend_tokens(&mut self, count: usize) -> Result<()> {
        self.tokens = self.tokens.saturating_add(count);
        if self.tokens - self.tokens_before_line > limits::TOKENS_OF_LINE {
            return Err(self.exhaust("one line expands to", limits::TOKENS_OF_LINE, "tokens"));
        }
        if self.tokens > limits::TOKENS {
            return Err(self.exhaust("the source expands to", limits::TOKENS, "tokens"));
        }
        if self.items > limits::ITEMS {
            let unit = "statements, symbols, scopes and segments";
            return Err(self.exhaust("the source makes", limits::ITEMS, unit));
        }
        Ok(())
    }

    pub(crate) fn check_terms(&mut self, kept: usize) -> Result<()> {
        if kept > limits::TERMS {
            return Err(self.exhaust("the expressions hold", limits::TERMS, "terms"));
        }
        Ok(())
    }

    pub(crate) fn spend_bytes(&mut self, count: usize) -> Result<()> {
        self.bytes_made = self.bytes_made.saturating_add(count);
        if self.bytes_made > limits::BYTES {
            return Err(self.exhaust("the segments hold", limits::BYTES, "bytes"));
        }
        Ok(())
    }

    #[cold]
    fn exhaust(&mut self, subject: &str, limit: usize, unit: &str) -> Diagnostic {
        self.is_exhausted = true;
        Diagnostic::unplaced(format!("{subject} more than the limit of {limit} {unit}"))
            .into_fatal()
    }
}
