//! `framepump play`, as its page uses it. `cargo xtask crosscheck browser` drives the page itself.

mod client;

use std::{fs, thread, time::Duration};

use serde_json::{Value, json};

use self::client::Server;
use super::Project;

const RIGHT: u8 = 0x01;
const A: u8 = 0x80;

/// A square that walks right, and loses a life to each frame of A.
fn square(more: &[(&str, &str)]) -> Project {
    let edits = [
        (
            "INIT",
            "lda #99|sta OAM|lda #1|sta OAM+1|video $3F1D|lda #$21|sta $2007",
        ),
        ("PLAY", "lda player_x|sta OAM+3|bit pad|bpl :+|dec lives|:"),
    ];
    Project::edited(&[&edits, more].concat())
}

/// Its battery holds how far it has ever walked.
fn saving() -> Project {
    Project::edited(&[
        ("BOARD", ".byte 1, 1, $12"),
        ("PLAY", "lda pad|lsr a|bcc :+|inc $6000|:"),
    ])
}

fn wait_for(mut condition: impl FnMut() -> bool) {
    let looks = (0..6_000).map(|_| thread::sleep(Duration::from_millis(20)));
    assert!(looks.into_iter().any(|()| condition()));
}

#[test]
fn every_request_needs_the_key_the_host_and_no_other_origin() {
    let project = square(&[]);
    let server = Server::start(&project, "");
    let (host, key) = (&server.host, &server.key);
    assert!(host.starts_with("127.0.0.1:") && key.len() == 32);
    assert_ne!(*key, Server::start(&project, "").key);
    let upgrade = "Upgrade: websocket|Sec-WebSocket-Key: a";
    for (head, status) in [
        (format!("GET /{key}/ HTTP/1.1|Host: {host}"), 200),
        (
            format!("GET /{key}/ HTTP/1.1|Host: {host}|Origin: http://{host}"),
            200,
        ),
        (format!("GET / HTTP/1.1|Host: {host}"), 403),
        (format!("GET /play.html HTTP/1.1|Host: {host}"), 403),
        (format!("GET /socket HTTP/1.1|Host: {host}|{upgrade}"), 403),
        (format!("GET /{key}/ HTTP/1.1"), 403),
        (format!("GET /{key}/ HTTP/1.1|Host: game.example"), 403),
        (
            format!(
                "GET /{key}/socket HTTP/1.1|Host: {host}|Origin: http://game.example|{upgrade}"
            ),
            403,
        ),
        (
            format!("GET /{key}/ HTTP/1.1|Host: {host}|Origin: null"),
            403,
        ),
        (format!("GET /{key}/../game.nes HTTP/1.1|Host: {host}"), 404),
        (format!("PUT /{key}/ HTTP/1.1|Host: {host}"), 405),
        ("hello".to_owned(), 400),
    ] {
        let response = server.http(&head);
        assert!(
            response.starts_with(&format!("HTTP/1.1 {status}")),
            "{head}: {response}"
        );
    }
}

#[test]
fn every_file_of_the_page_is_served() {
    let project = square(&[]);
    let server = Server::start(&project, "");
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("page");
    let files = walkdir::WalkDir::new(&folder).into_iter();
    for entry in files
        .filter_entry(|entry| entry.file_name() != "web")
        .map(Result::unwrap)
    {
        if let Ok(text) = fs::read_to_string(entry.path()) {
            let name = entry
                .path()
                .strip_prefix(&folder)
                .unwrap()
                .to_str()
                .unwrap()
                .replace('\\', "/");
            let response = server.http(&format!(
                "GET /{}/{name} HTTP/1.1|Host: {}",
                server.key, server.host
            ));
            assert!(response.ends_with(&text), "page.rs lacks {name}");
        }
    }
}

#[test]
fn seeking_gives_each_frame_as_it_was_and_playing_on_branches() {
    let project = square(&[]);
    let server = Server::start(&project, "");
    let mut page = server.open();
    page.watch(&["player_x"]);
    let live = Vec::from_iter((0..250).map(|_| page.play(1, RIGHT)));
    assert!(
        live.iter()
            .all(|frame| (700..900).contains(&frame.samples) || frame.number == 1)
    );
    for number in [121, 120, 119, 250, 10, 240, 1] {
        let (sought, played) = (page.seek(number), &live[number as usize - 1]);
        assert_eq!((sought.number, sought.length), (number, 250));
        assert_eq!(
            (sought.picture, &sought.watched),
            (played.picture, &played.watched)
        );
    }
    assert_ne!(live[100].picture, live[101].picture);
    page.seek(100);
    assert_eq!(
        page.frame(json!({ "do": "replay" })).picture,
        live[100].picture
    );

    let branched = page.play(30, 0);
    assert_eq!(
        (branched.length, &branched.watched),
        (131, &live[100].watched)
    );
    assert_eq!(page.seek(125).watched, branched.watched);
    let timeline = page.ask(json!({ "do": "timeline", "columns": 1 }));
    assert_eq!(
        timeline["ok"]["branches"],
        json!([{ "from": 101, "length": 250 }])
    );
    let back = page.frame(json!({ "do": "branch", "index": 0 }));
    assert_eq!((back.number, back.picture), (250, live[249].picture));
}

#[test]
fn taps_of_rewind_do_not_push_out_a_long_branch() {
    let project = square(&[]);
    let server = Server::start(&project, "");
    let mut page = server.open();
    page.play(100, RIGHT);
    page.seek(10);
    for _ in 0..12 {
        let end = page.play(5, 0).number;
        page.seek(end - 2);
    }
    let timeline = page.ask(json!({ "do": "timeline", "columns": 1 }));
    let branches = timeline["ok"]["branches"].as_array().unwrap();
    assert_eq!(branches.len(), 8);
    assert_eq!(branches[7], json!({ "from": 10, "length": 100 }));
}

#[test]
fn a_watch_outlives_a_build_with_no_symbols() {
    let project = square(&[]);
    let symbols = project.read("game.dbg");
    let server = Server::start(&project, "");
    let mut page = server.open();
    page.watch(&["lives"]);
    fs::remove_file(project.path("game.dbg")).unwrap();
    assert_eq!(page.event("game")["watched"], json!([]));
    project.write("game.dbg", symbols);
    assert_eq!(page.event("game")["watched"], json!(["lives"]));

    page.event("notice");
    fs::copy(saving().path("game.nes"), project.path("game.nes")).unwrap();
    assert!(
        page.event("notice")["text"]
            .as_str()
            .unwrap()
            .contains("start the command again")
    );
}

#[test]
fn a_watched_byte_is_plotted_and_each_change_has_its_author() {
    let project = square(&[]);
    let server = Server::start(&project, "");
    let mut page = server.open();
    assert!(
        page.game["labels"]
            .as_array()
            .unwrap()
            .contains(&"lives".into())
    );
    page.play(240, 0);
    page.play(1, A);
    page.play(159, 0);
    page.watch(&["lives"]);
    let timeline = page.ask(json!({ "do": "timeline", "columns": 4 }));
    assert_eq!(
        timeline["ok"]["plots"],
        json!([{ "place": "lives", "low": [0, 3, 2, 2], "high": [3, 3, 3, 2] }])
    );
    let mut why = |frame, look| {
        page.ask(json!({ "do": "why", "place": "lives", "frame": frame, "look": look }))["ok"]
            .take()
    };
    let change = why(300, "nearest");
    assert_eq!(change["frame"], 241);
    let write = change["writes"][0].as_str().unwrap();
    assert!(
        write.starts_with("3 -> 2 by dec lives, game.s:") && write.ends_with("in play < main"),
        "{write}"
    );
    assert_eq!(why(241, "after"), Value::Null);
    assert_eq!(why(241, "before")["frame"], 3);
}

#[test]
fn findings_and_lag_are_marked() {
    let project = Project::edited(&[("PLAY", "bit pad|bpl fine|dawdle 30|sed|adc #1|cld|fine:")]);
    let server = Server::start(&project, "");
    let mut page = server.open();
    page.play(20, 0);
    page.play(1, A);
    page.play(20, 0);
    page.ask(json!({ "do": "mark" }));
    let timeline = json!({ "do": "timeline", "columns": 1 });
    wait_for(|| page.ask(timeline.clone())["ok"]["marked"] == 41);
    let marks = page.ask(timeline.clone())["ok"]["marks"].take();
    let marks = Vec::from_iter(
        marks
            .as_array()
            .unwrap()
            .iter()
            .map(|mark| format!("{} {}", mark["frame"], mark["kind"])),
    );
    assert_eq!(marks, ["21 \"lag\"", "22 \"warning\""]);
    page.seek(10);
    page.play(1, 0);
    assert_eq!(page.ask(timeline)["ok"]["marks"], json!([]));
}

#[test]
fn a_saved_test_passes_can_fail_and_is_not_overwritten_unasked() {
    let project = square(&[]);
    let server = Server::start(&project, "");
    let mut page = server.open();
    page.play(60, RIGHT);
    page.seek(40);
    let mut request = json!({ "do": "save_test", "name": "../walks \"far\" \\", "places": ["player_x", "$0003"], "picture": true });
    assert_eq!(page.ask(request.clone())["ok"]["saved"], true);
    project
        .run("test game.nes tests")
        .expect(0, &["ok    ../walks \"far\" /", "1 passed"]);

    let script = project.read("tests/walks-far.lua");
    page.seek(50);
    assert_eq!(page.ask(request.clone())["ok"]["saved"], false);
    assert_eq!(project.read("tests/walks-far.lua"), script);
    request["overwrite"] = true.into();
    assert_eq!(page.ask(request)["ok"]["saved"], true);
    assert_ne!(project.read("tests/walks-far.lua"), script);

    let faster = Project::edited(&[("PLAY", "inc player_x")]);
    fs::copy(faster.path("game.nes"), project.path("faster.nes")).unwrap();
    fs::copy(faster.path("game.dbg"), project.path("faster.dbg")).unwrap();
    project
        .run("test faster.nes tests")
        .expect(1, &["player_x"]);
}

#[test]
fn a_bad_request_is_answered_and_play_goes_on() {
    let project = square(&[]);
    let server = Server::start(&project, "");
    let mut page = server.open();
    page.play(5, 0);
    for (request, cause) in [
        (json!({ "do": "dance" }), "malformed"),
        (json!({ "do": "play", "pads": [256, 0] }), "malformed"),
        (json!({ "do": "branch", "index": 0 }), "no such branch"),
        (
            json!({ "do": "watch", "places": ["livs"] }),
            "did you mean `lives`",
        ),
        (
            json!({ "do": "watch", "places": vec!["lives"; 9] }),
            "at most 8",
        ),
        (
            json!({ "do": "why", "place": "lives", "frame": 1, "look": "after" }),
            "not watched",
        ),
        (
            json!({ "do": "save_test", "name": "..", "places": [], "picture": true }),
            "needs a name",
        ),
        (
            json!({ "do": "save_test", "name": "a", "places": [], "picture": false }),
            "check nothing",
        ),
    ] {
        let answer = page.ask(request);
        assert!(
            answer["error"].as_str().unwrap().contains(cause),
            "{answer}"
        );
    }
    assert_eq!(page.seek(u32::MAX).number, 5);
    assert!(!project.path("tests").exists());
}

#[test]
fn a_second_tab_takes_over_and_loses_nothing() {
    let project = square(&[]);
    let server = Server::start(&project, "");
    let mut first = server.open();
    first.watch(&["lives"]);
    first.play(30, RIGHT);
    first.seek(20);
    let second = server.open();
    first.event("replaced");
    drop(second);
    let game = server.open().game;
    assert_eq!(
        (&game["frame"], &game["length"], &game["watched"]),
        (&json!(20), &json!(30), &json!(["lives"]))
    );
}

#[test]
fn it_follows_the_build_and_outlives_a_broken_one() {
    let project = square(&[]);
    let server = Server::start(&project, "--build-errors errors.txt");
    let mut page = server.open();
    assert_eq!(page.event("notice")["text"], Value::Null);
    page.watch(&["lives", "timer"]);
    page.play(20, 0);
    page.play(1, A);
    page.play(9, 0);
    page.seek(25);

    let whole = fs::read(project.path("game.nes")).unwrap();
    project.write("game.nes", &whole[..9000]);
    assert!(
        page.event("notice")["text"]
            .as_str()
            .unwrap()
            .contains("The last good ROM plays on")
    );
    assert_eq!(page.seek(24).watched, [2, 0]);

    let harsher = Project::edited(&[
        ("VARIABLES", "spare: .res 2|player_x: .res 1"),
        ("PLAY", "bit pad|bpl :+|dec lives|dec lives|:"),
    ]);
    for name in ["game.dbg", "game.nes"] {
        fs::copy(harsher.path(name), project.path(name)).unwrap();
    }
    let game = page.event("game");
    assert_eq!(
        (&game["is_reload"], &game["frame"], &game["length"]),
        (&json!(true), &json!(24), &json!(30))
    );
    assert_eq!(page.seek(24).watched, [1, 0]);
    assert_eq!(page.event("notice")["text"], Value::Null);

    project.write("errors.txt", "game.s:3: error");
    assert_eq!(page.event("notice")["text"], "game.s:3: error");
}

#[test]
fn only_live_play_writes_the_save_and_a_test_carries_its_battery() {
    let project = saving();
    let old = vec![7; 8192];
    project.write("game.sav", &old);
    let saved = || fs::read(project.path("game.sav")).unwrap()[0];
    let server = Server::start(&project, "");
    let mut page = server.open();
    page.play(10, 0);
    page.play(5, RIGHT);
    wait_for(|| saved() == 12);
    page.play(1, RIGHT);
    page.seek(11);
    wait_for(|| saved() == 13);
    assert_eq!(fs::read(project.path("game.sav.bak")).unwrap(), old);
    page.ask(json!({ "do": "save_test", "name": "walks", "places": ["$6000"], "picture": false }));
    assert!(project.read("tests/walks.lua").contains("[\"$6000\"], 8,"));
    project.run("test game.nes tests").expect(0, &["1 passed"]);

    #[cfg(unix)]
    {
        page.play(1, RIGHT);
        wait_for(|| saved() == 9);
        page.frame(json!({ "do": "branch", "index": 0 }));
        assert_eq!(server.interrupt(), Some(0));
        assert_eq!(saved(), 13);
        let server = Server::start(&project, "--movie tests/walks.fm2");
        server.open().play(20, RIGHT);
        assert_eq!(server.interrupt(), Some(0));
        assert_eq!(saved(), 13);
    }
}

#[test]
fn a_save_of_another_size_is_refused_and_kept() {
    let project = saving();
    project.write("game.sav", "short");
    project
        .run("play game.nes --no-open")
        .expect(2, &["move game.sav away"]);
    assert_eq!(project.read("game.sav"), "short");
}

#[test]
fn each_failure_prints_the_command_that_opens_it() {
    let project = Project::edited(&[("PLAY", "lda player_x|cmp #9|bne :+|.byte 2|:")]);
    project.write(
        "t.lua",
        "test('it', function(nes) nes:run(9) nes.ram.lives = 77 nes:run(3) error('no') end)",
    );
    for (line, place, value) in [
        ("test game.nes t.lua", "lives", 77),
        ("hunt game.nes --seconds 60", "player_x", 9),
        ("lint game.nes", "player_x", 9),
    ] {
        let report = project.run(line).expect(1, &[]).out;
        let (_, rest) = report
            .split_once("framepump play game.nes ")
            .expect(&report);
        let flags = rest.lines().next().unwrap();
        let frame = flags.rsplit(' ').next().unwrap().parse().unwrap();
        let server = Server::start(&project, flags);
        let mut page = server.open();
        assert_eq!(
            (&page.game["frame"], &page.game["is_movie"]),
            (&json!(frame), &json!(true))
        );
        page.watch(&[place]);
        assert_eq!(page.seek(frame).watched, [value], "{line}");
    }
    project
        .run("play game.nes --no-open --movie framepump-out/failed-it.fm2 --frame 13")
        .expect(2, &["--frame is 13, and the movie has 12 frames"]);
}

#[test]
fn playing_on_from_a_movies_past_drops_its_later_pokes() {
    let project = square(&[]);
    project
        .test("nes:run(130) nes.ram.lives = 77 nes:run(3) error('no')", "")
        .expect(1, &[]);
    let server = Server::start(&project, "--movie framepump-out/failed-it.fm2 --frame 125");
    let mut page = server.open();
    page.watch(&["lives"]);
    assert_eq!(page.play(20, 0).watched, [3]);
    assert_eq!(page.seek(140).watched, [3]);
}
