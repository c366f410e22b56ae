//! No output replaces an input or another output, and none is left half written.

use std::fs;

use super::Project;

#[test]
fn an_output_that_would_replace_a_file_is_refused_before_the_run() {
    let project = Project::new();
    project
        .run("run game.nes --frames 9 --record m.fm2")
        .expect(0, &[]);
    project.write("steps", "5");
    project.write(
        "t.txt",
        "test('it', function(nes) nes:screenshot('ran') end)",
    );
    project.write("rom", fs::read(project.path("game.nes")).unwrap());
    project.write("names", "al 000001 .x");
    let movie = project.read("m.fm2");
    for (line, cause) in [
        (
            "run game.nes --movie m.fm2 --frames 2 --record new/../m.fm2",
            "a file that this command reads",
        ),
        (
            "lint game.nes --movie ./m.fm2 --record m.fm2",
            "a file that this command reads",
        ),
        (
            "run game.nes --input-file steps --png steps",
            "a file that this command reads",
        ),
        (
            "run rom --frames 1 --wav rom",
            "a file that this command reads",
        ),
        (
            "run game.nes --symbols names --frames 1 --gif names",
            "a file that this command reads",
        ),
        (
            "test game.nes t.txt --junit t.txt",
            "a file that this command reads",
        ),
        (
            "run game.nes --frames 1 --png out --gif ./out",
            "--gif ./out would replace another of this command's outputs",
        ),
        (
            "test game.nes t.txt --junit steps/r.xml",
            "cannot write steps/r.xml",
        ),
        ("test game.nes t.txt --out steps", "cannot write steps/"),
        ("hunt game.nes --out steps", "cannot write steps/"),
        ("profile game.nes --lcov .", "cannot write ."),
        (
            "run game.nes --frames 1 --wav out --png steps/a.png",
            "cannot write steps/a.png",
        ),
    ] {
        project.run(line).expect(2, &[cause]);
    }
    assert_eq!(project.read("m.fm2"), movie);
    assert!(
        ["out", "new", "framepump-out"]
            .iter()
            .all(|name| !project.path(name).exists())
    );
}

#[test]
fn a_file_that_framepump_names_takes_a_name_that_is_free() {
    let project = Project::new();
    for (folder, x) in [("a", 1), ("b", 2)] {
        let script = format!(
            "test('it', function(nes) nes:play('10 {x}:right 2') nes:screenshot('shot') error() end)"
        );
        project.write(&format!("t/{folder}/t.lua"), script);
    }
    project.run("test game.nes t --out o").expect(
        1,
        &[
            "o/shot.png",
            "o/shot-2.png",
            "o/failed-it.fm2",
            "o/failed-it-2.fm2",
        ],
    );
    let [one, other] =
        ["o/shot.png", "o/shot-2.png"].map(|name| fs::read(project.path(name)).unwrap());
    assert_ne!(one, other);

    let movie = project.read("o/failed-it.fm2");
    project
        .test(
            "nes:play_movie('o/failed-it.fm2') nes:run(1) error()",
            "--out o",
        )
        .expect(1, &["movie:   o/failed-it-2.fm2"]);
    project.write("t.lua", "test('it', error) test('later', function(nes) nes:run(3000) nes:play_movie('o/failed-it.fm2') end)");
    project
        .run("test game.nes t.lua --out o")
        .expect(1, &["1 passed, 1 failed"]);
    assert_eq!(project.read("o/failed-it.fm2"), movie);
    project
        .run("run game.nes --input \"10 9:select+start\" --record o/hunt-jam.fm2")
        .expect(1, &[]);
    project
        .run("hunt game.nes --movie o/hunt-jam.fm2 --out o")
        .expect(1, &["o/hunt-jam-2.fm2"]);
}

#[test]
fn a_file_that_cannot_be_written_after_all_exits_2() {
    let project = Project::new();
    for (name, body) in [
        ("shot.png", "pcall(nes.screenshot, nes, 'shot')"),
        ("failed-it.fm2", "error()"),
    ] {
        project.write(&format!("framepump-out/{name}/in the way"), "");
        project.test(body, "").expect(2, &[]);
    }
}

#[cfg(unix)]
#[test]
fn a_file_is_replaced_whole_and_a_link_to_it_stays() {
    let project = Project::new();
    project.write("real.fm2", "old");
    fs::hard_link(project.path("real.fm2"), project.path("reader.fm2")).unwrap();
    std::os::unix::fs::symlink("real.fm2", project.path("link.fm2")).unwrap();
    project
        .run("run game.nes --frames 1 --record link.fm2")
        .expect(0, &[]);
    assert!(
        project.read("real.fm2").starts_with("version 3") && project.path("link.fm2").is_symlink()
    );
    assert_eq!(project.read("reader.fm2"), "old");
    project
        .run("run game.nes --movie real.fm2 --record link.fm2")
        .expect(2, &["would replace"]);
    assert_eq!(fs::read_dir(&project.0).unwrap().count(), 5);
}

#[test]
fn a_result_that_cannot_be_printed_exits_2() {
    let (mut full, mut err) = ([0_u8; 0], Vec::new());
    let code = framepump::run_command(["framepump", "--version"], &mut &mut full[..], &mut err);
    assert_eq!(code, 2);
    assert!(
        String::from_utf8(err)
            .unwrap()
            .starts_with("error: cannot write the result")
    );
}

#[test]
fn a_label_stays_text_in_a_spreadsheet() {
    let project = Project::new();
    project.write("at.nl", "$0001#@loop#\n$0002#=a;b#\n");
    project
        .run("run game.nes --symbols at.nl --frames 1 --watch @loop,=a;b --csv c.csv")
        .expect(0, &[]);
    assert_eq!(project.read("c.csv"), "frame,'@loop,\"'=a;b\"\n1,0,0\n");
}

#[test]
fn coverage_names_only_files_that_are_there() {
    let project = Project::edited(&[]);
    fs::remove_file(project.path("game.s")).unwrap();
    project
        .run("profile game.nes --frames 5 --lcov c.info")
        .expect(0, &["leaves out 1 source file"]);
    assert_eq!(project.read("c.info"), "");
}
