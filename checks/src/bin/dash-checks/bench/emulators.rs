//! Times a whole emulator on the game, from power-on to the ending.

use std::{path::Path, time::Instant};

use anyhow::Result;
use dash_checks::{Cart, frames::Run};
use framepump::Region;
use xtask::output;

use crate::libretro::Core;

/// Frames a second. An emulator that goes astray did other work, so that is an error.
pub(super) fn libretro(core: &Path, cart: &Cart, run: &Run) -> Result<f64> {
    let folder = output::target_folder("bench")?;
    let mut emulator = Core::for_region(core, &folder, cart.rom(), Region::Ntsc)?;
    let began = Instant::now();
    run.compare(&core.display().to_string(), |buttons| {
        emulator.step(buttons);
        Ok(*emulator.ram())
    })?;
    Ok(f64::from(run.end.frame().0) / began.elapsed().as_secs_f64())
}
