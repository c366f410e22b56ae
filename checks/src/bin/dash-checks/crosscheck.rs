//! `cargo xtask crosscheck`: our assembler and our emulator, against independent ones.

mod accuracy;
mod assembler;
mod browser;
mod emulator;
mod fceux;
mod generated;
mod installed;
mod player;
mod routes;

use anyhow::{Result, ensure};
use dash_checks::Cart;
use dash_rom::Build;
use xtask::{
    heavy::arguments::{Crosscheck, CrosscheckSubject},
    output, say,
};

use self::installed::Installed;
use crate::{cc65::Toolchain, libretro::find_nestopia};

/// A second build, whose protection is one tick short. Each comparison must tell it from the first.
const OVERRIDE: (&str, i64) = ("PROTECT_MS", 983);

pub(crate) fn run(arguments: &Crosscheck) -> Result<()> {
    if let Some(roms) = &arguments.roms {
        ensure!(
            arguments.subject == Some(CrosscheckSubject::Accuracy),
            "only `crosscheck accuracy` takes a folder"
        );
        return accuracy::check(roms);
    }
    if arguments.subject == Some(CrosscheckSubject::Browser) {
        return browser::check();
    }
    let folder = output::target_folder("crosscheck")?;
    let shipped = Build::new().run()?;
    let variant = Build::new().define(OVERRIDE.0, OVERRIDE.1).run()?;
    if arguments.subject != Some(CrosscheckSubject::Emulators) {
        let (toolchain, installed) = (Toolchain::find()?, Installed::build(&folder)?);
        assembler::check(&toolchain, &installed, &folder, &shipped, &variant)?;
        generated::check(
            &toolchain,
            &installed,
            &folder,
            arguments.seed..arguments.seed.saturating_add(arguments.programs),
        )?;
        say!(
            "ca65, a release build of dash-asm, in one step and through its shims: the same bytes for each of those"
        );
    }
    if arguments.subject == Some(CrosscheckSubject::Asm) {
        return Ok(());
    }
    let core = arguments.core.clone().map_or_else(find_nestopia, Ok)?;
    let fceux = fceux::Fceux::find()?;
    let cart = Cart::build(&Build::new())?;
    emulator::check(&core, &folder, cart.rom(), &dash_checks::load(&variant)?)?;
    routes::check(&core, &fceux, &folder, &cart)
}

fn override_flag() -> String {
    format!("-D {}={}", OVERRIDE.0, OVERRIDE.1)
}
