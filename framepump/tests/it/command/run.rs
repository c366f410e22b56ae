//! `framepump run`.

use super::Project;

#[test]
fn it_writes_each_kind_of_file() {
    let project = Project::new();
    let outputs = "--png o/a.png --gif o/a.gif --wav o/a.wav --csv o/a.csv --chart o/a.svg";
    let line = format!(
        "run game.nes --input \"10 2:right 60:a\" --skip 10 --scale 2 --watch square_x,$00 {outputs}"
    );
    project.run(&line).expect(
        0,
        &[
            "played 72 frames, NTSC\nsquare_x = 2\n$00 = 128\n",
            "wrote o/a.svg",
        ],
    );

    assert!(
        project
            .read("o/a.csv")
            .starts_with("frame,square_x,$00\n11,1,1\n12,2,1\n13,2,128\n")
    );
    assert_eq!(
        project
            .read("o/a.svg")
            .matches("stroke=\"#1F5FB0\"")
            .count(),
        2
    );
    for name in ["o/a.png", "o/a.gif"] {
        assert_eq!(image::open(project.path(name)).unwrap().height(), 480);
    }
    let mut wav = hound::WavReader::open(project.path("o/a.wav")).unwrap();
    let samples: Vec<i16> = wav.samples().map(Result::unwrap).collect();
    assert!(
        samples.len().abs_diff(62 * 48_000 / 60) < 200,
        "{}",
        samples.len()
    );
    let half_a_second = &samples[samples.len() - 24_000..];
    let mut is_high = false;
    let turns = half_a_second.iter().filter(|&&level| {
        let turns = if is_high { level < -500 } else { level > 500 };
        is_high ^= turns;
        turns
    });
    assert!(turns.count().abs_diff(440) <= 2);
}

#[test]
fn the_region_comes_from_the_flag_then_the_movie_then_the_header() {
    let project = Project::edited(&[("BOARD", ".byte 1, 1, 0, 8, 0, 0, 0, 0, 1")]);
    project.run("run game.nes --frames 1").expect(0, &["PAL"]);
    project
        .run("run game.nes --frames 1 --region dendy --seed 7 --watch $700 --record m.fm2")
        .expect(0, &["Dendy"]);
    let byte = |flags| {
        project
            .run(&format!("run game.nes --watch $700 --json {flags}"))
            .json()["watched"]["$700"]
            .take()
    };
    assert_eq!(byte("--movie m.fm2"), byte("--frames 1 --seed 7"));
    assert_ne!(byte("--movie m.fm2"), byte("--frames 1"));
    project
        .run("run game.nes --movie m.fm2")
        .expect(0, &["Dendy"]);
    project
        .run("run game.nes --movie m.fm2 --region ntsc --input 2")
        .expect(0, &["3 frames, NTSC"]);
}

#[test]
fn a_jam_is_a_fault_and_a_bad_flag_cannot_run() {
    let project = Project::new();
    project
        .run("run game.nes --input \"10 5:select+start\" --png a.png")
        .expect(1, &["jammed", "wrote a.png"]);
    for (flags, cause) in [
        ("", "required"),
        ("--input 3:jump", "--input:1:1"),
        ("--frames 0", "not in 1..=1000000"),
        ("--frames 5 --record game.nes", "not a .nes file"),
        ("--frames 5 --skip 5", "nothing to show"),
        ("--frames 5 --watch sqare_x", "did you mean `square_x`"),
        (
            "--frames 5 --watch pad --chart a.png",
            "this writes a .svg file, not a .png file",
        ),
        ("--frames 5 --region secam", "use ntsc, pal or dendy"),
        (
            "--frames 5 --png game.nes/a.png",
            "cannot write game.nes/a.png",
        ),
    ] {
        project
            .run(&format!("run game.nes {flags}"))
            .expect(2, &[cause]);
    }
    let report = project
        .run("run none.nes --frames 1 --json")
        .expect(2, &[])
        .json();
    assert!(
        report["error"]
            .as_str()
            .unwrap()
            .starts_with("cannot read none.nes")
    );
}
