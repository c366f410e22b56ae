//! The result of a build.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::diagnostics::{Diagnostics, Rendered};
use crate::link::Linked;
use crate::program::Program;
use crate::writers::{self, Labels};
use crate::{Error, save};

/// A linked ROM, with what a debugger needs to know about it. Cheap to clone.
#[derive(Clone)]
pub struct Output {
    pub(crate) program: Arc<Program>,
    pub(crate) linked: Arc<Linked>,
    pub(crate) warnings: Arc<Rendered>,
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
    /// The name of the MEMORY area that the bytes run in.
    pub area: &'a str,
    /// Their first address.
    pub start: usize,
    /// How many they are.
    pub size: usize,
}

impl Output {
    /// The contents of the output file: the config's `%O` or, if it has none, its first file.
    pub fn bytes(&self) -> &[u8] {
        self.linked.rom_bytes()
    }

    /// The path and contents of every file that the config names, where `%O` is `rom_path`.
    pub fn files(&self, rom_path: impl AsRef<Path>) -> Vec<(PathBuf, &[u8])> {
        let files = self.linked.files.iter();
        files
            .map(|file| (file.path(rom_path.as_ref()), &file.bytes[..]))
            .collect()
    }

    /// Each warning, rendered as errors are, and the text of each `.out`, in order.
    pub fn warnings(&self) -> &[String] {
        &self.warnings.each
    }

    /// The same as `--json` prints them: one object on each line.
    pub fn warnings_json(&self) -> &str {
        &self.warnings.json
    }

    /// Every file that was read from disk, for a build script or a makefile to watch.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.program
            .sources
            .read_from_disk
            .keys()
            .map(PathBuf::as_path)
    }

    /// The MEMORY areas, in the config's order.
    pub fn areas(&self) -> &[Area] {
        &self.linked.layout.areas
    }

    /// Where every byte came from, in the order of assembly.
    pub fn pieces(&self) -> impl Iterator<Item = Piece<'_>> {
        let (sources, layout) = (&self.program.sources, &self.linked.layout);
        self.program.statements.iter().filter_map(|statement| {
            let (segment, offset) = layout.find(statement.span.start)?;
            let place = sources.outermost_call(statement.place);
            Some(Piece {
                file: &sources.file(place.file).path,
                area: &layout.areas[segment.area].name,
                start: segment.start + offset,
                size: statement.span.size as usize,
            })
        })
    }

    /// The source with addresses, bytes, cycles and page crossings, as `-l` writes it.
    pub fn listing(&self) -> String {
        writers::listing(&self.program, &self.linked)
    }

    /// Modules, segments, exports and free space, as `-m` writes them.
    pub fn map(&self) -> String {
        writers::map(&self.program, &self.linked)
    }

    /// Labels and exports in the format of `ld65 -Ln`.
    pub fn vice_labels(&self) -> String {
        writers::vice_labels(&self.program, &self.linked)
    }

    /// Debug info in the format of `ld65 --dbgfile`, for a ROM saved under this name.
    pub fn debug_info(&self, rom_file_name: &str) -> String {
        writers::debug_info(&self.program, &self.linked, rom_file_name)
    }

    /// The name and text of each symbol file. For `game.nes` they are `game.dbg` (ld65),
    /// `game.mlb` (Mesen), and `game.nes.ram.nl` and a `game.nes.N.nl` for each 16 KiB bank (FCEUX).
    pub fn symbol_files(&self, rom_file_name: &str) -> Vec<(String, String)> {
        let debug_info = (
            debug_info_name(rom_file_name),
            self.debug_info(rom_file_name),
        );
        let labels = Labels::new(&self.program, &self.linked).files(rom_file_name);
        std::iter::once(debug_info).chain(labels).collect()
    }

    /// Writes the ROM, any other file of the config, and the symbol files beside the ROM. It makes
    /// folders if need be. If it fails, earlier files stay as they were.
    ///
    /// The labels and notes that a person has added to the `.mlb` and `.nl` files are kept.
    pub fn save(&self, rom_path: impl AsRef<Path>) -> Result<(), Error> {
        let rom_path = rom_path.as_ref();
        self.save_files(rom_path, &self.symbol_files_beside(rom_path)?)
    }

    /// Like [`save`](Self::save), without the symbol files.
    pub fn save_rom(&self, rom_path: impl AsRef<Path>) -> Result<(), Error> {
        self.save_with(rom_path, &[])
    }

    /// Like [`save`](Self::save), with these texts in place of the symbol files.
    pub fn save_with(
        &self,
        rom_path: impl AsRef<Path>,
        texts: &[(PathBuf, String)],
    ) -> Result<(), Error> {
        self.save_files(rom_path.as_ref(), texts)
    }

    pub(crate) fn save_files(
        &self,
        rom_path: &Path,
        others: &[(PathBuf, impl AsRef<[u8]>)],
    ) -> Result<(), Error> {
        let others = others
            .iter()
            .map(|(path, bytes)| (path.clone(), bytes.as_ref()));
        let files: Vec<_> = others.chain(self.files(rom_path)).collect();
        save::write_all(&files, &self.program.sources)
            .map_err(|report| Error::of(report, &self.program.sources))
    }

    /// The symbol files, merged with those that lie there.
    pub(crate) fn symbol_files_beside(
        &self,
        rom_path: &Path,
    ) -> Result<Vec<(PathBuf, Vec<u8>)>, Error> {
        let name = rom_path.file_name().unwrap_or_default().to_string_lossy();
        let labels = Labels::new(&self.program, &self.linked).files(&name);
        let mut files = writers::merge_labels(rom_path, labels)
            .map_err(|report| Error::of(report, &self.program.sources))?;
        let debug_info = self.debug_info(&name).into_bytes();
        files.push((rom_path.with_file_name(debug_info_name(&name)), debug_info));
        Ok(files)
    }

    pub(crate) fn new(program: Program, linked: Linked, diagnostics: &Diagnostics) -> Self {
        Self {
            warnings: Arc::new(Rendered::new(diagnostics, &program.sources)),
            program: Arc::new(program),
            linked: Arc::new(linked),
        }
    }
}

fn debug_info_name(rom_file_name: &str) -> String {
    Path::new(rom_file_name)
        .with_extension("dbg")
        .display()
        .to_string()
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
