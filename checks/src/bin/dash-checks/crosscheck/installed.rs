//! dash-asm as users install it. The other comparisons use the library as the tests build it,
//! with overflow checks, and those have hidden a compiler's fault (rust-lang/rust#158206).

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, bail, ensure};
use xtask::cargo;

use crate::{
    CheckFailed,
    cc65::{self, Outcome, Project},
};

/// The path of a release build of the command.
pub(super) struct Installed(PathBuf);

impl Installed {
    pub(super) fn build() -> Result<Self> {
        cargo::build_as_installed("dash-asm").map(Self)
    }

    /// Builds the project again to `output`. It must write the same bytes to each of `files` as
    /// ld65 just has.
    pub(super) fn check(&self, project: &Project, output: &Path, files: &[&Path]) -> Result<()> {
        let read = |path| fs::read(path).with_context(|| format!("cannot read {path:?}"));
        let mut theirs = Vec::new();
        for &file in files {
            theirs.push(read(file)?);
            // Kept to compare with, if the two differ.
            let mut kept = file.as_os_str().to_owned();
            kept.push(".ld65");
            fs::rename(file, kept)?;
        }

        let mut command = Command::new(&self.0);
        command
            .args(project.dash_asm_arguments(output))
            .current_dir(project.folder);
        let cause = match cc65::run(
            &mut command,
            &output.with_extension("log"),
            cc65::TIME_LIMIT,
        )? {
            Outcome::Built => None,
            Outcome::Refused(report) => Some(report),
            Outcome::Stuck => Some("it did not end".to_owned()),
        };
        if let Some(cause) = cause {
            bail!(CheckFailed(format!(
                "a release build of dash-asm fails where cc65 does not, in {command:?}:\n{cause}"
            )));
        }

        for (&file, theirs) in files.iter().zip(theirs) {
            ensure!(
                read(file)? == theirs,
                CheckFailed(format!(
                    "a release build of dash-asm wrote other bytes than ld65 to {}, in {command:?}",
                    file.display()
                ))
            );
        }
        Ok(())
    }
}
