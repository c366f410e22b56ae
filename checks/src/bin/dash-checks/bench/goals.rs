//! How long `framepump hunt` takes, on one core, to play from power-on to a goal.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use dash_rom::Build;
use framepump::Rom;
use serde_json::Value;
use xtask::{build, cargo, output, say};

use super::{MEBIBYTE, peak};

const SECONDS: &str = "60";
/// The demo shows rooms too, so the game must be in play.
const FIRST_BOSS: &str = "room == 8 and game_state == 1";
const BETWEEN_LOOKS_AT_MEMORY: Duration = Duration::from_millis(100);

pub(super) struct Goal {
    rom: PathBuf,
    reach: String,
    /// Empty for no hint.
    toward: String,
}

struct Try {
    is_reached: bool,
    seconds: f64,
    frames: f64,
    peak_bytes: Option<f64>,
}

/// From the words after each `--goal`.
pub(super) fn of(words: &[String]) -> Result<Vec<Goal>> {
    let goal = |[rom, reach, toward]: &[String; 3]| {
        Rom::open(rom)?;
        Ok(Goal {
            rom: rom.into(),
            reach: reach.clone(),
            toward: toward.clone(),
        })
    };
    words.as_chunks().0.iter().map(goal).collect()
}

/// Dash's first boss, and then the others.
pub(super) fn run(others: Vec<Goal>, seeds: u64) -> Result<()> {
    let folder = output::target_folder("bench")?;
    let framepump = cargo::build_as_installed("framepump")?;
    let dash = Goal {
        rom: folder.join(build::ROM_NAME),
        reach: FIRST_BOSS.to_owned(),
        toward: String::new(),
    };
    build::save(&Build::new(), &dash.rom)?;
    say!(
        "{:32}{:>9}{:>11}{:>12}{:>15}{:>10}",
        format!("To a goal, in {SECONDS} s on one core"),
        "reached",
        "median s",
        "longest s",
        "median frames",
        "peak MiB"
    );
    for goal in [dash].into_iter().chain(others) {
        let tries = (1..=seeds).map(|seed| goal.try_once(&framepump, &folder, seed));
        let tries = tries.collect::<Result<Vec<_>>>()?;
        let sorted = |figure: fn(&Try) -> Option<f64>| {
            let mut figures = Vec::from_iter(tries.iter().filter_map(figure));
            figures.sort_by(f64::total_cmp);
            figures
        };
        let seconds = sorted(|it| Some(it.seconds));
        let frames = sorted(|it| Some(it.frames));
        let peak = sorted(|it| it.peak_bytes).pop();
        let reached = tries.iter().filter(|it| it.is_reached).count();
        say!(
            "  {:30}{:>9}{:>11.1}{:>12.1}{:>15.0}{:>10}",
            goal.rom.file_stem().unwrap_or_default().to_string_lossy(),
            format!("{reached} of {seeds}"),
            seconds[seconds.len() / 2],
            seconds[seconds.len() - 1],
            frames[frames.len() / 2],
            peak.map_or("unknown".to_owned(), |bytes| format!(
                "{:.0}",
                bytes / MEBIBYTE
            ))
        );
    }
    Ok(())
}

impl Goal {
    fn try_once(&self, framepump: &Path, folder: &Path, seed: u64) -> Result<Try> {
        let path = folder.join("hunt.json");
        let mut command = Command::new(framepump);
        command
            .args(["hunt", "--json", "--region", "ntsc", "--seconds", SECONDS])
            .args(["--seed", &seed.to_string(), "--reach", &self.reach])
            .arg(&self.rom)
            .arg("--out")
            .arg(folder)
            .env("RAYON_NUM_THREADS", "1")
            .stdout(File::create(&path)?);
        if !self.toward.is_empty() {
            command.args(["--toward", &self.toward]);
        }
        let mut child = command.spawn().context("cannot run framepump")?;
        let peak_bytes = peak::bytes(&child, BETWEEN_LOOKS_AT_MEMORY);
        let code = child.wait()?.code();
        let report = fs::read_to_string(path)?;
        ensure!(
            matches!(code, Some(0 | 1)),
            "framepump hunt failed: {}",
            report.trim()
        );

        let report: Value = serde_json::from_str(&report)?;
        let figure = |value: &Value| value.as_f64().context("the hunt's report lacks a figure");
        // On tetanes the time of exploring is not told apart from that of shortening.
        let timed = if report["fallback"].is_null() {
            &report["quick"]
        } else {
            &report
        };
        Ok(Try {
            is_reached: code == Some(0),
            seconds: figure(&timed["seconds"])?,
            frames: figure(&report["frames"])?,
            peak_bytes,
        })
    }
}
