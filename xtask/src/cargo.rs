//! Builds the workspace's other programs when a command needs them.

use std::{
    env,
    path::PathBuf,
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use dash_rom::workspace;
use serde_json::{Deserializer, Value};

/// Builds a program as `cargo test` does, and returns its path.
///
/// It names no package. Cargo then gives the libraries the features that `cargo test` gives them,
/// so the two share one build of the emulator.
pub fn build_as_tested(program: &str) -> Result<PathBuf> {
    build(program, &["--bin", program])
}

/// Builds a package's program as `cargo install` does, and returns its path.
pub fn build_as_installed(package: &str) -> Result<PathBuf> {
    build(package, &["--release", "--package", package])
}

/// Builds a program that has little to do as xtask itself is built, and returns its path.
pub(crate) fn build_unoptimised(package: &str, program: &str) -> Result<PathBuf> {
    let flags = [
        "--profile",
        "builder",
        "--package",
        package,
        "--bin",
        program,
    ];
    build(program, &flags)
}

/// The Cargo that started this program, in the workspace.
pub(crate) fn command() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(workspace());
    cargo
}

/// Cargo's progress and errors go to the terminal.
fn build(program: &str, flags: &[&str]) -> Result<PathBuf> {
    let output = command()
        .args(["build", "--message-format", "json-render-diagnostics"])
        .args(flags)
        .stderr(Stdio::inherit())
        .output()
        .with_context(|| format!("cannot run cargo to build {program}"))?;
    ensure!(output.status.success(), "cargo could not build {program}");
    let mut messages = Deserializer::from_slice(&output.stdout)
        .into_iter::<Value>()
        .flatten();
    messages
        .find_map(|message| message["executable"].as_str().map(PathBuf::from))
        .with_context(|| format!("cargo built no {program}"))
}
