//! Finds the scripts to load. Every Lua file is one, and the user is told of any that is left out.

use std::{
    collections::HashSet,
    io,
    path::{Component, Path, PathBuf},
};

use walkdir::WalkDir;

use crate::{
    command::{Warnings, claims::identity, count},
    error::{Error, Result},
};

#[derive(Clone)]
pub(super) struct ScriptFile {
    pub(super) path: PathBuf,
    /// The highest folder in which it looks for modules.
    root: PathBuf,
}

pub(super) fn scripts(
    given: &[PathBuf],
    out: &Path,
    warnings: &mut Warnings,
) -> Result<Vec<ScriptFile>> {
    let mut scripts = Vec::new();
    for path in given {
        if path.is_dir() {
            let found = scripts_in(path, out, warnings)?.into_iter();
            scripts.extend(found.map(|script| ScriptFile {
                path: script,
                root: path.clone(),
            }));
        } else {
            scripts.push(ScriptFile::named(path));
        }
    }
    let mut seen = HashSet::new();
    scripts.retain(|script| {
        seen.insert((
            identity(script.folder()),
            script.path.file_name().map(ToOwned::to_owned),
        ))
    });
    Ok(scripts)
}

impl ScriptFile {
    /// One that the user has named, and that was not found in a folder.
    pub(super) fn named(path: &Path) -> Self {
        let is_below_here = path
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        let root = path.parent().filter(|_| !is_below_here);
        Self {
            path: path.to_owned(),
            root: root.unwrap_or(Path::new("")).to_owned(),
        }
    }

    pub(super) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// Where it looks for a module, with the nearest folder first.
    pub(super) fn module_folders(&self) -> impl Iterator<Item = &Path> {
        self.folder()
            .ancestors()
            .take_while(|folder| folder.starts_with(&self.root))
    }
}

fn scripts_in(folder: &Path, out: &Path, warnings: &mut Warnings) -> Result<Vec<PathBuf>> {
    let (out, root) = (identity(out), identity(folder));
    let (mut paths, mut left_out) = (Vec::new(), Vec::new());
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name() {
        let path = match entry {
            Ok(entry) if entry.file_type().is_file() && is_lua(entry.path()) => entry.into_path(),
            Ok(_) => continue,
            // A link to a folder above leads only to what is found anyway.
            Err(error) if error.loop_ancestor().is_some() => continue,
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                if is_hidden(&path, folder) {
                    continue;
                }
                let cause = error.into_io_error().unwrap_or(io::ErrorKind::Other.into());
                return Err(Error::file("read", &path, cause));
            }
        };
        let is_an_output = !root.starts_with(&out) && identity(&path).starts_with(&out);
        if is_an_output || is_hidden(&path, folder) {
            left_out.push(path);
        } else {
            paths.push(path);
        }
    }
    if let Some(first) = left_out.first() {
        warnings.push(format!(
            "left out {} in hidden places or the output folder, such as {}; name one to run it",
            count(left_out.len(), "Lua file"),
            first.display()
        ));
    }
    Ok(paths)
}

fn is_lua(path: &Path) -> bool {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    // macOS leaves a binary `._NAME` beside each file in an archive.
    name.ends_with(".lua") && !name.starts_with("._")
}

fn is_hidden(path: &Path, folder: &Path) -> bool {
    let below = path.strip_prefix(folder).unwrap_or(Path::new(""));
    below
        .iter()
        .any(|name| name.to_string_lossy().starts_with('.'))
}
