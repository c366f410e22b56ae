//! The error of everything that reads, parses or writes.

use std::{fmt, io, path::Path};

/// A result whose error is framepump's [`Error`] unless another is named.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Bad input, or a file that could not be read or written. The message names the place and cause.
#[derive(Clone, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
    is_input_fault: bool,
}

impl Error {
    /// Whether the input was read and found at fault, as against a file being out of reach.
    pub fn is_input_fault(&self) -> bool {
        self.is_input_fault
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            is_input_fault: true,
        }
    }

    pub(crate) fn at_line(file: &str, line: usize, cause: impl fmt::Display) -> Self {
        Self::input(format!("{file}:{line}: {cause}"))
    }

    pub(crate) fn file(verb: &str, path: &Path, cause: io::Error) -> Self {
        Self {
            message: format!("cannot {verb} {}: {cause}", path.display()),
            is_input_fault: false,
        }
    }
}

/// The same as `Display`, because `unwrap` and a test's `?` print this form.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
