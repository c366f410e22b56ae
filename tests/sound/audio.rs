//! Pitch, tempo and loudness, measured from the console's audio.

use dash_checks::{Cart, Check, Machine, Mode};
use framepump::{Buttons, Console, Frames, Memory, PowerOnRam, Region, Registers, SAMPLE_RATE};

use super::driver::{note_hertz, note_name, require, with_scores};
use crate::support::play::{FLAT, start_in};

holds![
    every_note_is_in_tune_and_in_time_in_every_region,
    every_effect_is_heard,
    a_jump_sounds_and_then_the_game_is_silent,
    a_pause_is_silent_and_play_is_not,
];

faults! {
    pal_has_the_pitches_of_ntsc:
        "sound/channels.s" "REGION_PAL * KEY_COUNT" => "0",
        a_short_scale_on_pal,
        "cents";

    dendy_has_the_pitches_of_ntsc:
        "sound/channels.s" "REGION_DENDY * KEY_COUNT" => "0",
        a_short_scale_on_dendy,
        "cents";

    dendy_has_the_tempo_of_ntsc:
        "sound/tunes.s" "REGION_DENDY * TUNE_COUNT" => "0",
        a_short_scale_on_dendy,
        "tempo";
}

const SILENT: f32 = 0.002;
const HEARD: f32 = 0.02;
const MOST_CENTS: f64 = 20.0;
/// A note is an eighth at 200 quarters a minute: six ticks of sound and three of silence.
const NOTE_SECONDS: f64 = 0.15;
const BEEP: &str = "instrument beep:\nvolume: 12*6 0";

fn swing(samples: &[f32]) -> f32 {
    let high = samples.iter().copied().fold(f32::MIN, f32::max);
    high - samples.iter().copied().fold(f32::MAX, f32::min)
}

/// The swing of the samples in each of the next frames.
fn loudness(console: &mut Console, frames: Frames) -> Vec<f32> {
    let frame = |_| {
        console.step(Buttons::NONE);
        swing(console.sound())
    };
    (0..frames.0).map(frame).collect()
}

/// From the times at which the wave swings from well below zero to well above.
fn hertz(samples: &[f32]) -> f64 {
    let level = swing(samples) / 4.0;
    let (mut rises, mut is_low) = (Vec::new(), false);
    for (at, pair) in samples.windows(2).enumerate() {
        if is_low && pair[1] > level {
            rises.push(at as f64 + f64::from((level - pair[0]) / (pair[1] - pair[0])));
            is_low = false;
        }
        is_low |= pair[1] < -level;
    }
    match rises[..] {
        [first, .., last] => f64::from(SAMPLE_RATE) * (rises.len() - 1) as f64 / (last - first),
        _ => f64::NAN,
    }
}

/// Where a sound begins after 15 ms of quiet.
fn onsets(samples: &[f32]) -> Vec<usize> {
    let loud = (0..samples.len()).filter(|&at| samples[at].abs() > HEARD / 4.0);
    let gap = SAMPLE_RATE as usize * 15 / 1000;
    let mut last = 0;
    Vec::from_iter(loud.filter(|&at| at - std::mem::replace(&mut last, at) > gap))
}

/// Has an empty room play these notes, on a pulse and then on the triangle, and listens.
fn scale(cart: &Cart, regions: &[Region], pulse: &[u8], triangle: &[u8]) -> Check {
    let line =
        |notes: &[u8]| String::from_iter(notes.iter().map(|&note| note_name(note) + "/8 | "));
    let score = format!(
        "tempo: 200\nmeter: 1/8\nsection hush:\nnoise: r/8 | r\nsection A:\npulse1: @beep {}\n\
         section B:\ntriangle: @beep {}\nplay: hush A B",
        line(pulse),
        line(triangle)
    );
    let cart = with_scores(cart, BEEP, &[("world-1", score)])?;
    let cart = cart.variant(|build| build.rooms(&[FLAT]).define("SKIP_TITLE", 1))?;
    let notes = [pulse, triangle].concat();
    let samples_in = |seconds: f64| (seconds * f64::from(SAMPLE_RATE)) as usize;
    for &region in regions {
        let mut console = cart.boot(region, PowerOnRam::Zeros)?;
        console.run(Frames(4), Buttons::NONE);
        let mut samples = Vec::new();
        let is_done = |console: &Console| console.peek("tune_is_over") != 0;
        let mut tail = 0..12;
        while !is_done(&console) || tail.next().is_some() {
            console.step(Buttons::NONE);
            samples.extend(console.sound());
            require(samples.len() < samples_in(20.0), || {
                "the scale never ends".into()
            })?;
        }
        let onsets = onsets(&samples);
        require(onsets.len() == notes.len(), || {
            format!(
                "{} notes of {} were heard in {region}",
                onsets.len(),
                notes.len()
            )
        })?;

        // A note starts on a frame, so it can be up to one late.
        let seconds = (onsets[notes.len() - 1] - onsets[0]) as f64 / f64::from(SAMPLE_RATE);
        let written = NOTE_SECONDS * (notes.len() - 1) as f64;
        let tempo = format!(
            "the tempo in {region} is off by {:.2}%",
            (written / seconds - 1.0) * 100.0
        );
        require(
            (seconds - written).abs() < 1.1 / region.frames_per_second(),
            || tempo.clone(),
        )?;

        let mut worst: f64 = 0.0;
        for (&note, onset) in notes.iter().zip(onsets) {
            let steady = &samples[onset + samples_in(0.01)..onset + samples_in(0.09)];
            let cents = 1200.0 * (hertz(steady) / note_hertz(note)).log2();
            require(cents.abs() <= MOST_CENTS, || {
                format!("{} is off by {cents:.1} cents in {region}", note_name(note))
            })?;
            worst = worst.max(cents.abs());
        }
        println!("{tempo}, and the pitch by at most {worst:.1} cents");
    }
    Ok(())
}

/// The triangle reads the pulses' table, so a few of its notes show its octave.
fn every_note_is_in_tune_and_in_time_in_every_region(cart: &Cart) -> Check {
    scale(cart, &Region::ALL, &Vec::from_iter(33..=96), &[57, 69, 84])
}

fn a_short_scale_on_pal(cart: &Cart) -> Check {
    scale(cart, &[Region::Pal], &[69, 81], &[69])
}

/// The notes on which rounding adds most to the 16 cents between Dendy and NTSC.
fn a_short_scale_on_dendy(cart: &Cart) -> Check {
    scale(cart, &[Region::Dendy], &[91, 92, 93, 94, 95], &[69])
}

fn without_music(cart: &Cart) -> Check<Cart> {
    let silence = "tempo: 60\nsection A:\nnoise: r/1\nplay: A".to_owned();
    with_scores(cart, "", &[("world-1", silence)])?.with_room(FLAT)
}

fn every_effect_is_heard(cart: &Cart) -> Check {
    let mut quiet = without_music(cart)?.start(Machine::NTSC, Mode::Normal)?;
    let swings = loudness(quiet.console(), Frames(3));
    quiet.check(
        swings.iter().all(|&swing| swing < SILENT),
        "the room is not silent",
    )?;
    let events = quiet.symbols().address("frame_events")?;
    for event in 0..quiet.constant("EVENT_COUNT") {
        // `effects_update` touches no hardware: the console's next frame plays what it set up.
        let mut game = quiet.clone();
        game.call(|cpu| {
            cpu.poke(events + u16::from(event / 8), 1 << (event % 8));
            Ok(cpu.call("effects_update", Registers::default())?)
        })?;
        let swings = loudness(game.console(), Frames(2));
        game.check(
            swings[0].max(swings[1]) > HEARD,
            format!("event {event} is not heard"),
        )?;
    }
    Ok(())
}

fn a_jump_sounds_and_then_the_game_is_silent(cart: &Cart) -> Check {
    let mut game = without_music(cart)?.start(Machine::NTSC, Mode::Normal)?;
    game.tick(Buttons::A)?;
    let swings = loudness(game.console(), Frames(45));
    let stops = swings[42..].iter().all(|&swing| swing < SILENT);
    game.check(
        swings[0] > HEARD && stops,
        format!("a jump sounds {swings:?}"),
    )
}

fn a_pause_is_silent_and_play_is_not(cart: &Cart) -> Check {
    let mut game = start_in(cart, FLAT)?;
    for is_paused in [true, false] {
        game.console().step(Buttons::START);
        let swings = loudness(game.console(), Frames(30));
        let loudest = swings[15..].iter().copied().fold(0.0, f32::max);
        let is_right = if is_paused {
            loudest < SILENT
        } else {
            loudest > HEARD
        };
        game.check(is_right, format!("after Start the game sounds {swings:?}"))?;
    }
    Ok(())
}
