//! `framepump measure`, on a platformer whose windows are set as it is assembled.

use serde_json::{Value, json};

use super::Project;

const BLUE_HERO: (&str, &str) = ("INIT", "video $3F1D|lda #$21|sta $2007");
const NAMED: &str = "measure game.nes --health health --y player_y";

/// The settings are those of `platformer.s`, such as `COYOTE = 0|LAG = 2`.
pub(super) fn platformer(settings: &str) -> Project {
    let source = format!("{settings}|{}", include_str!("platformer.s"));
    Project::edited(&[BLUE_HERO, ("PLAY", "jsr platformer"), ("MORE", &source)])
}

fn measure(settings: &str) -> Value {
    let ran = platformer(settings).run(&format!("{NAMED} --json"));
    ran.expect(0, &[]).json()
}

fn figures(report: &Value) -> Value {
    json!(["protection", "coyote", "jump_buffer", "input_lag"].map(|key| &report[key]))
}

#[test]
fn the_windows_are_the_same_in_any_order_of_a_frames_work() {
    for order in 0..3 {
        let report = measure(&format!("ORDER = {order}"));
        assert_eq!(figures(&report), json!([45, 5, 7, 1]), "{report:#}");
        for key in ["protection", "coyote", "jump_buffer"] {
            let details = &report["details"][key];
            assert_eq!(details["bound"], "exact", "{report:#}");
            assert_eq!(details["verdict"], "fair", "{report:#}");
            assert_eq!(details["differs"], json!([]), "{report:#}");
        }
    }
}

#[test]
fn a_game_that_forgives_nothing_has_none_in_any_order() {
    for order in 0..3 {
        let none = "PROTECT = 0|COYOTE = 0|BUFFER = 1|FULL_HEALTH = 3";
        let report = measure(&format!("ORDER = {order}|{none}"));
        assert_eq!(figures(&report), json!([1, 0, 1, 1]), "{report:#}");
        for key in ["protection", "coyote", "jump_buffer"] {
            assert_eq!(report["details"][key]["has_none"], true, "{report:#}");
            assert_eq!(report["details"][key]["verdict"], "unfair", "{report:#}");
        }
    }
}

#[test]
fn a_game_that_steps_on_every_other_frame_has_twice_its_timers() {
    let project = platformer("STEP = 2");
    let report = project.run(&format!("{NAMED} --test t.lua --json")).json();
    assert_eq!(
        (&report["protection"], &report["jump_buffer"]),
        (&json!(90), &json!(14)),
        "{report:#}"
    );
    project.run("test game.nes t.lua").expect(0, &["4 passed"]);
}

#[test]
fn a_hit_counts_though_its_frame_refills_the_health() {
    let project = platformer("FULL_HEALTH = 2|REFILLS_AT_ONCE = 1");
    let line = format!("{NAMED} --test t.lua");
    project.run(&line).expect(0, &["protection: 45 frames"]);
    project.run("test game.nes t.lua").expect(0, &["4 passed"]);

    project.write("t.lua", "-- mine");
    project.run(&line).expect(2, &["did not write"]);
    assert_eq!(project.read("t.lua"), "-- mine");
}

#[test]
fn input_lag_does_not_leak_into_the_windows() {
    assert_eq!(figures(&measure("LAG = 3")), json!([45, 5, 7, 4]));
    let report = measure("LAG = 1|ORDER = 1|COYOTE = 1|BUFFER = 2");
    assert_eq!(figures(&report), json!([45, 1, 2, 2]));
}

#[test]
fn it_walks_back_into_harm_after_a_knockback() {
    let report = measure("KNOCKBACK = 30|LAVA_PROTECT = 200|PROTECT = 70");
    assert_eq!(report["protection"], 70, "{report:#}");
    let other = &report["details"]["protection"]["differs"][0];
    assert_eq!(other["frames"], 200, "{report:#}");
}

#[test]
fn one_source_with_no_protection_sets_the_figure() {
    let ran = platformer("LAVA_PROTECT = 0").run(NAMED);
    ran.expect(0, &["protection: has none", "differs by source: 45 frames"]);
}

#[test]
fn a_bar_that_drains_is_one_hit_and_a_cascade_is_not() {
    let project = platformer("DRAIN = 8|FULL_HEALTH = 64");
    let drains = ["protection: 45 frames", "health drains over 8 frames"];
    project.run(NAMED).expect(0, &drains);
    let project = platformer("PROTECT = 2|FULL_HEALTH = 64");
    project.run(NAMED).expect(0, &["protection: 2 frames"]);
}

#[test]
fn a_double_jump_never_shuts_and_hides_no_buffer() {
    let report = measure("AIR_JUMPS = 1");
    assert_eq!(report["details"]["coyote"]["never_shuts"], true);
    assert_eq!(report["jump_buffer"], 7, "{report:#}");
    let flier = platformer("AIR_JUMPS = 99");
    let report = flier.run(&format!("{NAMED} --test t.lua --json")).json();
    flier.run("test game.nes t.lua").expect(0, &["3 passed"]);
    assert_eq!(
        report["details"]["jump_buffer"]["never_shuts"], true,
        "{report:#}"
    );
}

#[test]
fn it_tells_a_held_button_from_a_tap() {
    (platformer("RELEASE_CANCELS = 1").run(NAMED))
        .expect(0, &["jump buffer: 7 frames", "for a tap it is 1 frame"]);
    (platformer("JUMPS_WHILE_HELD = 1|BUFFER = 1").run(NAMED))
        .expect(0, &["jump buffer: has none", "held it never shuts"]);
}

#[test]
fn flags_name_the_button_and_a_wide_y_that_grows_upward() {
    let project = platformer("JUMP_BUTTON = $40");
    let wide = "measure game.nes --health health --y altitude --y-high altitude+1";
    let ran = project.run(&format!("{wide} --jump b --json"));
    assert_eq!(figures(&ran.json()), json!([45, 5, 7, 1]));
    let cause = "`altitude` never rose and fell after a press of a";
    project.run(wide).expect(0, &[cause]);
}

#[test]
fn it_guesses_the_bytes_with_no_symbols() {
    let project = platformer("");
    let addresses = "print(('$%04X $%04X'):format(nes:symbol('health'), nes:symbol('player_y')))";
    let addresses = project.test(addresses, "").out;
    std::fs::remove_file(project.path("game.dbg")).unwrap();
    let report = project.run("measure game.nes --json").json();
    assert_eq!(figures(&report), json!([45, 5, 7, 1]));
    let [health, y] = ["health", "y"].map(|key| report[key]["place"].as_str().unwrap());
    assert!(addresses.contains(&format!("{health} {y}")), "{report:#}");
    assert_eq!(report["y"]["guessed"], true);
}

#[test]
fn what_is_not_met_is_null_and_says_why() {
    let report = measure("HAS_LEDGE = 0|HAS_HARM = 0");
    assert_eq!(figures(&report), json!([null, null, 7, 1]));
    let reason = |key: &str| report["details"][key]["reason"].as_str().unwrap();
    assert!(reason("coyote").starts_with("met no ledge"));
    assert!(reason("protection").contains("`health` never changes from 9"));
    let ran = platformer("").run("measure game.nes --y unused");
    ran.expect(
        0,
        &["`unused` never changes from 0", "guessed --health health"],
    );
}

#[test]
fn a_demo_is_not_play() {
    let ran = platformer("HAS_CONTROL = 0").run(NAMED);
    ran.expect(2, &["the game never started", "--movie"]);
    let ran = Project::edited(&[("INIT", ".byte 2")]).run("measure game.nes");
    ran.expect(2, &["the game never started: the CPU jammed"]);
}

#[test]
fn its_test_passes_and_fails_when_a_window_changes() {
    let project = platformer("");
    project
        .run(&format!("{NAMED} --test pins.lua"))
        .expect(0, &[]);
    project
        .run("test game.nes pins.lua")
        .expect(0, &["4 passed"]);
    for (setting, test) in [
        ("PROTECT = 44", "protection"),
        ("PROTECT = 46", "protection"),
        ("COYOTE = 4", "coyote time"),
        ("COYOTE = 6", "coyote time"),
        ("BUFFER = 6", "jump buffer"),
        ("BUFFER = 8", "jump buffer"),
        ("LAG = 1", "input lag"),
    ] {
        let other = platformer(setting);
        other.write("pins.lua", project.read("pins.lua"));
        let ran = other.run(&format!("test game.nes pins.lua --filter \"{test}\""));
        ran.expect(1, &["the frames measured"]);
    }
}

#[test]
fn a_movie_gets_past_a_lock_and_the_test_keeps_it() {
    // Play begins only after Up and B have been held for 200 frames in a row.
    let lock = "lda pointer|cmp #200|bcs open|inc pointer|lda pad|cmp #$48|beq :+|lda #0\
                |sta pointer|: rts|open: jsr platformer";
    let project = Project::edited(&[
        BLUE_HERO,
        ("PLAY", lock),
        ("MORE", include_str!("platformer.s")),
    ]);
    let record = "run game.nes --input \"10 210:up+b\" --seed 3 --record in.fm2";
    project.run(record).expect(0, &[]);
    let ran = project.run(&format!("{NAMED} --movie in.fm2 --test t/pins.lua --json"));
    assert_eq!(figures(&ran.json()), json!([45, 5, 7, 1]));
    project.run("test game.nes t").expect(0, &["4 passed"]);
}

#[test]
fn a_strip_shows_a_jump_inside_the_window_and_a_fall_outside_it() {
    let project = platformer("");
    project.run(&format!("{NAMED} --out strips")).expect(0, &[]);
    let strip = image::open(project.path("strips/measure-coyote.png")).unwrap();
    let strip = strip.to_rgb8();
    // The second row has the delays 3 to 6.
    let hero_top = |column: u32| {
        let is_hero = |x: u32, y: u32| strip.get_pixel(4 + column * 260 + x, 269 + y)[2] > 200;
        (0..240).find(|&y| (0..256).any(|x| is_hero(x, y))).unwrap()
    };
    assert!(hero_top(1) < 60 && hero_top(2) > 60);
}

#[test]
fn bad_flags_are_refused_before_any_play() {
    let project = platformer("");
    project.write("file", "");
    for (flags, cause) in [
        ("--health helth", "--health: "),
        ("--y $2002", "hardware register"),
        ("--y platformer", "is in ROM, so it never changes"),
        ("--y-high 3", "--y <PLACE>"),
        ("--y 3 --y-high 3", "the same byte"),
        ("--jump left", "other than left and right"),
        ("--jump c", "is not a button"),
        ("--test game.s", "this writes a .lua file"),
        ("--test file/t.lua", "cannot write"),
        ("--out file", "cannot write"),
    ] {
        let ran = project.run(&format!("measure game.nes {flags}"));
        ran.expect(2, &[cause]);
    }
}
