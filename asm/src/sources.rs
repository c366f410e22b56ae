//! Finds and reads files, and names places in them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::diagnostic::{Diagnostic, Result, Severity};
use crate::limits;

/// A stretch of one line, and the expansion or include through which it was read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Place {
    pub(crate) file: FileId,
    pub(crate) length: u16,
    pub(crate) start: u32,
    pub(crate) origin: OriginId,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct FileId(pub(crate) u16);

/// Counts from 1. The default stands for the top level of a module.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct OriginId(u32);

/// A macro call, `.repeat` or `.include`.
#[derive(Clone, Copy)]
pub(crate) struct Origin {
    pub(crate) kind: OriginKind,
    pub(crate) place: Place,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OriginKind {
    Include,
    Macro,
    Define,
    Repeat,
}

/// Every text file of a build.
#[derive(Default)]
pub(crate) struct Sources {
    pub(crate) files: Vec<SourceFile>,
    by_path: FxHashMap<PathBuf, FileId>,
    origins: Vec<Origin>,
}

pub(crate) struct SourceFile {
    pub(crate) path: PathBuf,
    /// Without a byte order mark, and with every line ended by a line feed.
    pub(crate) text: Vec<u8>,
    pub(crate) size_as_saved: usize,
    line_starts: OnceLock<Vec<usize>>,
}

/// The file system, under the files supplied from memory.
pub(crate) struct Disk<'a> {
    pub(crate) files: &'a BTreeMap<PathBuf, Vec<u8>>,
    pub(crate) include_dirs: &'a [PathBuf],
}

impl Place {
    /// Stretches to the end of `last`, if that comes later in the same text.
    pub(crate) fn to(self, last: Place) -> Place {
        if self.file != last.file || self.origin != last.origin || last.start < self.start {
            return self;
        }
        let length = last.start - self.start + u32::from(last.length);
        Place {
            length: length.try_into().unwrap_or(u16::MAX),
            ..self
        }
    }
}

impl OriginKind {
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Include => "included from here",
            Self::Macro => "in this macro call",
            Self::Define => "in this use of a `.define`",
            Self::Repeat => "in this `.repeat`",
        }
    }
}

impl Sources {
    pub(crate) fn load(&mut self, disk: &Disk, path: &Path) -> Result<FileId> {
        let key = normalise(path);
        if let Some(&file) = self.by_path.get(&key) {
            return Ok(file);
        }
        let file = FileId(self.files.len().try_into().map_err(|_| {
            Diagnostic::new(Severity::Fatal, None, "more files than the limit of 65536")
        })?);
        let bytes = disk.read(path)?;
        self.files.push(SourceFile {
            // `..` after a symbolic link means something else on disk than on paper.
            path: if disk.files.contains_key(&key) {
                key.clone()
            } else {
                path.to_owned()
            },
            text: plain_text(&bytes),
            size_as_saved: bytes.len(),
            line_starts: OnceLock::new(),
        });
        self.by_path.insert(key, file);
        Ok(file)
    }

    pub(crate) fn file(&self, file: FileId) -> &SourceFile {
        &self.files[usize::from(file.0)]
    }

    pub(crate) fn add_origin(&mut self, kind: OriginKind, place: Place) -> OriginId {
        self.origins.push(Origin { kind, place });
        OriginId(self.origins.len() as u32)
    }

    /// The calls and includes that led to a place, innermost first.
    pub(crate) fn trail(&self, place: Place) -> impl Iterator<Item = Origin> {
        let origin = |place: Place| Some(self.origins[place.origin.0.checked_sub(1)? as usize]);
        std::iter::successors(origin(place), move |inner| origin(inner.place))
    }
}

impl SourceFile {
    /// The number, from 1, and the extent of the line that holds an offset.
    pub(crate) fn line_at(&self, offset: u32) -> (usize, Range<usize>) {
        let starts = self.line_starts.get_or_init(|| {
            let ends = self
                .text
                .iter()
                .enumerate()
                .filter(|&(_, &byte)| byte == b'\n');
            std::iter::once(0)
                .chain(ends.map(|(index, _)| index + 1))
                .collect()
        });
        let number = starts
            .partition_point(|&start| start <= offset as usize)
            .min(starts.len() - 1);
        (number, starts[number - 1]..starts[number] - 1)
    }
}

impl Disk<'_> {
    /// Looks in `first`, if given, then beside the file that asks, then in the include folders.
    pub(crate) fn find(&self, name: &str, first: Option<&Path>, beside: &Path) -> Result<PathBuf> {
        let name = name.replace('\\', "/");
        let folders = first
            .into_iter()
            .chain(beside.parent())
            .chain(self.include_dirs.iter().map(PathBuf::as_path));
        let mut candidates: Vec<_> = folders.map(|folder| folder.join(&name)).collect();
        candidates.dedup();
        let found = candidates
            .iter()
            .find(|path| self.files.contains_key(&normalise(path)) || path.is_file());
        found.cloned().ok_or_else(|| {
            let tried: Vec<_> = candidates
                .iter()
                .map(|path| format!("`{}`", path.display()))
                .collect();
            Diagnostic::new(Severity::CannotRun, None, format!("cannot find `{name}`"))
                .help(format!("tried {}", tried.join(", ")))
        })
    }

    pub(crate) fn read(&self, path: &Path) -> Result<Cow<'_, [u8]>> {
        let from_disk = || -> io::Result<_> {
            let mut bytes = Vec::new();
            std::fs::File::open(path)?
                .take(limits::BYTES as u64 + 1)
                .read_to_end(&mut bytes)?;
            Ok(Cow::Owned(bytes))
        };
        let cause = match self
            .files
            .get(&normalise(path))
            .map_or_else(from_disk, |bytes| Ok(bytes.into()))
        {
            Ok(bytes) if bytes.len() <= limits::BYTES => return Ok(bytes),
            Ok(_) => format!("it is over the limit of {} bytes", limits::BYTES),
            Err(error) => error.to_string(),
        };
        Err(Diagnostic::new(
            Severity::CannotRun,
            None,
            format!("cannot read `{}`: {cause}", path.display()),
        ))
    }
}

/// Resolves `.` and `..` without asking the disk, and turns backslashes into slashes.
pub(crate) fn normalise(path: &Path) -> PathBuf {
    let text = path.to_string_lossy();
    let mut parts = Vec::new();
    for part in text.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    let root = if text.starts_with(['/', '\\']) {
        "/"
    } else {
        ""
    };
    format!("{root}{}", parts.join("/")).into()
}

/// Undoes the ways in which editors save text. Other bytes stay, as strings must keep theirs.
fn plain_text(saved: &[u8]) -> Vec<u8> {
    let from_utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<_> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        Cow::Owned(String::from_utf16_lossy(&units).into_bytes())
    };
    let bytes: Cow<[u8]> = match saved {
        [0xEF, 0xBB, 0xBF, rest @ ..] => rest.into(),
        [0xFF, 0xFE, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        _ => saved.into(),
    };
    const DOS_END_OF_FILE: u8 = 0x1A;
    let bytes = bytes.strip_suffix(&[DOS_END_OF_FILE]).unwrap_or(&bytes);
    let mut text = Vec::with_capacity(bytes.len() + 1);
    for (index, part) in bytes.split(|&byte| byte == b'\r').enumerate() {
        if index > 0 && part.first() != Some(&b'\n') {
            text.push(b'\n');
        }
        text.extend_from_slice(part);
    }
    if text.last() != Some(&b'\n') {
        text.push(b'\n');
    }
    text
}
