//! The routes must win the game on other emulators, with the same state on every frame.

use std::{panic, path::Path, thread};

use anyhow::{Result, bail};
use dash_checks::{Cart, Check, frames::Run};
use framepump::{Buttons, Movie, Region};
use xtask::say;

use super::fceux::Fceux;
use crate::{CheckFailed, libretro::Core};

/// A control plays this many frames past its fault, which is plenty to show it.
const CONTROL_FRAMES: usize = 60;

pub(super) fn check(core: &Path, fceux: &Fceux, folder: &Path, cart: &Cart) -> Result<()> {
    let runs = Region::ALL.map(|region| Run::record(cart, region));
    let runs = runs.into_iter().collect::<Check<Vec<_>>>()?;
    let (ntsc, rooms) = (&runs[0], cart.rooms().len());
    let spoilt = spoil(ntsc)?;
    let on_nestopia = |run: &Run, movie: &Movie| {
        let mut nestopia = Core::for_region(core, folder, cart.rom(), run.end.region())?;
        let mut inputs = movie.inputs().iter();
        anyhow::Ok(run.compare("Nestopia", |_| {
            nestopia.step(inputs.next().copied().unwrap_or_default());
            Ok(*nestopia.ram())
        }))
    };
    let report = |emulator, run: &Run| {
        let (region, frames) = (run.end.region(), run.end.frame());
        say!(
            "{emulator}, {region}: {rooms} rooms to the ending without a hit, the same through {frames}"
        );
    };

    thread::scope(|scope| {
        // FCEUX is a process of its own, so it can have the other core.
        let on_fceux = scope.spawn(|| {
            let play = |movie| fceux.compare(folder, cart.rom(), ntsc, movie);
            let control = play(&spoilt)?;
            anyhow::Ok((play(&ntsc.movie())?, control))
        });
        for run in &runs {
            on_nestopia(run, &run.movie())??;
            report("Nestopia", run);
        }
        report_control("Nestopia", on_nestopia(ntsc, &spoilt)?)?;

        let outcome = on_fceux.join();
        let (outcome, control) = outcome.unwrap_or_else(|cause| panic::resume_unwind(cause))?;
        outcome?;
        report("FCEUX", ntsc);
        report_control("FCEUX", control)
    })
}

/// The start of the run's movie, with the first press in the first room one frame late.
fn spoil(run: &Run) -> Result<Movie> {
    let (mut console, movie) = (run.starts[0].clone(), run.movie());
    let inputs = &movie.inputs()[console.frame().0 as usize..];
    let press = inputs.iter().position(|&buttons| buttons != Buttons::NONE);
    let press = press.unwrap_or_default();
    for (frame, &buttons) in inputs.iter().enumerate().take(press + CONTROL_FRAMES) {
        console.step(if frame == press {
            Buttons::NONE
        } else {
            buttons
        })?;
    }
    Ok(console.movie())
}

fn report_control(emulator: &str, outcome: Check) -> Result<()> {
    match outcome {
        Err(failure) if failure.message().contains("goes astray") => {
            say!(
                "{emulator}, control: with one press a frame late, {}",
                failure.message()
            );
            Ok(())
        }
        _ => bail!(CheckFailed(format!(
            "control: on {emulator}, the comparison cannot tell a press that is one frame late"
        ))),
    }
}
