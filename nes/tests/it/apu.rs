use std::f64::consts::{PI, TAU};

use framepump_nes::{Outputs, Region, SAMPLE_RATE, Speaker};

use crate::{PLAIN, expect, play, rom};

/// Each of these writes clocks the lengths at once.
const HALF_FRAME: &str = "poke $4017, $C0|wait 6";
const STATUS: &str = "lda $4015|keep";

#[test]
fn a_length_runs_out_unless_it_is_halted() {
    let notes = "poke $4015, $0F|poke $4004, $20|lda #$18|sta $4003|sta $4007|sta $400B|sta $400F";
    expect(
        &format!("{notes}|{HALF_FRAME}|{STATUS}|{HALF_FRAME}|{STATUS}|poke $4015, 0|{STATUS}"),
        &[15, 2, 0],
    );
}

#[test]
fn the_frame_irq_comes_only_in_four_steps_and_a_read_clears_it() {
    for (mode, flag) in [(0x00, 0x40), (0x40, 0), (0x80, 0)] {
        expect(
            &format!("poke $4017, {mode}|wait 30180|{STATUS}|{STATUS}"),
            &[flag, 0],
        );
    }
}

#[test]
fn a_sample_ends_with_an_irq_unless_it_loops() {
    let sample = |control| {
        format!(
            "poke $4017, $40|poke $4010, {control}|poke $4013, 1|poke $4015, $10|{STATUS}|wait 10060|{STATUS}"
        )
    };
    expect(&sample("$8F"), &[0x10, 0x80]);
    expect(&sample("$CF"), &[0x10, 0x10]);
}

/// Half a second of it, once it is steady.
fn listen(code: &str, region: Region) -> Vec<f32> {
    let mut nes = play(&rom(&PLAIN, &format!("poke $4015, $0F|{code}")), region, 1);
    let (mut speaker, mut samples) = (Speaker::default(), Vec::new());
    while samples.len() < SAMPLE_RATE as usize {
        nes.run_frame(
            Default::default(),
            Outputs {
                speaker: Some(&mut speaker),
                ..Outputs::default()
            },
        );
        samples.extend(speaker.samples());
    }
    samples[SAMPLE_RATE as usize / 2..SAMPLE_RATE as usize].to_vec()
}

/// The height of the sine wave of this pitch that the sound holds.
fn strength(samples: &[f32], hertz: f64) -> f64 {
    let (mut across, mut up) = (0.0, 0.0);
    for (index, &sample) in samples.iter().enumerate() {
        let window = 1.0 - (TAU * index as f64 / samples.len() as f64).cos();
        let (sine, cosine) = (TAU * hertz * index as f64 / f64::from(SAMPLE_RATE)).sin_cos();
        across += f64::from(sample) * window * cosine;
        up += f64::from(sample) * window * sine;
    }
    2.0 * across.hypot(up) / samples.len() as f64
}

const CLOCKS: [(Region, f64); 3] = [
    (Region::Ntsc, 1_789_773.0),
    (Region::Pal, 1_662_607.0),
    (Region::Dendy, 1_773_448.0),
];

#[test]
fn a_pulse_and_the_triangle_have_their_pitch_and_their_level() {
    // The mixer's levels, the speaker's gain, and the share of each wave that is its lowest sine.
    let pulse = (
        "poke $4000, $BF|poke $4002, 99|poke $4003, 0",
        16.0,
        0.1494 * 0.4715 * 2.0 / PI,
    );
    let triangle = (
        "poke $4008, $FF|poke $400A, 49|poke $400B, 0",
        16.0,
        0.2464 * 0.4715 * 0.43,
    );
    for (code, steps, height) in [pulse, triangle] {
        for (region, clock) in CLOCKS {
            let (samples, pitch) = (listen(code, region), clock / steps / 100.0);
            let heard = strength(&samples, pitch);
            assert!(
                (heard / height - 1.0).abs() < 0.03,
                "{region:?} {code}: {heard}, not {height}"
            );
            assert!(strength(&samples, pitch * 1.01) < height / 50.0);
        }
    }
}

#[test]
fn tonal_noise_repeats_after_93_of_its_regions_periods() {
    for ((region, clock), period) in CLOCKS.into_iter().zip([202.0, 188.0, 202.0]) {
        let samples = listen("poke $400C, $3F|poke $400E, $88|poke $400F, 0", region);
        let overtones = |pitch: f64| {
            (1..30)
                .map(|number| strength(&samples, pitch * f64::from(number)))
                .sum::<f64>()
        };
        let pitch = clock / period / 93.0;
        assert!(
            overtones(pitch) > 5.0 * overtones(pitch * 1.03),
            "{region:?}"
        );
    }
}

#[test]
fn a_high_note_has_no_whine_from_the_sample_rate() {
    let samples = listen("poke $4000, $BF|poke $4002, 11|poke $4003, 0", Region::Ntsc);
    let pitch = 1_789_773.0 / 16.0 / 12.0;
    let fifth_overtone_folded = f64::from(SAMPLE_RATE) - 5.0 * pitch;
    assert!(strength(&samples, fifth_overtone_folded) < strength(&samples, pitch) / 300.0);
}

#[test]
fn a_sweep_that_would_overflow_mutes_a_pulse_even_when_off() {
    let is_heard = |sweep| {
        let samples = listen(
            &format!("poke $4000, $BF|poke $4001, {sweep}|poke $4003, 4"),
            Region::Ntsc,
        );
        samples.iter().any(|&sample| sample != 0.0)
    };
    assert!(!is_heard(0) && is_heard(8));
}
