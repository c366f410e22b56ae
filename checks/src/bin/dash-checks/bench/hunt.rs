//! The speed of `framepump hunt` on one core, beside Nestopia's on the same ROM.

use std::path::PathBuf;

use anyhow::{Context, Result};
use xtask::say;

use super::games;
use crate::libretro::find_nestopia;

const HUNT_SECONDS: &str = "10";

pub(super) fn run(other_roms: &[PathBuf]) -> Result<()> {
    let (nestopia, games) = (find_nestopia()?, games::all(other_roms)?);
    say!(
        "{:32}{:>12}{:>12}{:>12}",
        "Frames a second, on one core",
        "Nestopia",
        "hunt",
        "x Nestopia"
    );
    for game in games {
        let game = game?;
        let peer = game.speed_of(game.start(&nestopia)?)?;
        let flags = [
            "--seconds".as_ref(),
            HUNT_SECONDS.as_ref(),
            "--out".as_ref(),
            game.folder.as_ref(),
        ];
        let report = game.report_of("hunt", &flags)?;
        let figure = |name| {
            report[name]
                .as_f64()
                .context("the hunt's report lacks a figure")
        };
        let rate = figure("frames")? / figure("seconds")?;
        say!(
            "  {:30}{peer:>12.0}{rate:>12.0}{:>12.1}",
            game.name,
            rate / peer
        );
    }
    Ok(())
}
