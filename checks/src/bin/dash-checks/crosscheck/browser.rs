//! `cargo xtask crosscheck browser`. This makes the inputs of `checks/browser/crosscheck.js`.

use std::{fs, path::Path};

use anyhow::{Result, ensure};
use dash_checks::{Cart, frames::Run};
use dash_rom::Build;
use framepump::{Console, Memory, PowerOnRam, Region};
use xtask::{build, output, say, web};

use crate::{CheckFailed, browser::Node};

/// The byte of a header that holds the top of the mapper's number.
const MAPPER_BYTE: usize = 7;

pub(super) fn check() -> Result<()> {
    let node = Node::find()?;
    let folder = output::target_folder("crosscheck/browser")?;
    let cart = Cart::build(&Build::new())?;
    build::save(&Build::new(), &folder.join(build::ROM_NAME))?;
    output::write(&folder.join("run.bin"), native_run(&cart)?)?;
    check_other_games(&cart, &folder.join("other.nes"))?;
    node.run("crosscheck.js", &folder)
}

/// For each frame of the whole game, the pad and then all of RAM.
fn native_run(cart: &Cart) -> Result<Vec<u8>> {
    let movie = Run::record(cart, Region::Ntsc)?.movie();
    let mut console = Console::new(cart.rom(), Region::Ntsc, PowerOnRam::Zeros)?;
    let mut records = Vec::new();
    for &buttons in movie.inputs() {
        console.try_step(buttons)?;
        records.push(buttons.bits());
        records.extend(console.ram());
    }
    Ok(records)
}

/// `web --rom` must publish a game as it is, and refuse one on a mapper that the console lacks.
fn check_other_games(cart: &Cart, path: &Path) -> Result<()> {
    let arguments = web::Arguments {
        rom: Some(path.to_owned()),
    };
    let mut rom = cart.rom().bytes().to_vec();
    let last_tile = rom.len() - 1;
    rom[last_tile] ^= 1;
    output::write(path, &rom)?;
    ensure!(
        fs::read(web::run(&arguments)?.join("game.nes"))? == rom,
        CheckFailed("`web --rom` published another game".to_owned())
    );

    rom[MAPPER_BYTE - 1] &= 0x0F; // the low half of the number
    rom[MAPPER_BYTE] |= 0xF0;
    output::write(path, &rom)?;
    let refusal = web::run(&arguments).err().map(|error| error.to_string());
    ensure!(
        (refusal.as_ref()).is_some_and(|text| text.contains("mapper 240 is not supported")),
        CheckFailed(format!("`web --rom` answered mapper 240 with {refusal:?}"))
    );
    say!("`web --rom` publishes another game, and refuses an unknown mapper");
    Ok(())
}
