//! An effect borrows its channels, and gives them back.

use dash_checks::{Cart, Check};
use framepump::{Cycles, Region};

use super::driver::{Chord, Driver, NOISE, TUNES, require};

holds![
    an_effect_borrows_its_channels_and_gives_them_back,
    each_event_has_its_own_effect_as_long_in_every_region,
    a_soft_effect_does_not_cut_a_loud_one,
    a_frame_of_sound_keeps_to_its_cycles,
];

faults! {
    a_voice_waits_under_an_effect:
        "sound/channels.s" "borrowed:\n" => "borrowed:\n  inc voice_rows,x\n",
        an_effect_borrows_its_channels_and_gives_them_back,
        "should sound the tune";

    effects_are_slow_at_50_hz:
        "sound/sound.s" "    lda #2 * STEP_TICK\n" => "",
        each_event_has_its_own_effect_as_long_in_every_region,
        "s in PAL";
}

const LONGEST_FRAMES: usize = 60;
const MOST_CYCLES: Cycles = Cycles(1500);

/// What events sound with the tune hushed.
fn alone(driver: &Driver, events: &[u8]) -> Check<Vec<Chord>> {
    let mut driver = driver.clone();
    driver.set("game_state", "STATE_PAUSED");
    driver.record(LONGEST_FRAMES, events)
}

/// The frames up to the last in which the channel sounds.
fn length(chords: &[Chord], channel: usize) -> usize {
    let last = chords.iter().rposition(|chord| chord[channel].is_some());
    last.map_or(0, |last| last + 1)
}

/// Under the boss's tune, which no event changes.
fn an_effect_borrows_its_channels_and_gives_them_back(cart: &Cart) -> Check {
    let mut driver = Driver::ntsc(cart)?.playing("boss");
    for event in 0..driver.constant("EVENT_COUNT") {
        let tune = driver.clone().record(2 * LONGEST_FRAMES, &[])?;
        let effect = alone(&driver, &[event])?;
        for (frame, both) in driver.record(tune.len(), &[event])?.iter().enumerate() {
            for channel in 0..both.len() {
                let (what, wanted) = if frame < length(&effect, channel) {
                    ("effect", effect[frame])
                } else {
                    ("tune", tune[frame])
                };
                require(both[channel] == wanted[channel], || {
                    format!(
                        "{frame} frames into event {event}, channel {channel} should sound the {what}"
                    )
                })?;
            }
        }
    }
    Ok(())
}

fn each_event_has_its_own_effect_as_long_in_every_region(cart: &Cart) -> Check {
    let drivers = Driver::in_each_region(cart)?;
    let mut earlier = Vec::new();
    for event in 0..drivers[0].constant("EVENT_COUNT") {
        let frames = |chords: &[Chord]| (0..=NOISE).map(|each| length(chords, each)).max().unwrap();
        let effect = alone(&drivers[0], &[event])?;
        require((1..LONGEST_FRAMES).contains(&frames(&effect)), || {
            format!("event {event} is silent, or does not stop")
        })?;
        let ntsc = frames(&effect) as f64 / Region::Ntsc.frames_per_second();
        for (driver, region) in drivers.iter().zip(Region::ALL) {
            let frame = 1.0 / region.frames_per_second();
            let seconds = frames(&alone(driver, &[event])?) as f64 * frame;
            require((seconds - ntsc).abs() <= frame, || {
                format!("event {event} lasts {seconds:.3} s in {region}, and {ntsc:.3} s in NTSC")
            })?;
        }
        require(!earlier.contains(&effect), || {
            format!("event {event} sounds like another")
        })?;
        earlier.push(effect);
    }
    Ok(())
}

fn a_soft_effect_does_not_cut_a_loud_one(cart: &Cart) -> Check {
    let driver = Driver::ntsc(cart)?;
    let [land, slam] = ["EVENT_LAND", "EVENT_SLAM"].map(|name| driver.constant(name));
    let after = |first, second| {
        let mut driver = driver.clone();
        driver.frame(&[first])?;
        alone(&driver, &[second])
    };
    let whole = alone(&driver, &[slam])?;
    require(
        after(slam, land)?[..LONGEST_FRAMES - 1] == whole[1..],
        || "a landing cut a slam".into(),
    )?;
    require(after(land, slam)? == whole, || {
        "a slam did not cut a landing".into()
    })?;
    require(alone(&driver, &[land, slam])? == whole, || {
        "the earlier event won the frame".into()
    })
}

/// A minute of each tune, with an event in one frame of four: far more than play raises.
fn a_frame_of_sound_keeps_to_its_cycles(cart: &Cart) -> Check {
    let mut random = fastrand::Rng::with_seed(0);
    for (driver, region) in Driver::in_each_region(cart)?.iter().zip(Region::ALL) {
        let (mut quiet, mut busy) = (Cycles(0), Cycles(0));
        let victory = driver.constant("EVENT_VICTORY");
        let events =
            Vec::from_iter((0..driver.constant("EVENT_COUNT")).filter(|&each| each != victory));
        for (name, ..) in TUNES {
            let [mut plain, mut noisy] = [(); 2].map(|()| driver.playing(name));
            plain.record(3600, &[])?;
            for _ in 0..3600 {
                let event = (random.u8(..4) == 0).then(|| events[random.usize(..events.len())]);
                noisy.frame(event.as_slice())?;
            }
            (quiet, busy) = (quiet.max(plain.worst), busy.max(noisy.worst));
        }
        println!("{region}: at most {quiet} for a tune, and {busy} with effects");
        require(busy <= MOST_CYCLES, || {
            format!("a frame takes {busy} in {region}")
        })?;
    }
    Ok(())
}
