//! `framepump hunt --reach`, where a hunt starts, and `nes:find_input`.

use super::Project;

/// A level of 2,000 pixels. Every 64 there is a wall that only a held A lets the player through,
/// and B sends the player back to the start. `result` is 1 at its end.
fn long_level() -> Project {
    let play = "bit pad|bvc :+|lda #0|sta pointer|sta pointer+1|:\
        |lda pad|lsr a|bcc over|lda pointer|and #63|bne :+|bit pad|bpl over\
        |: inc pointer|bne :+|inc pointer+1|: lda pointer+1|lsr a|lsr a|lsr a|sta result|over:";
    Project::edited(&[("PLAY", play)])
}

#[test]
fn a_goal_comes_with_a_short_movie_and_a_test_that_passes() {
    let project = Project::edited(&[]);
    let report = project
        .run("hunt game.nes --reach player_x==100 --seconds 60 --json")
        .expect(0, &[])
        .json();
    assert!(report["finding"].is_null());
    assert_eq!(report["goal"]["reached"], true);
    assert_eq!(report["goal"]["input"], "8 100:right");
    project
        .run("run game.nes --movie framepump-out/hunt-reach.fm2 --watch player_x")
        .expect(0, &["player_x = 100"]);
    let test = "test game.nes framepump-out/hunt-reach.lua";
    project.run(test).expect(0, &["1 passed"]);
    let slower = Project::edited(&[("PLAY", "lsr player_x")]);
    std::fs::copy(slower.path("game.nes"), project.path("game.nes")).unwrap();
    project.run(test).expect(1, &["the goal is not reached"]);
}

#[test]
fn toward_leads_through_a_long_level_in_little_memory() {
    long_level()
        .run("hunt game.nes --reach result==1 --toward [pointer+1]*256+pointer --memory 16 --seconds 120")
        .expect(0, &["reached: `result==1` holds"]);
}

#[test]
fn a_goal_that_is_missed_comes_with_a_picture_of_how_far_it_got() {
    let wall = "lda player_x|cmp #90|bcc :+|lda #90|sta player_x|: sta OAM+3";
    let project = Project::edited(&[("PLAY", wall)]);
    project
        .run("hunt game.nes --reach player_x==100 --toward player_x --seconds 2")
        .expect(
            1,
            &["not reached", "picture: framepump-out/hunt-furthest.png"],
        );
    let picture = image::open(project.path("framepump-out/hunt-furthest.png"));
    assert_eq!(picture.unwrap().width(), 512);
    let end = project.run("run game.nes --movie framepump-out/hunt-furthest.fm2 --watch player_x");
    let x: u8 = end.out.rsplit(' ').next().unwrap().trim().parse().unwrap();
    assert!((75..=90).contains(&x), "{x}");
}

#[test]
fn a_fault_on_the_way_to_a_goal_is_gone_round_and_told() {
    Project::edited(&[("PLAY", "bit pad|bvc :+|.byte 2|:")])
        .run("hunt game.nes --reach player_x==200 --seconds 60")
        .expect(0, &["reached", "on some routes the CPU jams"]);
}

#[test]
fn a_key_is_carried_back_to_an_old_place() {
    // The key lies at 120 and the door at 5, and the player walks both ways between 0 and 120.
    let play = "lda pad|and #2|beq :+|lda player_x|beq :+|dec player_x\
        |: lda player_x|cmp #120|bcc :+|lda #120|sta player_x|lda #1|sta timer\
        |: lda player_x|cmp #5|bne :+|lda timer|sta result|:";
    Project::edited(&[("PLAY", play)])
        .run("hunt game.nes --reach result==1 --seconds 120")
        .expect(0, &["reached"]);
}

#[test]
fn a_bad_goal_names_its_flag() {
    let project = Project::edited(&[]);
    for (flags, cause) in [
        ("--reach player_x>", "--reach `player_x>`: expected a label"),
        ("--toward playerx", "did you mean `player_x`"),
        ("--reach lives==1 --never lives==2", "cannot be used with"),
        ("--toward $03*256+$02", "write [$02] for the byte"),
        ("--input 5:rigth", "--input:1:1:"),
        ("--setup none.lua", "none.lua"),
    ] {
        (project.run(&format!("hunt game.nes {flags}"))).expect(2, &[cause]);
    }
}

#[test]
fn input_and_a_setup_choose_the_start_and_the_movie_keeps_the_pokes() {
    let project = Project::edited(&[]);
    for script in [
        "nes:run(2, 'right') nes.ram.player_x = nes.ram.player_x + 100",
        "return function(nes) nes:run(2, 'right') nes.ram.player_x = 107 end",
    ] {
        project.write("start.lua", script);
        project
            .run("hunt game.nes --input \"10 5:right\" --setup start.lua --reach player_x==110")
            .expect(0, &["input: 10 10:right\n", "RAM was poked after frame 17"]);
        project
            .run("run game.nes --movie framepump-out/hunt-reach.fm2 --watch player_x")
            .expect(0, &["player_x = 110"]);
    }
}

#[test]
fn a_setup_that_fails_names_its_line() {
    let project = Project::edited(&[]);
    for (script, cause) in [
        ("\nnes.ram.livs = 1", "start.lua:2: "),
        ("test('it', function(nes) end)", "a setup declares no tests"),
        ("nes:run(", "start.lua:1: "),
    ] {
        project.write("start.lua", script);
        (project.run("hunt game.nes --setup start.lua")).expect(2, &["--setup: ", cause]);
    }
}

#[test]
fn find_input_starts_from_the_present_state_and_leaves_it() {
    let body = r#"
        nes:play("10 20:right")
        local steps = nes:find_input({ reach = "player_x == 50", toward = "player_x" })
        expect_eq(steps, "30:right")
        expect_eq(nes:frame(), 30)
        nes:play(steps)
        expect_eq(nes.ram.player_x, 50)
        local none, cause = nes:find_input({ reach = "lives == 9", frames = 2000 })
        assert(none == nil and cause:find("`lives == 9` hold, in 2000 frames"), cause)
    "#;
    Project::edited(&[]).test(body, "").expect(0, &["1 passed"]);
}

#[test]
fn find_input_checks_its_goal_and_keeps_to_the_timeout() {
    let project = Project::edited(&[]);
    for (call, cause) in [
        ("{}", "`reach`, a condition, must be a string"),
        ("{ reach = 'lives >' }", "reach `lives >`: expected a label"),
        (
            "{ reach = 'lives', towards = 'lives' }",
            "did you mean `toward`",
        ),
        ("{ reach = 'lives == 9', frames = 1e12 }", "timed out"),
    ] {
        (project.test(&format!("nes:find_input({call})"), "--timeout 0.5")).expect(1, &[cause]);
    }
}
