//! `framepump profile`.

use super::Project;

const ON_B: &str = "bit pad|bvc :+|jsr slow|:";
const SLOW: &str =
    ".proc slow|ldx #100|: dex|bne :-|rts|.endproc|.proc unused|rts|.endproc|.byte $A9, 0";

#[test]
fn cycles_go_to_routines_and_the_worst_frame_is_found() {
    let project = Project::edited(&[("PLAY", ON_B), ("MORE", SLOW)]);
    let report = project
        .run("profile game.nes --input \"20 1:b 5 1:b+right 9\" --json")
        .expect(0, &[])
        .json();
    let routine = |name| {
        report["routines"]
            .as_array()
            .unwrap()
            .iter()
            .find(|routine| routine["name"] == name)
            .unwrap()
    };
    assert_eq!(
        (&routine("slow")["cycles"], &routine("slow")["calls"]),
        (&(2 * (2 + 100 * 5 - 1 + 6)).into(), &2.into())
    );
    // Its waiting is left out, which would be a million cycles.
    assert!(routine("main")["cycles"].as_u64().unwrap() < 2_000);
    let worst = &report["worst_frame"];
    assert_eq!(
        (&worst["frame"], &worst["routines"][0]["name"]),
        (&27.into(), &"nmi".into())
    );
}

#[test]
fn coverage_counts_lines_of_code_and_not_of_data() {
    let project = Project::edited(&[("PLAY", ON_B), ("MORE", SLOW)]);
    project
        .run("run game.nes --input \"9 1:b\" --record b.fm2")
        .expect(0, &[]);
    project
        .run("profile game.nes --movie b.fm2 --movie b.fm2 --input 9:right --lcov c.info")
        .expect(0, &["29 frames"]);
    let lcov = project.read("c.info");
    let counts: Vec<_> = lcov
        .lines()
        .filter_map(|line| line.strip_prefix("DA:")?.split(',').nth(1))
        .collect();
    assert!(lcov.starts_with("SF:game.s\n") && lcov.ends_with("end_of_record\n"));
    assert_eq!(counts[counts.len() - 5..], ["2", "200", "200", "2", "0"]);
    // That one, and the IRQ handler's.
    assert!(
        lcov.contains(&format!("LF:{}\nLH:{}\n", counts.len(), counts.len() - 2)),
        "{lcov}"
    );
    std::fs::remove_file(project.path("game.dbg")).unwrap();
    project
        .run("profile game.nes --lcov c.info")
        .expect(2, &["--lcov needs source lines"]);
    project
        .run("profile game.nes --frames 9")
        .expect(0, &["$E000 (PRG offset $02000)"]);
}
