//! Sound effects are heard, and stop. Measured on the console's audio.

use dash_checks::{Cart, Check, Game, Machine, Mode, RandomPlay, search::RouteFile};
use framepump::{Buttons, Console, Frames, Memory, Registers};

use crate::support::{FLAT, each_room, start_anywhere};

holds![
    every_effect_is_heard_and_then_stops,
    a_jump_sounds_and_then_the_game_is_silent,
    play_raises_every_event_of_the_sim,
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
        game.call(|cpu| {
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

fn play_raises_every_event_of_the_sim(cart: &Cart) -> Check {
    let mut raised = 0;
    let mut gather = |game: &Game| {
        let bytes = (0..).zip(game.block("sim_events", "scratch"));
        bytes.for_each(|(index, &byte)| raised |= u32::from(byte) << (8 * index));
    };
    for (room, cart) in cart.rooms().into_iter().zip(&each_room(cart)?) {
        let mut game = cart.bare()?;
        for buttons in RouteFile::of(cart, room).read()?.inputs() {
            game.tick(buttons)?;
            gather(&game);
        }
        for seed in 0..8 {
            let mut game = start_anywhere(cart, Mode::Normal, seed)?;
            for buttons in RandomPlay::new(seed).take(1500) {
                game.tick(buttons)?;
                gather(&game);
            }
        }
    }
    let of_the_sim = cart.bare()?.constant("EVENT_UNDO");
    let missing = Vec::from_iter((0..of_the_sim).filter(|event| raised >> event & 1 == 0));
    assert_eq!(missing, [], "these events were never raised");
    Ok(())
}
