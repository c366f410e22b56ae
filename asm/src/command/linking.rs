//! The step that ends both `dash-asm` and the shim for ld65: linking, and writing the files.

use std::path::{Path, PathBuf};

use clap::Args;

use super::terminal::{self, Style};
use super::unused_list::unused_list;
use super::{Failed, Outcome, asked_files};
use crate::diagnostics::Diagnostic;
use crate::{Build, Error, Output};

pub(super) const WITH_LIBRARIES: (&str, &str) = (
    "--lib -u --force-import",
    "libraries are out of scope, so give every module's source",
);

/// What is written about a linked program.
#[derive(Args)]
pub(super) struct LinkFlags {
    /// Write debug info, as for Mesen's source view
    #[arg(long, value_name = "FILE", help_heading = "More output")]
    dbgfile: Option<PathBuf>,
    /// Write a map of modules, segments, exports and free space
    #[arg(short = 'm', long, value_name = "FILE", help_heading = "More output")]
    mapfile: Option<PathBuf>,
    /// Write VICE labels; also spelt -Ln
    #[arg(long, value_name = "FILE", help_heading = "More output")]
    labels: Option<PathBuf>,
    /// List the routines, data and variables that nothing refers to
    #[arg(long, help_heading = "More output")]
    unused: bool,
}

/// Runs a build, reports on it, and writes its files with those that `more_files` gives.
pub(super) fn link(
    mut build: Build,
    rom: &Path,
    flags: &LinkFlags,
    style: Style,
    more_files: impl FnOnce(&Output) -> Result<Vec<(PathBuf, Vec<u8>)>, Error>,
) -> Outcome {
    // cc65's own are not installed, so such a one would be called missing.
    let is_library = |path: &&PathBuf| path.extension().is_some_and(|ending| ending == "lib");
    if let Some(library) = build.modules.iter().find(is_library) {
        let subject = format!("`{}` is a library, which", library.display());
        return Err(Diagnostic::out_of_scope(subject).into());
    }
    let failed = |error| Failed::report(&error, style);
    let output = build.output_name(rom).run().map_err(failed)?;
    terminal::print(&output.warnings, style);
    let mut files = more_files(&output).map_err(failed)?;
    files.extend(flags.files(&output, rom));
    output.save_files(rom, &files).map_err(failed)?;
    if flags.unused {
        terminal::to_output(&unused_list(&output, style));
    }
    // Freeing the program piece by piece would only delay the exit.
    std::mem::forget(output);
    Ok(())
}

impl LinkFlags {
    fn files(&self, output: &Output, rom: &Path) -> Vec<(PathBuf, Vec<u8>)> {
        let rom_name = rom.file_name().unwrap_or_default().to_string_lossy();
        asked_files([
            (&self.dbgfile, &|| output.debug_info(&rom_name).into()),
            (&self.mapfile, &|| output.map().into()),
            (&self.labels, &|| output.vice_labels().into()),
        ])
    }
}
