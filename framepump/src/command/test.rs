//! `framepump test`: runs Lua tests side by side.

mod console;
mod fault;
mod given;
mod report;
mod runner;
mod sandbox;
mod screen;
mod session;
mod windows;

use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use rayon::prelude::*;

pub(super) use self::sandbox::API;
use self::{fault::Fault, runner::Script, session::Declaration};
use super::{
    Report, Warnings, count, file_stem,
    game::{GameArgs, OutFolder, seconds},
};
use crate::{Error, Result, files::quote};

/// How a file of annotations begins.
pub(super) const ANNOTATIONS_MARK: &str = "---@meta";

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Lua scripts, or folders of them
    #[arg(required = true, value_name = "SCRIPT")]
    scripts: Vec<PathBuf>,
    /// Run only the tests whose names hold this text
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// How long each test may take
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    timeout: Duration,
    /// Take the pictures as they are now for the reference pictures
    #[arg(long)]
    accept: bool,
    #[command(flatten)]
    out: OutFolder,
}

#[derive(Clone)]
struct Settings {
    out: PathBuf,
    accepts_pictures: bool,
    timeout: Duration,
}

enum Job {
    /// With the name for a failure's files.
    Test(Declaration, String),
    Unloadable(Fault),
}

pub(super) fn run(args: &Args, warnings: &mut Warnings) -> Result<Report> {
    let start = Instant::now();
    let game = args.game.open(warnings)?;
    let settings = Settings {
        out: args.out.path.clone(),
        accepts_pictures: args.accept,
        timeout: args.timeout,
    };
    let (mut jobs, mut stems, mut filtered_out) = (Vec::new(), HashSet::new(), 0);
    for path in script_paths(&args.scripts)? {
        let text = fault::read_script(&path)?;
        if text.starts_with(ANNOTATIONS_MARK) {
            continue;
        }
        let (game, settings) = (game.clone(), settings.clone());
        let script = Arc::new(Script {
            path,
            text,
            game,
            settings,
        });
        let tests = script.tests().unwrap_or_else(|fault| {
            jobs.push((Arc::clone(&script), Job::Unloadable(fault)));
            Vec::new()
        });
        for test in tests {
            let stem = unused_stem(&test.name, &mut stems);
            if args
                .filter
                .as_ref()
                .is_none_or(|text| test.name.contains(text))
            {
                jobs.push((Arc::clone(&script), Job::Test(test, stem)));
            } else {
                filtered_out += 1;
            }
        }
    }
    if jobs.is_empty() {
        return Err(Error::input(match &args.filter {
            Some(text) if filtered_out > 0 => {
                format!(
                    "no test's name holds {}, among {}",
                    quote(text),
                    count(filtered_out, "test")
                )
            }
            _ => format!(
                "{}: no tests are declared; one reads test(\"name\", function(nes) ... end)",
                args.scripts[0].display()
            ),
        }));
    }

    let run = |(script, job): (Arc<Script>, Job)| match job {
        Job::Test(test, stem) => script.run(&test, &stem),
        Job::Unloadable(fault) => script.outcome("loading the script", Some(fault)),
    };
    let outcomes: Vec<_> = jobs.into_par_iter().with_max_len(1).map(run).collect();
    args.junit
        .iter()
        .try_for_each(|path| report::save_junit(&outcomes, path))?;
    Ok(report::report(&outcomes, filtered_out, start.elapsed()))
}

fn script_paths(given: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for path in given {
        if path.is_dir() {
            paths.extend(scripts_in(path)?);
        } else {
            paths.push(path.clone());
        }
    }
    let mut seen = HashSet::new();
    paths.retain(|path| seen.insert(path.clone()));
    Ok(paths)
}

fn scripts_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).map_err(|cause| Error::file("read", folder, cause))?;
    // macOS leaves a binary `._NAME` beside each file in an archive.
    let is_script = |path: &PathBuf| {
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        name.ends_with(".lua") && !name.starts_with('.')
    };
    let mut paths: Vec<_> = entries
        .flatten()
        .map(|entry| entry.path())
        .filter(is_script)
        .collect();
    paths.sort();
    Ok(paths)
}

fn unused_stem(test: &str, used: &mut HashSet<String>) -> String {
    let first = file_stem(&format!("failed {test}"));
    let mut stem = first.clone();
    for number in 2.. {
        if used.insert(stem.clone()) {
            break;
        }
        stem = format!("{first}-{number}");
    }
    stem
}
