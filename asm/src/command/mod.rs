//! The commands. They live in the library so that its public surface can stay small.

mod ca65;
mod cl65;
mod flags;
mod ld65;
mod make_rule;
mod one_step;
mod shims;
mod terminal;
mod unused_list;

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use crate::Error;
use crate::diagnostics::Diagnostic;
use crate::sources::Sources;
use terminal::Style;

/// Runs the command that the program's name and arguments ask for.
pub fn run_command() -> ExitCode {
    let mut words = env::args_os();
    let program = words.next().unwrap_or_default();
    let words: Vec<OsString> = words.collect();
    let name = Path::new(&program).file_stem().unwrap_or_default();
    let result = match name.to_ascii_lowercase().to_str() {
        Some("ca65") => ca65::run(words),
        Some("ld65") => ld65::run(words),
        Some("cl65") => cl65::run(words),
        Some("cc65") => shims::refuse_c(&words),
        // A source may be called `shims` too.
        _ if words
            .first()
            .is_some_and(|first| first == "shims" && !Path::new(first).is_file()) =>
        {
            shims::run(words)
        }
        _ => one_step::run(words),
    };
    result.map_or_else(|Failed(code)| code, |()| ExitCode::SUCCESS)
}

/// A failure that has been reported, with its exit code.
struct Failed(ExitCode);

type Outcome<T = ()> = Result<T, Failed>;

impl Failed {
    fn report(error: &Error, style: Style) -> Self {
        terminal::print(&error.reports, style);
        Self(ExitCode::from(if error.is_source_fault() { 1 } else { 2 }))
    }
}

/// For a report that has no place in a file.
impl From<Diagnostic> for Failed {
    fn from(report: Diagnostic) -> Self {
        Self::report(&Error::of(report, &Sources::default()), Style::Text)
    }
}
