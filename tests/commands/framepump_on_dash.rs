//! The `framepump` command on Dash, which is its first user.

use dash_rom::Build;
use tempfile::TempDir;

/// Runs a subcommand on a build, in a folder of its own, and gives the exit code and the report.
pub(super) fn framepump(build: &Build, subcommand: &str, flags: &[&str]) -> (u8, String) {
    let folder = TempDir::new().unwrap();
    let [rom, out] = ["dash.nes", "out"].map(|name| folder.path().join(name).display().to_string());
    build.run().unwrap().output().save(&rom).unwrap();
    let arguments = [&["framepump", subcommand, &rom, "--out", &out], flags].concat();
    let mut report = Vec::new();
    let code = framepump::run_command(arguments, &mut report, &mut std::io::stderr());
    (code, String::from_utf8(report).unwrap())
}

fn unprotected() -> Build {
    let mut build = Build::new();
    build.edit(
        "rom/code/grace/damage.s",
        "  ldy hurt_timer\n  bne ignored\n",
        "",
    );
    build
}

#[test]
fn the_lua_tests_pass_and_fail_without_protection() {
    let folder = dash_rom::workspace().join("tests/lua");
    let scripts = [folder.to_str().unwrap()];
    let (code, report) = framepump(&Build::new(), "test", &scripts);
    assert_eq!(code, 0, "{report}");
    let (code, report) = framepump(&unprotected(), "test", &scripts);
    assert!(
        code == 1 && report.contains("FAIL  one touch costs one health"),
        "{report}"
    );
}

#[test]
fn lint_with_no_rule_allowed_finds_nothing() {
    let (code, report) = framepump(&Build::new(), "lint", &["--seed", "1"]);
    assert!(
        code == 0 && report.ends_with("0 errors, 0 warnings\n"),
        "{report}"
    );
}

#[test]
fn dash_asm_has_no_warning() {
    assert_eq!(Build::new().run().unwrap().output().warnings(), [""; 0]);
}

#[test]
fn the_hunt_finds_a_cascade_without_protection_and_none_with_it() {
    let hunt = |build, seconds| {
        framepump(
            &build,
            "hunt",
            &["--cascade", "lives", "--seconds", seconds],
        )
    };
    let (code, report) = hunt(unprotected(), "120");
    assert!(
        code == 1 && report.contains("`lives` drops twice"),
        "{report}"
    );
    let (code, report) = hunt(Build::new(), "3");
    assert!(code == 0 && !report.contains("fell back"), "{report}");
}
