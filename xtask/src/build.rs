//! `cargo xtask build`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use dash_rom::{Build, Cartridge, GENERATED_DIR, Part};

use crate::{
    output::{self, target_folder},
    say,
};

/// The name of the game's file.
pub const ROM_NAME: &str = "dash.nes";

/// The settings that a command builds the cartridge with.
#[derive(clap::Args)]
#[group(id = "settings")]
pub struct Arguments {
    /// Override a setting, as in -D PROTECT_MS=500
    #[arg(short = 'D', value_name = "NAME=VALUE", value_parser = parse_define)]
    defines: Vec<(String, i64)>,
}

impl Arguments {
    /// The checkout's cartridge, with the overrides.
    pub fn build(&self) -> Build {
        let mut build = Build::new();
        for (name, value) in &self.defines {
            build.define(name, *value);
        }
        build
    }
}

/// Returns the path of the ROM.
pub fn run(arguments: &Arguments) -> Result<PathBuf> {
    let path = target_folder("rom")?.join(ROM_NAME);
    let cartridge = save(&arguments.build(), &path)?;
    print_usage(&cartridge)?;
    print_parts(&cartridge);
    Ok(path)
}

/// Writes a ROM, and its symbol files beside it.
pub fn save(build: &Build, path: &Path) -> Result<Cartridge> {
    let cartridge = build.run()?;
    for warning in cartridge.output().warnings() {
        eprintln!("{warning}");
    }
    cartridge.output().save(path)?;
    save_generated(&cartridge)?;
    say!("wrote {}", path.display());
    Ok(cartridge)
}

/// The debug info names these sources, so a debugger must be able to open them.
fn save_generated(cartridge: &Cartridge) -> Result<()> {
    let folder = target_folder("generated")?;
    for (path, bytes) in cartridge.files() {
        if let Ok(name) = path.strip_prefix(GENERATED_DIR) {
            output::write(&folder.join(name), bytes)?;
        }
    }
    Ok(())
}

fn print_usage(cartridge: &Cartridge) -> Result<()> {
    say!("{:<9} {:>6} {:>6} {:>6}", "bytes", "used", "free", "size");
    for (title, name) in [
        ("PRG", "PRG"),
        ("CHR", "CHR"),
        ("zero page", "ZP"),
        ("RAM", "RAM"),
    ] {
        let area = cartridge
            .output()
            .areas()
            .iter()
            .find(|area| area.name == name);
        let area = area.with_context(|| format!("the linker config has no memory area {name}"))?;
        // CHR is as large as the build has padded it to be.
        let (used, size) = match name {
            "CHR" => (
                Part::ALL
                    .map(|part| cartridge.used(part, name))
                    .iter()
                    .sum(),
                area.used,
            ),
            _ => (area.used, area.size),
        };
        say!("{title:<9} {used:>6} {:>6} {size:>6}", size - used);
    }
    Ok(())
}

fn print_parts(cartridge: &Cartridge) {
    say!("\nbytes used      PRG  share    CHR  zero page    RAM");
    for part in Part::ALL {
        let [prg, chr, zero_page, ram] =
            ["PRG", "CHR", "ZP", "RAM"].map(|area| cartridge.used(part, area));
        let share = part.share();
        say!("{part:<12} {prg:>6} {share:>6} {chr:>6} {zero_page:>10} {ram:>6}");
    }
}

fn parse_define(text: &str) -> Result<(String, i64), String> {
    let (name, value) = text
        .split_once('=')
        .ok_or("expected NAME=VALUE, as in PROTECT_MS=500")?;
    let number = match value.strip_prefix('$').or(value.strip_prefix("0x")) {
        Some(digits) => i64::from_str_radix(digits, 16),
        None => value.parse(),
    };
    Ok((
        name.to_owned(),
        number.map_err(|_| format!("`{value}` is not a whole number"))?,
    ))
}
