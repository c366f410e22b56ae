//! Which reads of unwritten RAM are errors.

use super::{Project, Ran, UNCLEARED};

/// Makes the backdrop's colour depend on A.
const PAINT: &str = "and #1|ora #$20|pha|video $3F00|pla|sta $2007|video $2000";
const PLACE_A_SPRITE: &str = "sta OAM+3|lda #99|sta OAM|lda #1|sta OAM+1";

fn lint(init: &str, play: &str) -> Ran {
    Project::edited(&[UNCLEARED, ("INIT", init), ("PLAY", play)]).run("lint game.nes --frames 30")
}

#[test]
fn a_byte_that_seeds_a_random_number_is_a_warning() {
    let galois = "lda $0300|asl a|bcc :+|eor #$1D|: sta $0300";
    let linear = "lda result|asl a|asl a|sec|adc result|sta result|bmi :+|:";
    for (init, play) in [
        ("", galois),
        ("lda $0300|bne :+|lda #1|sta $0300|:", galois),
        ("", "asl $0300|rol $0301|bcc :+|:"),
        ("lda $0300|sta result", linear),
        ("ldx #0|txa|: eor $0300,x|inx|bne :-|sta result", linear),
        ("", "lda nmis|eor $0300|sta $0300|tax|lda $0200,x"),
    ] {
        lint(init, play).expect(0, &["warning[uninit-read]", "it seeds a random number"]);
    }
}

#[test]
fn a_clock_may_start_anywhere() {
    for tick in ["inc $0300", "dec $0300", "lda $0300|clc|adc #3|sta $0300"] {
        lint("", &format!("{tick}|bne :+|:"))
            .expect(0, &["warning[uninit-read]", "it counts time"]);
    }
}

#[test]
fn a_flag_a_score_a_position_and_a_shifted_copy_are_no_seeds() {
    for play in [
        "lda $0300|eor #1|sta $0300|beq :+|:",
        "lda nmis|and #7|bne :+|inc $0300|: lda $0300|beq :+|:",
        "inc $0300|inc $0300|dec $0300|beq :+|:",
        "lda $0300|sta result|asl result|asl result|bcc :+|:",
    ] {
        lint("", &format!("{play}|lda $0300|{PLACE_A_SPRITE}"))
            .expect(1, &["error[uninit-read]: $0300"]);
    }
}

#[test]
fn a_byte_that_is_written_late_is_an_error_if_another_value_shows_or_sounds() {
    let late = |code: &str| lint(&format!("{code}|lda #0|sta $0300"), "");
    let beeps = "lda #1|sta $4015|lda $0300|and #$0F|ora #$B0|sta $4000|sta $4002|sta $4003";
    for code in [&format!("lda $0300|{PAINT}"), beeps] {
        late(code).expect(1, &["error[uninit-read]", "another value shows or sounds"]);
    }
    let sprite =
        |bits| format!("lda #99|sta OAM|lda #1|sta OAM+1|lda $0300|and #{bits}|ora #$40|sta OAM+3");
    late(&sprite(0x3F)).expect(1, &["error[uninit-read]", "a sprite on screen"]);
    let painted_over = format!("lda $0300|{PAINT}|lda #0|{PAINT}");
    for code in [&painted_over, &sprite(1)] {
        late(code).expect(0, &["warning[uninit-read]", "look and sound the same"]);
    }
}

#[test]
fn a_byte_that_is_never_written_is_tried_unless_it_is_still_in_use() {
    let lint = |mark| {
        Project::edited(&[UNCLEARED, (mark, "lda $0300|cmp #$A5|beq :+|:")])
            .run("lint game.nes --frames 200")
    };
    lint("INIT").expect(0, &["warning[uninit-read]", "look and sound the same"]);
    lint("PLAY").expect(1, &["error[uninit-read]"]);
}

#[test]
fn a_byte_that_only_goes_to_a_silent_channel_is_a_warning() {
    let plays = "lda $0300|sta $4002|lda #$BF|sta $4000|lda #9|sta $4003";
    lint("", plays).expect(0, &["warning[uninit-read]", "look and sound the same"]);
    lint("lda #1|sta $4015", plays).expect(1, &["error[uninit-read]", "shows or sounds"]);
}

#[test]
fn the_fraction_of_a_position_may_start_anywhere() {
    let moves = "clc|lda $0300|adc lives|sta $0300|bcc :+|inc result|: lda result";
    lint("lda #99|sta lives", &format!("{moves}|{PLACE_A_SPRITE}"))
        .expect(0, &["warning[uninit-read]", "look and sound the same"]);
}

#[test]
fn a_few_stray_pixels_are_not_seen() {
    // The sprite is in the last column, and at the top a TV hides half of it.
    let at = |y| format!("lda #{y}|sta OAM|lda $0300|and #1|sta OAM+1");
    lint(&at(3), "").expect(0, &["warning[uninit-read]"]);
    lint(&at(99), "").expect(1, &["error[uninit-read]"]);
}

#[test]
fn a_game_that_starts_a_frame_later_looks_the_same() {
    let waits = "lda $0300|beq over|wait_for_vblank|over: lda #0|sta $0300";
    let runs = "lda #99|sta OAM|lda #1|sta OAM+1|lda nmis|asl a|asl a|sta OAM+3";
    lint(waits, runs).expect(0, &["warning[uninit-read]", "look and sound the same"]);
}

#[test]
fn the_cartridges_ram_is_tried_too() {
    let init = format!("lda $6000|{PAINT}|lda #0|sta $6000");
    Project::edited(&[("BOARD", ".byte 1, 1, 0, 8, 0, 0, 7"), ("INIT", &init)])
        .run("lint game.nes --frames 30")
        .expect(1, &["error[uninit-read]: $6000", "another value shows"]);
}
