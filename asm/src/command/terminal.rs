//! Prints reports.

use std::env;
use std::io::{self, IsTerminal, Write};

use crate::diagnostics::{Rendered, Shown};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Text,
    /// Text, but that `.out` goes to standard output, where a script may be reading it.
    AsCc65,
    Json,
}

pub(super) fn print(reports: &Rendered, style: Style) {
    if style == Style::Json {
        return to_output(&reports.json);
    }
    let is_coloured =
        io::stderr().is_terminal() && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    for shown in &reports.shown {
        let text = shown.text(is_coloured);
        match shown {
            Shown::Note(_) if style == Style::AsCc65 => to_output(&format!("{text}\n")),
            // A report of several lines has a gap after it.
            _ if text.contains('\n') => to_errors(&format!("{text}\n\n")),
            _ => to_errors(&format!("{text}\n")),
        }
    }
}

/// A closed pipe, as after `| head`, is no reason to fail the build.
pub(super) fn to_output(text: &str) {
    let _ = io::stdout().write_all(text.as_bytes());
}

pub(super) fn to_errors(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}
