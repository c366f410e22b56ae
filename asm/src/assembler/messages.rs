//! `.assert`, and the directives that print.

use super::Assembler;
use crate::diagnostics::{Diagnostic, Result, Severity};
use crate::program::Assertion;
use crate::syntax::Kind;

impl Assembler<'_> {
    pub(super) fn assertion(&mut self) -> Result<()> {
        let start = self.token.place;
        let condition = self.expression()?;
        let place = self.since(start);
        self.expect(Kind::Comma, "`, error` or `, warning`")?;
        let (severity, waits_for_link) = self.word_among(&[
            ("error", (Severity::Error, false)),
            ("lderror", (Severity::Error, true)),
            ("warning", (Severity::Warning, false)),
            ("ldwarning", (Severity::Warning, true)),
            ("warn", (Severity::Warning, false)),
            ("ldwarn", (Severity::Warning, true)),
        ])?;
        let message = if self.accept(Kind::Comma)? {
            Some(self.string()?)
        } else {
            None
        };
        self.program.assertions.push(Assertion {
            condition,
            severity,
            message,
            place,
            waits_for_link,
        });
        Ok(())
    }

    pub(super) fn print(&mut self, severity: Severity) -> Result<()> {
        let report = self.message(severity)?;
        self.diagnostics.push(report);
        Ok(())
    }

    pub(super) fn message(&mut self, severity: Severity) -> Result<Diagnostic> {
        let text = self.string()?;
        // Keeping and printing a message is work too.
        self.spend_tokens(20 + self.program.names.bytes(text).len())?;
        let place = self.since(self.statement_place);
        if severity != Severity::Note {
            self.skip_rest_of_line()?;
        }
        Ok(Diagnostic::new(
            severity,
            Some(place),
            self.program.names.text(text),
        ))
    }
}
