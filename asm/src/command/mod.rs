//! The commands. They live in the library so that its public surface can stay small.

mod ca65;
mod cl65;
mod flags;
mod ld65;
mod linking;
mod make_rule;
mod one_step;
mod shims;
mod terminal;
mod unused_list;

use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::Error;
use crate::diagnostics::Diagnostic;
use crate::sources::{Sources, plain_text};
use terminal::Style;

/// Runs the command that the program's name and arguments ask for.
pub fn run_command() -> ExitCode {
    let mut words = env::args_os();
    let program = words.next().unwrap_or_default();
    let words: Vec<OsString> = words.collect();
    let name = Path::new(&program).file_stem().unwrap_or_default();
    let result = match name.to_ascii_lowercase().to_str() {
        Some("ca65") => with_word_files(words).and_then(ca65::run),
        Some("ld65") => with_word_files(words).and_then(ld65::run),
        Some("cl65") => with_word_files(words).and_then(cl65::run),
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

/// To cc65's programs, `@FILE` stands for the lines of that file, each of which is one word.
fn with_word_files(words: Vec<OsString>) -> Outcome<Vec<OsString>> {
    let mut all = Vec::new();
    for word in words {
        let Some(path) = word.to_str().and_then(|word| word.strip_prefix('@')) else {
            all.push(word);
            continue;
        };
        let bytes = fs::read(path)
            .map_err(|cause| Diagnostic::cannot_run(format!("cannot read `{path}`: {cause}")))?;
        let bytes = plain_text(&bytes);
        let text = String::from_utf8_lossy(&bytes);
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        all.extend(lines.map(OsString::from));
    }
    Ok(all)
}

/// The flag that may name a file, and what makes its bytes.
type AskedFile<'a> = (&'a Option<PathBuf>, &'a dyn Fn() -> Vec<u8>);

/// Makes each file that its flag asks for.
fn asked_files<const N: usize>(files: [AskedFile; N]) -> Vec<(PathBuf, Vec<u8>)> {
    let files = files.into_iter();
    files
        .filter_map(|(path, bytes)| Some((path.clone()?, bytes())))
        .collect()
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
