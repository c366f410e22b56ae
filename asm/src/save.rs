//! Writes the files of a build: all of them, or none.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use tempfile::NamedTempFile;

use crate::diagnostics::{Diagnostic, Result};
use crate::disk::normalise;
use crate::sources::Sources;

/// Replaces no file until all are written out in full.
pub(crate) fn write_all(files: &[(PathBuf, &[u8])], sources: &Sources) -> Result<()> {
    let failure = |path: &Path, cause: &dyn std::fmt::Display| {
        Diagnostic::cannot_run(format!("cannot write `{}`: {cause}", path.display()))
    };
    let (mut staged, mut streams) = (Vec::new(), Vec::new());
    let mut earlier = FxHashMap::default();
    for (path, bytes) in files {
        match fs::metadata(path) {
            Ok(existing) if existing.is_dir() => return Err(failure(path, &"it is a folder")),
            Ok(existing) if is_source(path, existing.len(), sources) => {
                return Err(failure(path, &"it is a source of this build"));
            }
            // A link, a device or a pipe is written to, never replaced.
            _ if fs::symlink_metadata(path).is_ok_and(|existing| !existing.is_file()) => {
                streams.push((path, bytes));
            }
            _ if earlier
                .insert(normalise(path), bytes)
                .is_some_and(|other| other != bytes) =>
            {
                return Err(failure(path, &"two of the outputs have this name"));
            }
            _ => staged.push((
                path,
                stage(path, bytes).map_err(|cause| failure(path, &cause))?,
            )),
        }
    }
    for (path, bytes) in streams {
        fs::write(path, bytes).map_err(|cause| failure(path, &cause))?;
    }
    for (path, file) in staged {
        file.persist(path)
            .map_err(|cause| failure(path, &cause.error))?;
    }
    Ok(())
}

/// The size spares the disk a question about nearly every source.
fn is_source(path: &Path, size: u64, sources: &Sources) -> bool {
    let mut alike = sources
        .read_from_disk
        .iter()
        .filter(|&(_, &other)| other as u64 == size);
    alike.any(|(source, _)| {
        fs::canonicalize(source)
            .is_ok_and(|source| fs::canonicalize(path).is_ok_and(|path| path == source))
    })
}

fn stage(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder)?;
    // Made by hand, as a temporary file is otherwise readable by its owner alone.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(bytes)?;
    Ok(file)
}
