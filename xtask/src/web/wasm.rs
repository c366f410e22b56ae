//! Compiles the console for WebAssembly.

use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use dash_rom::workspace;

use crate::cargo;

pub(super) const PACKAGE: &str = "framepump-web";
const MODULE: &str = "framepump_web.wasm";
const TARGET: &str = "wasm32-unknown-unknown";
const PROFILE: &str = "web";
const COMPILER_VARIABLE: &str = "DASH_WASM_RUSTC";

/// A rustc that has the target.
pub(super) struct Compiler(OsString);

impl Compiler {
    pub(super) fn find() -> Result<Self> {
        let chosen = [COMPILER_VARIABLE, "RUSTC"]
            .into_iter()
            .filter_map(env::var_os)
            .find(|name| !name.is_empty());
        let rustc = chosen.unwrap_or("rustc".into());
        let answer = Command::new(&rustc)
            .args(["--print", "target-libdir", "--target", TARGET])
            .current_dir(workspace())
            .output()
            .with_context(|| format!("cannot start {}", rustc.display()))?;
        let libraries = String::from_utf8_lossy(&answer.stdout);
        ensure!(
            Path::new(libraries.trim()).is_dir(),
            "Rust's WebAssembly target is not installed. Add it with `rustup target add {TARGET}`, \
             or set {COMPILER_VARIABLE} to the path of a rustc that has it"
        );
        Ok(Self(rustc))
    }

    /// Returns the path of the module.
    pub(super) fn build_console(&self) -> Result<PathBuf> {
        // In a folder of its own, another compiler cannot make the native build stale.
        let folder = workspace().join("target").join("wasm");
        let status = cargo::command()
            .args(["build", "--lib", "--package", PACKAGE])
            .args(["--profile", PROFILE, "--target", TARGET, "--target-dir"])
            .arg(&folder)
            .env("RUSTC", &self.0)
            .status()
            .with_context(|| format!("cannot run cargo to build {PACKAGE}"))?;
        ensure!(status.success(), "cargo could not build {PACKAGE}");
        Ok(folder.join(TARGET).join(PROFILE).join(MODULE))
    }
}
