use framepump_nes::Region;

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

/// The CPU cycles between the first two times that the level starts to rise, and how high it gets.
fn wave(code: &str, region: Region) -> (usize, f32) {
    let (_, recording) = play(&rom(&PLAIN, &format!("poke $4015, $0F|{code}")), region, 3);
    let levels = recording.levels;
    let (low, high) = levels
        .iter()
        .fold((1.0_f32, 0.0_f32), |(low, high), &level| {
            (low.min(level), high.max(level))
        });
    let mut rises = (1..levels.len()).filter(|&at| levels[at - 1] == low && levels[at] > low);
    let period = rises
        .next()
        .zip(rises.next())
        .map_or(0, |(first, second)| second - first);
    (period, high - low)
}

#[test]
fn each_channel_has_its_period_and_its_level() {
    let (period, level) = wave("poke $4000, $BF|poke $4002, 99|poke $4003, 0", Region::Ntsc);
    assert!(
        period == 16 * 100 && (0.149..0.150).contains(&level),
        "{period} {level}"
    );
    let (period, level) = wave("poke $4008, $FF|poke $400A, 99|poke $400B, 0", Region::Ntsc);
    assert!(
        period == 32 * 100 && (0.246..0.247).contains(&level),
        "{period} {level}"
    );
    for (region, step) in [
        (Region::Ntsc, 202),
        (Region::Pal, 188),
        (Region::Dendy, 202),
    ] {
        let (period, _) = wave("poke $400C, $3F|poke $400E, 8|poke $400F, 0", region);
        assert!(period > 0 && period % step == 0, "{region:?} {period}");
    }
}

#[test]
fn a_sweep_that_would_overflow_mutes_a_pulse_even_when_off() {
    let low_note = |sweep| {
        wave(
            &format!("poke $4000, $BF|poke $4001, {sweep}|poke $4003, 4"),
            Region::Ntsc,
        )
        .1
    };
    assert!(low_note(0) == 0.0 && low_note(8) > 0.1);
}
