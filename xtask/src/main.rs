//! The commands behind `cargo xtask`.

/// `println!` that does not panic on a closed pipe, as after `| head`.
macro_rules! say {
    ($($argument:tt)*) => {{
        use std::io::Write as _;
        let _ = writeln!(std::io::stdout(), $($argument)*);
    }};
}

mod bench;
mod breaches;
mod build;
mod cc65;
mod crosscheck;
mod dist;
mod libretro;
mod play;
mod programs;
mod progress;
mod prove;
mod shot;
mod solve;
mod verify;

use std::process::ExitCode;

use clap::Parser;

/// Builds, plays and checks the Dash cartridge.
///
/// Exits 0 when all is well, 1 when the source, a script or a check is at fault, and 2 when the
/// command could not run. Set DASH_OUTPUT to a folder to have the commands write there in place
/// of target.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Write target/rom/dash.nes and its symbol files, and print the space left and the bytes by part
    Build(build::Arguments),
    /// Build the cartridge and open it in an installed emulator
    ///
    /// Set DASH_EMULATOR to a program's name or path to choose which.
    Play(play::Arguments),
    /// Play scripted input, and save the last frame as a PNG or every frame as a GIF
    Shot(shot::Arguments),
    /// Measure every window in every region, audit the sizes, and check null strategies, determinism and lag
    Verify(verify::Arguments),
    /// Find a way through each room without a hit, save it in rom/routes, and draw it
    Solve(solve::Arguments),
    /// Search each room for an unfair respawn, a broken invariant, a dead end or an inhuman route
    Prove(prove::Arguments),
    /// Measure the worst frame's cycles, the search and the hunt beside Nestopia, and dash-asm beside ca65
    Bench(bench::Arguments),
    /// Compare the assembler with ca65 and ld65, and the emulator with Nestopia and FCEUX
    Crosscheck(crosscheck::Arguments),
    /// Write target/dist/dash.zip, with the ROM, the players' manual and the licence
    Dist,
}

/// A check ran and did not pass.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct CheckFailed(String);

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Build(arguments) => build::run(&arguments).map(drop),
        Command::Play(arguments) => play::run(&arguments),
        Command::Shot(arguments) => shot::run(&arguments),
        Command::Verify(arguments) => verify::run(&arguments),
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Prove(arguments) => prove::run(&arguments),
        Command::Bench(arguments) => bench::run(&arguments),
        Command::Crosscheck(arguments) => crosscheck::run(&arguments),
        Command::Dist => dist::run(),
    };
    let Err(error) = outcome else {
        return ExitCode::SUCCESS;
    };
    // The assembler's reports bring their own heading.
    let message = format!("{error:#}");
    eprintln!(
        "error: {}",
        message.strip_prefix("error: ").unwrap_or(&message)
    );
    ExitCode::from(if is_input_fault(&error) { 1 } else { 2 })
}

fn is_input_fault(error: &anyhow::Error) -> bool {
    error.is::<CheckFailed>()
        || error.is::<framepump::Failure>()
        || error
            .downcast_ref()
            .is_some_and(dash_rom::Error::is_source_fault)
        || error
            .downcast_ref()
            .is_some_and(framepump::Error::is_input_fault)
}
