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
    cc65::{self, Outcome, Project, Toolchain},
};

/// A release build of the command, and its shims.
pub(super) struct Installed {
    command: PathBuf,
    pub(super) shims: Toolchain,
}

impl Installed {
    pub(super) fn build(folder: &Path) -> Result<Self> {
        let command = cargo::build_as_installed("dash-asm")?;
        let shims = Toolchain::of_shims(&command, &folder.join("shims"))?;
        Ok(Self { command, shims })
    }

    /// Builds the project again to `output`, in one step and through the shims. Both must write
    /// the same bytes to each of `files` as ld65 just has.
    pub(super) fn check(&self, project: &Project, output: &Path, files: &[&Path]) -> Result<()> {
        let read = |path| fs::read(path).with_context(|| format!("cannot read {path:?}"));
        let mut theirs = Vec::new();
        for &file in files {
            theirs.push(read(file)?);
            // Kept to compare with, if the two differ.
            let mut kept = file.as_os_str().to_owned();
            kept.push(".ld65");
            fs::copy(file, kept)?;
        }

        let in_one_step = || {
            let mut command = Command::new(&self.command);
            command
                .args(project.dash_asm_arguments(output))
                .current_dir(project.folder);
            cc65::run(
                &mut command,
                &output.with_extension("log"),
                cc65::TIME_LIMIT,
            )
        };
        let through_shims = || self.shims.try_build(project, output, cc65::TIME_LIMIT);
        let ways: [(&str, &dyn Fn() -> Result<Outcome>); 2] = [
            ("in one step", &in_one_step),
            ("through its shims", &through_shims),
        ];
        for (way, build) in ways {
            files.iter().try_for_each(fs::remove_file)?;
            let failed = |fault| {
                let folder = project.folder.display();
                CheckFailed(format!(
                    "in {folder}, a release build of dash-asm, {way}, {fault}"
                ))
            };
            match build()? {
                Outcome::Built => {}
                Outcome::Refused(report) => {
                    bail!(failed(format!("fails where cc65 does not:\n{report}")))
                }
                Outcome::Stuck => bail!(failed("does not end".into())),
            }
            for (&file, theirs) in files.iter().zip(&theirs) {
                ensure!(
                    read(file)? == *theirs,
                    failed(format!("wrote other bytes than ld65 to {}", file.display()))
                );
            }
        }
        Ok(())
    }
}
