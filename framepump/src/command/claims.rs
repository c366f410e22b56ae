//! The files that a command reads and writes, so that no output replaces one of them.

use std::{
    collections::HashMap,
    path::{Component, Path, PathBuf},
};

use crate::{
    error::{Error, Result},
    files,
};

#[derive(Default)]
pub(super) struct Claims(HashMap<PathBuf, Claim>);

#[derive(Clone, Copy)]
enum Claim {
    Input,
    Output,
}

impl Claims {
    pub(super) fn read(&mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) {
        self.0.extend(
            paths
                .into_iter()
                .map(|path| (identity(path.as_ref()), Claim::Input)),
        );
    }

    /// For a file that the user has named, before any work. Call it after [`read`](Self::read).
    pub(super) fn write(&mut self, flag: &str, path: Option<&PathBuf>) -> Result<()> {
        let Some(path) = path else {
            return Ok(());
        };
        let is_a_device = path.exists() && !path.is_file();
        let whose = match self
            .0
            .insert(identity(path), Claim::Output)
            .filter(|_| !is_a_device)
        {
            Some(Claim::Input) => "a file that this command reads",
            Some(Claim::Output) => "another of this command's outputs",
            None => return files::check_writable(path),
        };
        Err(Error::input(format!(
            "{flag} {} would replace {whose}",
            path.display()
        )))
    }

    /// For files that framepump names: `stem`, with a number added if it is taken with any of the `ends`.
    pub(super) fn free_stem(&mut self, folder: &Path, stem: &str, ends: &[&str]) -> String {
        let paths = |stem: &str| {
            Vec::from_iter(
                ends.iter()
                    .map(|end| identity(&folder.join(format!("{stem}.{end}")))),
            )
        };
        let mut stems = [stem.to_owned()]
            .into_iter()
            .chain((2..).map(|number| format!("{stem}-{number}")));
        let stem = stems.find(|stem| paths(stem).iter().all(|path| !self.0.contains_key(path)));
        let stem = stem.expect("numbers do not run out");
        self.0
            .extend(paths(&stem).into_iter().map(|path| (path, Claim::Output)));
        stem
    }
}

/// The same for every way of writing a path, whether or not the file is there yet.
pub(super) fn identity(path: &Path) -> PathBuf {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path)
        .unwrap_or_else(|_| path.to_owned())
        .components()
    {
        match part {
            Component::ParentDir => _ = real.pop(),
            _ => real.push(part),
        }
        if matches!(part, Component::Normal(_)) {
            real = real.canonicalize().unwrap_or(real);
        }
    }
    match cfg!(any(windows, target_os = "macos")) {
        true => real.to_string_lossy().to_lowercase().into(),
        false => real,
    }
}
