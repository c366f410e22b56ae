//! Saved games, and the rest of what FCEUX's movies start from.

use super::Project;

/// MMC1 with a battery. Each boot adds one to the byte at $6000.
fn game() -> Project {
    Project::edited(&[("BOARD", ".byte 1, 1, $12"), ("INIT", "inc $6000")])
}

#[test]
fn a_battery_outlasts_a_power_cycle_and_ram_does_not() {
    let body = "nes:run(9) nes.ram[0x700] = 1 nes:power_cycle() nes:run(9)
        expect_eq({ nes.ram[0x6000], nes.ram[0x700], nes.header.has_battery }, { 2, 0, true })";
    for flags in ["", "--emulator tetanes"] {
        game().test(body, flags).expect(0, &[]);
    }
    Project::edited(&[("INIT", "inc $6000")])
        .test(body, "")
        .expect(1, &["[1]: got 1, wanted 2"]);
}

#[test]
fn a_save_or_noise_is_loaded_and_kept_in_the_movie() {
    let project = game();
    project.write("game.sav", [40; 0x2000]);
    let watched = |flags: &str| {
        project
            .run(&format!(
                "run game.nes --watch 0x6000,0x7FFE,0x7FFF --json {flags}"
            ))
            .expect(0, &[])
            .json()["watched"]
            .take()
    };
    for emulator in ["framepump", "tetanes"] {
        let saved = watched(&format!(
            "--frames 9 --save game.sav --record m.fm2 --emulator {emulator}"
        ));
        assert_eq!(
            (&saved["0x6000"], &saved["0x7FFF"]),
            (&41.into(), &40.into())
        );
        assert_eq!(watched("--movie m.fm2"), saved);
    }
    // A word for the battery, and the size.
    assert!(
        project
            .read("m.fm2")
            .contains("\nsaveram base64:AQAAAAAgAAAo")
    );
    let noise = watched("--frames 9 --battery-seed 1 --record m.fm2");
    assert_eq!(watched("--movie m.fm2"), noise);
    assert_ne!(watched("--frames 9 --battery-seed 2"), noise);
    assert_eq!(watched("--frames 9 --seed 1")["0x7FFF"], 0);

    let script = format!(
        "test('saved', {{ save = '../game.sav' }}, function(nes) expect_eq(nes.ram[0x6000], 40) end)
         test('new', {{ battery_seed = 1 }}, function(nes) expect_eq(nes.ram[0x7FFF], {}) end)",
        noise["0x7FFF"]
    );
    project.write("t/t.lua", script);
    project
        .run("test game.nes t --battery-seed 5")
        .expect(0, &["2 passed"]);
}

#[test]
fn flash_memory_is_a_save_too() {
    let project = Project::edited(&[("BOARD", ".byte 1, 0, $E2, $10"), ("MORE", "kept: .byte 1")]);
    let mut flash = std::fs::read(project.path("game.nes")).unwrap()[16..][..0x4000].to_vec();
    flash[0] = 77;
    project.write("game.sav", flash);
    project
        .test(
            "nes:run(9) nes:power_cycle() expect_eq(nes.ram[0xC000], 77)",
            "--save game.sav",
        )
        .expect(0, &[]);
    project
        .run("run game.nes --frames 1 --battery-seed 1")
        .expect(2, &["flash memory"]);
}

#[test]
fn a_save_that_does_not_fit_is_refused() {
    let project = game();
    project.write("short.sav", [0; 100]);
    project
        .run("run game.nes --frames 1 --save short.sav")
        .expect(2, &["it saves 8192 bytes, and the saved game has 100"]);
    project.write(
        "m.fm2",
        "version 3\nsaveram base64:AQIDBA==\n|0|........|||\n",
    );
    project
        .run("run game.nes --movie m.fm2")
        .expect(2, &["m.fm2:2: `saveram` is cut off"]);
    Project::new()
        .run("run game.nes --frames 1 --battery-seed 1")
        .expect(2, &["no battery"]);
}

#[test]
fn an_empty_port_reads_as_one_and_an_empty_movie_is_refused() {
    let project = Project::edited(&[("PLAY", "lda $4016|and #1|sta result")]);
    let ninth_bit = |movie: &str, wanted: &str| {
        project
            .run(&format!(
                "run game.nes --movie {movie}.fm2 --watch result --record {movie}2.fm2"
            ))
            .expect(0, &[wanted]);
    };
    project.write(
        "pad.fm2",
        format!("version 3\nport0 1\n{}", "|0|........|||\n".repeat(9)),
    );
    project.write(
        "empty.fm2",
        format!(
            "version 3\nport0 0\nport1 1\n{}",
            "|0||R.......||\n".repeat(9)
        ),
    );
    ninth_bit("pad", "result = 1");
    ninth_bit("empty", "result = 0");
    ninth_bit("empty2", "result = 0");

    project.write("none.fm2", "version 3\n");
    project
        .run("lint game.nes --movie none.fm2")
        .expect(2, &["none.fm2: the movie has no frames"]);
    project
        .test("nes:play_movie('none.fm2')", "")
        .expect(1, &["none.fm2: the movie has no frames"]);
}
