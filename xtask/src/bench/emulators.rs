//! Times whole emulators on the game, from power-on to the ending. Both draw and sound.

use std::{fs, path::Path, time::Instant};

use anyhow::{Context, Result, bail, ensure};
use dash_checks::{Cart, State};
use framepump::{Buttons, Console, Memory, PowerOnRam, RAM_SIZE, Region, Script};

use crate::{CheckFailed, build, libretro::Core};

/// The frames that a boot or a room change may take.
const PATIENCE: u32 = 200;
/// Until then, RAM may still be power-on noise.
const BOOT_FRAMES: u32 = 20;

/// Frames a second.
pub(super) fn tetanes(cart: &Cart, routes: &[Script]) -> Result<f64> {
    let mut console = Console::new(cart.rom(), Region::Ntsc, PowerOnRam::Zeros)?;
    play("tetanes", cart, routes, |buttons| {
        console.step(buttons);
        *console.ram()
    })
}

/// Frames a second.
pub(super) fn libretro(core: &Path, cart: &Cart, routes: &[Script]) -> Result<f64> {
    let path = build::target_folder("bench")?.join("dash.nes");
    fs::write(&path, cart.rom().bytes())
        .with_context(|| format!("cannot write {}", path.display()))?;
    let mut emulator = Core::start(core, &path, &[(c"nestopia_favored_system", c"ntsc")])?;
    play(&core.display().to_string(), cart, routes, |buttons| {
        emulator.step(buttons);
        *emulator.ram()
    })
}

/// An emulator that does not get to the ending did other work, so its speed would mean nothing.
fn play(
    name: &str,
    cart: &Cart,
    routes: &[Script],
    mut step: impl FnMut(Buttons) -> [u8; RAM_SIZE],
) -> Result<f64> {
    let game_state = usize::from(cart.rom().symbols().address("game_state")?.0);
    let (began, mut frames) = (Instant::now(), 0);
    let mut is_in = |state: State, buttons| {
        frames += 1;
        step(buttons)[game_state] == state as u8
    };
    for frame in 1..=BOOT_FRAMES {
        is_in(
            State::Title,
            if frame == BOOT_FRAMES {
                Buttons::START
            } else {
                Buttons::NONE
            },
        );
    }
    for (number, route) in (1..).zip(routes) {
        let has_entered = (0..PATIENCE).any(|_| is_in(State::Playing, Buttons::NONE));
        if !has_entered || route.inputs().all(|buttons| is_in(State::Playing, buttons)) {
            bail!(CheckFailed(format!(
                "on {name}, the route of room {number} does not reach the door"
            )));
        }
    }
    ensure!(
        is_in(State::Ending, Buttons::NONE),
        CheckFailed(format!("on {name}, the routes do not reach the ending"))
    );
    Ok(f64::from(frames) / began.elapsed().as_secs_f64())
}
