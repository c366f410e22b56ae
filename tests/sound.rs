//! Sound effects are heard, and stop. Measured on the console's audio.

use dash_checks::{Cart, Check, Machine, Mode};
use framepump::{Buttons, Console, Frames, Memory, Registers};

use crate::movement::FLAT;

holds![
    every_effect_is_heard_and_then_stops,
    a_jump_sounds_and_then_the_game_is_silent
];

const SILENT: f32 = 0.002;
const HEARD: f32 = 0.02;

/// The swing of the samples in each of the next frames.
fn loudness(console: &mut Console, frames: u32) -> Vec<f32> {
    let swing = |samples: &[f32]| {
        let high = samples.iter().copied().fold(f32::MIN, f32::max);
        high - samples.iter().copied().fold(f32::MAX, f32::min)
    };
    (0..frames)
        .map(|_| {
            console.step(Buttons::NONE);
            swing(console.sound())
        })
        .collect()
}

fn expect_a_sound_that_stops(console: &mut Console, what: &str, frames: u32) -> Check {
    let swings = loudness(console, frames);
    if swings[..3].iter().all(|&swing| swing < HEARD) {
        return Err(console.fail(format!("{what} is not heard: {swings:?}")));
    }
    if swings[swings.len() - 3..]
        .iter()
        .any(|&swing| swing > SILENT)
    {
        return Err(console.fail(format!("{what} does not stop: {swings:?}")));
    }
    Ok(())
}

fn every_effect_is_heard_and_then_stops(cart: &Cart) -> Check {
    let mut quiet = cart.with_room(FLAT)?.start(Machine::NTSC, Mode::Normal)?;
    assert!(
        loudness(quiet.console(), 3)
            .iter()
            .all(|&swing| swing < SILENT)
    );
    let events = quiet.symbols().address("frame_events")?;
    for event in 0..quiet.constant("EVENT_COUNT") {
        // `start_effects` touches no hardware: the console's next frame plays what it set up.
        let mut game = quiet.clone();
        crate::eight_checks::call(&mut game, |cpu| {
            cpu.poke(events + u16::from(event / 8), 1 << (event % 8));
            Ok(cpu.call("start_effects", Registers::default())?)
        })?;
        let frames = if event == game.constant("EVENT_GAME_OVER") {
            70
        } else {
            36
        };
        expect_a_sound_that_stops(game.console(), &format!("effect {event}"), frames)?;
    }
    Ok(())
}

fn a_jump_sounds_and_then_the_game_is_silent(cart: &Cart) -> Check {
    let mut game = cart.with_room(FLAT)?.start(Machine::NTSC, Mode::Normal)?;
    game.console().run(Frames(1), Buttons::A);
    expect_a_sound_that_stops(game.console(), "a jump", 45)
}
