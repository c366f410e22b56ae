//! Starts the Node scripts in `checks/browser`, which drive the page in Chromium.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, bail, ensure};
use dash_rom::workspace;
use xtask::{cargo, programs::find_program, web};

use crate::CheckFailed;

const SCRIPTS: &str = "checks/browser";

pub(crate) struct Node(PathBuf);

impl Node {
    pub(crate) fn find() -> Result<Self> {
        let node = find_program("node")
            .context("found no Node.js. Install version 20 or later, from https://nodejs.org")?;
        ensure!(
            workspace().join("node_modules/playwright-core").is_dir(),
            "found no playwright-core. Install it with `npm ci` at the top of the checkout"
        );
        Ok(Self(node))
    }

    /// Builds both forms of the page and the probe, and runs a script on them and on `folder`.
    pub(crate) fn run(&self, script: &str, folder: &Path) -> Result<()> {
        let scripts = workspace().join(SCRIPTS);
        let probe = dash_asm::Build::new(scripts.join("probe.cfg"))
            .source(scripts.join("probe.s"))
            .run()?;
        probe.save(folder.join("probe.nes"))?;
        let site = web::run(&web::Arguments::default())?;
        let framepump = cargo::build_as_tested("framepump")?;
        let status = Command::new(&self.0)
            .arg(scripts.join(script))
            .args([&framepump, &site, folder])
            .status()
            .with_context(|| format!("cannot start {}", self.0.display()))?;
        match status.code() {
            Some(0) => Ok(()),
            Some(1) => bail!(CheckFailed("the page did not pass".to_owned())),
            _ => bail!("{script} could not run, and ended with {status}"),
        }
    }
}
