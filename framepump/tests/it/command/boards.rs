//! Which emulator runs which board.

use framepump::{Emulator, Memory};
use serde_json::Value;

use super::Project;

/// An iNES 1 header with one bank of PRG and one of CHR.
fn header(mapper: u8) -> String {
    format!(".byte 1, 1, {}, {}", mapper << 4, mapper & 0xF0)
}

fn result_of(project: &Project, flags: &str) -> Value {
    let line = format!("run game.nes --frames 6 --watch result --json {flags}");
    project.run(&line).expect(0, &[]).json()["watched"]["result"].take()
}

/// The mappers that a refusal lists: framepump's own, and those that tetanes adds.
fn listed_mappers() -> [Vec<u8>; 2] {
    let refusal = Project::edited(&[("BOARD", &header(254))]).run("run game.nes --frames 1");
    let refusal = refusal
        .expect(2, &["game.nes: mapper 254 is not supported; "])
        .err;
    let (_, lists) = refusal.split_once("emulator runs ").unwrap();
    let (own, others) = lists.split_once(", and tetanes also runs ").unwrap();
    [own, others].map(|list| {
        list.split(',')
            .map(|number| number.trim().parse().unwrap())
            .collect()
    })
}

#[test]
fn a_refusal_lists_just_the_mappers_that_are_taken() {
    let [own, others] = listed_mappers();
    assert_eq!(
        own,
        [0, 1, 2, 3, 4, 7, 11, 28, 30, 31, 34, 66, 71, 111, 180, 218]
    );
    for mapper in own.into_iter().chain(others) {
        let mut file = [b"NES\x1A", &[8, 2, mapper << 4, mapper & 0xF0][..]].concat();
        file.resize(16 + 8 * 0x4000 + 2 * 0x2000, 0);
        let rom = framepump::Rom::new("zeros.nes", file, Default::default()).unwrap();
        framepump::Console::new(&rom, framepump::Region::Ntsc, framepump::PowerOnRam::Zeros)
            .unwrap();
    }
}

#[test]
fn a_board_that_tetanes_lacks_passes_lint_and_is_refused_there_by_name() {
    let project = Project::edited(&[("BOARD", &header(30))]);
    project
        .run("lint game.nes --frames 30")
        .expect(0, &["0 errors, 0 warnings"]);
    project
        .run("run game.nes --frames 1 --emulator tetanes")
        .expect(2, &["mapper 30 is not supported by the emulator tetanes"]);
    project
        .run("run game.nes --frames 1 --emulator mesen")
        .expect(2, &["use framepump or tetanes"]);
}

#[test]
fn every_command_works_on_a_board_that_only_tetanes_has_and_the_hunt_says_it_is_slower() {
    let project = Project::edited(&[("BOARD", &header(206)), ("PLAY", "lda player_x|sta result")]);
    project.run("init game.nes").expect(0, &[]);
    project.run("test game.nes tests").expect(0, &[" 0 failed"]);
    project
        .run("lint game.nes --frames 20")
        .expect(0, &["0 errors"]);
    project
        .run("profile game.nes --frames 20")
        .expect(0, &["read_pad"]);
    project
        .run("hunt game.nes --never result>3 --seconds 60")
        .expect(1, &["it ran on tetanes, which is many times slower"]);
    project
        .run("run game.nes --frames 1 --emulator framepump")
        .expect(
            2,
            &["mapper 206 is not supported by the emulator framepump"],
        );
}

#[test]
fn an_nes_2_header_decides_whether_there_is_cartridge_ram() {
    for mapper in [0_u8, 2, 3, 7, 34, 66] {
        for (size, read) in [(7, 0x5A), (0, 0x60)] {
            let board = format!("{} + 8, 0, 0, {size}", header(mapper));
            let project = Project::edited(&[
                ("BOARD", &board),
                ("INIT", "lda #$5A|sta $6000|lda $6000|sta result"),
            ]);
            assert_eq!(result_of(&project, ""), read, "mapper {mapper}");
        }
    }
}

#[test]
fn lint_reports_ram_that_an_ines_1_header_gives_and_its_board_lacks() {
    for mapper in [2, 28, 30] {
        let project = Project::edited(&[
            ("BOARD", &header(mapper)),
            ("INIT", "lda #$5A|sta $6000|lda $6000|sta result"),
        ]);
        assert_eq!(result_of(&project, ""), 0x5A);
        project
            .run("lint game.nes --frames 9")
            .expect(1, &["error[undeclared-ram]"]);
    }
}

#[test]
fn a_bus_conflict_changes_the_bank_where_the_header_has_them() {
    let switch = [
        ("INIT", "lda #1|sta zero|lda $8000|sta result"),
        ("MORE", "zero: .byte 0"),
    ];
    for (submapper, bank) in [(1, 2), (2, 0)] {
        let board = format!(".byte 4, 1, $20, 8, {submapper} << 4|BANKED = 1");
        let project = Project::edited(&[("BOARD", &board), switch[0], switch[1]]);
        assert_eq!(result_of(&project, ""), bank);
    }
}

/// A wait on $2002 misses a vblank or not by a single dot, and a stirred number counts every lap.
#[test]
fn a_game_boots_and_counts_its_idle_laps_alike_on_both_emulators() {
    for delay in 0..7 {
        let early = format!(".repeat {delay}|lda $00|.endrepeat");
        let project = Project::edited(&[("EARLY", &early), ("WAIT", ": inc result|cmp nmis")]);
        for region in ["ntsc", "pal"] {
            let [own, tetanes] = ["framepump", "tetanes"].map(|emulator| {
                let line = format!("run game.nes --frames 12 --watch result,nmis --region {region} --emulator {emulator}");
                project.run(&line).expect(0, &[]).out
            });
            assert_eq!(own, tetanes, "{delay}");
        }
    }
}

#[test]
fn a_test_reads_and_pokes_a_save_that_the_game_has_switched_off() {
    let project = Project::edited(&[
        ("BOARD", &format!("{} + 8, 0, 0, 7", header(4))),
        (
            "INIT",
            "lda #$5A|sta $6000|lda #0|sta $A001|lda $6000|sta result",
        ),
    ]);
    let body = "nes:play('6') assert(nes.ram.result == 0x60 and nes.ram[0x6000] == 0x5A) \
        nes.ram[0x6000] = 7 assert(nes.ram[0x6000] == 7)";
    project.write("t.lua", format!("test('t', function(nes) {body} end)"));
    project.run("test game.nes t.lua").expect(0, &["1 passed"]);
}

#[test]
fn a_game_that_may_be_for_mmc6_keeps_its_ram() {
    for board in [header(4), format!("{} + 8, $10, 0, 4", header(4))] {
        let code = "lda #$30|sta $A001|lda #$5A|sta $7000|lda $7000|sta result";
        assert_eq!(
            result_of(&Project::edited(&[("BOARD", &board), ("INIT", code)]), ""),
            0x5A
        );
    }
}

#[test]
fn a_movie_with_a_reset_and_a_power_cycle_shows_the_same_on_both_emulators() {
    let project = Project::edited(&[]);
    project
        .run("run game.nes --frames 8 --record m.fm2")
        .expect(0, &[]);
    let rom = framepump::Rom::open(project.path("game.nes")).unwrap();
    for command in [1, 2] {
        for frames in 0..5 {
            let text = format!(
                "{}|{command}|........|||\n{}",
                project.read("m.fm2"),
                "|0|........|||\n".repeat(frames)
            );
            let movie = framepump::Movie::from_fm2("m.fm2", &text).unwrap();
            let [own, tetanes] = [Emulator::Framepump, Emulator::Tetanes]
                .map(|emulator| movie.play_on(emulator, &rom).unwrap());
            assert_eq!(own.ram(), tetanes.ram(), "{command} {frames}");
            assert_eq!(
                own.picture().color_at(99, 99),
                tetanes.picture().color_at(99, 99),
                "{command} {frames}"
            );
        }
    }
}
