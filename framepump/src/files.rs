//! Reading and writing files, the same however an editor saved them.

use std::{
    fs::{self, File},
    io::Read,
    path::Path,
};

use encoding_rs_io::DecodeReaderBytes;

use crate::error::{Error, Result};

const MAX_FILE_MIB: u64 = 64;

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let limit = MAX_FILE_MIB << 20;
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::file("read", path, cause))?;
    if bytes.len() as u64 > limit {
        let path = path.display();
        return Err(Error::input(format!(
            "{path}: larger than the limit of {MAX_FILE_MIB} MiB"
        )));
    }
    Ok(bytes)
}

/// Reads UTF-8, or the UTF-16 that PowerShell writes. Other encodings differ only in names and
/// comments, so their odd bytes are replaced and not refused.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    DecodeReaderBytes::new(read(path)?.as_slice())
        .read_to_end(&mut bytes)
        .map_err(|cause| Error::file("read", path, cause))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Writes a whole file, and makes its folder if need be.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(path, bytes))
        .map_err(|cause| Error::file("write", path, cause))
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
