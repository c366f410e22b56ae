//! The commands that need an emulator. They are a program of their own, in `checks/`, so that a
//! ROM can be built without compiling one.

pub mod arguments;

use std::{
    env,
    process::{self, ExitCode},
};

use anyhow::{Context, Result};

use self::arguments::{Bench, Crosscheck, Prove, Shot, Solve, Verify};
use crate::cargo;

const PROGRAM: &str = "dash-checks";

/// The commands of `cargo xtask` that need an emulator.
#[derive(clap::Parser)]
#[command(bin_name = "cargo xtask")]
pub enum Command {
    /// Play scripted input, and save the last frame as a PNG or every frame as a GIF
    Shot(Shot),
    /// Measure every window in every region, audit the sizes, and check null strategies, determinism and lag
    Verify(Verify),
    /// Find a way through each room without a hit, save it in rom/routes, and draw it
    Solve(Solve),
    /// Search each room for an unfair respawn, a broken invariant, a dead end or a route that needs exact timing
    Prove(Prove),
    /// Measure the worst frame's cycles, the search and the hunt beside Nestopia, and dash-asm beside ca65
    Bench(Bench),
    /// Compare the assembler with ca65 and ld65, and the emulator with Nestopia and FCEUX
    Crosscheck(Crosscheck),
}

/// Builds the program if it is out of date, and gives it this one's arguments.
pub fn run() -> Result<ExitCode> {
    let program = cargo::build_as_tested(PROGRAM)?;
    let status = (process::Command::new(&program)
        .args(env::args_os().skip(1))
        .status())
    .with_context(|| format!("cannot start {}", program.display()))?;
    let code = status.code().and_then(|code| u8::try_from(code).ok());
    (code.map(ExitCode::from)).with_context(|| format!("{PROGRAM} ended with {status}"))
}
