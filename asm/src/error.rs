//! The error of a failed build.

use std::fmt;

use crate::diagnostic::{Diagnostics, Severity};
use crate::sources::Sources;

/// Why a build failed. It displays as a report in the style of rustc, of one or more errors;
/// `{:#}` adds ANSI colours.
#[derive(Clone)]
pub struct Error {
    plain: String,
    coloured: String,
    is_source_fault: bool,
}

impl Error {
    /// Whether the input was read and found at fault. If not, the build could not run: a file was
    /// missing or could not be read or written, or a defined name was not valid.
    pub fn is_source_fault(&self) -> bool {
        self.is_source_fault
    }

    pub(crate) fn new(diagnostics: &Diagnostics, sources: &Sources) -> Self {
        let render = |in_colour| {
            let reports: Vec<_> = diagnostics
                .iter()
                .map(|each| each.render(sources, in_colour))
                .collect();
            reports.join("\n\n")
        };
        Self {
            plain: render(false),
            coloured: render(true),
            is_source_fault: diagnostics
                .iter()
                .all(|each| each.severity() != Severity::CannotRun),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(if formatter.alternate() {
            &self.coloured
        } else {
            &self.plain
        })
    }
}

// `unwrap` and `fn main() -> Result` print this form, so it is the report too.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "\n{}", self.plain)
    }
}

impl std::error::Error for Error {}
