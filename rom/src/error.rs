//! Why a build failed.

use std::{fmt, io, ops::Range, path::Path};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

/// A failed build. It displays as a report that names the file, the place and the cause.
pub struct Error {
    report: String,
    is_source_fault: bool,
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.report)
    }
}

impl std::error::Error for Error {}

impl Error {
    /// Whether a source was read and found at fault, as opposed to the build not getting that far.
    pub fn is_source_fault(&self) -> bool {
        self.is_source_fault
    }

    pub(crate) fn could_not_run(cause: impl fmt::Display) -> Self {
        Self {
            report: format!("error: {cause}"),
            is_source_fault: false,
        }
    }

    pub(crate) fn unreadable(path: &Path, cause: &io::Error) -> Self {
        Self::could_not_run(format!("cannot read {}: {cause}", path.display()))
    }

    pub(crate) fn in_file(path: &Path, cause: impl Into<String>) -> Self {
        let title = Level::ERROR.primary_title(cause.into());
        Self::fault(title.element(Origin::path(path.display().to_string())))
    }

    pub(crate) fn in_text(path: &Path, text: &str, span: Range<usize>, cause: String) -> Self {
        let snippet = Snippet::source(text)
            .path(path.display().to_string())
            .annotation(AnnotationKind::Primary.span(span));
        Self::fault(Level::ERROR.primary_title(cause).element(snippet))
    }

    fn fault(group: Group<'_>) -> Self {
        Self {
            report: Renderer::plain().render(&[group]),
            is_source_fault: true,
        }
    }
}

impl From<dash_asm::Error> for Error {
    fn from(error: dash_asm::Error) -> Self {
        Self {
            report: error.to_string(),
            is_source_fault: error.is_source_fault(),
        }
    }
}

/// The report, so that a test which unwraps a build shows it readably.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "\n{self}")
    }
}
