//! `dash-asm shims`: puts this program in a folder under the names of cc65's.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use clap::Parser;

use super::{Outcome, flags, terminal};
use crate::diagnostics::Diagnostic;
use crate::object;

/// Some scripts look for the C compiler to learn whether the assembler is installed.
const NAMES: [&str; 4] = ["ca65", "ld65", "cl65", "cc65"];

/// Puts stand-ins for ca65, ld65 and cl65 in a folder, for a project's own Makefile or script.
#[derive(Parser)]
#[command(bin_name = "dash-asm shims")]
struct Flags {
    /// The folder, which is made if need be
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

/// The first word is `shims`.
pub(super) fn run(words: Vec<OsString>) -> Outcome {
    let folder = Flags::parse_from(words).folder;
    let shims = NAMES.map(|name| folder.join(format!("{name}{}", env::consts::EXE_SUFFIX)));
    if let Some(other) = shims.iter().find(|shim| is_another_program(shim)) {
        let message = format!(
            "`{}` is not a shim of dash-asm's, so it is left alone",
            other.display()
        );
        return Err(Diagnostic::cannot_run(message)
            .help("give the shims a folder of their own")
            .into());
    }
    for shim in &shims {
        install(&folder, shim).map_err(|cause| {
            Diagnostic::cannot_run(format!("cannot write `{}`: {cause}", shim.display()))
        })?;
    }
    let folder = std::path::absolute(&folder).unwrap_or(folder);
    terminal::to_output(&format!(
        "ca65, ld65 and cl65 are in {}\nPut that folder first in PATH, delete cc65's .o files, and build as before.\n",
        folder.display()
    ));
    Ok(())
}

/// All that the shim for cc65 does.
pub(super) fn refuse_c(words: &[OsString]) -> Outcome {
    if flags::shows_version("cc65", words) {
        return Ok(());
    }
    Err(Diagnostic::out_of_scope("C source").into())
}

/// Any version of this program holds the signature of its objects.
fn is_another_program(path: &Path) -> bool {
    let signature = object::SIGNATURE.as_bytes();
    let is_ours = |bytes: Vec<u8>| {
        bytes
            .windows(signature.len())
            .any(|window| window == signature)
    };
    path.exists() && !fs::read(path).is_ok_and(is_ours)
}

fn install(folder: &Path, shim: &Path) -> io::Result<()> {
    let program = env::current_exe()?;
    fs::create_dir_all(folder)?;
    if fs::symlink_metadata(shim).is_ok() {
        fs::remove_file(shim)?;
    }
    // A link follows an upgrade of dash-asm, but on Windows only an administrator may make one.
    #[cfg(unix)]
    return std::os::unix::fs::symlink(program, shim);
    #[cfg(not(unix))]
    return fs::copy(program, shim).map(drop);
}
