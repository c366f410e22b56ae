//! The entry point: what to assemble, and the steps of a build.

use std::path::{Path, PathBuf};

use crate::diagnostics::{self, Diagnostic, Diagnostics};
use crate::link::{self, Linked};
use crate::program::{Module, Program};
use crate::settings::{Denied, Settings, Takes};
use crate::sources::refuse_other_kinds;
use crate::{Cpu, Error, Feature, Output, Warning, assembler, lint, object};

/// The inputs of one build: a linker config, source modules and their settings.
#[derive(Clone, Debug)]
pub struct Build {
    pub(crate) config: PathBuf,
    pub(crate) modules: Vec<PathBuf>,
    pub(crate) settings: Settings,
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

    /// Adds a source module, or an object that the `ca65` shim made. Modules are linked in the order given.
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
        self.settings.features.set(feature, true);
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
        self.settings.denied = Denied::All;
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
        let config = diagnostics.check(config).and_then(|file| {
            link::parse_config(
                file,
                self.settings.start_address,
                &program.sources,
                diagnostics,
            )
        });
        let mut is_whole = true;
        for path in &self.modules {
            if program.budget.is_exhausted || !diagnostics.resume() {
                return None;
            }
            let added = add_module(path, &self.settings, program, diagnostics);
            diagnostics.check(added);
            is_whole &= !diagnostics.must_stop();
        }
        diagnostics.resume();
        assembler::report_undefined(program, diagnostics);
        let config = config.filter(|_| is_whole)?;
        let linked = link::link(&config, &self.settings, program, diagnostics)?;
        lint::check(program, Some(&linked), diagnostics);
        Some(linked)
    }
}

/// Assembles one module, and looks for the faults that need no link. The program keeps a copy of
/// each file, for an object.
pub(crate) fn assemble_alone(source: &Path, settings: &Settings) -> (Program, Diagnostics) {
    let mut program = Program::default();
    program.sources.copies = Some(Vec::new());
    let mut diagnostics = Diagnostics::new(settings);
    let added = add_module(source, settings, &mut program, &mut diagnostics);
    diagnostics.check(added);
    diagnostics.resume();
    assembler::report_undefined(&program, &mut diagnostics);
    if !diagnostics.has_errors() {
        lint::check(&program, None, &mut diagnostics);
    }
    (program, diagnostics)
}

/// An error is about the file itself. Those in its source go to `diagnostics`.
fn add_module(
    path: &Path,
    settings: &Settings,
    program: &mut Program,
    diagnostics: &mut Diagnostics,
) -> diagnostics::Result<()> {
    let read = program.sources.read(&settings.disk, path);
    let (bytes, store) = read.map_err(Diagnostic::into_fatal)?;
    if let Some(object) = object::unpack(path, &bytes)? {
        if settings.takes == Takes::Sources {
            let error = Diagnostic::unplaced(format!(
                "`{}` is an object, and not a source",
                path.display()
            ));
            return Err(error.into_fatal());
        }
        let module = Module {
            source: program
                .sources
                .load(&object.settings.disk, &object.source)?,
            object: Some(path.to_owned()),
            allowed: object.settings.allowed.clone(),
        };
        program.time = object.time.or(program.time);
        diagnostics.is_hushed = true;
        assembler::assemble(module, &object.settings, program, diagnostics);
        diagnostics.is_hushed = false;
        return Ok(());
    }
    if settings.takes == Takes::Objects {
        refuse_other_kinds(path, &bytes)?;
        let error = Diagnostic::unplaced(format!("`{}` is not an object", path.display()));
        return Err(error
            .help("`ca65` makes an object from a source")
            .into_fatal());
    }
    let module = Module {
        source: program.sources.add(&settings.disk, path, &bytes, store)?,
        object: None,
        allowed: Vec::new(),
    };
    assembler::assemble(module, settings, program, diagnostics);
    Ok(())
}
