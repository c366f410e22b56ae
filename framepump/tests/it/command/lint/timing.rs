//! Faults that rest on just when a flag is set, a sample is fetched or an interrupt comes.

use super::{Edits, Project, Ran, SAMPLE, check};

const NO_FIRST_READ: (&str, &str) = ("FIRST_READ", "");

#[test]
fn the_vblank_flag_may_be_set_at_power_on() {
    for wait in [
        "wait_for_vblank",
        ": lda $2002|and #$80|beq :-",
        ": ldx $2002|bpl :-",
        "lda #$80|: bit $2002|beq :-",
    ] {
        // The nametable is cleared straight after the second wait, and so at the wrong address.
        let lint = |edits: Edits| Project::edited(edits).run("lint game.nes --frames 30");
        lint(&[NO_FIRST_READ, ("FIRST_WAIT", wait)]).expect(
            1,
            &[
                "error[ppu-warmup]: the vblank flag is often set",
                "1 error, 0 warnings",
            ],
        );
        lint(&[("FIRST_WAIT", wait)]).expect(0, &["0 errors, 0 warnings"]);
    }
}

#[test]
fn with_the_flag_set_a_lost_nmi_is_an_error_and_a_mended_upload_a_warning() {
    let stops = (
        "FIRST_WAIT",
        "wait_for_vblank|wait_for_vblank|lda #$80|sta $2000|: jmp :-",
    );
    let lint = |edits: Edits| Project::edited(edits).run("lint game.nes --frames 30 --allow hang");
    let quiet = [("VBLANK", "pla|pla|pla|rti"), stops];
    lint(&[&quiet[..], &[NO_FIRST_READ]].concat())
        .expect(1, &["error[ppu-warmup]", "$80 goes to $2000"]);
    lint(&quiet).expect(0, &["0 errors"]);

    let again = (
        "FIRST_WAIT",
        "wait_for_vblank|wait_for_vblank|video $2000|sta $2007",
    );
    check(
        "warning[ppu-warmup]",
        "the picture is the same",
        &[NO_FIRST_READ, again],
        &[again],
    );
}

#[test]
fn a_pad_read_after_a_dma_is_safe_on_every_other_cycle() {
    let reads_after = |delay| {
        format!(
            "sta $4014|{delay}|lda #1|sta $4016|sta pad|lsr a|sta $4016|: lda $4016|lsr a|rol pad|bcc :-"
        )
    };
    let elsewhere = ("READ", "");
    check(
        "warning[dpcm-pad-read]",
        "at nmi+",
        &[SAMPLE, elsewhere, ("DMA", &reads_after("bit pad"))],
        &[SAMPLE, elsewhere, ("DMA", &reads_after("nop"))],
    );
}

/// Runs `work` over and over, so that an NMI comes in its midst.
fn racing(work: &str, handler: &str) -> Ran {
    let play = "inc lives|ldx lives|: dex|bne :-|lda nmis|: pha|jsr work|pla|cmp nmis|beq :-";
    let more = format!("work: {work}|rts");
    Project::edited(&[("PLAY", play), ("MORE", &more), ("VBLANK", handler)])
        .run("lint game.nes --frames 120 --allow lag-frame")
}

#[test]
fn an_interrupt_overwrites_a_scratch_byte() {
    let scratch = "lda #7|sta result|nop|nop|lda result";
    let points = "lda #7|sta pointer|ldy #0|nop|lda (pointer),y";
    for (work, byte) in [(scratch, "result"), (points, "pointer")] {
        let uses = format!("lda #9|sta {byte}|ldx {byte}");
        racing(work, &uses).expect(
            1,
            &[
                "error[interrupt-race]: the NMI handler overwrites",
                byte,
                "at work+",
            ],
        );
        let saves = format!("lda {byte}|pha|{uses}|pla|sta {byte}");
        racing(work, &saves).expect(0, &["0 errors, 0 warnings"]);
    }
}

#[test]
fn a_flag_that_awaits_the_handler_is_no_scratch_byte() {
    // The wait begins at any time, and so now and then just before the NMI.
    let waits = "inc lives|ldx lives|dawdle 22|lda #1|sta result|: lda result|bne :-";
    Project::edited(&[("PLAY", waits), ("VBLANK", "lda #0|sta result")])
        .run("lint game.nes --frames 600 --allow lag-frame")
        .expect(0, &["0 errors, 0 warnings"]);
}

#[test]
fn an_interrupt_reads_half_of_a_new_word() {
    let reads = "lda pointer|ldx pointer+1";
    let adds = "clc|lda pointer|adc #1|sta pointer|lda pointer+1|adc #1|sta pointer+1";
    for work in ["inc pointer|inc pointer+1", adds] {
        racing(work, reads).expect(
            0,
            &["warning[interrupt-race]", "(pointer) and the byte after it"],
        );
        let guarded = format!("inc timer|{work}|dec timer");
        racing(&guarded, &format!("lda timer|bne :+|{reads}|:"))
            .expect(0, &["0 errors, 0 warnings"]);
    }
    let two_sums = adds.replace("|lda pointer+1", "|clc|lda pointer+1");
    racing(&two_sums, reads).expect(0, &["0 errors, 0 warnings"]);
}
