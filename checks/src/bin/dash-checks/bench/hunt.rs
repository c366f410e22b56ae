//! The speed of `framepump hunt` on one core, beside Nestopia's on the same ROM.

use std::{
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use dash_rom::Build;
use framepump::{Movie, Region, Rom};
use serde_json::Value;
use xtask::{build, cargo, output, say};

use crate::libretro::{Core, find_nestopia};

const HUNT_SECONDS: &str = "10";

pub(super) fn run(other_roms: &[PathBuf]) -> Result<()> {
    let (nestopia, folder) = (find_nestopia()?, output::target_folder("bench")?);
    let framepump = cargo::build_as_tested("framepump")?;
    let dash = folder.join(build::ROM_NAME);
    build::save(&Build::new(), &dash)?;
    say!(
        "{:32}{:>12}{:>12}{:>12}",
        "Frames a second, on one core",
        "Nestopia",
        "hunt",
        "x Nestopia"
    );
    for rom in [&dash].into_iter().chain(other_roms) {
        // Nestopia plays the input that `framepump lint` chooses.
        let movie = folder.join("lint.fm2");
        report_of(&framepump, "lint", rom, &["--record"], &movie)?;
        let peer = play(&nestopia, rom, &Movie::open(movie)?, &folder)?;
        let flags = ["--seconds", HUNT_SECONDS, "--out"];
        let report = report_of(&framepump, "hunt", rom, &flags, &folder)?;
        let number = |value: &Value| value.as_f64().context("the hunt's report lacks a figure");
        let fallback = report["fallback"].as_str();
        // The quick console's own time leaves out the comparisons, which grow rare in a longer hunt.
        let part = if fallback.is_some() {
            &report
        } else {
            &report["quick"]
        };
        let rate = number(&part["frames"])? / number(&part["seconds"])?;
        let name = rom.file_name().unwrap_or_default().to_string_lossy();
        say!("  {name:30}{peer:>12.0}{rate:>12.0}{:>12.1}", rate / peer);
        if let Some(cause) = fallback {
            say!("    on the full console: {cause}");
        }
    }
    Ok(())
}

/// Nestopia's frames a second.
fn play(core: &Path, rom: &Path, movie: &Movie, folder: &Path) -> Result<f64> {
    let mut emulator = Core::for_region(core, folder, &Rom::open(rom)?, Region::Ntsc)?;
    let began = Instant::now();
    movie
        .inputs()
        .iter()
        .for_each(|&buttons| emulator.step(buttons));
    Ok(movie.inputs().len() as f64 / began.elapsed().as_secs_f64())
}

/// The last flag takes `path`.
fn report_of(
    framepump: &Path,
    subcommand: &str,
    rom: &Path,
    flags: &[&str],
    path: &Path,
) -> Result<Value> {
    let output = Command::new(framepump)
        .args([subcommand, "--json", "--region", "ntsc"])
        .arg(rom)
        .args(flags)
        .arg(path)
        .env("RAYON_NUM_THREADS", "1")
        .output()
        .context("cannot run framepump")?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(
        matches!(output.status.code(), Some(0 | 1)),
        "framepump {subcommand} failed: {}",
        errors.trim()
    );
    Ok(serde_json::from_slice(&output.stdout)?)
}
