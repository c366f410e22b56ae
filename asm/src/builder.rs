//! The entry point: what to assemble, and the steps of a build.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::diagnostic::Diagnostics;
use crate::link::{self, Linked};
use crate::program::Program;
use crate::sources::{self, Sources};
use crate::{Error, Output, assembler};

/// The inputs of one build: a linker config, source modules and their settings.
#[derive(Clone, Debug)]
pub struct Build {
    config: PathBuf,
    modules: Vec<PathBuf>,
    defines: BTreeMap<String, i64>,
    include_dirs: Vec<PathBuf>,
    files: BTreeMap<PathBuf, Vec<u8>>,
}

impl Build {
    /// Starts a build that links by the ld65 config at this path.
    pub fn new(config: impl Into<PathBuf>) -> Self {
        Self {
            config: config.into(),
            modules: Vec::new(),
            defines: BTreeMap::new(),
            include_dirs: Vec::new(),
            files: BTreeMap::new(),
        }
    }

    /// Adds a source module. Modules are linked in the order given.
    pub fn source(&mut self, path: impl Into<PathBuf>) -> &mut Self {
        self.modules.push(path.into());
        self
    }

    /// Defines a constant in every module, like `-D`. A later value replaces an earlier one.
    pub fn define(&mut self, name: impl Into<String>, value: i64) -> &mut Self {
        self.defines.insert(name.into(), value);
        self
    }

    /// Adds a folder for `.include` and `.incbin` to search, like `-I`.
    pub fn include_dir(&mut self, path: impl Into<PathBuf>) -> &mut Self {
        self.include_dirs.push(path.into());
        self
    }

    /// Supplies a file from memory, in place of any on disk or supplied earlier.
    ///
    /// Paths match after `.` and `..` are resolved, with either kind of slash.
    pub fn file(&mut self, path: impl Into<PathBuf>, contents: impl Into<Vec<u8>>) -> &mut Self {
        self.files
            .insert(sources::normalise(&path.into()), contents.into());
        self
    }

    /// Assembles and links. Writes nothing: see [`Output::save`].
    pub fn run(&self) -> Result<Output, Error> {
        let mut program = Program::default();
        let mut diagnostics = Diagnostics::default();
        match self.assemble_and_link(&mut program, &mut diagnostics) {
            Some(linked) => Ok(Output::new(program, linked, &diagnostics)),
            None => Err(Error::new(&diagnostics, &program.sources)),
        }
    }

    fn assemble_and_link(
        &self,
        program: &mut Program,
        diagnostics: &mut Diagnostics,
    ) -> Option<Linked> {
        let disk = sources::Disk {
            files: &self.files,
            include_dirs: &self.include_dirs,
        };
        let load = |sources: &mut Sources, path| sources.load(&disk, path);
        let config = load(&mut program.sources, &self.config)
            .and_then(|file| link::parse_config(file, &program.sources));
        let config = diagnostics.check(config);
        for path in &self.modules {
            if diagnostics.must_stop() {
                break;
            }
            let file = diagnostics.check(load(&mut program.sources, path))?;
            assembler::assemble(file, &self.defines, &disk, program, diagnostics);
        }
        if diagnostics.has_errors() {
            return None;
        }
        link::link(&config?, program, diagnostics)
    }
}
