//! Reading and writing files, the same however an editor saved them.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use tempfile::TempPath;

use crate::error::{Error, Result};

const MAX_FILE_MIB: u64 = 64;

/// A file that is being written. It takes the place of what was there only once it is whole.
pub(crate) struct Draft {
    /// As the user wrote it.
    name: PathBuf,
    /// Its own path, and the one that it will have. A device or a pipe is written in place.
    rename: Option<(TempPath, PathBuf)>,
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path).map_err(|cause| Error::file("read", path, cause))?;
    read_all(file, path)
}

pub(crate) fn read_all(source: impl Read, path: &Path) -> Result<Vec<u8>> {
    let limit = MAX_FILE_MIB << 20;
    let mut bytes = Vec::new();
    (source.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::file("read", path, cause))?;
    if bytes.len() as u64 > limit {
        let path = path.display();
        return Err(Error::input(format!(
            "{path}: larger than the limit of {MAX_FILE_MIB} MiB"
        )));
    }
    Ok(bytes)
}

/// Encodings other than those of [`decode`] differ only in names and comments, so their odd bytes
/// are replaced and not refused.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&decode(&read(path)?)).into_owned())
}

/// Turns the UTF-16 that PowerShell writes into UTF-8, and drops a byte order mark.
pub(crate) fn decode(bytes: &[u8]) -> Vec<u8> {
    let mut text = Vec::new();
    let mut decoder = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(bytes);
    decoder.read_to_end(&mut text).expect("memory can be read");
    text
}

/// Writes a whole file or none of it, and makes its folder if need be.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let (draft, mut file) = Draft::begin(path)?;
    file.write_all(bytes)
        .map_err(|cause| Error::file("write", path, cause))?;
    drop(file);
    draft.finish()
}

/// Fails as [`write`] would, as far as can be told without changing anything.
#[cfg(feature = "command")]
pub(crate) fn check_writable(path: &Path) -> Result<()> {
    let check = || {
        if path.is_file() || path.is_dir() {
            File::options().write(true).open(path)?;
        } else if path.exists() {
            return Ok(());
        }
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = target.ancestors().skip(1).find(|folder| folder.exists());
        tempfile::Builder::new()
            .make_in(folder.unwrap_or(&target), |probe| File::create_new(probe))
            .map(drop)
    };
    check().map_err(|cause| Error::file("write", path, cause))
}

impl Draft {
    pub(crate) fn begin(path: &Path) -> Result<(Self, File)> {
        Self::open(path).map_err(|cause| Error::file("write", path, cause))
    }

    pub(crate) fn finish(self) -> Result<()> {
        let Some((draft, target)) = self.rename else {
            return Ok(());
        };
        draft
            .persist(target)
            .map_err(|cause| Error::file("write", &self.name, cause.error))
    }

    fn open(path: &Path) -> io::Result<(Self, File)> {
        let (name, old) = (path.to_owned(), fs::metadata(path).ok());
        if let Some(old) = &old {
            // This also refuses a folder, and a file that may not be changed.
            let file = File::options().write(true).open(path)?;
            if !old.is_file() {
                return Ok((Self { name, rename: None }, file));
            }
        }
        // A link stays, and its target is replaced.
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().unwrap_or(&target);
        fs::create_dir_all(folder)?;
        let draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
        let (file, draft) = draft.into_parts();
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        Ok((
            Self {
                name,
                rename: Some((draft, target)),
            },
            file,
        ))
    }
}

/// Lines and their numbers from 1, with any line ending and no byte order mark.
pub(crate) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.trim_start_matches('\u{FEFF}').lines();
    (1..).zip(lines.flat_map(|line| line.trim_end_matches('\r').split('\r')))
}

/// Quotes input for a message, cut short and escaped in case it is not text at all.
pub(crate) fn quote(text: &str) -> String {
    const MAX_CHARACTERS: usize = 40;
    let mut shown = String::new();
    for (index, character) in text.chars().enumerate() {
        match character {
            _ if index == MAX_CHARACTERS => return format!("`{shown}...`"),
            '"' | '\'' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    format!("`{shown}`")
}

/// A path as one word of a command, for the user to copy into any usual shell.
pub(crate) fn word(path: &Path) -> String {
    match path.display().to_string() {
        text if text.contains([' ', '(', ')', '\'', '&']) => format!("\"{text}\""),
        text => text,
    }
}
