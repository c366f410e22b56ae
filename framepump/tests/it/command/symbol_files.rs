//! Symbols are right, or they are refused.

use std::{
    fs::{self, File},
    time::{Duration, SystemTime},
};

use super::Project;
use crate::zipped;

const LIVES: &str = "run game.nes --input \"5 20:right\" --watch player_x,lives";
const SOURCE: &str = include_str!("faultless.s");

fn built(source: &str) -> Project {
    Project::assembled(
        &include_str!("faultless.cfg").replace("BANKS_SIZE", "0"),
        source,
    )
}

fn without_debug_info(edits: &[(&str, &str)]) -> Project {
    let project = Project::edited(edits);
    fs::remove_file(project.path("game.dbg")).unwrap();
    project
}

fn age(project: &Project, name: &str, seconds: u64) {
    let file = File::options()
        .write(true)
        .open(project.path(name))
        .unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(seconds))
        .unwrap();
}

#[test]
fn debug_info_that_is_a_byte_out_is_left_out_with_the_files_of_its_build() {
    let old = built(SOURCE).read("game.dbg");
    for (from, to) in [
        ("nmis:  ", "extra: .res 1\nnmis:"),
        ("player_x: ", "extra: .res 1\nplayer_x:"),
        (".proc read_pad", "nop\n.proc read_pad"),
    ] {
        let project = built(&SOURCE.replacen(from, to, 1));
        project.write("game.dbg", &old);
        project.write("game.mlb", "R:0000:nmis\nR:0002:player_x\nR:0003:lives\n");
        // Three variables that have moved alike show even in a copy that is newer than the ROM.
        if from.starts_with("nmis") {
            age(&project, "game.nes", 1);
        } else {
            ["game.dbg", "game.mlb"]
                .iter()
                .for_each(|name| age(&project, name, 2));
        }
        project.run(LIVES).expect(
            2,
            &["no symbol `player_x`: game.dbg does not fit the code of game.nes"],
        );
        project
            .run(&format!("{LIVES} --symbols game.dbg"))
            .expect(2, &["error: game.dbg does not fit"]);
        if to.starts_with("extra") {
            project.write("game.lbl", "al 000003 .player_x\nal 000004 .lives\n");
            project.run(LIVES).expect(
                0,
                &["warning: game.dbg does not fit", "player_x = 20\nlives = 3"],
            );
        }
    }
}

#[test]
fn an_array_or_a_variable_with_no_size_is_seen_to_move() {
    let with = |variables: &str, code| {
        let project =
            Project::edited(&[("MORE", &format!(".zeropage|{variables}")), ("PLAY", code)]);
        age(&project, "game.dbg", 2);
        project
    };
    for (variables, code) in [
        ("hp: .res 4", "inc hp,x"),
        ("hp:|.res 1|next:|.res 1", "inc hp|inc next"),
    ] {
        let (old, new) = (
            with(variables, code),
            with(&format!(".res 32|{variables}"), code),
        );
        assert_eq!(old.run("run game.nes --frames 1 --watch hp").err, "");
        new.write("game.dbg", old.read("game.dbg"));
        age(&new, "game.dbg", 2);
        new.run("run game.nes --frames 1 --watch hp")
            .expect(2, &["it puts `hp` at $0008, where the code has $0028"]);
    }

    // No instruction names this one, but a newer file does.
    let project = with("hp: .res 4", "");
    project.write("game.lbl", "al 000009 .hp\n");
    project
        .test("expect_eq(nes:symbol('hp'), 9)", "")
        .expect(0, &["it puts `hp` at $0008, and game.lbl at $0009"]);
}

#[test]
fn ordinary_ways_of_writing_are_not_taken_for_a_stale_file() {
    for (code, more) in [
        (
            "jsr api+3|jsr other+3",
            "api: jmp play|jmp play|other: jmp play|jmp play",
        ),
        (
            "",
            ".lobytes main|.lobytes play|.lobytes nmi|.hibytes main|.hibytes play|.hibytes nmi",
        ),
        (
            "lda xs-1,x|lda ys-1,x|lda zs-1,x",
            ".zeropage|xs: .res 4|ys: .res 4|zs: .res 4",
        ),
        ("", ".repeat 99|.res 2|.endrepeat"),
    ] {
        let project = Project::edited(&[("IRQ", code), ("MORE", more)]);
        age(&project, "game.dbg", 2);
        assert_eq!(project.run(LIVES).expect(0, &[]).err, "", "{more}");
    }
}

#[test]
fn one_odd_label_counts_only_in_a_file_that_is_older_than_its_rom() {
    let project = Project::edited(&[("PLAY", "sta timer+1")]);
    assert_eq!(project.run(LIVES).expect(0, &[]).err, "");
    age(&project, "game.dbg", 3);
    project
        .run(LIVES)
        .expect(2, &["it puts `timer` at $0004, where the code has $0005"]);
}

#[test]
fn an_old_file_draws_a_warning_and_gives_way_to_a_fresh_one() {
    let project = Project::edited(&[]);
    age(&project, "game.dbg", 600);
    project
        .run(LIVES)
        .expect(0, &["game.dbg is older than game.nes"]);
    project.write("game.lbl", "al 000002 .player_x\nal 000002 .lives\n");
    project
        .run(LIVES)
        .expect(0, &["game.lbl is read in its place", "lives = 20"]);
}

#[test]
fn a_rom_that_was_joined_after_linking_keeps_its_addresses() {
    let config = include_str!("faultless.cfg").replace("BANKS_SIZE", "0");
    let project = Project::assembled(
        &config.replace("size = $0010,", "size = $0010, file = \"header\","),
        &format!("{SOURCE}\n.code\nseven: .byte 7"),
    );
    let image = fs::read(project.path("game.nes")).unwrap();
    project.write(
        "game.nes",
        [&b"NES\x1A\x01\x01\0\0\0\0\0\0\0\0\0\0"[..], &image].concat(),
    );
    age(&project, "game.nes", 1);
    project
        .run(&format!("{LIVES},seven"))
        .expect(0, &["joined after linking", "lives = 3\nseven = 7"]);
}

#[test]
fn symbols_are_found_in_either_case_and_beside_a_zip() {
    let project = Project::edited(&[]);
    let rom = fs::read(project.path("game.nes")).unwrap();
    fs::rename(project.path("game.nes"), project.path("UP.NES")).unwrap();
    fs::copy(project.path("game.dbg"), project.path("UP.DBG")).unwrap();
    project
        .run(&LIVES.replace("game.nes", "UP.NES"))
        .expect(0, &["lives = 3"]);

    project.write(
        "game.zip",
        zipped(&[
            ("read me.txt", b"hello"),
            ("a/Game.NES", &rom),
            ("__MACOSX/a/._Game.NES", b""),
        ]),
    );
    project
        .run(&LIVES.replace("game.nes", "game.zip"))
        .expect(0, &["lives = 3"]);
    project
        .run("lint game.zip --frames 30")
        .expect(0, &["0 errors, 0 warnings"]);
    project.write("game.zip", zipped(&[("a.nes", &rom), ("b.nes", &rom)]));
    project
        .run("run game.zip --frames 1")
        .expect(2, &["game.zip: this is a zip archive with 2 ROMs in it"]);
}

/// The lines have the form of asm6f's own.
#[test]
fn asm6fs_variables_are_in_ram_or_are_refused() {
    let project = without_debug_info(&[]);
    project.write("game.mlb", "P:2000:lives\nP:2000:player_x\nP:2000:reset\nSW:0002:score\nNesSaveRamNesWorkRam:0004:best\n");
    project
        .run(LIVES)
        .expect(2, &["`player_x` may be a variable", "asm6f -n"]);
    let symbols = "expect_eq({ nes:symbol('reset'), nes:symbol('score'), nes:symbol('best') }, { 0xE000, 0x6002, 0x6004 })";
    project.test(symbols, "").expect(0, &[]);
    project.write("game.nes.ram.nl", "$0003#lives#\n$0002#player_x#\n");
    project.write("game.nes.0.nl", "$E004#+#\n$E000#reset#\n");
    project.run(LIVES).expect(0, &["player_x = 20\nlives = 3"]);
    project.test(symbols, "").expect(0, &[]);
}

/// The lines have the form of llvm-mlb's.
#[test]
fn llvm_mos_may_give_one_place_two_names() {
    let project = without_debug_info(&[]);
    project.write("game.mlb", "R:0:__rc0\nP:2000:_start\nP:2000:init\nR:2-3:player_x\nR:3:lives\nG:200a:x\nW:1f00-1fff:buffer\n");
    project.test("expect_eq({ nes:symbol('start'), nes:symbol('init'), nes:symbol('buffer') }, { 0xE000, 0xE000, 0x7F00 })", "").expect(0, &[]);
}

#[test]
fn a_label_in_chr_names_no_ram() {
    let reads_unwritten_ram = [("CLEAR", ""), ("PLAY", "lda $0300|beq :+|:")];
    let project = without_debug_info(&reads_unwritten_ram);
    project.write(
        "game.fns",
        format!(
            "; game.asm\n{:32} = $E000\n{:32} = $0200\n",
            "reset", "tiles"
        ),
    );
    project.run("lint game.nes --frames 30").expect(
        1,
        &["game.fns holds no names of RAM", "$0300 is read before"],
    );
    project
        .run("run game.nes --frames 1 --watch tiles")
        .expect(2, &["`tiles` is in CHR"]);

    let project = Project::edited(
        &[
            &reads_unwritten_ram[..],
            &[("MORE", ".segment \"CHR\"|.res $200|tiles: .byte 9")],
        ]
        .concat(),
    );
    project
        .run("lint game.nes --frames 30")
        .expect(1, &["$0300 is read before"]);
    project
        .test("expect_eq(nes.chr.tiles, 9) print(nes.ram.tiles)", "")
        .expect(1, &["`tiles` is in CHR"]);
}

#[test]
fn a_name_from_c_needs_no_underscore_and_a_placed_variable_is_annotated() {
    let project = Project::edited(&[
        ("INIT", "lda #LIMIT|sta _score|sta SPEED"),
        ("MORE", "_score := $0300|SPEED = $0301|LIMIT = 7"),
    ]);
    project
        .run("run game.nes --frames 9 --watch score,_score")
        .expect(0, &["score = 7\n_score = 7"]);
    project.run("init game.nes").expect(0, &[]);
    let annotations = project.read("tests/framepump.d.lua");
    assert!(
        annotations.contains("public score integer At $0300")
            && annotations.contains("public SPEED integer At $0301")
    );
    assert!(!annotations.contains("LIMIT"));
    project
        .run("why game.nes SPEED --frames 9")
        .expect(0, &["0 -> 7 by sta SPEED"]);
}
