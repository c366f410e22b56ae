//! Finds a ROM's symbol files, and leaves out those of another build.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use super::{
    PRG_START, Symbols, debug_info,
    fit::Fit,
    label_files::{self, Cartridge, Format},
    source_map::SourceMap,
};
use crate::{
    error::{Error, Result},
    files,
};

/// The ends of the names, best first: only ld65's debug info has source lines.
const KINDS: [&str; 7] = ["dbg", "mlb", "nl", "fns", "lbl", "labels", "labels.txt"];
/// A build or a checkout writes a ROM and its symbols within this time of each other.
const ONE_BUILD: Duration = Duration::from_secs(10);

/// A file of another build.
struct Stale {
    cause: String,
    symbols: Box<Symbols>,
}

impl Symbols {
    /// Those that [`open`](Self::open) would choose among now.
    #[cfg(feature = "command")]
    pub(crate) fn files_for(given: &[PathBuf], rom: &Path) -> Vec<PathBuf> {
        match given {
            [] => kinds_beside(rom).concat(),
            _ => given.to_vec(),
        }
    }

    /// Reads the `given` files, or else the best of those beside the ROM that is of its build.
    pub(crate) fn open(given: &[PathBuf], rom: &Path, mapper: u16, prg: &[u8]) -> Result<Self> {
        let cartridge = Cartridge { mapper, prg };
        if !given.is_empty() {
            return read(given, rom, cartridge)?.map_err(|stale| Error::input(stale.cause));
        }
        let mut kinds = kinds_beside(rom);
        let (all, mut notes) = (kinds.concat(), Vec::new());
        let is_old = |files: &Vec<PathBuf>| files.iter().all(|file| age(file, rom) > ONE_BUILD);
        if let Some(fresh) = kinds.iter().position(|files| !is_old(files)) {
            notes.extend(kinds[..fresh].iter().map(|old| {
                let [old, new] = [old, &kinds[fresh]].map(|files| files[0].display());
                format!("{old} is older than the ROM, so {new} is read in its place")
            }));
            kinds.drain(..fresh);
        }
        let (mut symbols, mut stale) = (Self::default(), Self::default());
        for (index, files) in kinds.iter().enumerate() {
            // asm6f writes both, and only its .nl files are right about variables.
            let lists = kinds.get(index + 1).filter(|next| {
                ends_with(&files[0], ".mlb")
                    && ends_with(&next[0], ".nl")
                    && is_old(next) == is_old(files)
            });
            let files = [files.as_slice(), lists.map_or(&[][..], Vec::as_slice)].concat();
            let found = read(&files, rom, cartridge)?
                .and_then(|found| found.against_newer(&kinds[index + 1..], rom, cartridge));
            match found {
                // One build can leave files of several kinds, and only a .dbg file can be checked.
                Ok(found)
                    if found.agrees_with(&stale)
                        && (found.is_older_than(rom) || !stale.is_older_than(rom)) => {}
                Ok(found) => {
                    symbols = found;
                    break;
                }
                Err(found) => {
                    notes.push(found.cause);
                    stale = Self {
                        files,
                        ..*found.symbols
                    };
                }
            }
        }
        symbols.notes.splice(..0, notes);
        Ok(Self {
            files: all,
            ..symbols
        })
    }

    /// Condemns a file that is older than the ROM, if one that is not puts a variable elsewhere.
    fn against_newer(
        self,
        others: &[Vec<PathBuf>],
        rom: &Path,
        cartridge: Cartridge,
    ) -> Result<Self, Stale> {
        let is_newer =
            |files: &&Vec<PathBuf>| self.is_older_than(rom) && age(&files[0], rom).is_zero();
        let mut newer = others
            .iter()
            .filter(is_newer)
            .filter_map(|files| read(files, rom, cartridge).ok()?.ok());
        let cause = newer.find_map(|newer| {
            let has_moved = |&(_, ours, theirs): &(&str, i64, i64)| ours != theirs && ours.max(theirs) < PRG_START;
            let (name, ours, theirs) = self.in_common(&newer).filter(has_moved).min()?;
            let [old, new] = [&self, &newer].map(|symbols| symbols.files[0].display());
            Some(format!("{old} is older than the ROM, and is left out: it puts `{name}` at ${ours:04X}, and {new} at ${theirs:04X}"))
        });
        match cause {
            Some(cause) => Err(Stale {
                cause,
                symbols: self.into(),
            }),
            None => Ok(self),
        }
    }

    fn is_older_than(&self, rom: &Path) -> bool {
        self.files
            .first()
            .is_some_and(|file| !age(file, rom).is_zero())
    }

    /// Whether the two have some names in common, and the same value for each.
    fn agrees_with(&self, other: &Self) -> bool {
        let common = Vec::from_iter(self.in_common(other));
        !common.is_empty() && common.iter().all(|(_, ours, theirs)| ours == theirs)
    }

    /// Each name that both have, with its value here and there.
    fn in_common<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (&'a str, i64, i64)> {
        let names = self
            .meanings
            .keys()
            .filter(|name| other.meanings.contains_key(*name));
        names.filter_map(|name| Some((&**name, self.value(name).ok()?, other.value(name).ok()?)))
    }
}

fn read(paths: &[PathBuf], rom: &Path, cartridge: Cartridge) -> Result<Result<Symbols, Stale>> {
    let (mut definitions, mut source_map) = (Vec::new(), SourceMap::default());
    let (mut lists, mut notes) = (Vec::new(), Vec::new());
    for path in paths {
        let (name, text) = (path.to_string_lossy(), files::read_text(path)?);
        if debug_info::is_debug_info(&text) || ends_with(path, ".dbg") {
            let info = debug_info::parse(&name, &text)?;
            let fit = Fit::new(&info.definitions, &info.source_map, cartridge.prg);
            if let Some(cause) = info.disagreement(&fit, cartridge.prg, !age(path, rom).is_zero()) {
                let rom = rom.display();
                return Ok(Err(Stale {
                    cause: format!(
                        "{name} does not fit the code of {rom}, and is left out: {cause}; build both again"
                    ),
                    symbols: Symbols::new(info.definitions, info.source_map).into(),
                }));
            } else if !fit.is_in_place() {
                notes.push(format!(
                    "{name} does not say where the code lies in the ROM, as when parts are joined after linking, so it gives no banks and no lines"
                ));
            }
            source_map.extend(info.source_map);
            definitions.extend(info.definitions);
        } else if let Some((format, found)) = label_files::parse(&name, &text, cartridge)? {
            if format == Format::Nesasm {
                notes.push(format!(
                    "{name} holds no names of RAM, because NESASM leaves them out of a .fns file"
                ));
            }
            lists.push((format, found));
        }
    }
    definitions.extend(label_files::merge(lists));
    let first = paths[0].display();
    if definitions.is_empty() {
        notes.push(format!("{first} holds no symbols"));
    } else if paths.iter().all(|path| age(path, rom) > ONE_BUILD) {
        notes.push(format!(
            "{first} is older than {}; is it from another build?",
            rom.display()
        ));
    }
    let files = paths.to_vec();
    Ok(Ok(Symbols {
        files,
        notes,
        ..Symbols::new(definitions, source_map)
    }))
}

/// How long before the ROM a file was written.
fn age(file: &Path, rom: &Path) -> Duration {
    let [file, rom] =
        [file, rom].map(|path| fs::metadata(path).and_then(|file| file.modified()).ok());
    rom.zip(file)
        .and_then(|(rom, file)| rom.duration_since(file).ok())
        .unwrap_or_default()
}

fn ends_with(path: &Path, end: &str) -> bool {
    lower_name(path).ends_with(end)
}

fn lower_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// The files of each kind that is there, in either case of letter. For `game.nes` that is
/// `game.dbg` or `game.nes.dbg`, and so on.
fn kinds_beside(rom: &Path) -> Vec<Vec<PathBuf>> {
    let entries = fs::read_dir(rom.with_file_name("."))
        .into_iter()
        .flatten()
        .flatten();
    let mut beside = Vec::from_iter(entries.map(|entry| rom.with_file_name(entry.file_name())));
    beside.retain(|file| file != rom);
    let stem = rom.file_stem().unwrap_or_default().to_string_lossy();
    beside.sort_by_cached_key(|file| {
        let is_in_the_same_case = file
            .file_name()
            .is_some_and(|name| name.to_string_lossy().starts_with(&*stem));
        (!is_in_the_same_case, file.clone())
    });
    let named = |name: String| {
        beside
            .iter()
            .find(|file| lower_name(file) == name && file.is_file())
    };

    let (stem, whole) = (stem.to_lowercase(), lower_name(rom));
    let of_kind = |kind| match kind {
        // FCEUX has one file for RAM and one for each bank, `game.nes.0.nl`.
        "nl" => beside
            .iter()
            .filter(|file| is_a_name_list(&lower_name(file), &whole))
            .cloned()
            .collect(),
        _ => Vec::from_iter(
            named(format!("{stem}.{kind}"))
                .or(named(format!("{whole}.{kind}")))
                .cloned(),
        ),
    };
    let mut kinds = Vec::from(KINDS.map(of_kind));
    // C projects mostly link with `-Ln labels.txt`, whatever the ROM is called.
    let is_ld65s =
        |file: &&PathBuf| files::read_text(file).is_ok_and(|text| text.starts_with("al "));
    kinds.push(Vec::from_iter(
        named("labels.txt".into()).filter(is_ld65s).cloned(),
    ));
    kinds.retain(|files| !files.is_empty());
    kinds
}

fn is_a_name_list(name: &str, rom: &str) -> bool {
    let part = name
        .strip_prefix(rom)
        .and_then(|rest| rest.strip_prefix('.')?.strip_suffix(".nl"));
    part.is_some_and(|part| part == "ram" || u16::from_str_radix(part, 16).is_ok())
}
