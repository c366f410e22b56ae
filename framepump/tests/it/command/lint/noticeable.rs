//! A fault that a player would hardly notice is a warning, and one that does no harm is nothing.

use super::{Project, SCREEN_OFF_AT_10, check};

#[test]
fn a_flash_of_stale_sprites_is_a_warning() {
    let resumes_at = |frame| format!("ldx nmis|cpx #10|bcc :+|cpx #{frame}|bcc :++|: sta $4014|:");
    check(
        "warning[oam-decay]",
        "in under 6 frames of any second",
        &[SCREEN_OFF_AT_10, ("DMA", &resumes_at(16))],
        &[SCREEN_OFF_AT_10, ("DMA", &resumes_at(11))],
    );
    Project::edited(&[SCREEN_OFF_AT_10, ("DMA", &resumes_at(17))])
        .run("lint game.nes --frames 30")
        .expect(1, &["error[oam-decay]", "1 error, 0 warnings"]);
}

#[test]
fn one_late_dma_is_a_warning_unless_the_whole_nmi_is_late() {
    let once = "lda nmis|cmp #10|bne over|dawdle 3|lda #>OAM|sta $4014|over:";
    check("warning[late-oam-dma]", "at play+", &[("PLAY", once)], &[]);

    // From the start of one vblank to line 258 of the next.
    let to_its_end = "wait_for_vblank|lda #8|sta $2001|ldx #0|dawdle 24|ldx #150|dawdle 1";
    let lint = |first| {
        Project::edited(&[("INIT", &format!("{to_its_end}|{first}"))])
            .run("lint game.nes --frames 30")
    };
    lint("").expect(1, &["error[late-oam-dma]", "switched the NMI on late"]);
    lint("bit $2002").expect(0, &["0 errors"]);
}

#[test]
fn a_speck_of_colour_0d_is_a_warning() {
    let tiles = |count| {
        format!(
            "video $3F01|lda #$0D|sta $2007|video $2100|lda #1|.repeat {count}|sta $2007|.endrepeat"
        )
    };
    check(
        "warning[color-0d]",
        "shorter than a sync pulse",
        &[("INIT", &tiles(3))],
        &[("INIT", &tiles(0))],
    );
    check(
        "error[color-0d]",
        "at (0, 64)",
        &[("INIT", &tiles(4))],
        &[("INIT", &tiles(0))],
    );
}

#[test]
fn a_register_that_is_changed_only_for_a_wait_is_a_warning() {
    let lint = |wait, changes| {
        let shows = (
            "INIT",
            "wait_for_vblank|lda #0|sta $2005|sta $2005|lda #8|sta $2001",
        );
        Project::edited(&[shows, ("WAIT", wait), ("RETURN", changes)])
            .run("lint game.nes --frames 30")
    };
    let stirs = ": ldx timer|inx|inx|inx|stx timer|cmp nmis";
    for (wait, changes) in [(": cmp nmis", "lda #$77"), (stirs, "ldx #7")] {
        lint(wait, changes).expect(0, &["warning[nmi-clobber]", "only in a lap of a wait"]);
    }
    // This loop waits for nothing, so all that it does is work.
    lint(": ldx #5|inx|inx|inx|stx timer|jmp :-", "ldx #7").expect(1, &["error[nmi-clobber]"]);
    // The warning must not hide a worse use of the same register.
    lint(": cmp nmis|beq :-|sta result|lda #1", "lda #$77")
        .expect(1, &["error[nmi-clobber]", "1 error, 0 warnings"]);
}

#[test]
fn start_up_code_may_find_anything_in_a_register() {
    let lint = |then: &str| {
        let play = format!("lda nmis|cmp #9|bne :+|{then}|:");
        Project::edited(&[
            ("EARLY", "sty $0400"),
            ("PLAY", &play),
            ("RETURN", "ldy nmis"),
        ])
        .run("lint game.nes --frames 30")
    };
    lint("jmp reset").expect(0, &["0 errors"]);
    lint("sty $0400").expect(1, &["error[nmi-clobber]"]);
}

#[test]
fn a_stack_may_wrap_into_bytes_that_were_left_free_above_it() {
    // It pulls an upload from $0100 on, and calls a routine from there.
    let upload = "tsx|stx result|ldx #$FF|txs|pla|jsr helper|ldx result|txs";
    let lint = |top: &str, helper: &str| {
        let more = format!("helper: {helper}|rts");
        Project::edited(&[("STACK", top), ("PLAY", upload), ("MORE", &more)])
            .run("lint game.nes --frames 9")
    };
    lint("ldx #$F0|txs|ldx #$FF", "pha|pla").expect(0, &["0 errors"]);
    let deep = ".repeat 20|pha|.endrepeat|.repeat 20|pla|.endrepeat";
    lint("ldx #$F0|txs|ldx #$FF", deep).expect(1, &["error[stack-overflow]", "the stack is full"]);
    lint("txs", "pha|pla").expect(1, &["error[stack-overflow]", "the stack is full"]);
}

#[test]
fn a_lost_address_is_harmless_if_the_ppu_is_there_already() {
    let upload = |address| format!("video {address}|sta $2007");
    check(
        "error[ppu-warmup]",
        "used at the wrong address",
        &[("EARLY", &upload("$0100"))],
        &[("EARLY", &upload("$0000"))],
    );
}
