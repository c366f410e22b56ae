//! `framepump test`: runs Lua tests side by side.

mod arguments;
mod console;
mod fault;
mod report;
mod runner;
mod sandbox;
mod screen;
mod session;
mod windows;

use std::{
    collections::{HashMap, HashSet},
    fs,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use rayon::prelude::*;

pub(super) use self::sandbox::API;
use self::{fault::Fault, runner::Suite, session::Declaration};
use super::{
    Report, Warnings, count, file_stem,
    game::{GameArgs, OutFolder, output, seconds},
};
use crate::{
    error::{Error, Result},
    files::{self, quote},
    formats::picture::Picture,
};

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
    #[arg(long, value_name = "FILE", value_parser = output("xml"))]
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
    /// With `--accept`, what each reference picture has been taken to be.
    accepted: Option<Arc<Mutex<HashMap<PathBuf, Picture>>>>,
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
        accepted: args.accept.then(Arc::default),
        timeout: args.timeout,
    };
    let (mut jobs, mut stems, mut filtered_out) = (Vec::new(), HashSet::new(), 0);
    for path in script_paths(&args.scripts, &args.out.path)? {
        let text = fault::read_script(&path)?;
        if text.starts_with(ANNOTATIONS_MARK) {
            continue;
        }
        let (game, settings) = (game.clone(), settings.clone());
        let script = Arc::new(Suite {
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

    let run = |(script, job): (Arc<Suite>, Job)| match job {
        Job::Test(test, stem) => script.run(&test, &stem),
        Job::Unloadable(fault) => script.outcome("loading the script", Some(fault)),
    };
    let outcomes: Vec<_> = jobs.into_par_iter().with_max_len(1).map(run).collect();
    args.junit
        .iter()
        .try_for_each(|path| report::save_junit(&outcomes, path))?;
    Ok(report::report(&outcomes, filtered_out, start.elapsed()))
}

fn script_paths(given: &[PathBuf], out: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for path in given {
        if path.is_dir() {
            paths.extend(scripts_in(path, out)?);
        } else {
            paths.push(path.clone());
        }
    }
    let mut seen = HashSet::new();
    paths.retain(|path| seen.insert(path.clone()));
    Ok(paths)
}

fn scripts_in(folder: &Path, out: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).map_err(|cause| Error::file("read", folder, cause))?;
    let mut paths = Vec::new();
    for entry in entries.flatten() {
        let path = entry.path();
        let name = entry.file_name().to_string_lossy().to_lowercase();
        // macOS leaves a binary `._NAME` beside each file in an archive.
        if name.starts_with('.')
            || path
                .canonicalize()
                .is_ok_and(|path| out.canonicalize().is_ok_and(|out| out == path))
        {
            continue;
        } else if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            // A module may need its script, so only what names `test` is loaded.
            let below = scripts_in(&path, out)?.into_iter();
            paths.extend(
                below.filter(|path| {
                    files::read_text(path).map_or(true, |text| text.contains("test"))
                }),
            );
        } else if name.ends_with(".lua") {
            paths.push(path);
        }
    }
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
