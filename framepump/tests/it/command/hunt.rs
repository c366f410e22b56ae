//! `framepump hunt`.

use serde_json::Value;

use super::{Edits, Project};

/// Past x = 40 a life goes whenever the timer has run out.
fn spikes(protection: u8) -> Project {
    let play = format!(
        "lda timer|beq :+|dec timer|: bne over|lda player_x|cmp #40|bcc over|dec lives|lda #{protection}|sta timer|over:"
    );
    Project::edited(&[("PLAY", &play)])
}

/// The report of a hunt for `result == 1`.
fn hunt(edits: Edits, code: i32, seconds: u32) -> Value {
    let line = format!("hunt game.nes --never result==1 --seconds {seconds} --json");
    Project::edited(edits).run(&line).expect(code, &[]).json()
}

#[test]
fn a_cascade_comes_with_a_short_movie_a_gif_and_a_test_that_fails_until_it_is_mended() {
    let project = spikes(15);
    let report = project
        .run("hunt game.nes --cascade lives --seconds 60 --json")
        .expect(1, &[])
        .json();
    // Eight frames of boot, forty steps and the protection.
    let frame = report["finding"]["frame"].as_u64().unwrap();
    assert!((63..70).contains(&frame), "{report}");
    assert_eq!(report["fallback"], Value::Null);
    assert_eq!(
        image::open(project.path("framepump-out/hunt-cascade.gif"))
            .unwrap()
            .width(),
        512
    );
    project
        .run("run game.nes --movie framepump-out/hunt-cascade.fm2 --watch lives")
        .expect(0, &["lives = 1"]);
    let test = "test game.nes framepump-out/hunt-cascade.lua";
    project.run(test).expect(
        1,
        &["dropped again too soon", &format!("on frame {frame},")],
    );
    std::fs::copy(spikes(16).path("game.nes"), project.path("game.nes")).unwrap();
    project.run(test).expect(0, &["1 passed"]);
}

#[test]
fn finding_nothing_says_how_much_was_tried() {
    let project = spikes(16);
    project
        .run("hunt game.nes --cascade lives --seconds 0.3")
        .expect(
            0,
            &[
                "found no way that `lives` drops twice within 15 frames",
                "\ntried ",
            ],
        );
    project
        .run("hunt game.nes --cascade lives --within 16 --seconds 60")
        .expect(1, &["within 16 frames"]);
}

#[test]
fn a_condition_is_found_and_its_test_fails_on_the_same_frame() {
    let project = Project::edited(&[]);
    for condition in [
        "player_x > 230",
        "$02 >= 20 && !(pad & $80)",
        "[player_x + 1] * 256 + player_x = 780 or not lives",
        "(player_x > 9) + (lives != 0) - #OAM == 2 - 0x200",
    ] {
        let line = format!("hunt game.nes --never \"{condition}\" --seconds 60 --json");
        let frame = &project.run(&line).expect(1, &[]).json()["finding"]["frame"];
        let test = project.run("test game.nes framepump-out/hunt-never.lua");
        test.expect(1, &["the condition holds", &format!("on frame {frame},")]);
    }
}

#[test]
fn a_condition_counts_once_it_has_been_false_or_if_it_never_is() {
    let project = Project::edited(&[]);
    project
        .run("hunt game.nes --never lives==0 --seed 1 --seconds 0.2")
        .expect(0, &["found no way"]);
    project
        .run("hunt game.nes --never lives<9 --seconds 2")
        .expect(1, &["it held from power-on"]);
    project
        .run("test game.nes framepump-out/hunt-never.lua")
        .expect(1, &["the condition holds"]);
}

#[test]
fn a_bad_condition_names_its_place() {
    let project = Project::edited(&[]);
    for (condition, cause) in [
        ("playerx > 3", "did you mean `player_x`"),
        ("player_x >", "expected a label or a number at the end"),
        ("player_x 3", "expected an operator at `3`"),
        ("(lives", "expected `)`"),
        ("16 > 3", "reads no memory"),
        ("lives == OAM", "write #OAM for its value"),
        ("$2002 > 0", "hardware register"),
    ] {
        project
            .run(&format!("hunt game.nes --never \"{condition}\""))
            .expect(2, &[cause]);
    }
}

#[test]
fn a_movie_is_the_opening_and_a_seed_repeats() {
    let project = Project::edited(&[(
        "PLAY",
        "lda player_x|cmp #70|bcc :+|lda pad|cmp #$C0|bne :+|.byte 2|:",
    )]);
    project
        .run("run game.nes --input \"5 75:right\" --record opening.fm2")
        .expect(0, &[]);
    let found = || {
        project
            .run("hunt game.nes --movie opening.fm2 --seed 4 --seconds 60 --json")
            .expect(1, &[])
            .json()["finding"]
            .take()
    };
    let finding = found();
    assert_eq!(
        (&finding["kind"], &finding["input"]),
        (&"jam".into(), &"5 75:right 1:a+b".into())
    );
    assert_eq!(finding, found());
}

/// Each sets `result` only if the hardware works, and only after some play.
#[test]
fn it_sees_banks_irqs_sprite_0_and_cartridge_ram() {
    let gate = |code: &str| format!("lda player_x|cmp #9|bcc over|{code}|sta result|over:");
    let serial =
        "lda #$80|sta $8000|inc minus|lda #1|.repeat 5|sta $E000|lsr a|.endrepeat|lda $8000|lsr a";
    let sprite_0 = "video $2000|ldx #0|lda #1|: sta $2007|inx|bne :-|sta OAM+1|lda #40|sta OAM|sta OAM+3|lda #0|sta OAM+2";
    let counts_lines = "lda #$88|sta $2000|lda #100|sta $C000|sta $C001|sta $E001|cli";
    let cases: [Edits; 7] = [
        &[
            ("BOARD", ".byte 4, 1, $20|BANKED = 1"),
            ("PLAY", &gate(": lda #1|sta :- + 1|lda $8000|lsr a")),
        ],
        &[
            ("BOARD", ".byte 4, 1, $10|BANKED = 1"),
            ("PLAY", &gate(serial)),
            ("MORE", "minus: .byte $FF"),
        ],
        &[
            ("BOARD", ".byte 4, 1, $40|BANKED = 1"),
            ("PLAY", &gate("lda #7|sta $8000|lda #1|sta $8001|lda $A000")),
        ],
        &[
            ("BOARD", ".byte 4, 1, $40|BANKED = 1"),
            ("NMI_ON", counts_lines),
            (
                "IRQ",
                &format!("pha|sta $E000|sta $E001|{}|pla", gate("lda #1")),
            ),
        ],
        &[
            ("INIT", sprite_0),
            (
                "PLAY",
                &gate(": bit $2002|bvs :-|: bit $2002|bvc :-|lda #1"),
            ),
        ],
        &[("VBLANK", &gate("video $0010|lda $2007|lda $2007|and #1"))],
        &[
            ("BOARD", ".byte 1, 1, $12"),
            ("PLAY", &gate("lda #$60|sta $6000|jsr $6000|brk|nop")),
            ("IRQ", "lda #1"),
        ],
    ];
    for edits in cases {
        assert_eq!(hunt(edits, 1, 60)["fallback"], Value::Null, "{edits:?}");
    }
}

#[test]
fn it_hears_the_apu() {
    let note = ("INIT", "lda #1|sta $4015|lda #$30|sta $4000|sta $4003");
    let play =
        |test| format!("lda player_x|cmp #9|bcc :+|lda $4015|and #1|eor #{test}|sta result|:");
    assert_eq!(
        hunt(&[note, ("PLAY", &play(1))], 0, 1)["finding"],
        Value::Null
    );
    assert_eq!(
        hunt(&[note, ("PLAY", &play(0))], 1, 60)["finding"]["kind"],
        "never"
    );
}
