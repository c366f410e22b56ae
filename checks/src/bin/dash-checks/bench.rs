//! `cargo xtask bench`: the cartridge's worst frame, and the speed of the console, the search, the
//! hunt and the assembler as ratios to a peer in the same run.

mod assembler;
mod browser;
mod console;
mod emulators;
mod engine;
mod frames;
mod games;
mod goals;
mod hunt;
mod large_source;
mod peak;

use std::{
    path::{Path, PathBuf},
    thread,
};

use anyhow::{Result, bail};
use dash_checks::{Cart, frames::Run, search::RouteFile};
use dash_rom::Build;
use framepump::{Frames, Region};
use xtask::{
    heavy::arguments::{Bench, BenchSubject},
    say,
};

use crate::libretro::find_nestopia;

const MEBIBYTE: f64 = (1 << 20) as f64;

pub(crate) fn run(arguments: &Bench) -> Result<()> {
    let console = || console::run(&nestopia_first(&arguments.cores)?, &arguments.roms);
    let hunt = || {
        let goals = goals::of(&arguments.goals)?;
        hunt::run(&arguments.roms)?;
        say!("");
        goals::run(goals, arguments.seeds)
    };
    match arguments.subject {
        Some(BenchSubject::Frames) => frames::run(Frames(arguments.every)),
        Some(BenchSubject::Console) => console(),
        Some(BenchSubject::Search) => search(arguments),
        Some(BenchSubject::Hunt) => hunt(),
        Some(BenchSubject::Asm) => assembler::run(),
        Some(BenchSubject::Browser) => browser::run(),
        None => {
            console()?;
            say!("");
            search(arguments)?;
            say!("");
            assembler::run()?;
            say!("");
            hunt()?;
            say!("");
            frames::run(Frames(arguments.every))
        }
    }
}

fn search(arguments: &Bench) -> Result<()> {
    let cores = nestopia_first(&arguments.cores)?;
    let cart = Cart::build(&Build::new())?;
    let routes = cart
        .rooms()
        .into_iter()
        .map(|room| RouteFile::of(&cart, room).read());
    let routes = routes.collect::<Result<Vec<_>, _>>()?;
    let run = Run::record(&cart, Region::Ntsc)?;
    let threads = thread::available_parallelism()?;

    let mut peers = Vec::new();
    for core in &cores {
        peers.push((core_name(core), emulators::libretro(core, &cart, &run)?));
    }
    let nestopia = peers[0].1;
    say!(
        "{:32}{:>12}{:>12}",
        "The routes of every room",
        "a second",
        "x Nestopia"
    );
    let row = |title: &str, rate: f64| say!("  {title:30}{rate:>12.0}{:>12.2}", rate / nestopia);
    for (name, rate) in &peers {
        row(&format!("{name}, frames"), *rate);
    }
    let replay = engine::replay(&cart, &routes)?;
    row("replay, ticks", replay.ticks_per_second);
    let [one, all] = engine::search(&cart, &routes, threads)?;
    row("search on 1 thread, ticks", one);
    row(&format!("search on {threads} threads, ticks"), all);
    say!(
        "  {threads} threads search {:.2} times as fast as one",
        all / one
    );
    say!(
        "  a tick takes {} cycles of the 6502, and at worst {}",
        replay.mean.0,
        replay.worst.0
    );

    say!(
        "\n{:32}{:>12}{:>12}{:>12}{:>12}",
        "One exact search, by millions",
        "us a state",
        "us a tick",
        "peak MiB",
        "B a state"
    );
    for mark in engine::grow(&cart, arguments.millions)? {
        let bytes = mark.peak_bytes as f64;
        say!(
            "  {:<30}{:>12.2}{:>12.2}{:>12.0}{:>12.0}",
            mark.states / engine::MILLION,
            mark.seconds_per_state * 1e6,
            mark.seconds_per_tick * 1e6,
            bytes / MEBIBYTE,
            bytes / mark.states as f64
        );
    }
    Ok(())
}

fn core_name(core: &Path) -> String {
    core.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .replace("_libretro", "")
}

fn nestopia_first(given: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let is_nestopia = |core: &PathBuf| {
        core.file_name()
            .is_some_and(|name| name.to_string_lossy().starts_with("nestopia"))
    };
    let (mut cores, others): (Vec<_>, Vec<_>) = given.iter().cloned().partition(is_nestopia);
    if cores.is_empty() {
        cores.push(find_nestopia()?);
    }
    cores.extend(others);
    // Building what is to be measured takes minutes, so a wrong path is told first.
    if let Some(core) = cores.iter().find(|core| !core.is_file()) {
        bail!(
            "cannot run {} as a libretro core: there is no such file",
            core.display()
        );
    }
    Ok(cores)
}
