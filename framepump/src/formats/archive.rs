//! A zip file, which may hold a ROM or be another emulator's movie.

use std::{io::Cursor, path::Path};

use zip::{ZipArchive, result::ZipError};

use crate::{
    error::{Error, Result},
    files,
};

pub(crate) struct Archive<'a> {
    path: &'a Path,
    zip: ZipArchive<Cursor<&'a [u8]>>,
}

impl<'a> Archive<'a> {
    /// `None` if the bytes are no zip file.
    pub(crate) fn new(path: &'a Path, bytes: &'a [u8]) -> Result<Option<Self>> {
        if !bytes.starts_with(b"PK") {
            return Ok(None);
        }
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(|cause| unreadable(path, &cause))?;
        Ok(Some(Self { path, zip }))
    }

    pub(crate) fn names(&self) -> Vec<String> {
        self.zip.file_names().flatten().map(String::from).collect()
    }

    pub(crate) fn read(&mut self, name: &str) -> Result<Option<Vec<u8>>> {
        match self.zip.by_name(name) {
            Ok(member) => files::read_all(member, &self.path.join(name)).map(Some),
            Err(ZipError::FileNotFound) => Ok(None),
            Err(cause) => Err(unreadable(self.path, &cause)),
        }
    }

    pub(crate) fn read_text(&mut self, name: &str) -> Result<Option<String>> {
        let text = self.read(name)?.map(|bytes| files::decode(&bytes));
        Ok(text.map(|text| String::from_utf8_lossy(&text).into_owned()))
    }

    pub(crate) fn error(&self, cause: impl std::fmt::Display) -> Error {
        Error::input(format!("{}: {cause}", self.path.display()))
    }
}

fn unreadable(path: &Path, cause: &ZipError) -> Error {
    let path = path.display();
    Error::input(format!(
        "{path}: this is a zip archive, but it cannot be read: {cause}"
    ))
}
