//! The right tune plays, as it is written, for as long in every region.

use dash_checks::{Cart, Check, Machine, Mode, search::RouteFile};
use framepump::{Memory, Region};

use super::driver::{
    Chord, Driver, NOISE, TRIANGLE, TUNES, note_hertz, note_name, require, with_scores,
};

holds![
    each_scene_has_its_tune,
    a_worlds_tune_goes_on_through_a_door,
    a_boss_has_its_tune_and_its_defeat_a_fanfare,
    a_pause_hushes_the_tune_and_keeps_its_place,
    a_worlds_tune_lasts_30_seconds_in_every_region,
    random_scores_play_as_written,
    a_high_byte_is_written_only_to_change_a_note,
];

faults! {
    one_tune_for_all_worlds:
        "sound/tunes.s" ": ldx room_world_now" => ": ldx #0",
        each_scene_has_its_tune,
        "world-2";

    a_new_scene_restarts_the_tune:
        "sound/tunes.s" "  cmp tune\n" => "  ldx scene_age\n  beq tune_begin\n  cmp tune\n",
        a_worlds_tune_goes_on_through_a_door,
        "the tune's clock";

    the_tune_runs_on_under_a_pause:
        "sound/sound.s" "paused:\n" => "paused:\n  jsr tune_update\n",
        a_pause_hushes_the_tune_and_keeps_its_place,
        "lost its place";

    the_high_byte_is_written_every_frame:
        "sound/channels.s" "  beq done                        ; a write" => "  ; a write",
        a_high_byte_is_written_only_to_change_a_note,
        "rewrote";

    a_loop_forgets_its_key:
        "sound/parts.s" "  lda (sound_pointer),y\n  sta voice_from,x\n" => "",
        random_scores_play_as_written,
        "but the score has";
}

const SILENCE: Chord = [None; 4];
const NTSC_PULSE_HERTZ: f64 = 1_789_773.0 / 16.0;
/// Its first tick marks the start of a note.
const MARKED: &str = "instrument marked:\nvolume: 15 8\ninstrument thin:\nvolume: 15 8\nduty: 12.5";

/// The nearest note, by its MIDI number.
fn note_of(period: u16, channel: usize) -> u8 {
    let hertz =
        NTSC_PULSE_HERTZ / f64::from(period + 1) / if channel == TRIANGLE { 2.0 } else { 1.0 };
    (69.0 + 12.0 * (hertz / note_hertz(69)).log2()).round() as u8
}

/// Each file is given a note of its own, so this follows a score from its name to the channel.
fn each_scene_has_its_tune(cart: &Cart) -> Check {
    let score = |note| {
        format!(
            "tempo: 200\nsection A:\npulse1: @marked {}/1\nplay: loop A",
            note_name(note)
        )
    };
    let scores = Vec::from_iter(
        (60..)
            .zip(TUNES)
            .map(|(note, (name, ..))| (name, score(note))),
    );
    let driver = Driver::ntsc(&with_scores(cart, MARKED, &scores)?)?;
    let mut menu = driver.playing("world-2");
    menu.set("scene", "SCENE_MENU");
    let mut card = driver.playing("world-3");
    card.set("scene", "SCENE_WORLD");
    card.cpu.poke("boss_step", 1);
    let mut demo = driver.playing("world-2");
    demo.set("game_state", "STATE_DEMO");
    let plain = TUNES.map(|(name, ..)| (name, driver.playing(name)));
    for (name, mut driver) in
        plain
            .into_iter()
            .chain([("title", menu), ("title", demo), ("world-3", card)])
    {
        let heard = driver.record(30, &[])?[29][0].map(|tone| note_of(tone.period, 0));
        let heard = heard.map(|note| TUNES[usize::from(note) - 60].0);
        require(heard == Some(name), || {
            format!("{heard:?} plays in place of {name}")
        })?;
    }
    Ok(())
}

/// The clock gains the same every frame, so it shows any break.
fn a_worlds_tune_goes_on_through_a_door(cart: &Cart) -> Check {
    let mut game = cart.start(Machine::NTSC, Mode::Normal)?;
    let (began, clock) = (game.console().frame(), game.peek_word("tune_clock"));
    for buttons in RouteFile::of(cart, cart.rooms()[0]).read()?.inputs() {
        game.tick(buttons)?;
    }
    game.enter_room()?;
    game.expect(&[("room", 1), ("tune", game.constant("TUNE_WORLD_1"))])?;
    let frames = (game.console().frame().0 - began.0) as u16;
    let unbroken = clock.wrapping_add(game.peek_word("tune_speed").wrapping_mul(frames));
    game.equal("the tune's clock", game.peek_word("tune_clock"), unbroken)
}

fn a_boss_has_its_tune_and_its_defeat_a_fanfare(cart: &Cart) -> Check {
    let mut driver = Driver::ntsc(cart)?.playing("boss");
    let expect = |driver: &mut Driver, frames, events: &[u8], tune| {
        let is_heard = driver.record(frames, events)?[frames / 2..]
            .iter()
            .any(|chord| chord[0].is_some());
        require(
            is_heard && driver.cpu.peek("tune") == driver.constant(tune),
            || format!("{tune} is not playing"),
        )
    };
    expect(&mut driver, 120, &[], "TUNE_BOSS")?;
    driver.cpu.poke("boss_step", 0);
    let victory = driver.constant("EVENT_VICTORY");
    expect(&mut driver, 120, &[victory], "TUNE_VICTORY")?;
    driver.set("scene", "SCENE_WORLD");
    driver.cpu.poke("room_world_now", 1);
    expect(&mut driver, 60, &[], "TUNE_VICTORY")?;
    expect(&mut driver, 300, &[], "TUNE_WORLD_2")
}

fn a_pause_hushes_the_tune_and_keeps_its_place(cart: &Cart) -> Check {
    let mut driver = Driver::ntsc(cart)?.playing("world-1");
    driver.record(400, &[])?;
    let unpaused = driver.clone().record(200, &[])?;
    driver.set("game_state", "STATE_PAUSED");
    // A whole number of turns of the vibrato, which runs on.
    let paused = driver.record(5 * usize::from(driver.constant("VIBRATO_TICKS")), &[])?;
    require(paused.iter().all(|&chord| chord == SILENCE), || {
        "a pause is not silent".into()
    })?;
    driver.set("game_state", "STATE_PLAYING");
    require(
        unpaused[0] != SILENCE && driver.record(200, &[])? == unpaused,
        || "the tune lost its place".into(),
    )
}

/// The time after which the voices' notes and lengths first come round again.
fn loop_seconds(mut driver: Driver, region: Region) -> Check<f64> {
    let mut rows = Vec::new();
    for frame in 0..(150.0 * region.frames_per_second()) as u32 {
        driver.frame(&[])?;
        let row = driver.cpu.block("voice_rows", "voice_release").to_vec();
        if rows.last().is_none_or(|(last, _)| *last != row) {
            rows.push((row, frame));
        }
    }
    // Past any introduction.
    let rows = &rows[rows.len() / 8..];
    let repeats = |&apart: &usize| rows.iter().zip(&rows[apart..]).all(|(a, b)| a.0 == b.0);
    let apart = (1..rows.len() / 2).find(repeats);
    require(apart.is_some(), || {
        "the tune does not repeat within a minute".into()
    })?;
    let pairs = rows.iter().zip(&rows[apart.unwrap()..]);
    let frames = pairs
        .clone()
        .map(|(a, b)| f64::from(b.1 - a.1))
        .sum::<f64>()
        / pairs.count() as f64;
    Ok(frames / region.frames_per_second())
}

fn a_worlds_tune_lasts_30_seconds_in_every_region(cart: &Cart) -> Check {
    let drivers = Driver::in_each_region(cart)?;
    for (name, ..) in TUNES.into_iter().filter(|tune| tune.0 != "game-over") {
        let mut times = Vec::new();
        for (driver, region) in drivers.iter().zip(Region::ALL) {
            times.push(loop_seconds(driver.playing(name), region)?);
        }
        println!("{name} repeats after {times:.3?} s");
        let agree = times
            .iter()
            .all(|time| (time / times[0] - 1.0).abs() < 0.001);
        let is_long = times[0] >= 30.0 || !name.starts_with("world");
        require(agree && is_long, || {
            format!("{name} repeats after {times:.3?} s")
        })?;
    }
    Ok(())
}

/// A sixteenth note of a voice: its pitch, whether it starts here, and whether it is thin.
type Row = Option<(u8, bool, bool)>;

/// Eight bars made of three in several keys, so that the packer finds repeats. Long notes need
/// ties, and wide intervals leaps.
fn random_voice(random: &mut fastrand::Rng, lowest: u8, may_be_thin: bool) -> (String, Vec<Row>) {
    let seeds = [(); 3].map(|()| random.u64(..));
    let (mut text, mut rows) = (String::new(), Vec::new());
    for _ in 0..8 {
        let key = lowest + random.u8(..24);
        let mut bar = fastrand::Rng::with_seed(seeds[random.usize(..3)]);
        let mut left = 16;
        while left > 0 {
            let lengths = [
                (1, "16"),
                (1, "16"),
                (2, "8"),
                (3, "8."),
                (4, "4"),
                (12, "2."),
            ];
            let fitting = Vec::from_iter(lengths.into_iter().filter(|&(rows, _)| rows <= left));
            let (length, value) = fitting[bar.usize(..fitting.len())];
            let (note, is_thin) = (key + bar.u8(..41), bar.u8(..8) == 0 && may_be_thin);
            let (word, first) = match (bar.u8(..6), rows.last()) {
                (0, _) => ("r".to_owned(), None),
                (1, Some(&Some((note, _, is_thin)))) => {
                    ("~".to_owned(), Some((note, false, is_thin)))
                }
                _ => {
                    let instrument = if is_thin { "thin" } else { "marked" };
                    (
                        format!("@{instrument} {}", note_name(note)),
                        Some((note, true, is_thin)),
                    )
                }
            };
            text += &format!("{word}/{value} ");
            rows.push(first);
            rows.extend(
                (1..length).map(|_| first.map(|(note, _, is_thin)| (note, false, is_thin))),
            );
            left -= length;
        }
        text += "|\n";
    }
    (text, rows)
}

fn random_scores_play_as_written(cart: &Cart) -> Check {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..3 {
        let mut score = "tempo: 225\nplay: A loop B\n".to_owned();
        let expected = ["A", "B"].map(|section| {
            score += &format!("section {section}:\n");
            [("pulse1", 33), ("pulse2", 33), ("triangle", 21)].map(|(voice, lowest)| {
                let (text, rows) = random_voice(&mut random, lowest, voice != "triangle");
                score += &format!("{voice}: {text}");
                rows
            })
        });
        let cart = with_scores(cart, MARKED, &[("world-1", score)])?;
        let mut driver = Driver::ntsc(&cart)?.playing("world-1");
        let frames_a_row = Region::Ntsc.frames_per_second() / 15.0;
        let rows = 3 * 8 * 16;
        let chords = driver.record(((rows + 2) as f64 * frames_a_row) as usize, &[])?;
        for (row, channel) in (0..rows).flat_map(|row| (0..NOISE).map(move |each| (row, each))) {
            // A row's first frame is within one of this.
            let frame = ((row + 1) as f64 * frames_a_row).ceil() as usize;
            let tones = chords[frame - 1..=frame + 1]
                .iter()
                .map(|chord| chord[channel]);
            let starts = tones.flatten().any(|tone| tone.volume == 15);
            let heard = chords[frame + 1][channel]
                .map(|tone| (note_of(tone.period, channel), starts, tone.duty == 0));
            let written = expected[(row / 128).min(1)][channel][row % 128];
            require(heard == written, || {
                format!("row {row} of voice {channel} is {heard:?}, but the score has {written:?}")
            })?;
        }
    }
    Ok(())
}

/// A write restarts a pulse's wave. In the scale, vibrato meets every period that a note has.
fn a_high_byte_is_written_only_to_change_a_note(cart: &Cart) -> Check {
    let notes = Vec::from_iter((33..=96).map(note_name)).join("/4 | ");
    let scale = format!("tempo: 200\nmeter: 1/4\nsection A:\npulse1: @wavy {notes}\nplay: A");
    let wavy = "instrument wavy:\nvolume: 15 8\nvibrato: 1";
    for driver in Driver::in_each_region(&with_scores(cart, wavy, &[("game-over", scale)])?)? {
        for (name, ..) in TUNES {
            let mut driver = driver.playing(name);
            let (mut wavers, mut last) = (0, None);
            for _ in 0..1300 {
                let tone = driver.frame(&[])?[0];
                for (old, new) in driver.high_writes.into_iter().flatten() {
                    require(old != new, || format!("{name} rewrote a high byte"))?;
                }
                if name == "game-over" && tone.is_some_and(|tone| tone.volume == 8) {
                    // At 50 Hz too, a note's first tick is always heard.
                    require(driver.high_writes[0].is_none(), || "vibrato clicks".into())?;
                    wavers += u32::from(tone.map(|tone| tone.period) != last);
                }
                last = tone.map(|tone| tone.period);
            }
            require(name != "game-over" || wavers > 200, || {
                "there is no vibrato".into()
            })?;
        }
    }
    Ok(())
}
