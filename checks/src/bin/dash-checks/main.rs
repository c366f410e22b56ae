//! The commands of `cargo xtask` that need an emulator. xtask builds and starts this program.

mod bench;
mod breaches;
mod browser;
mod cc65;
mod crosscheck;
mod libretro;
mod progress;
mod prove;
mod shot;
mod solve;
mod verify;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use xtask::heavy::Command;

/// A check ran and did not pass.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct CheckFailed(String);

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => xtask::fail(&error, is_input_fault(&error)),
    }
}

fn run() -> Result<()> {
    match Command::parse() {
        Command::Shot(arguments) => shot::run(&arguments),
        Command::Verify(arguments) => verify::run(&arguments),
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Prove(arguments) => prove::run(&arguments),
        Command::Bench(arguments) => bench::run(&arguments),
        Command::Crosscheck(arguments) => crosscheck::run(&arguments),
    }
}

fn is_input_fault(error: &anyhow::Error) -> bool {
    error.is::<CheckFailed>()
        || error.is::<framepump::Failure>()
        || error
            .downcast_ref()
            .is_some_and(framepump::Error::is_input_fault)
}
