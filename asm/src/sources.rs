//! The files that a build has read, and places in them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use encoding_rs_io::DecodeReaderBytesBuilder;
use rustc_hash::FxHashMap;

use crate::diagnostics::{Diagnostic, Result};
use crate::disk::{Disk, Store, is_roundabout, normalise};

/// A stretch of one line, and the expansion or include through which it was read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Place {
    pub(crate) file: FileId,
    pub(crate) length: u16,
    pub(crate) start: u32,
    pub(crate) origin: OriginId,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    /// With its size. Binary files are here too.
    pub(crate) read_from_disk: BTreeMap<PathBuf, usize>,
    /// The same files with their bytes, in the order of reading, if an object is to hold them.
    pub(crate) copies: Option<Vec<(PathBuf, Vec<u8>)>>,
    by_path: FxHashMap<PathBuf, FileId>,
    origins: Vec<Origin>,
}

pub(crate) struct SourceFile {
    pub(crate) path: PathBuf,
    /// Without a byte order mark, and with every line ended by a line feed.
    pub(crate) text: Vec<u8>,
    pub(crate) size_as_saved: usize,
    pub(crate) is_built_in: bool,
    /// It came out of an object, and another module may have had other text under its name.
    is_packed: bool,
    line_starts: OnceLock<Vec<usize>>,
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
        if let Some(&file) = self.by_path.get(&normalise(path))
            && !(disk.is_sealed || self.file(file).is_packed)
            && (self.file(file).path == path
                || !(is_roundabout(path) || is_roundabout(&self.file(file).path)))
        {
            return Ok(file);
        }
        let (bytes, store) = self.read(disk, path).map_err(Diagnostic::into_fatal)?;
        self.add(disk, path, &bytes, store)
    }

    /// Takes a text file that [`read`](Self::read) has given.
    pub(crate) fn add(
        &mut self,
        disk: &Disk,
        path: &Path,
        bytes: &[u8],
        store: Store,
    ) -> Result<FileId> {
        refuse_other_kinds(path, bytes)?;
        let (key, text) = (normalise(path), plain_text(bytes));
        if let Some(&file) = self
            .by_path
            .get(&key)
            .filter(|&&file| self.file(file).text == text)
        {
            return Ok(file);
        }
        let too_many = |_| Diagnostic::unplaced("more files than the limit of 65536").into_fatal();
        let file = FileId(self.files.len().try_into().map_err(too_many)?);
        self.files.push(SourceFile {
            // `..` after a symbolic link means something else on disk than on paper.
            path: if store == Store::Disk || (disk.is_sealed && is_roundabout(path)) {
                path.to_owned()
            } else {
                key.clone()
            },
            is_built_in: store == Store::BuiltIn,
            is_packed: disk.is_sealed,
            size_as_saved: bytes.len(),
            text,
            line_starts: OnceLock::new(),
        });
        self.by_path.insert(key, file);
        Ok(file)
    }

    pub(crate) fn read<'a>(
        &mut self,
        disk: &'a Disk,
        path: &Path,
    ) -> Result<(Cow<'a, [u8]>, Store)> {
        let (bytes, store) = disk.read(path)?;
        if store == Store::Disk
            && self
                .read_from_disk
                .insert(path.to_owned(), bytes.len())
                .is_none()
            && let Some(copies) = &mut self.copies
        {
            copies.push((path.to_owned(), bytes.to_vec()));
        }
        Ok((bytes, store))
    }

    pub(crate) fn text_at(&self, place: Place) -> Cow<'_, str> {
        let text = &self.file(place.file).text;
        String::from_utf8_lossy(&text[place.start as usize..][..place.length.into()])
    }

    /// The whole line that holds a place.
    pub(crate) fn line_of(&self, place: Place) -> Cow<'_, str> {
        let file = self.file(place.file);
        String::from_utf8_lossy(&file.text[file.line_at(place.start).1])
    }

    /// As `file:line`.
    pub(crate) fn name_place(&self, place: Place) -> String {
        let file = self.file(place.file);
        format!("{}:{}", file.path.display(), file.line_at(place.start).0)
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

    /// The macro calls that led to a place, innermost first.
    pub(crate) fn calls(&self, place: Place) -> impl Iterator<Item = Place> {
        let calls = self
            .trail(place)
            .filter(|origin| origin.kind == OriginKind::Macro);
        calls.map(|origin| origin.place)
    }

    /// The first macro call that led to a place, or else the place itself.
    pub(crate) fn outermost_call(&self, place: Place) -> Place {
        self.calls(place).last().unwrap_or(place)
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

/// Refuses what cl65 and ld65 take besides assembly source.
pub(crate) fn refuse_other_kinds(path: &Path, bytes: &[u8]) -> Result<()> {
    let refusal = |kind| Diagnostic::out_of_scope(format!("`{}` is {kind}, which", path.display()));
    match bytes {
        [0x55, 0x7A, 0x6E, 0x61, _, 0, ..] => Err(refusal("an object file of cc65's").help(
            "cc65's objects are out of scope. Delete it, as `make clean` does, and assemble its source again",
        )),
        [0x6E, 0x61, 0x55, 0x7A, _, 0, ..] => Err(refusal("a library")),
        _ if path.extension().is_some_and(|extension| extension == "c") => Err(refusal("C source")),
        _ => Ok(()),
    }
}

/// Undoes the ways in which editors save text. Other bytes stay, as strings must keep theirs.
pub(crate) fn plain_text(saved: &[u8]) -> Vec<u8> {
    let mut text = Vec::with_capacity(saved.len() + 1);
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(saved)
        .read_to_end(&mut text)
        .expect("memory can be read");
    const DOS_END_OF_FILE: u8 = 0x1A;
    text.pop_if(|&mut last| last == DOS_END_OF_FILE);
    if text.contains(&b'\r') {
        // Among line feeds, a lone carriage return stays: in ca65 it does not end a comment.
        let ending = if text.contains(&b'\n') { b'\n' } else { b'\r' };
        let lines = text
            .split(|&byte| byte == ending)
            .map(<[u8]>::trim_ascii_end);
        text = lines.collect::<Vec<_>>().join(&b'\n');
    }
    if text.last() != Some(&b'\n') {
        text.push(b'\n');
    }
    text
}
