//! Finds the symbol files that lie beside a ROM.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::files;

/// The ends of the names, best first: only ld65's debug info has source lines.
const KINDS: [&str; 7] = ["dbg", "mlb", "nl", "fns", "lbl", "labels", "labels.txt"];

/// The files of the best kind that is there. For `game.nes` that is `game.dbg` or `game.nes.dbg`,
/// and so on; FCEUX has one file for RAM and one for each bank, `game.nes.0.nl`.
pub(crate) fn files_beside(rom: &Path) -> Vec<PathBuf> {
    let of_kind = |kind: &&str| {
        if *kind == "nl" {
            return name_lists(rom);
        }
        let mut appended = rom.as_os_str().to_owned();
        appended.push(format!(".{kind}"));
        let candidates = [rom.with_extension(kind), appended.into()];
        let is_there = |file: &PathBuf| file != rom && file.is_file();
        Vec::from_iter(candidates.into_iter().find(is_there))
    };
    (KINDS.iter().map(of_kind))
        .find(|files| !files.is_empty())
        .unwrap_or_else(|| Vec::from_iter(cc65_labels(rom)))
}

/// C projects mostly link with `-Ln labels.txt`, whatever the ROM is called.
fn cc65_labels(rom: &Path) -> Option<PathBuf> {
    let path = rom.with_file_name("labels.txt");
    let text = files::read_text(&path).ok()?;
    let (_, first) = files::numbered_lines(&text).next()?;
    first.starts_with("al ").then_some(path)
}

fn name_lists(rom: &Path) -> Vec<PathBuf> {
    let start = format!("{}.", rom.file_name().unwrap_or_default().display());
    let is_a_list = |name: &str| {
        let part = (name.strip_prefix(&start)).and_then(|rest| rest.strip_suffix(".nl"));
        part.is_some_and(|part| part == "ram" || u16::from_str_radix(part, 16).is_ok())
    };
    let entries = fs::read_dir(rom.with_file_name(".")).into_iter().flatten();
    let mut files: Vec<_> = (entries.flatten())
        .filter(|entry| is_a_list(&entry.file_name().to_string_lossy()))
        .map(|entry| rom.with_file_name(entry.file_name()))
        .collect();
    files.sort();
    files
}
