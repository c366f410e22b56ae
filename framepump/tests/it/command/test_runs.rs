//! Which tests `framepump test` runs, and how it reports them.

#[cfg(unix)]
use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};

use super::Project;

const PASSES: &str = "test('passes', function() end)";
const FAILS: &str = "test('fails', function() assert(false) end)";

fn folder(files: &[(&str, &str)]) -> Project {
    let project = Project::new();
    for (name, text) in files {
        project.write(&format!("t/{name}"), text);
    }
    project
}

#[test]
fn no_test_is_passed_over() {
    let helper = "return function(name) test(name, function() assert(false) end) end";
    for files in [
        &[
            ("levels/common.lua", helper),
            ("levels/one.lua", "require('common')('one')"),
        ][..],
        &[("b.lua", &format!("---@meta\n{FAILS}"))],
        &[("a/b/c/D.LUA", FAILS)],
        &[
            ("b.lua", "error('early')"),
            ("c.lua", "pcall(require, 'b')"),
        ],
        &[("lib/broken.lua", "return undefined.field")],
    ] {
        let project = folder(&[files, &[("a.lua", PASSES)]].concat());
        project
            .run("test game.nes t")
            .expect(1, &["1 passed, 1 failed"]);
    }
    let project = folder(&[
        ("a.lua", PASSES),
        (".old/b.lua", FAILS),
        ("._a.lua", "\0\u{5}"),
        ("none.lua", ""),
    ]);
    project.run("test game.nes t").expect(
        0,
        &["warning: left out 1 Lua file", "t/.old/b.lua", "1 passed"],
    );
    project
        .run("test game.nes t/.old ./t/a.lua t/a.lua t/none.lua")
        .expect(1, &["none.lua declares no tests", "1 passed, 1 failed"]);
}

#[cfg(unix)]
#[test]
fn a_linked_folder_is_followed_once() {
    let project = folder(&[("a.lua", PASSES), ("../elsewhere/b.lua", FAILS)]);
    for (target, link) in [("../elsewhere", "t/linked"), (".", "t/itself")] {
        std::os::unix::fs::symlink(target, project.path(link)).unwrap();
    }
    project
        .run("test game.nes t")
        .expect(1, &["1 passed, 1 failed"]);
    std::os::unix::fs::symlink("gone.lua", project.path("t/dangling.lua")).unwrap();
    project
        .run("test game.nes t")
        .expect(2, &["cannot read t/dangling.lua"]);
}

#[test]
fn a_module_is_found_above_its_script_and_may_need_that_script() {
    let project = folder(&[
        ("util.lua", "return require('lib.sizes')"),
        ("lib/sizes.lua", "return LEVELS.count"),
        ("lib/late.lua", "return LEVELS.count"),
        (
            "boss/b.lua",
            "LEVELS = { count = 3 } local n = require('util') test('it', function() expect_eq(require('lib.late'), n) end)",
        ),
    ]);
    project
        .run("test game.nes t")
        .expect(0, &["1 passed, 0 failed"]);
    project
        .run("test game.nes t/boss")
        .expect(1, &["cannot read t/boss/util.lua"]);
}

#[test]
fn a_script_keeps_its_bytes_and_cannot_change_how_it_is_judged() {
    let project = Project::new();
    project.write("t.lua", b"#!/usr/bin/env framepump\ntest('caf\xE9', function() expect_eq(('\xE9'):byte(), 233) end)");
    project.run("test game.nes t.lua").expect(0, &["1 passed"]);
    project.write(
        "t.lua",
        "error = print test('it', function() expect_eq(1, 2) end)",
    );
    project
        .run("test game.nes t.lua")
        .expect(1, &["got 1, wanted 2"]);
    project.write("t.lua", "test('it', nil, print, print)");
    project
        .run("test game.nes t.lua")
        .expect(1, &["test takes at most 3 arguments"]);
}

#[test]
fn many_tests_each_get_a_state_of_their_own() {
    let project = folder(&[(
        "a.lua",
        "for i = 1, 400 do test(('x'):rep(70) .. i, function() assert(not USED) USED = true end) end",
    )]);
    let ran = project.run("test game.nes t").expect(0, &["400 passed"]);
    assert_eq!(ran.out.matches("  ok  ").count(), 400);
}

#[test]
fn what_is_printed_is_cut_by_name_and_junit_holds_any_text() {
    let project = Project::new();
    for body in [
        "print(('x'):rep(3 << 20))",
        "for i = 1, 2e5 do print('line', i) end",
    ] {
        let report = project.test(body, "--json").expect(0, &[]).json();
        let output = report["tests"][0]["output"].as_str().unwrap();
        assert!(
            output.ends_with("[cut here: a test may print 1 MiB]\n")
                && output.len() < (1 << 20) + 50
        );
    }
    project.write(
        "t.lua",
        r#"test("a\u{FFFF}\1b", function() print("\u{FFFE}") error("\0]]>") end)"#,
    );
    project
        .run("test game.nes t.lua --junit r.xml")
        .expect(1, &[]);
    let junit = project.read("r.xml");
    assert!(
        junit.contains(r"a\u{ffff}\u{1}b")
            && !junit.contains(['\u{FFFF}', '\u{FFFE}', '\0'])
            && !junit.contains("]]>"),
        "{junit}"
    );
}

#[cfg(unix)]
#[test]
fn a_result_comes_at_once_and_ctrl_c_keeps_it() {
    let project = folder(&[(
        "a.lua",
        &format!("{FAILS} test('endless', function() while true do end end)"),
    )]);
    let mut command = Command::new(env!("CARGO_BIN_EXE_framepump"));
    command
        .args("test game.nes t --timeout 600 --junit r.xml".split(' '))
        .current_dir(&project.0);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    assert!(lines.any(|line| line == "  FAIL  fails"));
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    let rest = Vec::from_iter(lines).join("\n");
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(
        rest.contains("a.lua:1: assertion failed!")
            && rest.contains("0 passed, 1 failed, 1 interrupted"),
        "{rest}"
    );
    assert!(
        project
            .read("r.xml")
            .contains(r#"tests="2" skipped="0" failures="1" errors="1""#)
    );
}

/// The command is frozen for longer than its limit, as on a machine that has other work.
#[cfg(unix)]
#[test]
fn time_that_a_test_does_not_get_is_not_counted() {
    let project = folder(&[(
        "a.lua",
        &format!("{PASSES} test('works', function(nes) nes:run(1500) end)"),
    )]);
    let mut command = Command::new(env!("CARGO_BIN_EXE_framepump"));
    command
        .args("test game.nes t --timeout 3".split(' '))
        .current_dir(&project.0);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    assert!(lines.any(|line| line == "  ok    passes"));
    let freeze = format!("kill -STOP {0}; sleep 3.2; kill -CONT {0}", child.id());
    Command::new("sh").args(["-c", &freeze]).status().unwrap();
    assert!(lines.any(|line| line.starts_with("2 passed")));
    assert!(child.wait().unwrap().success());
}
