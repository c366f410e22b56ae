//! Each rule, on a faulty cartridge and on its corrected twin.

use super::{Edits, Project};

const UNROM: (&str, &str) = ("BOARD", ".byte 4, 1, $20|BANKED = 1");
const MMC1: (&str, &str) = ("BOARD", ".byte 4, 1, $10|BANKED = 1");
const SAMPLE: (&str, &str) = ("INIT", "lda #$4F|sta $4010|sta $4013|lda #$10|sta $4015");
const UNCLEARED: (&str, &str) = ("CLEAR", "");
const SCREEN_OFF_AT_10: (&str, &str) = ("SHOW", "lda #0|ldx nmis|cpx #10|beq :+|lda #$1E|:");

/// The faulty one gives just this finding, with this in its text. Its twin gives none. tetanes
/// gives the very same report.
#[track_caller]
fn check(heading: &str, place: &str, faulty: Edits, twin: Edits) {
    let code = i32::from(heading.starts_with("error"));
    let tally = ["0 errors, 1 warning\n", "1 error, 0 warnings\n"][code as usize];
    let (faulty, twin) = (Project::edited(faulty), Project::edited(twin));
    let line = "lint game.nes --frames 30";
    let found = faulty
        .run(line)
        .expect(code, &[heading, place, "  fix: ", tally]);
    twin.run(line).expect(0, &["0 errors, 0 warnings"]);
    let second_opinion = faulty.run(&format!("{line} --emulator tetanes"));
    assert_eq!(found.out, second_opinion.out);
}

#[test]
fn header() {
    let nes_2 = |tail| format!(".byte 1, 1, $02, $08, 0, 0, {tail}");
    check(
        "error[header]: byte 6 says that there is a battery",
        "",
        &[("BOARD", &nes_2("$07"))],
        &[("BOARD", &nes_2("$70"))],
    );
    for (board, cause) in [
        (
            ".byte 1, 0, 0",
            "the file has 24592 bytes, and its header accounts for 16400",
        ),
        (".byte 2, 1, 0", "cut off after 24592 bytes"),
        (".byte 0, 1, 0", "no PRG ROM"),
        (".byte 1, 1, 0, \"DiskDude!\"", "bytes 7 to 15"),
        (".byte 4, 1, 0|BANKED = 1", "mapper 0 reaches 32 KiB"),
        (".byte 1, 1, 0, 8, 0, 0, $70", "byte 6 has no battery"),
    ] {
        let project = Project::edited(&[("BOARD", board)]);
        project
            .run("lint game.nes --frames 9")
            .expect(1, &["error[header]", cause]);
    }
}

#[test]
fn ppu_warmup() {
    let palette = "video $3F02|sta $2007";
    check(
        "error[ppu-warmup]: $02 goes to $2006",
        "on frame 1, at reset+",
        &[("EARLY", palette)],
        &[("INIT", palette)],
    );
    let too_soon = ("EARLY", "lda #$80|sta $2000");
    check(
        "error[ppu-warmup]: $80 goes to $2000",
        "not written again",
        &[too_soon, ("NMI_ON", "")],
        &[too_soon],
    );
}

#[test]
fn uninit_read() {
    for (code, decides) in [
        ("lda $0300|beq :+|:", "a branch at play+"),
        ("lda $0300|sta result|ldx result|lda $0200,x", "an address"),
        (
            "lda $0300|pha|pla|sta pointer|ldy #0|lda (pointer),y",
            "an address",
        ),
        ("lda $0300|and #$0F|sta $4011", "a write to the hardware"),
        ("lda $0300|and #$0F|cmp $0300|beq :+|:", "a branch"),
        ("lda $0300|lsr a|lda #0|adc #0|bne :+|:", "a branch"),
    ] {
        let heading = format!(
            "error[uninit-read]: $0300 is read before it is ever written, and decides {decides}"
        );
        check(
            &heading,
            "game.s:",
            &[UNCLEARED, ("PLAY", code)],
            &[("PLAY", code)],
        );
    }
    check(
        "error[uninit-read]: $0201",
        "a sprite on screen",
        &[("HIDE", ""), ("INIT", &hide_sprites("lda #9|sta OAM"))],
        &[("HIDE", ""), ("INIT", &hide_sprites(""))],
    );
}

/// Writes each sprite's Y alone.
fn hide_sprites(then: &str) -> String {
    format!("lda #$FF|: sta OAM,x|inx|inx|inx|inx|bne :-|{then}")
}

#[test]
fn unwritten_ram_that_decides_nothing_passes() {
    let harmless = "lda $0300|sta $0301|and #0|beq :+|:\
        |lda $0300|ora #$80|bmi :+|:\
        |ldx #8|: lsr a|lda #0|lsr a|rol $0302|dex|bne :-|lda $0302|bne :+|:\
        |lda $0303|inc $0303|cmp $0303|beq :+|:\
        |lda $0303|sec|sbc $0303|beq :+|:\
        |lda $0304|and #7|cmp #8|bcc :+|:";
    Project::edited(&[UNCLEARED, ("PLAY", harmless)])
        .run("lint game.nes --frames 9")
        .expect(0, &["0 errors"]);
}

#[test]
fn vram_while_rendering() {
    for (access, verb) in [("sta $2007", "written"), ("lda $2007", "read")] {
        let (late, early) = (
            format!("dawdle 3|video $2000|{access}"),
            format!("video $2000|{access}"),
        );
        let heading = format!("error[vram-while-rendering]: $2007 is {verb} on line");
        check(
            &heading,
            "at play+",
            &[("PLAY", &late)],
            &[("VBLANK", &early)],
        );
    }
}

#[test]
fn late_oam_dma() {
    let late = [("PLAY", "dawdle 3|lda #>OAM|sta $4014")];
    check(
        "error[late-oam-dma]",
        "at play+",
        &late,
        &[("PLAY", "lda #>OAM|sta $4014")],
    );
    let ends_late = [("PLAY", "ldx #0|dawdle 1|lda #>OAM|sta $4014")];
    check(
        "error[late-oam-dma]: OAM DMA runs from line 25",
        "while the PPU draws",
        &ends_late,
        &[],
    );
}

#[test]
fn oam_decay() {
    let first_only = ("DMA", "ldx nmis|bne :+|sta $4014|:");
    check(
        "error[oam-decay]",
        "decayed while rendering was off",
        &[first_only, SCREEN_OFF_AT_10],
        &[first_only],
    );
    check(
        "error[oam-decay]",
        "not been filled since power-on",
        &[("DMA", "")],
        &[SCREEN_OFF_AT_10],
    );
}

#[test]
fn nmi_clobber() {
    let counts_on_x = ("WAIT", "ldx #0|: cmp nmis,x");
    check(
        "error[nmi-clobber]: the NMI handler returns with X changed",
        "uses it at main+",
        &[("RETURN", "ldx #7"), counts_on_x],
        &[counts_on_x],
    );
    // Here nothing reads X before it is loaded, though it is saved and put back.
    let saves_x = ("PLAY", "txa|pha|ldx #1|pla|tax|ldx #2|stx result");
    Project::edited(&[("RETURN", "ldx nmis"), saves_x])
        .run("lint game.nes --frames 9")
        .expect(0, &["0 errors"]);
}

#[test]
fn stack_overflow() {
    let recursion =
        |depth| format!("ldx #{depth}|jsr deeper|rts|deeper: dex|beq :+|jsr deeper|: rts");
    let lint = |code: &str| {
        Project::edited(&[("INIT", &format!("jsr test|jmp over|test: {code}|over:"))])
            .run("lint game.nes --frames 9")
    };
    lint(&recursion(130)).expect(
        1,
        &["error[stack-overflow]", "the stack is full", "deeper+3"],
    );
    lint(&recursion(120)).expect(0, &["0 errors"]);
    let slide = "ldx #$FF|txs|pla|ldx #$FF|txs";
    check(
        "error[stack-overflow]",
        "more was pulled than pushed",
        &[("INIT", "pla|ldx #$40|: pla|dex|bne :-")],
        &[("INIT", slide)],
    );
}

#[test]
fn cpu_jam() {
    let call = ("PLAY", "jsr helper");
    check(
        "error[cpu-jam]: opcode $02",
        "the last jump was at play+",
        &[call, ("MORE", "helper: nop|.byte 2")],
        &[call, ("MORE", "helper: nop|rts|.byte 2")],
    );
}

#[test]
fn undeclared_ram() {
    let uses = ("PLAY", "sta $6000|lda $6000");
    check(
        "error[undeclared-ram]: $6000",
        "at play+",
        &[uses],
        &[uses, ("BOARD", ".byte 1, 1, 0, 8, 0, 0, 7")],
    );
    check(
        "error[undeclared-ram]",
        "",
        &[uses, UNROM],
        &[uses, ("BOARD", ".byte 1, 1, 2")],
    );
}

#[test]
fn color_0d() {
    let unseen = ("INIT", "video $3F03|lda #$0D|sta $2007|video $2000");
    check(
        "error[color-0d]: colour $0D, written to $3F00",
        "at reset+",
        &[("BLACK", "lda #$0D")],
        &[unseen],
    );
}

#[test]
fn lag_frame() {
    let slow_at_10 = |laps| format!("lda nmis|cmp #10|bne over|dawdle {laps}|over:");
    check(
        "warning[lag-frame]",
        "in 1 frame\n",
        &[("PLAY", &slow_at_10(30))],
        &[("PLAY", &slow_at_10(20))],
    );
    let stirs = ("WAIT", ": inc timer|cmp nmis");
    check(
        "warning[lag-frame]",
        "in 1 frame\n",
        &[stirs, ("PLAY", &slow_at_10(30).replace("#10", "#20"))],
        &[stirs],
    );
}

#[test]
fn sprite_limit() {
    let row = |count| format!("lda #50|.repeat {count}, i|sta OAM+4*i|.endrepeat");
    check(
        "warning[sprite-limit]: line 51 has 9 sprites",
        "at nmi+",
        &[("INIT", &row(9))],
        &[("INIT", &row(8))],
    );
}

#[test]
fn unofficial_opcode() {
    check(
        "warning[unofficial-opcode]: opcode $A7 (`lax`)",
        "at play+",
        &[("PLAY", ".byte $A7, pad")],
        &[("PLAY", "lda pad|tax")],
    );
}

#[test]
fn dpcm_pad_read() {
    check(
        "warning[dpcm-pad-read]",
        "at read_pad+",
        &[SAMPLE],
        &[SAMPLE, ("PLAY", "jsr read_pad")],
    );
}

#[test]
fn power_on_bank() {
    let (color, chosen) = (
        "lda $8000|ora #$20",
        ": lda #0|sta :- + 1|lda $8000|ora #$20",
    );
    check(
        "warning[power-on-bank]",
        "another picture",
        &[UNROM, ("BLACK", color)],
        &[UNROM, ("BLACK", chosen)],
    );
    let stubless = Project::edited(&[MMC1]).run("lint game.nes --frames 9");
    stubless.expect(0, &["warning[power-on-bank]", "32 KiB of PRG from bank 0"]);
}

#[test]
fn region_hang() {
    // It measures a frame until it gets NTSC's length.
    let measure = |test| {
        format!(
            "again: wait_for_vblank|ldx #0|ldy #0|: inx|bne :+|iny|: bit $2002|bpl :--|cpy #10|{test} again"
        )
    };
    check(
        "warning[region-hang]: on PAL and Dendy the game stops",
        "at reset",
        &[("INIT", &measure("bcs"))],
        &[("INIT", &measure("clc|bcs"))],
    );
}

#[test]
fn a_rule_is_allowed_by_name_or_place() {
    let project = Project::edited(&[UNCLEARED, ("PLAY", "lda $0300|beq :+|:")]);
    let report = project
        .run("lint game.nes --frames 9 --json")
        .expect(1, &[])
        .json();
    let (finding, place) = (&report["findings"][0], &report["findings"][0]["place"]);
    assert_eq!(
        (&finding["rule"], &place["label"]),
        (&"uninit-read".into(), &"play+7".into())
    );
    let (line, address) = (
        format!(":game.s:{}", place["line"]),
        format!(":{}", place["address"]),
    );
    for place in ["", ":play", ":game.s", ":$0300", &line, &address] {
        project
            .run(&format!(
                "lint game.nes --frames 9 --allow uninit-read{place}"
            ))
            .expect(0, &["1 allowed"]);
    }
    for other in [
        "uninit-read:pla",
        "uninit-read:me.s",
        "uninit-read:game.s:1",
        "cpu-jam",
    ] {
        project
            .run(&format!("lint game.nes --frames 9 --allow {other}"))
            .expect(1, &["matches no finding"]);
    }
    project
        .run("lint game.nes --allow uninit-red")
        .expect(2, &["did you mean `uninit-read`"]);
}

#[test]
fn it_plays_past_the_title_and_holds_a_direction() {
    let title = (
        "INIT",
        "title: jsr read_pad|lda pad|cmp #$10|bne title|wait_for_vblank",
    );
    let walks = "lda #99|sta OAM|lda #1|sta OAM+1|lda player_x|sta OAM+3|cmp #150|bcc :+|.byte 2|:";
    let project = Project::edited(&[title, ("PLAY", walks), ("BLACK", "lda #$21")]);
    project
        .run("lint game.nes --frames 1800 --record seen.fm2")
        .expect(1, &["cpu-jam"]);
    project
        .run("run game.nes --movie seen.fm2 --watch player_x")
        .expect(1, &["player_x = 150"]);
    project
        .run("lint game.nes --movie seen.fm2")
        .expect(1, &["cpu-jam"]);
}
