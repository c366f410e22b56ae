//! The examples in the command's manual.

use std::{fs, path::Path};

use super::Project;

/// A square that walks right into spikes, which then spare it for a while.
const GAME: [(&str, &str); 2] = [
    (
        "INIT",
        "lda #99|sta OAM|lda #1|sta OAM+1|lda #$21|video $3F1D|sta $2007",
    ),
    (
        "PLAY",
        "lda player_x|sta OAM+3|cmp #40|bcc over|lda #40|sta player_x\
         |lda timer|beq :+|dec timer|bne over|: dec lives|lda #PROTECT_FRAMES|sta timer|over:",
    ),
];

fn game(more: &[(&str, &str)]) -> Project {
    let project = Project::edited(&[&GAME, more].concat());
    project
        .run("run game.nes --input \"10 20:right\" --record walk.fm2")
        .expect(0, &[]);
    project
}

fn usual_game() -> Project {
    game(&[("MORE", "PROTECT_FRAMES = 60")])
}

/// Does as a reader of the page would, and expects to run this many `commands`.
///
/// A `lua` or `ini` block is a file, named in its first line, and a `diff` block changes a line of
/// the last file. A `text` block is part of what the last command printed. On a page that runs
/// `ld65`, the game has no symbols until then.
fn follow(page: &str, project: &Project, commands: usize) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../docs/framepump")
        .join(page);
    let text = fs::read_to_string(path).unwrap().replace('\r', "");
    let symbols = project.read("game.dbg");
    if text.contains("\nld65 ") {
        fs::remove_file(project.path("game.dbg")).unwrap();
    }
    let (mut file, mut outputs) = ("", Vec::new());
    for block in text.split("```").skip(1).step_by(2) {
        let (language, body) = block.split_once('\n').unwrap();
        let mut lines = body.lines().map(str::trim);
        match language {
            "lua" | "ini" => {
                file = lines.next().unwrap().split_once(' ').unwrap().1;
                project.write(file, body);
            }
            "diff" => {
                let [old, new] =
                    ["-", "+"].map(|mark| lines.next().unwrap().strip_prefix(mark).unwrap());
                project.write(file, project.read(file).replace(old, new));
            }
            "sh" | "yaml" => {
                for line in lines.map(|line| line.trim_start_matches("- run: ")) {
                    if line.starts_with("ld65 ") {
                        project.write("game.dbg", &symbols);
                    } else if let Some(line) = line.strip_prefix("framepump ") {
                        let (command, remark) = line.split_once(" # ").unwrap_or((line, ""));
                        let code = remark.contains("exits 1").into();
                        outputs.push(
                            project
                                .run(command)
                                .expect(code, &[])
                                .out
                                .replace('\\', "/"),
                        );
                    }
                }
            }
            "text" => {
                let output = outputs.last().unwrap();
                for line in lines.filter(|&line| line != "...") {
                    assert!(
                        output.contains(line),
                        "{page} shows {line:?}, which is not in:\n{output}"
                    );
                }
            }
            // `library_examples.rs` has these.
            "rust" => {}
            _ => panic!("{page} has a block of {language:?}, which nothing tests"),
        }
    }
    assert_eq!(outputs.len(), commands, "{page}");
}

#[test]
fn the_tutorial() {
    follow("README.md", &usual_game(), 12);
}

#[test]
fn the_reference_pages() {
    for (page, commands) in [
        ("command.md", 2),
        ("console.md", 1),
        ("symbols.md", 1),
        ("scripts.md", 3),
        ("lua.md", 3),
        ("run.md", 1),
        ("profile.md", 3),
        ("inside.md", 1),
        ("windows.md", 1),
        ("hunt.md", 7),
    ] {
        follow(page, &usual_game(), commands);
    }
}

#[test]
fn the_page_on_debugging() {
    let fires = format!("bit pad|bvc :+|jsr spawn|:|{}", GAME[1].1);
    let spawn = "PROTECT_FRAMES = 60|.proc spawn|ldx #SLOTS|lda #0|sta shots,x|rts|.endproc";
    follow(
        "debugging.md",
        &Project::edited(&[
            GAME[0],
            ("PLAY", &fires),
            ("MORE", spawn),
            ("VARIABLES", "player_x: .res 1|SLOTS = 2|shots: .res SLOTS"),
        ]),
        4,
    );
}

#[test]
fn the_page_on_measure() {
    let project = super::measure::platformer("");
    (project.run("run game.nes --input \"10 60:right 30\" --record play.fm2")).expect(0, &[]);
    follow("measure.md", &project, 4);
}

#[test]
fn the_page_on_lint() {
    let reads_unwritten_ram = [
        ("VBLANK", "lda random_seed|bne :+|:"),
        ("MORE", "PROTECT_FRAMES = 60|random_seed := $0400"),
    ];
    follow("lint.md", &game(&reads_unwritten_ram), 3);
}
