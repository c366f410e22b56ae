//! A failure's account of itself, `framepump why` and `framepump trace`.

use super::Project;

/// At an X of 40, an index that is one too large clears `lives`.
fn game() -> Project {
    Project::edited(&[
        (
            "PLAY",
            "lda player_x|cmp #40|bne :+|inc player_x|jsr spawn|:",
        ),
        ("MORE", ".proc spawn|ldx #3|lda #0|sta nmis,x|rts|.endproc"),
    ])
}

fn line_of(project: &Project, code: &str) -> usize {
    project
        .read("game.s")
        .lines()
        .position(|line| line.trim() == code)
        .unwrap()
        + 1
}

#[test]
fn a_failure_names_the_guilty_line_however_long_ago_it_ran() {
    let project = game();
    let guilty = format!(
        "frame 50: 3 -> 0 by sta nmis,x (X=3), game.s:{}, in spawn < play < main\n",
        line_of(&project, "sta nmis,x")
    );
    for (wait, flags) in [(5000, ""), (20, "--emulator tetanes")] {
        let body = format!(
            "nes:play('10 45:right {wait}') expect_eq(nes.ram.result, 0) expect_eq(nes.ram.lives, 3)"
        );
        let ran = project.test(&body, flags).expect(
            1,
            &[
                "got 0, wanted 3",
                "result has been 0 since power-on",
                "lives changed 2 times:",
                &guilty,
            ],
        );
        let command = ran
            .out
            .lines()
            .find_map(|line| line.strip_prefix("  every write: framepump "))
            .unwrap();
        project
            .run(command)
            .expect(0, &[&guilty, "3 writes to lives"]);
    }
}

#[test]
fn a_word_is_one_column_and_an_array_names_its_byte() {
    let project = game();
    let body = "nes:run(10) nes.word.pointer = 0x1234 nes:run(30, 'right') print(nes.word.pointer, nes.signed.player_x) nes:read('pad', 2) error()";
    project.test(body, "").expect(
        1,
        &[
            "  frame  pointer  player_x  buttons\n",
            "     40     4660        30  right\n",
            "pointer changed once:\n    frame 10: 0 -> 4660 by the test\n",
            "player_x changed 30 times, and these are the last 6:\n    frame 35: 24 -> 25\n",
            "pad (2 bytes) changed 31 times",
            "frame 40: pad+1 29 -> 30 by inc player_x",
            "framepump why game.nes pad --movie framepump-out/failed-it.fm2 --bytes 2",
        ],
    );
}

#[test]
fn a_failure_in_a_hook_is_replayed_to_that_instruction() {
    let project = game();
    let body = "nes:run(10) nes.ram.player_x = 39 nes:on_write('lives', function(value) expect_gt(value, 0) end) nes:run(9, 'right')";
    project.test(body, "").expect(
        1,
        &[
            "got 0, wanted more than 0",
            "on frame 11, NTSC",
            "note: RAM was poked after frame 10",
        ],
    );
    let traced = project
        .run("trace game.nes --movie framepump-out/failed-it.fm2 --json")
        .expect(0, &[])
        .json();
    assert_eq!(
        traced["instructions"].as_array().unwrap().last().unwrap()["instruction"],
        "sta nmis,x"
    );
}

#[test]
fn a_failed_window_shows_the_try_that_went_wrong() {
    let project = Project::new();
    let probe = "nes:play('10 1:b') nes:prove_window('shield', 7, function(delay) nes:run(delay) return nes.ram.shield > 0 end)";
    let parts = [
        "too short",
        "the try with delay 5",
        "on frame 16, NTSC",
        "     15       1  none\n     16       0  none",
        "frame 16: 1 -> 0 by dec shield",
    ];
    project.test(probe, "").expect(1, &parts);
    let caught = project
        .test(&format!("pcall(function() {probe} end) error('other')"), "")
        .expect(1, &["on frame 11, NTSC"]);
    assert!(!caught.out.contains("the try with"));
}

#[test]
fn why_lists_writes_to_memory_to_a_register_and_by_the_stack() {
    let project = game();
    let why = |rest: &str| project.run(&format!("why game.nes {rest}")).expect(0, &[]);
    let report = why("lives --input \"10 45:right\" --changes --json").json();
    assert_eq!(report["count"], 2);
    assert_eq!(
        report["writes"][1]["routines"],
        serde_json::json!(["spawn", "play", "main"])
    );
    assert_eq!(report["writes"][1]["line"], line_of(&project, "sta nmis,x"));
    why("0x2001 --frames 5").expect(0, &["frame 5: $1E by sta $2001, game.s:", ", in nmi\n"]);
    why("0x1FC --bytes 2 --frames 5").expect(0, &["$01FD", "by an interrupt's push", "by pha"]);
    why("result --frames 5 --changes").expect(0, &["0 changes to result in 5 frames"]);
    project
        .run("why game.nes livs --frames 5")
        .expect(2, &["did you mean `lives`?"]);
    project.run("why game.nes lives").expect(2, &["required"]);
}

#[test]
fn trace_lists_a_frame_or_a_routine() {
    let project = game();
    let trace =
        |flags: &str| project.run(&format!("trace game.nes --input \"10 45:right\" {flags}"));
    let report = trace("--routine spawn --json").expect(0, &[]).json();
    let listed = Vec::from_iter(
        report["instructions"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["instruction"].as_str().unwrap()),
    );
    assert_eq!(listed, ["ldx #$03", "lda #$00", "sta nmis,x", "rts"]);
    trace("--routine play --from 50 --to 50").expect(
        0,
        &["frame 50\n", "jsr spawn", "spawn+4", "14 instructions"],
    );
    let last = trace("").expect(0, &["frame 55\n", "NMI\n", "beq main+2", " times)"]);
    assert!(!last.out.contains("frame 54"));
    trace("--limit 3").expect(
        0,
        &["3 instructions in frames 55 to 55, and more past the --limit"],
    );
    trace("--from 60").expect(2, &["no frames 60 to 55 in a run of 55 frames"]);
}

#[test]
fn a_frame_over_the_budget_fails_the_profile() {
    let project = Project::edited(&[("PLAY", "bit pad|bpl done|dawdle 10|done:")]);
    let profile = |budget: &str| {
        project.run(&format!(
            "profile game.nes --input \"10 1:a 5\" --budget {budget}"
        ))
    };
    profile("50%").expect(0, &["within the budget of 14890 cycles"]);
    profile("40%").expect(
        1,
        &["error: frame 11 takes", "over the budget of 11912 cycles"],
    );
    assert_eq!(
        profile("9000 --json").expect(1, &[]).json()["budget"]["exceeded"],
        true
    );
    profile("half").expect(2, &["a number of cycles"]);
    project
        .run("profile game.nes --frames 1 --budget 9000")
        .expect(2, &["nothing to judge"]);
}

#[test]
fn a_stray_store_is_not_hidden_by_the_usual_one_after_it() {
    let body = "nes:run(10) nes:run_to('play', 2, 'right') nes.ram.player_x = 200 nes:run(1, 'right') expect_eq(nes.ram.player_x, 1) ";
    let writes = "frame 11: 0 -> 201, in these writes:\n      0 -> 200 by the test\n      200 -> 201 by inc player_x";
    game().test(body, "").expect(1, &[writes]);
}

#[test]
fn a_routine_that_the_test_calls_or_jumps_to_is_seen_from_inside() {
    let project = game();
    let store = format!(
        "3 -> 0 by sta nmis,x (X=3), game.s:{}, in spawn",
        line_of(&project, "sta nmis,x")
    );
    for (way, callers) in [
        ("nes:call('play')", " < play < the test\n"),
        ("nes:call('play', nil, { keep = true })", " < play\n"),
        (
            "nes:run_to('read_pad') nes:jump('play') nes:run(1)",
            " < play\n",
        ),
    ] {
        let body = format!(
            "nes:run(10) nes.ram.player_x = 40 {way} print(nes.ram.lives, nes.ram.result) error()"
        );
        project.test(&body, "").expect(
            1,
            &[
                &format!("{store}{callers}"),
                "framepump why game.nes lives ",
            ],
        );
        project
            .run("trace game.nes --movie framepump-out/failed-it.fm2 --routine spawn")
            .expect(0, &["4 instructions"]);
    }
    project.test("nes:call('spawn') error()", "").expect(1, &[]);
    project
        .run("trace game.nes --movie framepump-out/failed-it.fm2")
        .expect(0, &["frame 0\n", "4 instructions"]);
}

#[test]
fn code_after_a_proc_is_not_named_by_the_labels_in_it() {
    let project = Project::edited(&[
        ("PLAY", "jsr near+1"),
        ("MORE", ".proc near|inner: rts|.endproc|sta result|rts"),
    ]);
    let ran = project
        .run("why game.nes result --frames 5")
        .expect(0, &[", in $E"]);
    assert!(!ran.out.contains("near"), "{}", ran.out);
}

#[test]
fn more_input_finishes_the_frame_in_which_a_movie_ends() {
    let project = game();
    project
        .test("nes:run(10) nes:run_to('play') error()", "")
        .expect(1, &[]);
    project
        .run("run game.nes --movie framepump-out/failed-it.fm2 --input 2:right --watch player_x")
        .expect(0, &["played 13 frames", "player_x = 2"]);
}
