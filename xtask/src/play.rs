//! `cargo xtask play`.

mod browser;

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};

use crate::{
    build, output,
    programs::{find_libretro_core, find_program},
    rooms::find_room,
    say,
};

const EMULATOR_VARIABLE: &str = "DASH_EMULATOR";
/// In order of preference. Each takes a ROM as its only argument.
const EMULATORS: [&str; 8] = [
    "Mesen", "mesen", "fceux", "fceux64", "nestopia", "ares", "punes", "mednafen",
];
const RETROARCH_CORES: [&str; 3] = ["mesen", "nestopia", "fceumm"];

/// What to play.
#[derive(clap::Args)]
pub struct Arguments {
    /// Start in this room, with no title: its number, from 1, or its name or file in rom/rooms
    #[arg(long, value_name = "ROOM", allow_negative_numbers = true)]
    room: Option<String>,
    /// Play in the browser even if an emulator is installed, and rebuild whenever a source is saved
    #[arg(long)]
    browser: bool,
    /// Only print the browser's link
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    settings: build::Arguments,
}

/// Builds the cartridge, and waits for the emulator or the server that shows it.
pub fn run(arguments: &Arguments) -> Result<()> {
    let build = || match &arguments.room {
        Some(room) => build_for_room(&arguments.settings, room),
        None => build::run(&arguments.settings),
    };
    let rom = build()?;
    let Some(mut emulator) = find_emulator().filter(|_| !arguments.browser) else {
        if !arguments.browser {
            say!(
                "found no NES emulator, so it plays in the browser; {EMULATOR_VARIABLE} names one"
            );
        }
        return browser::play(&rom, arguments.no_open, build);
    };
    let name = Path::new(emulator.get_program()).display().to_string();
    say!("opening it in {name}");
    let status = emulator.arg(&rom).status().with_context(|| {
        format!("cannot start `{name}` ({EMULATOR_VARIABLE} takes a program's name or path alone)")
    })?;
    ensure!(status.success(), "{name} ended with {status}");
    Ok(())
}

/// The cartridge is not the game, so it gets a folder and a name of its own.
fn build_for_room(settings: &build::Arguments, wanted: &str) -> Result<PathBuf> {
    let mut build = settings.build();
    let cartridge = build.run()?;
    let room = find_room(cartridge.room_names(), wanted)?;
    let number = room + 1;
    say!("room {number} is {}", cartridge.room_names()[room]);
    build
        .define("FIRST_ROOM", room as i64)
        .define("SKIP_TITLE", 1);
    let path = output::target_folder("play")?.join(format!("room-{number}.nes"));
    build::save(&build, &path)?;
    Ok(path)
}

fn find_emulator() -> Option<Command> {
    if let Some(chosen) = env::var_os(EMULATOR_VARIABLE).filter(|chosen| !chosen.is_empty()) {
        let installed = chosen.to_str().and_then(find_program);
        return Some(Command::new(installed.unwrap_or_else(|| chosen.into())));
    }
    EMULATORS
        .into_iter()
        .find_map(find_program)
        .map(Command::new)
        .or_else(|| {
            let mut retroarch = Command::new(find_program("retroarch")?);
            retroarch
                .arg("-L")
                .arg(RETROARCH_CORES.into_iter().find_map(find_libretro_core)?);
            Some(retroarch)
        })
}
