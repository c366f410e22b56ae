//! `cargo xtask`.

use std::{env, process::ExitCode};

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser};
use xtask::{build, dist, heavy, play};

/// Builds, plays and checks the Dash cartridge.
///
/// Exits 0 when all is well, 1 when the source, a script or a check is at fault, and 2 when the
/// command could not run. Set DASH_OUTPUT to a folder to have the commands write there in place
/// of target. The commands from shot on compile an emulator first, which takes some minutes once.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Write target/rom/dash.nes and its symbol files, and print the space left and the bytes by part
    Build(build::Arguments),
    /// Build the cartridge and open it in an installed emulator
    ///
    /// Set DASH_EMULATOR to a program's name or path to choose which.
    Play(play::Arguments),
    /// Write target/dist/dash.zip, with the ROM, the players' manual and the licence
    Dist,
}

fn main() -> ExitCode {
    run().unwrap_or_else(|error| xtask::fail(&error, false))
}

fn run() -> Result<ExitCode> {
    let arguments = Vec::from_iter(env::args_os().skip(1));
    if heavy::is_asked_for(&arguments) {
        return heavy::run(&arguments);
    }
    // Listed for the help and its suggestions. Their own program reads their arguments.
    let listed = heavy::COMMANDS.map(|(name, about)| clap::Command::new(name).about(about));
    let matches = Command::command().subcommands(listed).get_matches();
    match Command::from_arg_matches(&matches)? {
        Command::Build(arguments) => drop(build::run(&arguments)?),
        Command::Play(arguments) => play::run(&arguments)?,
        Command::Dist => dist::run()?,
    }
    Ok(ExitCode::SUCCESS)
}
