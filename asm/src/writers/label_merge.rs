//! Merges a build's labels into the .mlb and .nl files that lie beside the ROM, which a person may
//! have added to, by hand or in a debugger.
//!
//! A record of what the last build wrote tells its entries from the person's. The record is a file
//! of its own, because debuggers rewrite label files and drop any line that they do not know.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostics::{Diagnostic, Result};
use crate::sources::plain_text;

/// The text of each label file, by its name.
type Files = BTreeMap<String, String>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Format {
    /// `NesPrgRom:0010-0011:name:comment`
    Mesen,
    /// `$8010/2#name#comment`. Each further line of the comment starts with a backslash.
    Fceux,
}

/// Notes are kept as bytes, since FCEUX saves them in the system's code page.
#[derive(Clone, Copy)]
struct Entry<'a> {
    place: &'a [u8],
    name: &'a [u8],
    comment: &'a [u8],
}

/// Gives the path and bytes of each file to write, the record among them.
pub(crate) fn merge_labels(
    rom: &Path,
    fresh: Vec<(String, String)>,
) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let fresh = Files::from_iter(fresh);
    let mut record_path = rom.as_os_str().to_owned();
    record_path.push(".own-labels");
    let record_path = PathBuf::from(record_path);
    let record = read_record(&record_path)?;
    let written = record.as_ref().unwrap_or(&fresh);

    let mut found = BTreeMap::new();
    // A bank that the ROM no longer has still has its file.
    let is_beside_rom = |name: &&String| Path::new(name).file_name() == Some(name.as_ref());
    for name in fresh.keys().chain(written.keys().filter(is_beside_rom)) {
        found.insert(name, plain_text(&read(&rom.with_file_name(name))?));
    }
    let mut merger = Merger {
        written: entries_by_name(written),
        has_record: record.is_some(),
        fresh: entries_by_name(&fresh),
        notes: FxHashMap::default(),
    };
    let fresh_text = |name| fresh.get(name).map_or(&[][..], String::as_bytes);
    // A label may have moved to another bank, so all the notes are gathered before any is placed.
    let kept: Vec<_> = (found.iter())
        .map(|(&name, text)| (name, merger.sift(name, text, fresh_text(name))))
        .collect();
    let mut files: Vec<_> = (kept.into_iter())
        .map(|(name, kept)| {
            (
                rom.with_file_name(name),
                merger.join(Format::of(name), fresh_text(name), kept),
            )
        })
        .collect();
    files.push((
        record_path,
        serde_json::json!(fresh).to_string().into_bytes(),
    ));
    Ok(files)
}

/// The build's entries, each with the name of its file.
type ByName<'a> = FxHashMap<(Format, &'a [u8]), (&'a str, Entry<'a>)>;

/// Each map is by the name of a label.
struct Merger<'a> {
    /// The last build's labels, and this one's.
    written: ByName<'a>,
    fresh: ByName<'a>,
    /// Without one, a label that has the name of one of the build's is taken to be that one.
    has_record: bool,
    /// What a person has written on the build's labels.
    notes: FxHashMap<(Format, &'a [u8]), Vec<u8>>,
}

impl<'a> Merger<'a> {
    /// Takes the notes on the build's labels out of a file, and returns the rest that is a person's.
    fn sift(&mut self, file: &str, found: &'a [u8], fresh: &'a [u8]) -> Vec<u8> {
        let format = Format::of(file);
        let fresh_names: FxHashMap<_, _> = format
            .entries(fresh)
            .map(|entry| (entry.start(), entry.name))
            .collect();
        let (mut kept, mut seen) = (Vec::new(), FxHashSet::default());
        for text in format.split(found) {
            let Some(entry) = format.parse(text) else {
                kept.extend([text, b"\n"].concat());
                continue;
            };
            let name_here = fresh_names.get(&entry.start()).copied();
            // A bare note on an address, or a person's label that the source now has too.
            let adopter = name_here.filter(|&name| entry.name.is_empty() || name == entry.name);
            let is_where_it_was_written = |&&(own_file, own): &&(&str, Entry)| {
                !self.has_record || (own_file, own.start()) == (file, entry.start())
            };
            let own_comment = (self.written.get(&(format, entry.name)))
                .filter(is_where_it_was_written)
                .filter(|_| seen.insert(entry.name))
                .map(|(_, own)| own.comment);
            let Some(name) = adopter.or(own_comment.map(|_| entry.name)) else {
                kept.extend([text, b"\n"].concat());
                continue;
            };
            let note = without(entry.comment, own_comment.unwrap_or_default());
            if self.fresh.contains_key(&(format, name)) {
                let notes = self.notes.entry((format, name)).or_default();
                *notes = joined(notes, &note);
            } else if !note.is_empty() {
                // The label is gone, and its note stays where it was.
                kept.extend(format.line(Entry {
                    name: b"",
                    comment: &note,
                    ..entry
                }));
            }
        }
        kept
    }

    fn join(&self, format: Format, fresh: &'a [u8], kept: Vec<u8>) -> Vec<u8> {
        let own = format.entries(fresh).flat_map(|entry| {
            let note = self
                .notes
                .get(&(format, entry.name))
                .map_or(&[][..], Vec::as_slice);
            format.line(Entry {
                comment: &joined(note, entry.comment),
                ..entry
            })
        });
        // A person's name for an address should show. Mesen takes the last, and FCEUX the first.
        match format {
            Format::Mesen => own.chain(kept).collect(),
            Format::Fceux => kept.into_iter().chain(own).collect(),
        }
    }
}

impl Format {
    fn of(file_name: &str) -> Self {
        if file_name.ends_with(".nl") {
            Self::Fceux
        } else {
            Self::Mesen
        }
    }

    /// The text of each entry, or of a line that is none.
    fn split(self, mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
        let entries = std::iter::from_fn(move || {
            let goes_on = |index| self == Self::Fceux && text.get(index + 1) == Some(&b'\\');
            let end = (0..text.len()).find(|&index| text[index] == b'\n' && !goes_on(index))?;
            text.split_off(..=end).map(|entry| &entry[..end])
        });
        entries.filter(|entry| !entry.is_empty())
    }

    fn entries(self, text: &[u8]) -> impl Iterator<Item = Entry<'_>> {
        self.split(text).filter_map(move |entry| self.parse(entry))
    }

    fn parse(self, text: &[u8]) -> Option<Entry<'_>> {
        let (separator, fields_of_place) = match self {
            Self::Mesen => (b':', 2),
            Self::Fceux => (b'#', 1),
        };
        let mut ends = (0..text.len()).filter(|&index| text[index] == separator);
        let (place, rest) = text.split_at(ends.nth(fields_of_place - 1)?);
        let mut fields = rest[1..].splitn(2, |&byte| byte == separator);
        Some(Entry {
            place,
            name: fields.next()?.trim_ascii(),
            comment: fields.next().unwrap_or_default(),
        })
    }

    fn line(
        self,
        Entry {
            place,
            name,
            comment,
        }: Entry,
    ) -> Vec<u8> {
        match self {
            Self::Mesen if comment.is_empty() => [place, b":", name, b"\n"].concat(),
            Self::Mesen => [place, b":", name, b":", comment, b"\n"].concat(),
            Self::Fceux => [place, b"#", name, b"#", comment, b"\n"].concat(),
        }
    }
}

impl Entry<'_> {
    /// Its place without an array's end or size, in one case.
    fn start(self) -> Vec<u8> {
        let mut parts = self.place.split(|byte| b"-/".contains(byte));
        let start = parts.next().unwrap_or_default();
        start.trim_ascii().to_ascii_uppercase()
    }
}

fn entries_by_name(files: &Files) -> ByName<'_> {
    let entries = files.iter().flat_map(|(name, text)| {
        let format = Format::of(name);
        format
            .entries(text.as_bytes())
            .map(move |entry| ((format, entry.name), (name.as_str(), entry)))
    });
    entries.collect()
}

/// To go on without a damaged record would make its stale labels the person's for good.
fn read_record(path: &Path) -> Result<Option<Files>> {
    if !path.exists() {
        return Ok(None);
    }
    serde_json::from_slice(&plain_text(&read(path)?)).map_err(|cause| {
        Diagnostic::cannot_run(format!("`{}` is damaged: {cause}", path.display()))
            .help("delete it; any label that the source no longer has then counts as yours")
    })
}

/// Stands between a person's note and the build's own comment.
const JOINER: &[u8] = b"; ";

fn joined(first: &[u8], second: &[u8]) -> Vec<u8> {
    let joiner = if first.is_empty() || second.is_empty() {
        &[][..]
    } else {
        JOINER
    };
    [first, joiner, second].concat()
}

/// What a person has written around the build's own comment.
fn without(comment: &[u8], own: &[u8]) -> Vec<u8> {
    let Some(start) = (0..=comment.len()).rfind(|&start| comment[start..].starts_with(own)) else {
        return comment.to_vec();
    };
    let (before, after) = (&comment[..start], &comment[start + own.len()..]);
    let before = before.strip_suffix(JOINER).unwrap_or(before);
    joined(
        before.trim_ascii(),
        after.strip_prefix(JOINER).unwrap_or(after).trim_ascii(),
    )
}

/// A file that is not there holds nothing. One that cannot be read must not be replaced.
fn read(path: &Path) -> Result<Vec<u8>> {
    match fs::read(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        read => read.map_err(|cause| {
            Diagnostic::cannot_run(format!("cannot read `{}`: {cause}", path.display()))
        }),
    }
}
