//! The object that the `ca65` shim writes. It holds no code, but the flags and a copy of each file
//! that the module read, and the link assembles the module again from those.
//!
//! It is a line that names the version, a line of JSON, and the files' bytes, one after another.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::diagnostics::{Diagnostic, Result};
use crate::program::Program;
use crate::settings::{Features, Settings};

/// Every object starts with this, whatever its version.
pub(crate) const SIGNATURE: &str = "\0dash-asm object ";
/// Raise the first number with any change to the format.
const VERSION: &str = concat!("1 of version ", env!("CARGO_PKG_VERSION"), "\n");

pub(crate) struct Object {
    pub(crate) source: PathBuf,
    /// Its disk holds the copies, and nothing else.
    pub(crate) settings: Settings,
    /// What `.time` gave.
    pub(crate) time: Option<i64>,
}

/// Makes the object of a module that has been assembled with copies kept.
pub(crate) fn pack(source: &Path, settings: &Settings, program: &Program) -> Vec<u8> {
    let text = |path: &PathBuf| path.to_string_lossy().into_owned();
    let texts = |paths: &[PathBuf]| Vec::from_iter(paths.iter().map(text));
    let copies = program.sources.copies.iter().flatten();
    let header = json!({
        "source": source.to_string_lossy(),
        "files": Vec::from_iter(copies.clone().map(|(path, bytes)| (text(path), bytes.len()))),
        "include_dirs": texts(&settings.disk.include_dirs),
        "binary_dirs": texts(&settings.disk.binary_dirs),
        "defines": settings.defines,
        "features": settings.features.0,
        "cpu": settings.cpu.to_string(),
        "ignores_case": settings.ignores_case,
        "imports_the_undefined": settings.imports_the_undefined,
        "relaxes_checks": settings.relaxes_checks,
        "writes_petscii": settings.writes_petscii,
        "allowed": Vec::from_iter(settings.allowed.iter().map(ToString::to_string)),
        "time": program.time,
    });
    let mut object = format!("{SIGNATURE}{VERSION}{header}\n").into_bytes();
    copies.for_each(|(_, bytes)| object.extend_from_slice(bytes));
    object
}

/// Gives nothing if the file is no object of dash-asm's.
pub(crate) fn unpack(path: &Path, bytes: &[u8]) -> Result<Option<Object>> {
    let Some(bytes) = bytes.strip_prefix(SIGNATURE.as_bytes()) else {
        return Ok(None);
    };
    let refusal = |cause| {
        Diagnostic::unplaced(format!("the object `{}` {cause}", path.display()))
            .help("delete it, as `make clean` does, and assemble its source again")
            .into_fatal()
    };
    let bytes = bytes.strip_prefix(VERSION.as_bytes());
    let bytes = bytes.ok_or_else(|| refusal("was made by another version of dash-asm"))?;
    read(bytes).map(Some).ok_or_else(|| refusal("is damaged"))
}

fn read(bytes: &[u8]) -> Option<Object> {
    let end = bytes.iter().position(|&byte| byte == b'\n')?;
    let mut header: Value = serde_json::from_slice(&bytes[..end]).ok()?;
    macro_rules! field {
        ($name:literal) => {
            serde_json::from_value(header.get_mut($name)?.take()).ok()?
        };
    }
    let (cpu, allowed): (String, Vec<String>) = (field!("cpu"), field!("allowed"));
    let mut settings = Settings {
        defines: field!("defines"),
        features: Features(field!("features")),
        cpu: cpu.parse().ok()?,
        ignores_case: field!("ignores_case"),
        imports_the_undefined: field!("imports_the_undefined"),
        relaxes_checks: field!("relaxes_checks"),
        writes_petscii: field!("writes_petscii"),
        allowed: allowed
            .iter()
            .filter_map(|name| name.parse().ok())
            .collect(),
        ..Settings::default()
    };
    settings.disk.include_dirs = field!("include_dirs");
    settings.disk.binary_dirs = field!("binary_dirs");
    settings.disk.is_sealed = true;
    let files: Vec<(PathBuf, usize)> = field!("files");
    let mut rest = &bytes[end + 1..];
    for (path, size) in files {
        settings
            .disk
            .supply(&path, rest.split_off(..size)?.to_vec());
    }
    rest.is_empty().then_some(Object {
        source: field!("source"),
        settings,
        time: field!("time"),
    })
}
