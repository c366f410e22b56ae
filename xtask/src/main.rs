//! `cargo xtask`.

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use xtask::{build, dist, heavy, play, web};

/// Builds, plays and checks the Dash cartridge.
///
/// Exits 0 when all is well, 1 when the source, a script or a check is at fault, and 2 when the
/// command could not run. Set DASH_OUTPUT to a folder to have the commands write there in place
/// of target. All but build, play, dist and web need an emulator, which takes some minutes to compile once.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Write target/rom/dash.nes and its symbol files, and print the space left and the bytes by part
    Build(build::Arguments),
    /// Build the cartridge and open it in an installed emulator, or else in the browser
    ///
    /// Set DASH_EMULATOR to a program's name or path to choose which.
    Play(play::Arguments),
    #[command(flatten)]
    Heavy(heavy::Command),
    /// Write target/dist/dash.zip, with the ROM, the players' manual and the licence
    Dist,
    /// Write target/web, a folder of static files that plays the game in a browser
    ///
    /// It needs Rust's WebAssembly target: rustup target add wasm32-unknown-unknown
    Web(web::Arguments),
}

fn main() -> ExitCode {
    run().unwrap_or_else(|error| xtask::fail(&error, false))
}

fn run() -> Result<ExitCode> {
    match Command::parse() {
        Command::Build(arguments) => drop(build::run(&arguments)?),
        Command::Play(arguments) => play::run(&arguments)?,
        Command::Heavy(_) => return heavy::run(),
        Command::Dist => dist::run()?,
        Command::Web(arguments) => drop(web::run(&arguments)?),
    }
    Ok(ExitCode::SUCCESS)
}
