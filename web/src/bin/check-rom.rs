//! Says why the console cannot run a ROM file, if it cannot, and then exits 1.
//!
//! `cargo xtask web` asks a program so that xtask itself need not be compiled with the console.

use std::{env, error::Error, fs, process::ExitCode};

use framepump_nes::Cartridge;

fn main() -> ExitCode {
    match check() {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("{cause}");
            ExitCode::FAILURE
        }
    }
}

fn check() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).ok_or("usage: check-rom FILE")?;
    Cartridge::new(&fs::read(path)?)?;
    Ok(())
}
