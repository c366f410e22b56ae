//! Times whole emulators on the game, from power-on to the ending. Both draw and sound.

use std::{path::Path, time::Instant};

use anyhow::Result;
use dash_checks::{Cart, Check, frames::Run};
use framepump::{Buttons, Console, Memory, PowerOnRam, RAM_SIZE, Region};
use xtask::output;

use crate::libretro::Core;

/// Frames a second.
pub(super) fn tetanes(cart: &Cart, run: &Run) -> Result<f64> {
    let mut console = Console::new(cart.rom(), Region::Ntsc, PowerOnRam::Zeros)?;
    play("tetanes", run, |buttons| {
        console.try_step(buttons)?;
        Ok(*console.ram())
    })
}

/// Frames a second.
pub(super) fn libretro(core: &Path, cart: &Cart, run: &Run) -> Result<f64> {
    let folder = output::target_folder("bench")?;
    let mut emulator = Core::for_region(core, &folder, cart.rom(), Region::Ntsc)?;
    play(&core.display().to_string(), run, |buttons| {
        emulator.step(buttons);
        Ok(*emulator.ram())
    })
}

/// An emulator that goes astray did other work, so its speed would mean nothing.
fn play(name: &str, run: &Run, step: impl FnMut(Buttons) -> Check<[u8; RAM_SIZE]>) -> Result<f64> {
    let began = Instant::now();
    run.compare(name, step)?;
    Ok(f64::from(run.end.frame().0) / began.elapsed().as_secs_f64())
}
