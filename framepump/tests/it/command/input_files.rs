//! ROMs, symbols, scripts and movies as people really have them.

use std::fs;

use super::Project;
use crate::ASSEMBLED;

pub(super) const SYMBOL_FILES: [(&str, &str); 6] = [
    ("game.lbl", "al 000001 .square_x\nal 00C000 .reset\n"),
    ("labels.txt", "al 000001 ._square_x\nal 000001 .square_x\n"),
    (
        "game.mlb",
        "NesInternalRam:0001:square_x:a comment\nNesPrgRom:0000:reset\n",
    ),
    ("game.mlb", "R:0001-0002:square_x\nP:0000:reset\n"),
    (
        "game.nes.ram.nl",
        "$0001#square_x#a comment\n$0200/100#oam#\n",
    ),
    (
        "game.fns",
        "; game.asm\nsquare_x   = $0001\nreset = $C000\n",
    ),
];
const WALK: &str = "--input \"10 3:right\" --watch square_x";

#[test]
fn each_kind_of_symbol_file_is_found_or_named() {
    for (name, text) in SYMBOL_FILES {
        let project = Project::new();
        fs::remove_file(project.path("game.dbg")).unwrap();
        project
            .run(&format!("run game.nes {WALK}"))
            .expect(2, &["no symbols are loaded"]);
        project
            .run("run game.nes --input \"10 3:right\" --watch $01")
            .expect(0, &["$01 = 3"]);
        project.write(name, text);
        project
            .run(&format!("run game.nes {WALK}"))
            .expect(0, &["square_x = 3"]);

        let other = format!("mes étiquettes {name}");
        fs::remove_file(project.path(name)).unwrap();
        project.write(&other, format!("\u{FEFF}{}", text.replace('\n', "\r\n")));
        project
            .run(&format!("run game.nes {WALK} --symbols \"{other}\""))
            .expect(0, &["square_x = 3"]);
        project.write(&other, format!("{text}what is this\n"));
        let place = format!("{other}:{}:", text.lines().count() + 1);
        project
            .run(&format!("run game.nes {WALK} --symbols \"{other}\""))
            .expect(2, &[&place]);
    }
}

#[test]
fn a_rom_that_cannot_run_says_why() {
    let (project, rom) = (Project::new(), &ASSEMBLED.0);
    let edited = |bytes: &[u8]| [&rom[..6], bytes, &rom[6 + bytes.len()..]].concat();
    for (bytes, cause) in [
        (rom[..9000].to_vec(), "cut off after 9000 bytes"),
        (rom[16..].to_vec(), "it may be a bare dump"),
        (b"PK\x03\x04 and so on".to_vec(), "this is a zip archive"),
        (Vec::new(), "the file is empty"),
        (edited(&[0xE0, 0xF0]), "mapper 254 is not supported"),
    ] {
        project.write("game.nes", bytes);
        for command in [
            "run game.nes --frames 1",
            "test game.nes .",
            "init game.nes",
            "hunt game.nes",
            "profile game.nes",
        ] {
            project
                .run(command)
                .expect(2, &["error: game.nes: ", cause]);
        }
    }
    project.write("game.nes", edited(b"\0DiskDude!"));
    project
        .run(&format!("run game.nes {WALK}"))
        .expect(0, &["square_x = 3", "hold junk"]);
}

#[test]
fn scripts_and_movies_read_the_same_however_they_were_saved() {
    let project = Project::new();
    for end in ["nes", "dbg"] {
        fs::rename(
            project.path(&format!("game.{end}")),
            project.path(&format!("mon jeu é.{end}")),
        )
        .unwrap();
    }
    project
        .run("run \"mon jeu é.nes\" --input \"10 3:right\" --record m.fm2")
        .expect(0, &[]);
    let script = "test('été', function(nes)\n  nes:play_movie('un film é.fm2')\n  error(nes.ram.square_x)\nend)\n";
    let utf16 = |text: &str| {
        format!("\u{FEFF}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    };
    let savings: [fn(&str) -> Vec<u8>; 3] = [
        |text| format!("\u{FEFF}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
        utf16,
    ];
    for save in savings {
        project.write("un film é.fm2", save(&project.read("m.fm2")));
        project.write("un test é.lua", save(script));
        let ran = project.run("test \"mon jeu é.nes\" \"un test é.lua\"");
        ran.expect(
            1,
            &["un test é.lua:3: 3\n      3 | error(", "failed-été.png"],
        );
    }
}

#[test]
fn a_movie_keeps_its_resets_and_its_second_pad() {
    let project = Project::new();
    let frames = [
        "|0|........|........||\n".repeat(10),
        "|0|R.......|.......A||\n".repeat(3),
        "|1|........|........||\n".into(),
    ];
    project.write("m.fm2", format!("version 3\n{}", frames.concat()));
    project
        .run("run game.nes --movie m.fm2 --watch square_x --csv a.csv --record again.fm2")
        .expect(0, &[]);
    assert!(project.read("a.csv").ends_with("13,3\n14,0\n"));
    assert!(project.read("again.fm2").ends_with(&frames.concat()));
}

#[test]
fn symbols_that_are_empty_or_of_another_build_draw_a_warning() {
    let project = Project::edited(&[]);
    assert_eq!(project.run("run game.nes --frames 1").err, "");
    project.write("game.dbg", &ASSEMBLED.1);
    project
        .run("run game.nes --frames 1")
        .expect(0, &["game.dbg does not fit the code"]);
    project.write("none.mlb", "");
    project
        .run("run game.nes --frames 1 --symbols none.mlb")
        .expect(0, &["none.mlb holds no symbols"]);
}
