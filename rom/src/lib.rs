//! Builds the Dash cartridge: turns the art and rooms into data, and hands that and the 6502
//! source to `dash-asm`. A build writes nothing, so tests can make variants in memory.

mod art;
mod assets;
mod demo;
mod error;
mod music;
mod parts;
mod room;
mod settings;
mod sources;
mod space;
mod text;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

pub use error::Error;
pub use parts::Part;
use sources::Sources;

/// The one module that includes all the others. Like every path here, it is relative to the
/// workspace.
pub const MAIN_SOURCE: &str = "rom/code/dash.s";
/// The linker config.
pub const LINKER_CONFIG: &str = "rom/code/dash.cfg";
/// The include folder that holds the data made from art and rooms. A build holds it in memory,
/// and `cargo xtask build` writes it out for debuggers.
pub const GENERATED_DIR: &str = "target/generated";

/// The root of the checkout.
pub fn workspace() -> &'static Path {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    package
        .parent()
        .expect("the package is a folder of the checkout")
}

/// The checkout's cartridge, with any changes that are to be made to it in memory.
#[derive(Clone, Debug, Default)]
pub struct Build {
    defines: BTreeMap<String, i64>,
    edits: Vec<Edit>,
    files: Vec<(PathBuf, Vec<u8>)>,
    removed: Vec<String>,
    rooms: Option<Vec<String>>,
}

/// A built cartridge.
pub struct Cartridge {
    output: dash_asm::Output,
    inputs: Sources,
    tiles_used: usize,
    chr_used: Vec<(Part, usize)>,
    room_names: Vec<String>,
}

impl Build {
    /// The cartridge as it ships.
    pub fn new() -> Self {
        Self::default()
    }

    /// Overrides a setting of the 6502 source, such as `PROTECT_MS`. The last value counts.
    pub fn define(&mut self, name: impl Into<String>, value: i64) -> &mut Self {
        self.defines.insert(name.into(), value);
        self
    }

    /// Replaces text in a source file. The build fails unless `from` stands there exactly once,
    /// so an edit cannot go stale unnoticed.
    pub fn edit(&mut self, path: impl Into<PathBuf>, from: &str, to: &str) -> &mut Self {
        self.edits.push(Edit {
            path: path.into(),
            from: from.to_owned(),
            to: to.to_owned(),
        });
        self
    }

    /// Adds or replaces a whole file.
    pub fn file(&mut self, path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> &mut Self {
        self.files.push((path.into(), bytes.into()));
        self
    }

    /// Leaves out a file, or all that a folder holds but what [`file`](Self::file) adds.
    pub fn without(&mut self, path: &str) -> &mut Self {
        self.removed.push(path.to_owned());
        self
    }

    /// Builds with these room texts in place of the game's own.
    pub fn rooms(&mut self, texts: &[&str]) -> &mut Self {
        self.rooms = Some(texts.iter().map(|&text| text.to_owned()).collect());
        self
    }

    /// Reads the sources and builds them.
    pub fn run(&self) -> Result<Cartridge, Error> {
        let sources = self.changed_sources()?;
        settings::check(&sources, self.defines.keys().map(String::as_str))?;
        let assets = assets::generate(&sources)?;

        let room_names = (sources.of_kind(Path::new(sources::ROOMS_DIR), "txt"))
            .map(|(path, _)| {
                path.file_stem()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into_owned()
            })
            .collect();
        let mut inputs = sources.only(sources::CODE_DIR);
        for (name, bytes) in assets.files {
            inputs.insert(format!("{GENERATED_DIR}/{name}"), bytes);
        }
        let mut assembly = dash_asm::Build::new(LINKER_CONFIG);
        assembly.source(MAIN_SOURCE).include_dir(GENERATED_DIR);
        for (path, bytes) in inputs.iter() {
            assembly.file(path, bytes);
        }
        for (name, value) in &self.defines {
            assembly.define(name, *value);
        }
        let config = text::decode(inputs.get(Path::new(LINKER_CONFIG))?);
        let explain = |error: dash_asm::Error| {
            space::explain_overflow(assembly.clone(), &config).unwrap_or_else(|| error.into())
        };
        Ok(Cartridge {
            output: assembly.run().map_err(explain)?,
            inputs,
            tiles_used: assets.tiles_used,
            chr_used: assets.chr_used,
            room_names,
        })
    }

    fn changed_sources(&self) -> Result<Sources, Error> {
        let mut sources = Sources::read_checkout()?;
        self.removed.iter().for_each(|path| sources.remove(path));
        if let Some(rooms) = &self.rooms {
            sources.remove(sources::ROOMS_DIR);
            for (number, text) in rooms.iter().enumerate() {
                let path = format!("{}/{:02}.txt", sources::ROOMS_DIR, number + 1);
                sources.insert(path, text.clone().into_bytes());
            }
        }
        for (path, bytes) in &self.files {
            sources.insert(path, bytes.clone());
        }
        for edit in &self.edits {
            edit.apply(&mut sources)?;
        }
        Ok(sources)
    }
}

impl Cartridge {
    /// The ROM and its symbols.
    pub fn output(&self) -> &dash_asm::Output {
        &self.output
    }

    /// Every file that the assembler was given, for building the same source with another.
    pub fn files(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        self.inputs.iter()
    }

    /// The name of each room's file, without its ending, in the order of play.
    pub fn room_names(&self) -> &[String] {
        &self.room_names
    }

    /// How many tiles hold art, in all the banks of CHR.
    pub fn tiles_used(&self) -> usize {
        self.tiles_used
    }

    /// The bytes that a part takes in a memory area of the linker config.
    pub fn used(&self, part: Part, area: &str) -> usize {
        // CHR is padded before the assembler sees it.
        if area == "CHR" {
            let ours = self.chr_used.iter().filter(|(owner, _)| *owner == part);
            return ours.map(|(_, bytes)| bytes).sum();
        }
        space::used(&self.output, part, area)
    }
}

#[derive(Clone, Debug)]
struct Edit {
    path: PathBuf,
    from: String,
    to: String,
}

impl Edit {
    fn apply(&self, sources: &mut Sources) -> Result<(), Error> {
        let source = text::decode(sources.get(&self.path)?);
        let count = source.matches(&self.from).count();
        if count != 1 {
            let cause = format!("an edit must match once, but this stands {count} times");
            return Err(Error::in_file(
                &self.path,
                format!("{cause}:\n{}", self.from),
            ));
        }
        sources.insert(
            &self.path,
            source.replace(&self.from, &self.to).into_bytes(),
        );
        Ok(())
    }
}
