//! dash-asm against ca65 and ld65 on seeded, generated programs.
//!
//! A program is written with little care for sense, so that it strays into the corners of the
//! language. The lines that cc65 refuses are then mended, until it builds.

mod config;
mod dice;
mod expressions;
mod module;

use std::{
    fs,
    ops::Range,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use xtask::{output, say};

use super::installed::Installed;
use crate::{
    CheckFailed,
    cc65::{Outcome, Project, Toolchain},
};
use dice::Dice;
use module::Line;

const MODULES: [&str; 2] = ["m0.s", "m1.s"];
const CONFIG: &str = "link.cfg";
const TIME_LIMIT: Duration = Duration::from_secs(3);
const MOST_MENDINGS: usize = 80;

pub(super) fn check(
    toolchain: &Toolchain,
    installed: &Installed,
    folder: &Path,
    seeds: Range<u64>,
) -> Result<()> {
    let count = seeds.end - seeds.start;
    let check_seed = |seed| {
        let folder = folder.join(format!("generated/{seed}"));
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let size = check_one(toolchain, installed, &folder, seed)?;
        // Only a program that shows a difference is kept.
        fs::remove_dir_all(&folder)?;
        Ok(size)
    };
    // All are tried, so that one run keeps every program that differs.
    let results: Vec<Result<_>> = seeds.into_par_iter().map(check_seed).collect();
    let sizes = results.into_iter().collect::<Result<Vec<_>>>()?;
    let lines: Vec<usize> = sizes.into_iter().flatten().collect();
    ensure!(
        lines.len() as u64 >= count / 2,
        CheckFailed(format!(
            "cc65 built only {} of {count} generated programs",
            lines.len()
        ))
    );
    say!(
        "ca65, generated programs: the same bytes for the {} of {count} that it builds, in {} lines",
        lines.len(),
        lines.iter().sum::<usize>()
    );
    Ok(())
}

/// Returns the count of lines compared, or nothing if the program could not be mended.
fn check_one(
    toolchain: &Toolchain,
    installed: &Installed,
    folder: &Path,
    seed: u64,
) -> Result<Option<usize>> {
    let mut dice = Dice::new(seed);
    let mut modules = [0, 1].map(|index| module::generate(&mut dice, index));
    let project = Project {
        folder,
        config: CONFIG.into(),
        modules: MODULES.map(PathBuf::from).into(),
        flags: Vec::new(),
    };
    let output = folder.join("theirs.bin");
    output::write(&folder.join(CONFIG), config::generate(&mut dice))?;
    for _ in 0..MOST_MENDINGS {
        for (name, lines) in MODULES.iter().zip(&modules) {
            output::write(
                &folder.join(name),
                lines
                    .iter()
                    .map(|line| format!("{}\n", line.text))
                    .collect::<String>(),
            )?;
        }
        match toolchain.try_build(&project, &output, TIME_LIMIT)? {
            // With no file to write, ld65 does not even look for the imports.
            Outcome::Built if !output.exists() => {
                output::write(&folder.join(CONFIG), config::generate(&mut dice))?
            }
            Outcome::Built => {
                compare(installed, &project, &output)?;
                return Ok(Some(
                    modules
                        .iter()
                        .flatten()
                        .filter(|line| !line.text.is_empty())
                        .count(),
                ));
            }
            Outcome::Refused(report) if mend(&mut modules, &report) => {}
            Outcome::Refused(report) if report.contains("ld65") => {
                output::write(&folder.join(CONFIG), config::generate(&mut dice))?
            }
            Outcome::Refused(_) | Outcome::Stuck => break,
        }
    }
    Ok(None)
}

/// Mends each line that a report blames, and says whether there was one.
fn mend(modules: &mut [Vec<Line>], report: &str) -> bool {
    let mut has_mended = false;
    for message in report.lines().filter(|message| message.contains("Error: ")) {
        for (name, lines) in MODULES.iter().zip(&mut *modules) {
            // ca65 writes `m0.s(12)`, and ld65 `'m0.s', line 12`.
            let number = message.split_once(name).and_then(|(_, rest)| {
                rest.split(|character: char| !character.is_ascii_digit())
                    .find_map(|digits| digits.parse::<usize>().ok())
            });
            if let Some(line) = number.and_then(|number| lines.get_mut(number.checked_sub(1)?)) {
                has_mended |= line.mend();
            }
        }
    }
    has_mended
}

fn compare(installed: &Installed, project: &Project, output: &Path) -> Result<()> {
    let folder = project.folder;
    let mut build = dash_asm::Build::new(folder.join(CONFIG));
    for name in MODULES {
        build.source(folder.join(name));
    }
    let ours = build.run().map_err(|error| {
        CheckFailed(format!(
            "cc65 builds the program in {}, and dash-asm refuses it:\n{error}",
            folder.display()
        ))
    })?;
    let files = Vec::from_iter(ours.files(output));
    for (path, ours) in &files {
        let theirs = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        if let Some(offset) =
            (0..ours.len().max(theirs.len())).find(|&at| ours.get(at) != theirs.get(at))
        {
            bail!(CheckFailed(format!(
                "dash-asm's bytes differ from {} at offset {offset:#X}",
                path.display()
            )));
        }
    }
    let paths = Vec::from_iter(files.iter().map(|(path, _)| path.as_path()));
    installed.check(project, output, &paths)
}
