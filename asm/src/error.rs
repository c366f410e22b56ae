//! The error of a failed build.

use std::fmt;

use crate::diagnostics::{Diagnostic, Diagnostics, Rendered};
use crate::sources::Sources;

/// Why a build failed. It displays as a report in the style of rustc, of one or more errors;
/// `{:#}` adds ANSI colours.
#[derive(Clone)]
pub struct Error {
    pub(crate) reports: Rendered,
    is_source_fault: bool,
}

impl Error {
    /// Whether the input was read and found at fault. If not, the build could not run: a file was
    /// missing or could not be read or written, or a defined name was not valid.
    pub fn is_source_fault(&self) -> bool {
        self.is_source_fault
    }

    /// The reports as `--json` prints them: one object on each line.
    pub fn json(&self) -> &str {
        &self.reports.json
    }

    pub(crate) fn of(report: Diagnostic, sources: &Sources) -> Self {
        let mut diagnostics = Diagnostics::default();
        diagnostics.push(report);
        Self::new(&diagnostics, sources)
    }

    pub(crate) fn new(diagnostics: &Diagnostics, sources: &Sources) -> Self {
        Self {
            reports: Rendered::new(diagnostics, sources),
            is_source_fault: diagnostics.could_run(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = self.reports.shown.iter();
        let texts: Vec<_> = shown
            .map(|report| report.text(formatter.alternate()))
            .collect();
        formatter.write_str(&texts.join("\n\n"))
    }
}

// `unwrap` and `fn main() -> Result` print this form, so it is the report too.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "\n{self}")
    }
}

impl std::error::Error for Error {}
