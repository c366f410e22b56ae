//! Gathers what a run of checks finds. The details come last, so that the summary stays whole.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result, ensure};
use dash_checks::Check;
use framepump::Failure;
use xtask::{output, say};

use crate::CheckFailed;

const PREFIX: &str = "breach-";

pub(crate) struct Breaches {
    folder: PathBuf,
    failures: Vec<Failure>,
}

impl Breaches {
    /// Evidence goes into this folder of `target`, in place of the last run's.
    pub(crate) fn new(folder: &str) -> Result<Self> {
        let folder = output::target_folder(folder)?;
        for entry in
            fs::read_dir(&folder).with_context(|| format!("cannot read {}", folder.display()))?
        {
            let entry = entry?;
            if entry.file_name().to_string_lossy().starts_with(PREFIX) {
                fs::remove_file(entry.path())
                    .with_context(|| format!("cannot remove {}", entry.path().display()))?;
            }
        }
        Ok(Self {
            folder,
            failures: Vec::new(),
        })
    }

    pub(crate) fn add(&mut self, failure: Failure) {
        self.failures.push(failure);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.failures.is_empty()
    }

    pub(crate) fn print(&mut self, outcome: Check<String>) {
        self.print_as("", outcome);
    }

    pub(crate) fn print_as(&mut self, title: &str, outcome: Check<String>) {
        match outcome {
            Ok(line) => say!("  ok      {title}{line}"),
            Err(failure) => {
                say!("  BREACH  {title}{}", failure.message());
                self.add(failure);
            }
        }
    }

    pub(crate) fn print_all(&mut self, outcomes: Vec<Check<String>>) {
        outcomes.into_iter().for_each(|outcome| self.print(outcome));
    }

    /// Saves and prints the evidence, and fails if there is any.
    pub(crate) fn report(mut self) -> Result<()> {
        for (number, failure) in (1..).zip(&mut self.failures) {
            failure.save(&self.folder, &format!("{PREFIX}{number}"))?;
            say!("\nBreach {number}: {failure}");
        }
        let count = self.failures.len();
        let plural = if count == 1 { "" } else { "es" };
        ensure!(count == 0, CheckFailed(format!("{count} breach{plural}")));
        Ok(())
    }
}
