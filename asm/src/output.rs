//! The result of a build, and saving it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs};

use tempfile::NamedTempFile;

use crate::Error;
use crate::diagnostic::{Diagnostic, Diagnostics, Severity};
use crate::link::Linked;
use crate::program::{Program, Statement};
use crate::sources::OriginKind;
use crate::symbol_files::{self, Labels};

/// A linked ROM, with what a debugger needs to know about it. Cheap to clone.
#[derive(Clone)]
pub struct Output {
    program: Arc<Program>,
    linked: Arc<Linked>,
    warnings: Vec<String>,
}

/// A MEMORY area of the linker config.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Area {
    /// Its name in the config.
    pub name: String,
    /// Its first address.
    pub start: usize,
    /// Its size in bytes.
    pub size: usize,
    /// The bytes that its segments take, without the gaps between them.
    pub used: usize,
}

/// The bytes that one statement made or reserved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece<'a> {
    /// The file that holds the statement or, if a macro made it, the outermost call.
    pub file: &'a Path,
    /// The name of the MEMORY area that the bytes lie in.
    pub area: &'a str,
    /// Their first address.
    pub start: usize,
    /// How many they are.
    pub size: usize,
}

impl Output {
    /// The contents of the output file.
    pub fn bytes(&self) -> &[u8] {
        &self.linked.image
    }

    /// Each warning, rendered as errors are, and the text of each `.out`, in order.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The MEMORY areas, in the config's order.
    pub fn areas(&self) -> &[Area] {
        &self.linked.layout.areas
    }

    /// Where every byte came from, in the order of assembly.
    pub fn pieces(&self) -> impl Iterator<Item = Piece<'_>> {
        let (sources, layout) = (&self.program.sources, &self.linked.layout);
        self.program
            .statements
            .iter()
            .filter_map(|&Statement { place, span, .. }| {
                let &(segment, offset) = layout.sections.get(&span.start.section)?;
                let segment = &layout.segments[segment];
                let calls =
                    (sources.trail(place)).filter(|origin| origin.kind == OriginKind::Macro);
                let place = calls.last().map_or(place, |call| call.place);
                (span.size > 0).then(|| Piece {
                    file: &sources.file(place.file).path,
                    area: &layout.areas[segment.area].name,
                    start: segment.start + offset + span.start.offset as usize,
                    size: span.size as usize,
                })
            })
    }

    /// Debug info in the format of `ld65 --dbgfile`, for a ROM saved under this name.
    pub fn debug_info(&self, rom_file_name: &str) -> String {
        symbol_files::debug_info(&self.program, &self.linked, rom_file_name)
    }

    /// The name and text of each symbol file. For `game.nes` they are `game.dbg` (ld65),
    /// `game.mlb` (Mesen), and `game.nes.ram.nl` and a `game.nes.N.nl` for each 16 KiB bank (FCEUX).
    pub fn symbol_files(&self, rom_file_name: &str) -> Vec<(String, String)> {
        let named = |extension| {
            Path::new(rom_file_name)
                .with_extension(extension)
                .display()
                .to_string()
        };
        let labels = Labels::new(&self.program, &self.linked);
        let mut files = vec![
            (named("dbg"), self.debug_info(rom_file_name)),
            (named("mlb"), labels.mesen()),
        ];
        files.extend(
            labels
                .fceux()
                .map(|(part, text)| (format!("{rom_file_name}.{part}.nl"), text)),
        );
        files
    }

    /// Writes the ROM, and its symbol files beside it, making the folder if need be.
    /// If that fails, an earlier ROM stays as it was.
    pub fn save(&self, rom_path: impl AsRef<Path>) -> Result<(), Error> {
        let rom_path = rom_path.as_ref();
        let symbol_files =
            self.symbol_files(&rom_path.file_name().unwrap_or_default().to_string_lossy());
        let files = symbol_files
            .iter()
            .map(|(name, text)| (rom_path.with_file_name(name), text.as_bytes()));
        self.write(files.chain([(rom_path.to_owned(), self.bytes())]))
    }

    /// Like [`save`](Self::save), without the symbol files.
    pub fn save_rom(&self, rom_path: impl AsRef<Path>) -> Result<(), Error> {
        self.write([(rom_path.as_ref().to_owned(), self.bytes())].into_iter())
    }

    pub(crate) fn new(program: Program, linked: Linked, diagnostics: &Diagnostics) -> Self {
        let warnings = diagnostics
            .iter()
            .map(|each| each.render(&program.sources, false))
            .collect();
        Self {
            program: Arc::new(program),
            linked: Arc::new(linked),
            warnings,
        }
    }

    fn is_source(&self, path: &Path) -> bool {
        fs::canonicalize(path).is_ok_and(|path| {
            (self.program.sources.files.iter())
                .any(|file| fs::canonicalize(&file.path).is_ok_and(|source| source == path))
        })
    }

    /// Replaces no file until all are written out in full.
    fn write<'a>(&self, files: impl Iterator<Item = (PathBuf, &'a [u8])>) -> Result<(), Error> {
        let failure = |path: &Path, cause: io::Error| {
            let mut diagnostics = Diagnostics::default();
            diagnostics.push(Diagnostic::new(
                Severity::CannotRun,
                None,
                format!("cannot write `{}`: {cause}", path.display()),
            ));
            Error::new(&diagnostics, &self.program.sources)
        };
        let mut staged = Vec::new();
        for (path, bytes) in files {
            if self.is_source(&path) {
                return Err(failure(
                    &path,
                    io::Error::other("it is a source of this build"),
                ));
            }
            // A device or a pipe is written to, never replaced.
            if path.exists() && !path.is_file() {
                fs::write(&path, bytes).map_err(|cause| failure(&path, cause))?;
            } else {
                staged.push((
                    stage(&path, bytes).map_err(|cause| failure(&path, cause))?,
                    path,
                ));
            }
        }
        for (file, path) in staged {
            file.persist(&path)
                .map_err(|cause| failure(&path, cause.error))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Output {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Output")
            .field("size", &self.bytes().len())
            .field("areas", &self.areas())
            .finish_non_exhaustive()
    }
}

fn stage(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder)?;
    // Made by hand, as a temporary file is otherwise readable by its owner alone.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(bytes)?;
    Ok(file)
}
