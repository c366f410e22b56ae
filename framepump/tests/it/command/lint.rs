//! Each rule, on a faulty cartridge and on its corrected twin.

mod noticeable;
mod power_on_ram;
mod timing;

use super::{Edits, Project, Ran};

const UNROM: (&str, &str) = ("BOARD", ".byte 4, 1, $20|BANKED = 1");
const MMC1: (&str, &str) = ("BOARD", ".byte 4, 1, $10|BANKED = 1");
const MMC3: (&str, &str) = ("BOARD", ".byte 4, 1, $40|BANKED = 1");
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
    // The command that opens a finding keeps to the emulator.
    assert_eq!(
        found.out,
        second_opinion.out.replace(" --emulator tetanes", "")
    );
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
    let counts_on_x = ("WAIT", "ldx #0|: stx result|cmp nmis");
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
fn a_stack_may_begin_at_0() {
    let at_0 = |then| format!("ldx #0|txs|{then}");
    check(
        "error[stack-overflow]",
        "more was pulled than pushed",
        &[("INIT", &at_0("pha|pla|pla"))],
        &[("INIT", &at_0("pha|pla"))],
    );
}

#[test]
fn the_stack_in_a_buffer() {
    let keeps = |at| format!("lda #9|sta {at}|jsr helper|lda {at}");
    let helper = ("MORE", "helper: pha|pla|rts");
    check(
        "error[stack-overflow]: the stack grows over $01FB, which is then read at play+",
        "at helper",
        &[helper, ("PLAY", &keeps("$01FB"))],
        &[helper, ("PLAY", &keeps("$01E0"))],
    );
    let fills = ("MORE", "helper: tsx|txa|ldx #$40|txs|pha|tax|txs|rts");
    Project::edited(&[fills, ("PLAY", &keeps("$0140"))])
        .run("lint game.nes --frames 9")
        .expect(0, &["0 errors"]);
}

#[test]
fn sprites_in_the_dark_are_not_seen() {
    let paint = |last| {
        format!("video $3F00|lda #$0F|ldx #31|: sta $2007|dex|bne :-|lda #{last}|sta $2007|video 0")
    };
    check(
        "error[oam-decay]",
        "not been filled",
        &[("DMA", ""), ("INIT", &paint("$21"))],
        &[("DMA", ""), ("INIT", &paint("$1D"))],
    );
}

#[test]
fn crash() {
    let call = ("PLAY", "jsr helper");
    for (code, twin, cause) in [
        (
            "pha|rts",
            "pha|pla|rts",
            "`rts` returns to where nothing called",
        ),
        (
            "pla|rts",
            "pla|pha|rts",
            "`rts` returns to where nothing called",
        ),
        ("nop|.res 9", "brk|.byte 0|rts", "the CPU runs into zeros"),
        (
            "jmp $4800",
            "lda #>(back-1)|pha|lda #<(back-1)|pha|rts|back: rts",
            "the CPU runs where there is no memory; the last jump was at helper",
        ),
    ] {
        check(
            &format!("error[crash]: {cause}"),
            "in helper < play < main",
            &[call, ("MORE", &format!("helper: {code}"))],
            &[
                call,
                ("MORE", &format!("helper: {twin}")),
                ("IRQ", "inc result"),
            ],
        );
    }
    check(
        "error[crash]: `rti` returns to where nothing was interrupted",
        "in nmi\n",
        &[("RETURN", "pha")],
        &[("RETURN", "pha|pla")],
    );
}

/// After a few frames, the game does this in place of playing.
fn lint_a_wait(code: &str) -> Ran {
    let late = "lda nmis|cmp #5|bcc :+|jsr waits|:";
    Project::edited(&[("PLAY", late), ("MORE", &format!("waits: {code}"))])
        .run("lint game.nes --frames 30")
}

#[test]
fn a_wait_for_what_never_comes_is_a_hang() {
    for code in [
        "lda result|beq waits|rts",
        "jsr read_pad|lda result|bne :+|jmp waits|: rts",
        "bit $2002|bvc waits|rts",
    ] {
        lint_a_wait(code).expect(
            1,
            &[
                "error[hang]",
                "in waits < play < main",
                "on frame 8,",
                "1 error",
            ],
        );
    }
}

#[test]
fn a_pause_a_timer_and_an_ending_are_no_hangs() {
    for code in [
        "jsr read_pad|lda pad|and #$20|beq waits|rts",
        "lda nmis|cmp #250|bne waits|rts",
        "lda nmis|: cmp nmis|beq :-|jmp waits",
        "clc|: bcc :-",
    ] {
        lint_a_wait(code).expect(0, &["0 errors"]);
    }
}

/// Runs `code` over and over with rendering off, so that an NMI comes in its midst.
fn race(board: &str, code: &str, handler: &str, twin: &str, harm: &str) {
    let play = "inc result|ldx result|: dex|bne :-|lda nmis|: pha|jsr work|pla|cmp nmis|beq :-";
    let more = format!("work: {code}|rts");
    let game = |handler| {
        [
            ("BOARD", board),
            ("SHOW", "lda #0"),
            ("PLAY", play),
            ("MORE", &more),
            ("VBLANK", handler),
        ]
    };
    let lint = |handler| {
        Project::edited(&game(handler)).run("lint game.nes --frames 60 --allow power-on-bank")
    };
    lint(handler).expect(
        1,
        &["error[interrupt-race]: the NMI handler", harm, "1 error"],
    );
    lint(twin).expect(0, &["0 errors"]);
}

#[test]
fn an_interrupt_moves_the_video_address() {
    let upload = "inc timer|bit $2002|video $2400|ldx #0|: stx $2007|inx|bne :-|dec timer";
    let guarded = "lda timer|beq :+|inc nmis|pla|tay|pla|tax|pla|rti|: video $3F00";
    race(
        ".byte 1, 1, 0",
        upload,
        "video $3F00",
        guarded,
        "goes on using $2007 at work+",
    );
}

#[test]
fn an_interrupt_splits_the_writes_to_a_mapper() {
    let five = |register| format!("lda #0|.repeat 5|sta {register}|.endrepeat");
    let (switch, other) = (
        format!("inc timer|{}|dec timer", five("$E000")),
        five("$A000"),
    );
    let guarded = format!("lda timer|bne :+|{other}|:");
    race(
        MMC1.1,
        &switch,
        &other,
        &guarded,
        "comes between MMC1's five writes",
    );
    let resets = format!("lda #$80|sta $8000|{other}");
    race(
        MMC1.1,
        &switch,
        &resets,
        &guarded,
        "starts MMC1's five writes afresh",
    );

    let (select, other) = (
        "lda #6|sta $8000|nop|nop|nop|sta $8001",
        "lda #2|sta $8000|sta $8001",
    );
    let restores = format!("{other}|lda #6|sta $8000");
    race(
        MMC3.1,
        select,
        other,
        &restores,
        "selects another register of MMC3",
    );
}

#[test]
fn bus_conflict() {
    let write = |at| format!("lda #1|sta {at}|lda #0|sta zero");
    let table = ("MORE", "zero: .byte 0|one: .byte 1");
    for (board, heading) in [
        (".byte 4, 1, $20, 8, $20|BANKED = 1", "error"),
        (UNROM.1, "warning"),
    ] {
        check(
            &format!("{heading}[bus-conflict]: $01 is written to"),
            "where the ROM holds $00",
            &[("BOARD", board), table, ("INIT", &write("zero"))],
            &[("BOARD", board), table, ("INIT", &write("one"))],
        );
    }
}

#[test]
fn uninit_vram() {
    let lint = |edits: Edits| Project::edited(edits).run("lint game.nes --frames 30");
    lint(&[("NAMETABLE", ":")]).expect(
        1,
        &[
            "error[uninit-vram]: the picture of frame 10",
            "at nmi+",
            "1 error",
        ],
    );
    lint(&[("NAMETABLE", ":"), ("SHOW", "lda #$16")]).expect(0, &["0 errors"]);
}

#[test]
fn uninit_save() {
    let battery = ("BOARD", ".byte 1, 1, 2");
    let load = "ldx $6000|lda $0300,x";
    let checks = format!("lda $6001|cmp #$5A|beq :+|lda #0|sta $6000|: {load}");
    check(
        "error[uninit-save]: $6000 is read from a save that was never made or checked",
        "decides an address",
        &[battery, ("INIT", load)],
        &[battery, ("INIT", &checks)],
    );
}

#[test]
fn open_bus() {
    check(
        "warning[open-bus]: a bit of $4017 that nothing drives",
        "decides a branch at play+",
        &[("PLAY", "lda $4017|cmp #$40|beq :+|:")],
        &[("PLAY", "lda $4017|and #3|cmp #1|beq :+|:")],
    );
}

#[test]
fn scroll_lost() {
    let upload = "video $2245|lda #1|sta $2007";
    let both_tables = (
        "INIT",
        "video $2800|ldy #4|: sta $2007|inx|bne :-|dey|bne :-",
    );
    check(
        "warning[scroll-lost]",
        "scrolled to $2245",
        &[both_tables, ("PLAY", upload)],
        &[both_tables, ("VBLANK", upload)],
    );
}

#[test]
fn vblank_poll() {
    let start = "lda #>OAM|sta $4014|lda #0|sta $2000|sta $2005|sta $2005|lda #$1E|sta $2001";
    let polls = format!("again: wait_for_vblank|{start}|jmp again");
    check("warning[vblank-poll]", "at reset", &[("INIT", &polls)], &[]);
}

#[test]
fn oam_address() {
    let from = |address| format!("lda #{address}|sta $2003");
    check(
        "warning[oam-address]: OAM DMA begins at $04",
        "at nmi+",
        &[("VBLANK", &from(4))],
        &[("VBLANK", &from(0))],
    );
}

#[test]
fn decimal_mode() {
    check(
        "warning[decimal-mode]",
        "at play+",
        &[("PLAY", "sed|adc #1|cld")],
        &[("PLAY", "sed|cld|adc #1")],
    );
}

#[test]
fn mmc3_is_set_up_for_what_is_asked_of_it() {
    let banks = "ldx #5|: stx $8000|lda #0|sta $8001|dex|bpl :-";
    let lint = |board: &str, init: &str, edits: Edits| {
        let init = format!("{banks}|{init}");
        let edits = [&[("BOARD", board), ("INIT", &init)], edits].concat();
        Project::edited(&edits).run("lint game.nes --frames 30 --allow power-on-bank")
    };
    let asks = ("VBLANK", "lda #99|sta $C000|sta $C001|sta $E001");
    let (answers, two_tables) = (("IRQ", "sta $E000"), ("NMI_ON", "lda #$88|sta $2000"));
    lint(MMC3.1, "cli", &[asks, answers]).expect(0, &["warning[mmc3-irq]", "at nmi+"]);
    lint(MMC3.1, "cli", &[asks, answers, two_tables]).expect(0, &["0 errors, 0 warnings"]);

    let (with_ram, uses) = (
        ".byte 4, 1, $40, 8, 0, 0, 7|BANKED = 1",
        ("PLAY", "sta $6000|lda $6000"),
    );
    lint(with_ram, "", &[uses]).expect(1, &["error[undeclared-ram]", "no write to $A001"]);
    lint(with_ram, "lda #$80|sta $A001", &[uses]).expect(0, &["0 errors"]);
}

#[test]
fn mappers_come_up_with_any_mirroring_and_chr() {
    let lint = |edits: Edits| Project::edited(edits).run("lint game.nes --frames 9").out;
    let control = "before MMC1's control register is written";
    assert!(lint(&[MMC1]).contains(control));
    let sets = ("INIT", "lda #$0E|.repeat 5|sta $8000|lsr a|.endrepeat");
    assert!(!lint(&[MMC1, sets]).contains(control));

    let tile = "video $2100|lda #1|sta $2007|lda #0|sta $8000";
    assert!(lint(&[MMC3, ("INIT", tile)]).contains("other CHR banks"));
    assert!(!lint(&[MMC3, ("INIT", &format!("{tile}|sta $8001"))]).contains("other CHR banks"));
}

#[test]
fn it_presses_opposite_directions_the_second_pad_and_reset() {
    let second_pad = "lda #1|sta $4016|lsr a|sta $4016|ldx #8|: lda $4017|lsr a|bcs jam|dex|bne :-";
    let warm = "lda $07F0|cmp #$A5|beq jam|lda #$A5|sta $07F0";
    for edit in [
        ("PLAY", "lda pad|and #3|cmp #3|beq jam"),
        ("PLAY", second_pad),
        ("INIT", warm),
    ] {
        let project =
            Project::edited(&[(edit.0, &format!("{}|jmp over|jam: .byte 2|over:", edit.1))]);
        project
            .run("lint game.nes --frames 900 --allow uninit-read --record seen.fm2")
            .expect(1, &["cpu-jam"]);
        project
            .run("lint game.nes --movie seen.fm2")
            .expect(1, &["cpu-jam"]);
        project.run("profile game.nes --frames 900").expect(0, &[]);
    }
}

#[test]
fn repeats_are_grouped_and_each_is_counted() {
    let project = Project::edited(&[("PLAY", ".repeat 9|.byte $A7, pad|.endrepeat")]);
    let report = project
        .run("lint game.nes --frames 9")
        .expect(0, &["and at 5 more places", "9 warnings"]);
    assert_eq!(report.out.matches("warning[").count(), 1);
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
