//! Where the commands write.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use dash_rom::workspace;

const OUTPUT_VARIABLE: &str = "DASH_OUTPUT";

/// A folder in the workspace's own `target`, which other tools can find whatever Cargo is set to.
pub fn target_folder(name: &str) -> Result<PathBuf> {
    let folder = match env::var_os(OUTPUT_VARIABLE).filter(|chosen| !chosen.is_empty()) {
        Some(chosen) => std::path::absolute(chosen)?.join(name),
        None => workspace().join("target").join(name),
    };
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    Ok(folder)
}

/// Writes a file, or says which could not be written.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}
