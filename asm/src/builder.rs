//! The entry point: what to assemble, and the steps of a build.

use std::path::PathBuf;

use crate::diagnostics::Diagnostics;
use crate::link::{self, Linked};
use crate::program::Program;
use crate::settings::Settings;
use crate::{Cpu, Error, Feature, Output, Warning, assembler, lint};

/// The inputs of one build: a linker config, source modules and their settings.
#[derive(Clone, Debug)]
pub struct Build {
    config: PathBuf,
    modules: Vec<PathBuf>,
    settings: Settings,
}

impl Build {
    /// Starts a build that links by the ld65 config at this path.
    ///
    /// `nes.cfg`, if there is no such file, is the layout of `ld65 -t nes`.
    pub fn new(config: impl Into<PathBuf>) -> Self {
        Self {
            config: config.into(),
            modules: Vec::new(),
            settings: Settings::default(),
        }
    }

    /// Adds a source module. Modules are linked in the order given.
    pub fn source(&mut self, path: impl Into<PathBuf>) -> &mut Self {
        self.modules.push(path.into());
        self
    }

    /// Defines a constant in every module and in the config, like `-D`. A later value replaces an
    /// earlier one.
    pub fn define(&mut self, name: impl Into<String>, value: i64) -> &mut Self {
        self.settings.defines.insert(name.into(), value);
        self
    }

    /// Defines a symbol for the config and for modules to import, like `--define`.
    pub fn linker_define(&mut self, name: impl Into<String>, value: i64) -> &mut Self {
        self.settings.linker_defines.insert(name.into(), value);
        self
    }

    /// Adds a folder for `.include` and `.incbin` to search, like `-I`.
    pub fn include_dir(&mut self, path: impl Into<PathBuf>) -> &mut Self {
        self.settings.disk.include_dirs.push(path.into());
        self
    }

    /// Adds a folder for `.incbin` to search, like `--bin-include-dir`.
    pub fn binary_include_dir(&mut self, path: impl Into<PathBuf>) -> &mut Self {
        self.settings.disk.binary_dirs.push(path.into());
        self
    }

    /// Supplies a file from memory, in place of any on disk or supplied earlier.
    ///
    /// Paths match after `.` and `..` are resolved, with either kind of slash.
    pub fn file(&mut self, path: impl Into<PathBuf>, contents: impl Into<Vec<u8>>) -> &mut Self {
        self.settings.disk.supply(&path.into(), contents.into());
        self
    }

    /// Starts every module with this feature on, like `--feature`.
    pub fn feature(&mut self, feature: Feature) -> &mut Self {
        self.settings.features.add(feature);
        self
    }

    /// Starts every module with this instruction set, like `--cpu`.
    pub fn cpu(&mut self, cpu: Cpu) -> &mut Self {
        self.settings.cpu = cpu;
        self
    }

    /// Reads names in upper case, like `-i`.
    pub fn ignore_case(&mut self) -> &mut Self {
        self.settings.ignores_case = true;
        self
    }

    /// Imports the names that a module leaves undefined, like `-U`.
    pub fn auto_import(&mut self) -> &mut Self {
        self.settings.imports_the_undefined = true;
        self
    }

    /// Judges whether a value fits by the value alone, like `--relax-checks`.
    pub fn relax_checks(&mut self) -> &mut Self {
        self.settings.relaxes_checks = true;
        self
    }

    /// Turns a kind of warning off, like `-W no-NAME`.
    pub fn allow(&mut self, warning: Warning) -> &mut Self {
        self.settings.allowed.push(warning);
        self
    }

    /// Makes any warning fail the build, like `--warnings-as-errors`.
    pub fn deny_warnings(&mut self) -> &mut Self {
        self.settings.denies_warnings = true;
        self
    }

    /// Says where the ROM will be saved. Only a config that names one file both as `%O` and by
    /// this path needs it.
    pub fn output_name(&mut self, path: impl Into<PathBuf>) -> &mut Self {
        self.settings.output_name = Some(path.into());
        self
    }

    /// Assembles and links. Writes nothing: see [`Output::save`].
    pub fn run(&self) -> Result<Output, Error> {
        let mut program = Program::default();
        let mut diagnostics = Diagnostics::new(&self.settings);
        match self.assemble_and_link(&mut program, &mut diagnostics) {
            Some(linked) if !diagnostics.has_errors() => {
                Ok(Output::new(program, linked, &diagnostics))
            }
            _ => Err(Error::new(&diagnostics, &program.sources)),
        }
    }

    /// Goes on after an error for as long as further reports would be true.
    fn assemble_and_link(
        &self,
        program: &mut Program,
        diagnostics: &mut Diagnostics,
    ) -> Option<Linked> {
        let disk = &self.settings.disk;
        let config = program.sources.load(disk, &disk.find_config(&self.config));
        let config = diagnostics
            .check(config)
            .and_then(|file| link::parse_config(file, &program.sources, diagnostics));
        let mut is_whole = true;
        for path in &self.modules {
            if program.budget.is_exhausted || !diagnostics.resume() {
                return None;
            }
            if let Some(file) = diagnostics.check(program.sources.load(disk, path)) {
                assembler::assemble(file, &self.settings, program, diagnostics);
            }
            is_whole &= !diagnostics.must_stop();
        }
        diagnostics.resume();
        assembler::report_undefined(program, diagnostics);
        let config = config.filter(|_| is_whole)?;
        let linked = link::link(&config, &self.settings, program, diagnostics)?;
        lint::check(program, &linked, diagnostics);
        Some(linked)
    }
}
