//! `framepump hunt` on games that stop: hangs, crashes and softlocks.

use super::Project;

/// The game calls `trap` when A is pressed at x = 30 or beyond.
fn trapped(code: &str) -> Project {
    let play = "lda player_x|cmp #30|bcc :+|bit pad|bpl :+|jsr trap|:";
    Project::edited(&[("PLAY", play), ("MORE", &format!("trap: {code}"))])
}

/// The hunt finds it with these flags, and its test fails until the game is mended.
fn expect_a_finding(project: &Project, flags: &str, kind: &str, parts: &[&str]) -> u64 {
    let line = format!("hunt game.nes --seconds 60 --json {flags}");
    let finding = project.run(&line).expect(1, parts).json()["finding"].take();
    assert_eq!(finding["kind"], kind);
    let test = format!("test game.nes framepump-out/hunt-{kind}.lua");
    project.run(&test).expect(1, &["1 failed"]);
    let mended = trapped("rts");
    for name in ["game.nes", "game.dbg"] {
        std::fs::copy(mended.path(name), project.path(name)).unwrap();
    }
    project.run(&test).expect(0, &["1 passed"]);
    finding["frame"].as_u64().unwrap()
}

#[test]
fn with_no_flags_it_finds_a_hang_however_it_is_written() {
    for code in [
        "lda result|beq trap|rts",
        "bit $2002|bvc trap|rts",
        "jsr read_pad|lda result|beq trap|rts",
        "lda result|beq :+|rts|: jsr read_pad|jmp trap",
        "ldx #0|: inx|inx|cpx #7|bne :-|rts",
        "lda nmis|clc|adc #30|: cmp nmis|bne :-|lda result|beq trap|rts",
    ] {
        let parts = ["the game hangs on frame", "in trap < play < main"];
        let frame = expect_a_finding(&trapped(code), "", "hang", &parts);
        assert!((38..80).contains(&frame), "{code}: {frame}");
    }
}

#[test]
fn it_finds_a_hang_in_the_usual_wait_for_vblank() {
    let parts = ["the game hangs", "in main"];
    expect_a_finding(&trapped("lda #0|sta $2000|rts"), "", "hang", &parts);
}

#[test]
fn with_no_flags_it_finds_a_crash_and_names_its_first_cause() {
    for (code, cause) in [
        ("pha|rts", "`rts` returns to where nothing called"),
        ("jmp $0300", "runs into zeros"),
        ("jsr trap", "calls that never return"),
        ("jmp $4800", "where there is no memory"),
    ] {
        let frame = expect_a_finding(&trapped(code), "", "crash", &[cause, "; in "]);
        assert!((38..60).contains(&frame), "{code}: {frame}");
    }
}

#[test]
fn a_wild_return_that_lands_in_sound_code_is_found_by_tracing() {
    // The call at $0301 leaves 3 on the stack, so the return goes to $0380.
    let code = ".macro put at, opcode, target|lda #opcode|sta at|lda #<target|sta at+1|lda #>target|sta at+2|.endmacro\
        |put $0301, $20, wild|put $0380, $4C, recover|jmp $0301\
        |wild: lda #$7F|pha|rts|recover: ldx #$FF|txs|jmp main";
    expect_a_finding(
        &trapped(code),
        "",
        "crash",
        &["`rts` returns to where nothing called"],
    );
}

#[test]
fn a_pause_a_timer_and_a_brk_that_is_meant_are_not_findings() {
    for code in [
        "jsr read_pad|lda pad|and #$20|beq trap|rts",
        "lda nmis|bne trap|rts",
        "brk|nop|rts",
        ".res 6|rts",
        "lda nmis|: cmp nmis|beq :-|lda #0|beq trap",
        "jsr read_pad|lda pad|cmp #$90|bne trap|rts",
    ] {
        trapped(code)
            .run("hunt game.nes --seconds 0.5")
            .expect(0, &["found no way that the game crashes"]);
    }
}

/// A square on screen, and this in the NMI while the rest of the code waits for `result`.
fn in_the_nmi(code: &str) -> Project {
    Project::edited(&[
        (
            "INIT",
            "lda #99|sta OAM|lda #1|sta OAM+1|video $3F1D|lda #$21|sta $2007",
        ),
        ("WAIT", ": lda result"),
        ("VBLANK", code),
    ])
}

#[test]
fn an_nmi_that_animates_hides_no_hang_and_one_that_plays_is_none() {
    in_the_nmi("inc OAM+3")
        .run("lint game.nes --frames 30")
        .expect(1, &["error[hang]"]);
    let playable = in_the_nmi("jsr read_pad|jsr play|lda player_x|sta OAM+3");
    playable
        .run("lint game.nes --frames 30")
        .expect(0, &["0 errors"]);
    playable
        .run("hunt game.nes --seconds 0.3")
        .expect(0, &["found no way"]);
}

#[test]
fn a_game_that_plays_in_its_nmi_can_hang_there() {
    Project::edited(&[
        ("WAIT", ": lda #0"),
        ("RETURN", "lda nmis|cmp #9|bcc :++|: bit $2002|bvc :-|:"),
    ])
    .run("lint game.nes --frames 30")
    .expect(1, &["error[hang]", "in nmi"]);
}

#[test]
fn an_irq_that_is_never_acknowledged_is_a_hang() {
    let storm = trapped("lda #0|sta $4017|cli|rts");
    expect_a_finding(&storm, "", "hang", &["an IRQ is never acknowledged"]);
}

#[test]
fn a_stray_brk_that_the_game_survives_is_a_warning() {
    Project::edited(&[("PLAY", ".res 6")])
        .run("lint game.nes --frames 30")
        .expect(0, &["warning[crash]: a stray `brk`", "(30 frames"]);
}

#[test]
fn a_hang_can_be_allowed_and_is_told_of_when_it_bars_a_goal() {
    let project =
        Project::edited(&[("PLAY", "lda player_x|cmp #30|bne :++|: lda result|beq :-|:")]);
    project
        .run("hunt game.nes --allow hang --seconds 0.3")
        .expect(0, &["found no way that the game crashes or jams"]);
    Project::edited(&[("NMI_ON", "")])
        .run("hunt game.nes --reach player_x==40 --seconds 2")
        .expect(1, &["the game hangs on frame 3,"]);
}

#[test]
fn it_presses_opposite_directions_and_the_second_pad_unless_told_not_to() {
    let opposites = "lda pad|and #3|cmp #3|bne :+|.byte 2|:";
    let second_pad = "lda $4017|lsr a|bcc :+|.byte 2|:";
    for (code, input, flag) in [
        (opposites, "1:left+right", "--no-opposites"),
        (second_pad, "1:p2.a", "--one-pad"),
    ] {
        let project = Project::edited(&[("PLAY", code)]);
        project
            .run("hunt game.nes --seconds 60")
            .expect(1, &["jammed", &format!("input: 8 {input}\n")]);
        project
            .run(&format!("hunt game.nes --seconds 0.3 {flag}"))
            .expect(0, &["found no way"]);
    }
}

/// Once it is trapped, the player stays at x = 30 unless this code clears `result`.
fn sticky(release: &str) -> Project {
    let play = format!(
        "lda player_x|cmp #30|bne :+|bit pad|bpl :+|inc result|:|{release}|lda result|beq :+|lda #30|sta player_x|sta result|:"
    );
    Project::edited(&[("PLAY", &play)])
}

#[test]
fn a_softlock_is_found_and_it_says_how_hard_it_tried() {
    let project = sticky("");
    expect_a_finding(
        &project,
        "--stuck player_x,lives",
        "stuck",
        &["\"frames_tried\": 150000"],
    );
}

#[test]
fn a_state_with_a_way_out_is_no_softlock() {
    let taps_select = "lda pad|cmp #$20|bne :+|lda #0|sta result|:";
    let holds_start = "inc timer|lda pad|cmp #$10|beq :+|lda #0|sta timer|: lda timer|cmp #40|bne :+|lda #0|sta result|:";
    for release in [taps_select, holds_start] {
        sticky(release)
            .run("hunt game.nes --stuck player_x --seconds 1")
            .expect(0, &["found no way", "no input that changes `player_x`"]);
    }
}

#[test]
fn an_ending_is_no_softlock() {
    for code in ["jmp trap", "lda nmis|: cmp nmis|beq :-|jmp trap"] {
        trapped(code)
            .run("hunt game.nes --stuck player_x --seconds 0.5")
            .expect(0, &["found no way"]);
    }
}

#[test]
fn a_place_that_never_changes_is_named() {
    let project = Project::edited(&[]);
    project
        .run("hunt game.nes --stuck timer --seconds 2")
        .expect(2, &["--stuck: `timer` never changed in"]);
    project
        .run("hunt game.nes --cascade timer --toward result --seconds 2")
        .expect(
            0,
            &[
                "warning: `timer` never changed",
                "--toward: `result` never changed",
            ],
        );
    project
        .run("hunt game.nes --stuck player_x,tmer")
        .expect(2, &["--stuck:", "did you mean `timer`"]);
}

#[test]
fn a_game_that_never_starts_is_named() {
    Project::edited(&[("NMI_ON", "")])
        .run("hunt game.nes --seconds 60")
        .expect(1, &["the game hangs on frame 3,", "in main"]);
    let parked = Project::edited(&[("EARLY", ": jmp :-")]);
    parked
        .run("hunt game.nes --seconds 2")
        .expect(0, &["does not answer to the pad: the game hangs"]);
    parked.run("lint game.nes --frames 30").expect(
        0,
        &["warning[hang]: the game has stopped in a loop with no way out"],
    );
}
