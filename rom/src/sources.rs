//! The files that a person edits, held in memory.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use crate::Error;

pub(crate) const ART_DIR: &str = "rom/art";
pub(crate) const CODE_DIR: &str = "rom/code";
pub(crate) const MUSIC_DIR: &str = "rom/music";
pub(crate) const ROOMS_DIR: &str = "rom/rooms";
pub(crate) const ROUTES_DIR: &str = "rom/routes";

/// Files by their path in the workspace. They are kept in order, so that a build does not depend
/// on how a disk lists them.
#[derive(Default)]
pub(crate) struct Sources(BTreeMap<PathBuf, Vec<u8>>);

impl Sources {
    pub(crate) fn read_checkout() -> Result<Self, Error> {
        let workspace = crate::workspace();
        let mut sources = Self::default();
        for folder in [ART_DIR, CODE_DIR, MUSIC_DIR, ROOMS_DIR] {
            sources.read_folder(workspace, Path::new(folder))?;
        }
        // `solve` makes this folder, and needs a build to do so.
        if workspace.join(ROUTES_DIR).exists() {
            sources.read_folder(workspace, Path::new(ROUTES_DIR))?;
        }
        Ok(sources)
    }

    pub(crate) fn get(&self, path: &Path) -> Result<&[u8], Error> {
        let missing = || Error::could_not_run(format!("{} is missing", path.display()));
        self.0.get(path).map(Vec::as_slice).ok_or_else(missing)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        (self.0.iter()).map(|(path, bytes)| (path.as_path(), bytes.as_slice()))
    }

    /// The files under `folder` whose names end in `extension`, in either case.
    pub(crate) fn of_kind<'a>(
        &'a self,
        folder: &'a Path,
        extension: &'a str,
    ) -> impl Iterator<Item = (&'a Path, &'a [u8])> {
        self.iter().filter(move |(path, _)| {
            let ends_so = |found: &std::ffi::OsStr| found.eq_ignore_ascii_case(extension);
            path.starts_with(folder) && path.extension().is_some_and(ends_so)
        })
    }

    pub(crate) fn insert(&mut self, path: impl Into<PathBuf>, bytes: Vec<u8>) {
        self.0.insert(path.into(), bytes);
    }

    pub(crate) fn remove(&mut self, folder: &str) {
        self.0.retain(|path, _| !path.starts_with(folder));
    }

    pub(crate) fn only(mut self, folder: &str) -> Self {
        self.0.retain(|path, _| path.starts_with(folder));
        self
    }

    fn read_folder(&mut self, workspace: &Path, folder: &Path) -> Result<(), Error> {
        let unreadable = |cause| Error::unreadable(folder, &cause);
        for entry in fs::read_dir(workspace.join(folder)).map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            // Editors and macOS leave hidden files, such as `._room.txt`, beside the real ones.
            if entry.file_name().to_string_lossy().starts_with('.') {
                continue;
            }
            let path = folder.join(entry.file_name());
            if entry.path().is_dir() {
                self.read_folder(workspace, &path)?;
            } else {
                let bytes = fs::read(entry.path());
                let bytes = bytes.map_err(|cause| Error::unreadable(&path, &cause))?;
                self.insert(path, bytes);
            }
        }
        Ok(())
    }
}
