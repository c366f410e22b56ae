//! `cargo xtask crosscheck`: our assembler and our emulator, against independent ones.

mod accuracy;
mod assembler;
mod emulator;
mod fceux;
mod generated;
mod installed;
mod player;
mod routes;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use dash_checks::Cart;
use dash_rom::Build;
use xtask::{output, say};

use self::installed::Installed;
use crate::{cc65::Toolchain, libretro::find_nestopia};

/// A second build, whose protection is one tick short. Each comparison must tell it from the first.
const OVERRIDE: (&str, i64) = ("PROTECT_MS", 983);

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// What to compare; asm and emulators if there is none
    subject: Option<Subject>,
    /// For accuracy: a folder that holds the public test ROMs, at any depth
    #[arg(value_name = "DIR", required_if_eq("subject", "accuracy"))]
    roms: Option<PathBuf>,
    /// How many generated programs to build with both assemblers
    #[arg(long, value_name = "N", default_value_t = 150, value_parser = clap::value_parser!(u64).range(1..))]
    programs: u64,
    /// The seed of the first of them
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Nestopia's libretro core, if it is not in one of the usual places
    #[arg(long, value_name = "PATH")]
    core: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Subject {
    /// dash-asm with ca65 and ld65
    Asm,
    /// framepump with Nestopia and FCEUX
    Emulators,
    /// The console of nes/ with the hardware, by public test ROMs
    Accuracy,
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    if let Some(roms) = &arguments.roms {
        ensure!(
            arguments.subject == Some(Subject::Accuracy),
            "only `crosscheck accuracy` takes a folder"
        );
        return accuracy::check(roms);
    }
    let folder = output::target_folder("crosscheck")?;
    let shipped = Build::new().run()?;
    let variant = Build::new().define(OVERRIDE.0, OVERRIDE.1).run()?;
    if arguments.subject != Some(Subject::Emulators) {
        let (toolchain, installed) = (Toolchain::find()?, Installed::build()?);
        assembler::check(&toolchain, &installed, &folder, &shipped, &variant)?;
        generated::check(
            &toolchain,
            &installed,
            &folder,
            arguments.seed..arguments.seed.saturating_add(arguments.programs),
        )?;
        say!("ca65, a release build of dash-asm: the same bytes for each of those");
    }
    if arguments.subject == Some(Subject::Asm) {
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
