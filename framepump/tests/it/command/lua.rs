//! `framepump test` and `framepump init`.

use super::{Project, Ran};

fn test(body: &str) -> Ran {
    let project = Project::new();
    project.write(
        "t.lua",
        format!("test(\"it\", function(nes)\n  nes:run(10)\n  {body}\nend)\n"),
    );
    project.run("test game.nes t.lua")
}

#[test]
fn the_whole_api_works() {
    let project = Project::new();
    project.write("tests/api.lua", include_str!("api.lua"));
    project.write("tests/lib/helper.lua", "return { answer = 42 }");
    project
        .run("run game.nes --input \"10 7:right\" --record tests/walk.fm2")
        .expect(0, &[]);
    for emulator in ["framepump", "tetanes"] {
        project
            .run(&format!("test game.nes tests --emulator {emulator}"))
            .expect(0, &["9 passed, 0 failed", "shield: measured 5 ticks"]);
    }
    assert!(project.path("framepump-out/a square.png").exists());
}

#[test]
fn the_whole_console_can_be_seen_on_both_emulators() {
    let project = Project::new();
    project.write("t.lua", include_str!("whole_console.lua"));
    for emulator in ["framepump", "tetanes"] {
        project
            .run(&format!("test game.nes t.lua --emulator {emulator}"))
            .expect(0, &["10 passed, 0 failed"]);
    }
}

#[test]
fn sound_has_its_notes_and_a_late_frame_is_found() {
    let notes = "nes:play('10 2:a') local all = nes:channels()
        expect_eq({ all.pulse1.note, all.pulse1.volume, all.pulse2.is_playing, all.dmc.is_playing }, { 'A4', 15, false, false })";
    Project::new().test(notes, "").expect(0, &[]);
    Project::new()
        .test("assert(not nes:channels().pulse1.playing)", "")
        .expect(1, &["did you mean `is_playing`?"]);
    Project::new()
        .test(notes, "--emulator tetanes")
        .expect(1, &["tetanes does not say"]);

    let project = Project::edited(&[("PLAY", "bit pad|bpl done|dawdle 30|done:")]);
    let body = "nes:run(10) local work = nes:measure_work(function() nes:play('3 1:a 3') end)
        expect_eq({ #work.cycles, work.lag_frames, work.most }, { 7, { 14 }, work.cycles[4] })
        expect_lt(work.cycles[1], 900) expect_gt(work.most, 29500) expect_gt(work.cycles[5], 8000)";
    project.test(body, "").expect(0, &[]);
}

#[test]
fn a_call_keeps_what_it_does_to_the_ppu_only_when_it_is_asked_to() {
    let project = Project::edited(&[(
        "MORE",
        "paint: video $2043|stx $2007|lda #3|sta $2005|lda #9|sta $2005|rts",
    )]);
    let body = "nes:run(10) nes:call('paint', { x = 7 }) expect_eq(nes.vram[0x2043], 0)
        nes:call('paint', { x = 7 }, { keep = true })
        expect_eq({ nes.vram[0x2043], nes.ppu.scroll_x, nes.ppu.scroll_y }, { 7, 3, 9 })";
    for flags in ["", "--emulator tetanes"] {
        project.test(body, flags).expect(0, &[]);
    }
}

#[test]
fn the_second_pad_can_be_named_in_steps_and_buttons() {
    let project = Project::edited(&[("PLAY", "lda $4017|and #1|sta result")]);
    project
        .run("run game.nes --input \"9 2:right+p2.a\" --watch result,player_x")
        .expect(0, &["result = 1\nplayer_x = 2"]);
    let body = "nes:play('9 1:p2.a') expect_eq(nes.ram.result, 1) nes:run(1, 'a') expect_eq(nes.ram.result, 0)
        nes:run(1, 'p2.a') expect_eq(nes.ram.result, 1)";
    project.test(body, "").expect(0, &[]);
}

#[test]
fn text_is_read_through_the_scroll_and_the_second_pad_is_wired() {
    let write = "video $2043|lda #'H'|sta $2007|lda #'I'|sta $2007";
    let project = Project::edited(&[
        ("INIT", write),
        ("PLAY", "lda $4017|and #1|sta result"),
        ("SHOW", "lda pad|sta $2005|lda #0|sta $2005|lda #$1E"),
    ]);
    project.write(
        "t.lua",
        r#"test("it", function(nes)
          nes:run(9)
          assert(nes:tiles()[3][4] == 72 and nes:text():find("\n\n   HI\n", 1, true) == 1)
          nes:run(3, "start", "a")
          assert(nes.ram.result == 1 and nes:tiles()[3][2] == 72)
          nes:expect_text("yz", { [71] = "xyz" })
          nes:expect_text("HO")
        end)"#,
    );
    project
        .run("test game.nes t.lua")
        .expect(1, &["t.lua:7: \"HO\" is not on the screen", "|  HI"]);
}

#[test]
fn a_failure_shows_the_line_the_frames_a_picture_and_a_movie() {
    let project = Project::new();
    let script = "local function check(nes)\n  assert(nes.ram.square_x == 4)\nend\n\
        test('passes', function() end)\n\
        test('walks <&>', function(nes)\n  nes:run(10)\n  nes:run(3, 'right')\n  print('x', 1)\n  check(nes)\nend)";
    project.write("t.lua", script);
    let parts = [
        "  ok    passes\n  FAIL  walks <&>\n          x\t1\n",
        "t.lua:2: assertion failed!\n      2 | assert(nes.ram.square_x == 4)\n  called from t.lua:9",
        "  frame  square_x  buttons\n",
        "     12         2  right\n     13         3  right\n",
        "picture: framepump-out/failed-walks.png",
        "1 passed, 1 failed",
    ];
    project
        .run("test game.nes t.lua --junit reports/junit.xml")
        .expect(1, &parts);
    project
        .run("run game.nes --movie framepump-out/failed-walks.fm2 --watch square_x")
        .expect(0, &["square_x = 3"]);
    let junit = project.read("reports/junit.xml");
    for part in [
        r#"tests="2""#,
        r#"failures="1""#,
        "walks &lt;&amp;&gt;",
        r#"<failure message="t.lua:2: assertion failed!""#,
    ] {
        assert!(junit.contains(part), "{part} in {junit}");
    }
    let report = project
        .run("test game.nes t.lua --json")
        .expect(1, &[])
        .json();
    assert_eq!(report["tests"][1]["failure"]["line"], 2);
    project
        .run("test game.nes t.lua --filter pass")
        .expect(0, &["1 passed, 0 failed, 1 filtered out"]);
    project
        .run("test game.nes t.lua --filter jump")
        .expect(2, &["no test's name holds `jump`"]);
}

#[test]
fn a_mistake_is_named_at_its_line() {
    for (body, cause) in [
        (
            "print(nes.ram.sheild)",
            "no symbol `sheild`; did you mean `shield`?",
        ),
        (
            "nes:wait_untill()",
            "`nes` has no `wait_untill`; did you mean `wait_until`?",
        ),
        ("nes.lives = 3", "to change RAM, write nes.ram.lives"),
        (
            "nes:write(0, { [0] = 7 })",
            "the bytes must be an array from index 1",
        ),
        ("nes.run(1)", "write nes:run(...), with a colon"),
        (
            "nes:run('start')",
            "the number of frames must be a whole number from 0 to 1000000, not the string `start`",
        ),
        ("nes:run(1, 'strat')", "`strat` is not a button"),
        (
            "nes.ram.pad = 256",
            "a value for `pad` must be a whole number from -128 to 255, not 256",
        ),
        ("nes.ram.table = 1", "cannot write to $C"),
        ("print(nes.ram[0x2002])", "$2002 is a hardware register"),
        (
            "nes:wait_until(function() end, 3)",
            "the condition was still false after 3 frames",
        ),
        ("nes:run(1, 'select+start')", "the CPU jammed on opcode $02"),
        ("nes:call('spins')", "`spins` did not return"),
        (
            "nes:call('tick', { z = 1 })",
            "`z` is not one of the registers",
        ),
        (
            "nes:restore({})",
            "the snapshot must be from nes:snapshot(), not a table",
        ),
        (
            "nes:prove_window('w', 3, function(delay) return delay < 4 end)",
            "w: measured 4 ticks, intended 3 ticks: too long",
        ),
        (
            "nes:audit({ protection = 'SHIELD_FRAMES' })",
            "protection must be from 0.25 to 3 s",
        ),
        (
            "local all = {} for i = 1, 300 do all[i] = nes:snapshot() end",
            "a test may keep 256 snapshots",
        ),
        (
            "nes:play('5', '5:right')",
            "nes:play takes at most 1 argument, and was given 2",
        ),
        ("nes:frame(1)", "nes:frame takes no arguments"),
        (
            "nes:wait_until(function() return true end, 9, 'rihgt')",
            "`rihgt` is not a button",
        ),
        ("print(nes.ram['0300'])", "`0300` is ambiguous"),
        (
            "nes:call('tick', nil, { kep = true })",
            "`kep` is not one of the options (keep)",
        ),
        (
            "expect_eq(nes.oam, {})",
            "a memory cannot be listed or compared whole",
        ),
        ("test('inner', print)", "a test cannot declare another"),
        ("local x = = 1", "unexpected symbol near '='"),
    ] {
        test(body).expect(1, &[&format!("t.lua:3: {cause}")]);
    }
}

#[test]
fn a_script_reaches_no_file_and_no_program() {
    for (body, cause) in [
        (
            "os.execute('echo')",
            "a test cannot open files or run programs",
        ),
        (
            "io.open('x', 'w')",
            "a test cannot open files or run programs",
        ),
        (
            "dofile('t.lua')",
            "a test cannot open files or run programs",
        ),
        ("require('os')", "cannot read os.lua"),
        (
            "require('../t')",
            "a module lies in the script's folder or below",
        ),
        (
            "assert(load('\\27Lua', 'x', 'b'))",
            "attempt to load a binary chunk",
        ),
        ("nes:screenshot('../x')", "cannot name a picture"),
        ("nes:expect_picture('/x')", "cannot name a picture"),
        (
            "local s = ('x'):rep(1 << 29)",
            "not enough memory: a test may use 256 MiB",
        ),
    ] {
        test(body).expect(1, &[cause]);
    }
}

#[test]
fn every_way_of_running_for_ever_times_out() {
    let project = Project::new();
    project.write(
        "t.lua",
        "test('lua', function() while true do end end)
         test('frames', function(nes) nes:run(1000000) end)
         test('caught', function() pcall(function() while true do end end) end)
         test('caught for ever', function() while true do pcall(function() while true do end end) end end)
         test('coroutine', function() coroutine.wrap(function() while true do end end)() end)
         test('pattern', function() ('a'):rep(99):find(('a*'):rep(30) .. 'b') end)
         test('patient', { timeout = 600 }, function(nes) nes:run(200) end)",
    );
    let ran = project
        .run("test game.nes t.lua --timeout 0.5")
        .expect(1, &["1 passed, 6 failed"]);
    assert_eq!(
        ran.out.matches("timed out after 0.5 s").count(),
        6,
        "{}",
        ran.out
    );
}

#[test]
fn a_reference_picture_changes_only_when_it_is_accepted() {
    let project = Project::new();
    let script = |steps| {
        format!("test('it', function(nes) nes:play('{steps}') nes:expect_picture('start') end)")
    };
    project.write("t/t.lua", script("10"));
    project.run("test game.nes t").expect(
        1,
        &[
            "there is no reference picture t/pictures/start.png",
            "--accept",
        ],
    );
    project
        .run("test game.nes t --accept")
        .expect(0, &["wrote t/pictures/start.png"]);
    project.run("test game.nes t").expect(0, &[]);
    project.write("t/t.lua", script("10 2:right 2"));
    for _ in 0..2 {
        project
            .run("test game.nes t")
            .expect(1, &["in 32 pixels", "framepump-out/start.difference.png"]);
    }
    let sheet = image::open(project.path("framepump-out/start.difference.png"))
        .unwrap()
        .into_rgb8();
    assert_eq!(
        sheet
            .pixels()
            .filter(|pixel| pixel.0 == [255, 0, 255])
            .count(),
        32
    );
}

#[test]
fn tests_in_folders_below_run_and_two_pictures_cannot_share_a_name() {
    let project = Project::new();
    project.write(
        "t/a.lua",
        "test('a', function(nes) nes:run(10) nes:expect_picture('p') end)",
    );
    project.write(
        "t/b.lua",
        "test('b', function(nes) nes:expect_picture('p') end)",
    );
    project.write("t/below/c.lua", "test('c', function() return false end)");
    project.run("test game.nes t --accept").expect(
        1,
        &[
            "both named `p`",
            "the test returned false",
            "1 passed, 2 failed",
        ],
    );
}

#[test]
fn init_writes_a_test_that_passes_and_can_fail_and_keeps_what_is_there() {
    let project = Project::new();
    let ran = project
        .run("init game.nes")
        .expect(0, &["wrote tests/game_test.lua"]);
    let (_, command) = ran
        .out
        .trim()
        .split_once("Run it with: framepump ")
        .unwrap();
    project.run(command).expect(0, &["1 passed"]);
    let annotations = project.read("tests/framepump.d.lua");
    for part in [
        "function Nes:run(frames, buttons, second_pad) end",
        "function test(name, options, body) end",
        "function expect_eq(got, wanted, what) end",
        "function Nes:on_write(place, hook, count) end",
        "---@class Ppu",
        "square_x integer At $0001",
    ] {
        assert!(annotations.contains(part), "{part}");
    }
    project.write(
        "plain.lua",
        annotations.replacen("---@meta", "test('it is Lua', print) --", 1),
    );
    project.run("test game.nes plain.lua").expect(0, &[]);

    std::fs::copy(
        Project::edited(&[]).path("game.nes"),
        project.path("game.nes"),
    )
    .unwrap();
    project
        .run("test game.nes tests")
        .expect(1, &["the screen is blank"]);
    project.write("tests/game_test.lua", "-- mine");
    project
        .run("init game.nes")
        .expect(0, &["kept tests/game_test.lua"]);
    assert_eq!(project.read("tests/game_test.lua"), "-- mine");
    project
        .run("test game.nes tests")
        .expect(2, &["no tests are declared"]);
}
