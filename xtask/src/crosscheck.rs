//! `cargo xtask crosscheck`: our assembler and our emulator, against independent ones.

mod assembler;
mod emulator;
mod fceux;
mod player;
mod routes;

use std::path::PathBuf;

use anyhow::Result;
use dash_checks::Cart;
use dash_rom::Build;

use crate::{build, programs::find_nestopia};

/// A second build, whose protection is one tick short. Each comparison must tell it from the first.
const OVERRIDE: (&str, i64) = ("PROTECT_MS", 983);

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Nestopia's libretro core, if it is not in one of the usual places
    #[arg(long, value_name = "PATH")]
    core: Option<PathBuf>,
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    let toolchain = assembler::Toolchain::find()?;
    let core = arguments.core.clone().map_or_else(find_nestopia, Ok)?;
    let fceux = fceux::Fceux::find()?;
    let folder = build::target_folder("crosscheck")?;
    let shipped = Build::new().run()?;
    let variant = Build::new().define(OVERRIDE.0, OVERRIDE.1).run()?;
    toolchain.check(&folder, &shipped, &variant)?;
    let cart = Cart::build(&Build::new())?;
    emulator::check(&core, &folder, cart.rom(), &dash_checks::load(&variant)?)?;
    routes::check(&core, &fceux, &folder, &cart)
}

fn override_flag() -> String {
    format!("-D {}={}", OVERRIDE.0, OVERRIDE.1)
}
