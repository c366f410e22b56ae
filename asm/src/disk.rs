//! Finds and reads files: those supplied from memory, those on disk, and the built-in ones.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::diagnostics::{Diagnostic, Result};
use crate::limits;

#[derive(Clone, Debug, Default)]
pub(crate) struct Disk {
    supplied: BTreeMap<PathBuf, Vec<u8>>,
    /// Only the supplied files exist, as for the module of an object.
    pub(crate) is_sealed: bool,
    pub(crate) include_dirs: Vec<PathBuf>,
    pub(crate) binary_dirs: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Store {
    Memory,
    Disk,
    BuiltIn,
}

const BUILT_IN_FOLDER: &str = "<built-in>";

/// These stand in for the files that cc65 installs.
const BUILT_IN: [(&str, &str); 7] = [
    ("cpu.mac", include_str!("built_in/cpu.mac")),
    ("generic.mac", include_str!("built_in/generic.mac")),
    ("longbranch.mac", include_str!("built_in/longbranch.mac")),
    ("nes.cfg", include_str!("built_in/nes.cfg")),
    ("nes.inc", include_str!("built_in/nes.inc")),
    ("none.cfg", include_str!("built_in/none.cfg")),
    ("zeropage.inc", include_str!("built_in/zeropage.inc")),
];

impl Disk {
    pub(crate) fn supply(&mut self, path: &Path, contents: Vec<u8>) {
        // `..` after a symbolic link leads to another file than it seems to, so both are kept.
        if is_roundabout(path) {
            (self.supplied.entry(normalise(path))).or_insert_with(|| contents.clone());
            self.supplied.insert(path.to_owned(), contents);
        } else {
            self.supplied.insert(normalise(path), contents);
        }
    }

    pub(crate) fn find_config(&self, path: &Path) -> PathBuf {
        let built_in = Path::new(BUILT_IN_FOLDER).join(path);
        if self.has(path) || built_in_text(&built_in).is_none() {
            return path.to_owned();
        }
        built_in
    }

    /// `open` are the folders of the files that are being read, innermost first.
    pub(crate) fn find_source(&self, name: &str, open: &[&Path]) -> Result<PathBuf> {
        let given = self.include_dirs.iter().map(PathBuf::as_path);
        self.find(name, open.iter().copied().chain(given))
    }

    /// Unlike a source, a binary file is sought in the working folder first.
    pub(crate) fn find_binary(&self, name: &str, open: &[&Path]) -> Result<PathBuf> {
        let given = self.binary_dirs.iter().chain(&self.include_dirs);
        let nearby = std::iter::once(Path::new("")).chain(open.iter().copied());
        self.find(name, nearby.chain(given.map(PathBuf::as_path)))
    }

    pub(crate) fn read(&self, path: &Path) -> Result<(Cow<'_, [u8]>, Store)> {
        if let Some(text) = built_in_text(path) {
            return Ok((text.as_bytes().into(), Store::BuiltIn));
        }
        let contents = match self.supplied(path) {
            Some(bytes) => Ok((Cow::from(bytes), Store::Memory)),
            None if self.is_sealed => Err(io::ErrorKind::NotFound.into()),
            None => read_within_limit(path).map(|bytes| (bytes.into(), Store::Disk)),
        };
        let cause = match contents {
            Ok(contents) if contents.0.len() <= limits::BYTES => return Ok(contents),
            Ok(_) => format!("it is over the limit of {} bytes", limits::BYTES),
            Err(error) => error.to_string(),
        };
        let message = format!("cannot read `{}`: {cause}", path.display());
        Err(Diagnostic::cannot_run(message))
    }

    fn find<'a>(&self, name: &str, folders: impl Iterator<Item = &'a Path>) -> Result<PathBuf> {
        let name = name.replace('\\', "/");
        let mut tried = Vec::new();
        for path in folders.map(|folder| folder.join(&name)) {
            if !tried.contains(&path) {
                if self.has(&path) {
                    return Ok(path);
                }
                tried.push(path);
            }
        }
        let built_in = Path::new(BUILT_IN_FOLDER).join(&name);
        if built_in_text(&built_in).is_some() {
            return Ok(built_in);
        }
        let help = match tried.iter().find_map(|path| in_another_case(path)) {
            Some(near) => format!("did you mean `{}`?", near.display()),
            None => {
                let quoted = tried.iter().map(|path| format!("`{}`", path.display()));
                format!("tried {}", quoted.collect::<Vec<_>>().join(", "))
            }
        };
        Err(Diagnostic::cannot_run(format!("cannot find `{name}`")).help(help))
    }

    fn has(&self, path: &Path) -> bool {
        self.supplied(path).is_some() || (!self.is_sealed && path.is_file())
    }

    fn supplied(&self, path: &Path) -> Option<&[u8]> {
        if self.supplied.is_empty() {
            return None;
        }
        let as_spelt = self.supplied.get(path);
        (as_spelt.or_else(|| self.supplied.get(&normalise(path)))).map(Vec::as_slice)
    }
}

/// Whether a path has a `..` that only the disk can resolve.
pub(crate) fn is_roundabout(path: &Path) -> bool {
    let mut after_a_folder =
        (path.components()).skip_while(|part| !matches!(part, Component::Normal(_)));
    after_a_folder.any(|part| part == Component::ParentDir)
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

fn built_in_text(path: &Path) -> Option<&'static str> {
    let name = path.strip_prefix(BUILT_IN_FOLDER).ok()?.as_os_str();
    let found = BUILT_IN.iter().find(|&&(each, _)| name == each);
    found.map(|&(_, text)| text)
}

fn read_within_limit(path: &Path) -> io::Result<Vec<u8>> {
    let most = limits::BYTES as u64 + 1;
    let file = std::fs::File::open(path)?;
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most) as usize);
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A project from Windows often names a file in another case.
fn in_another_case(path: &Path) -> Option<PathBuf> {
    let name = path.file_name()?;
    let entries = std::fs::read_dir(Path::new(".").join(path).parent()?).ok()?;
    let mut names = entries.filter_map(|entry| Some(entry.ok()?.file_name()));
    let near = names.find(|each| each != name && each.eq_ignore_ascii_case(name))?;
    Some(path.with_file_name(near))
}
