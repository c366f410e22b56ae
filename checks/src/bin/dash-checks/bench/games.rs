//! The games that the console and the hunt are timed on, each with the input that lint chooses for it.

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use dash_rom::Build;
use framepump::{Movie, Region, Rom};
use serde_json::Value;
use xtask::{build, cargo, output};

use crate::libretro::Core;

/// In the game's folder.
pub(super) const MOVIE: &str = "lint.fm2";

pub(super) struct Game {
    pub(super) name: String,
    pub(super) rom: Rom,
    pub(super) movie: Movie,
    pub(super) folder: PathBuf,
    path: PathBuf,
    framepump: PathBuf,
}

/// Dash, and then the others. Each is made ready as it is taken, in the same folder.
pub(super) fn all(others: &[PathBuf]) -> Result<impl Iterator<Item = Result<Game>>> {
    let (folder, framepump) = (
        output::target_folder("bench")?,
        cargo::build_as_installed("framepump")?,
    );
    let dash = folder.join(build::ROM_NAME);
    build::save(&Build::new(), &dash)?;
    Ok([dash]
        .into_iter()
        .chain(others.iter().cloned())
        .map(move |path| {
            let (rom, movie) = (Rom::open(&path)?, folder.join(MOVIE));
            report_of(
                &framepump,
                "lint",
                &path,
                &["--record".as_ref(), movie.as_ref()],
            )?;
            Ok(Game {
                name: path
                    .file_stem()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into(),
                rom,
                movie: Movie::open(movie)?,
                folder: folder.clone(),
                path,
                framepump: framepump.clone(),
            })
        }))
}

impl Game {
    /// Runs `framepump` on one thread, and gives what it printed.
    pub(super) fn report_of(&self, subcommand: &str, arguments: &[&OsStr]) -> Result<Value> {
        report_of(&self.framepump, subcommand, &self.path, arguments)
    }

    pub(super) fn start(&self, core: &Path) -> Result<Core> {
        Core::for_region(core, &self.folder, &self.rom, Region::Ntsc)
    }

    /// In frames a second.
    pub(super) fn speed_of(&self, mut core: Core) -> Result<f64> {
        self.speed(|| {
            self.movie
                .inputs()
                .iter()
                .for_each(|&buttons| core.step(buttons));
            Ok(())
        })
    }

    /// In frames a second, of something that plays the movie once.
    pub(super) fn speed(&self, play: impl FnOnce() -> Result<()>) -> Result<f64> {
        let began = Instant::now();
        play()?;
        Ok(self.movie.inputs().len() as f64 / began.elapsed().as_secs_f64())
    }
}

fn report_of(
    framepump: &Path,
    subcommand: &str,
    rom: &Path,
    arguments: &[&OsStr],
) -> Result<Value> {
    let output = Command::new(framepump)
        .args([subcommand, "--json", "--region", "ntsc"])
        .arg(rom)
        .args(arguments)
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
