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

/// Saves each Lua block under the name in its first line, and runs each command of the others.
fn follow(page: &str, protection: u8, commands: usize) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../docs/framepump")
        .join(page);
    let text = fs::read_to_string(path).unwrap();
    let project = Project::edited(&[
        GAME[0],
        GAME[1],
        ("MORE", &format!("PROTECT_FRAMES = {protection}")),
    ]);
    project
        .run("run game.nes --input \"10 20:right\" --record walk.fm2")
        .expect(0, &[]);
    let mut ran = 0;
    for block in text.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("lua", script) => {
                project.write(&script.lines().next().unwrap()["-- ".len()..], script)
            }
            ("sh" | "yaml", lines) => {
                let lines = lines
                    .lines()
                    .map(|line| line.trim().trim_start_matches("- run: "));
                for line in lines.filter_map(|line| line.strip_prefix("framepump ")) {
                    let (command, remark) = line.split_once(" # ").unwrap_or((line, ""));
                    project
                        .run(command)
                        .expect(remark.contains("exits 1").into(), &[]);
                    ran += 1;
                }
            }
            _ => {}
        }
    }
    assert_eq!(ran, commands);
}

#[test]
fn the_first_five_minutes() {
    follow("README.md", 60, 7);
}

#[test]
fn the_reference() {
    follow("command.md", 15, 5);
}

#[test]
fn lint_and_hunt() {
    follow("lint.md", 60, 2);
    follow("hunt.md", 60, 3);
}
