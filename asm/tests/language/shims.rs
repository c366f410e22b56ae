//! The stand-ins for ca65, ld65 and cl65, run as a build script runs them.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use crate::{CONFIG, lines};

struct Project(TempDir);

struct Ran {
    code: i32,
    output: String,
    errors: String,
}

impl Project {
    fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        project.write("game.cfg", CONFIG);
        for (name, text) in files {
            project.write(name, lines(text));
        }
        project.pass("dash-asm shims bin");
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    fn run(&self, line: &str) -> Ran {
        let mut words = line.split(' ');
        let program = match words.next().unwrap() {
            "dash-asm" => env!("CARGO_BIN_EXE_dash-asm").into(),
            shim => self.path("bin").join(shim),
        };
        let ran = Command::new(program)
            .args(words)
            .current_dir(&self.0)
            .output()
            .unwrap();
        Ran {
            code: ran.status.code().unwrap(),
            output: String::from_utf8(ran.stdout).unwrap(),
            errors: String::from_utf8(ran.stderr).unwrap(),
        }
    }

    #[track_caller]
    fn pass(&self, line: &str) -> Ran {
        let ran = self.run(line);
        assert_eq!(ran.code, 0, "{line}: {}", ran.errors);
        ran
    }

    #[track_caller]
    fn refuse(&self, line: &str, expected: &str) {
        let ran = self.run(line);
        assert!(
            ran.code != 0 && ran.errors.contains(expected),
            "{line}: {}",
            ran.errors
        );
    }
}

#[test]
fn each_module_keeps_its_own_flags() {
    let project = Project::new(&[
        (
            "inc/vars.inc",
            ".ifdef OWNER / .export lives / lives: .byte OWNER / .else / .import lives / .endif",
        ),
        ("vars.s", r#".include "vars.inc""#),
        (
            "user.s",
            r#".include "vars.inc" / lax lives / .byte -1, __NES__ / .word fromld"#,
        ),
    ]);
    project.pass("ca65 -g -Iinc -DOWNER=3 vars.s");
    project.pass("ca65 user.s -o obj/user.o -I inc -t nes --cpu 6502X --feature force_range -U");
    project.refuse(
        "ld65 -C game.cfg vars.o obj/user.o",
        "`fromld` is imported, but no module exports it",
    );
    project
        .pass("ld65 -o game.nes -D fromld=0x1234 -C game.cfg vars.o obj/user.o -m map -Ln labels");
    assert_eq!(
        project.read("game.nes"),
        [3, 0xAF, 0x00, 0x80, 0xFF, 1, 0x34, 0x12]
    );
    assert!(project.text("map").contains("user.o:\n    CODE"));
    assert!(project.text("labels").contains("al 008000 .lives"));
}

#[test]
fn a_link_needs_none_of_the_sources() {
    let project = Project::new(&[(
        "made/a.s",
        r#".incbin "tiles" / .include "../made/b.s" / .macpack generic / add #1"#,
    )]);
    for value in [1, 2] {
        project.write("made/tiles", [value]);
        project.write("made/b.s", format!(".byte {value}0"));
        project.pass(&format!("ca65 made/a.s -o {value}.o"));
    }
    fs::remove_dir_all(project.path("made")).unwrap();
    // The search would find this first.
    project.write("tiles", [9]);
    let expected = [1, 10, 0x18, 0x69, 1, 2, 20, 0x18, 0x69, 1];
    for linker in ["ld65", "dash-asm"] {
        project.pass(&format!("{linker} -C game.cfg -o {linker}.nes 1.o 2.o"));
        assert_eq!(project.read(&format!("{linker}.nes")), expected);
    }
}

#[test]
fn each_report_comes_once_from_the_step_that_can_know_it() {
    let source = r#".out "hello" / .warning "mind" / .assert 0, warning, "early" / .assert 0, ldwarning, "late"
        sta 2006 / SPEED = 3 / lda SPEED"#;
    let project = Project::new(&[("a.s", source), ("bad.s", "jmp nowhere / .assert 0, error")]);
    let assembled = project.pass("ca65 a.s");
    let linked = project.pass("ld65 -C game.cfg a.o");
    assert_eq!([assembled.output, linked.output], ["hello\n", ""]);
    let titles = |errors: &str| {
        Vec::from_iter(
            errors
                .lines()
                .filter(|line| line.starts_with("warning"))
                .map(|line| line[..line.len().min(20)].to_owned()),
        )
    };
    assert_eq!(
        titles(&assembled.errors),
        ["warning: mind", "warning: early", "warning[decimal-regi"]
    );
    assert_eq!(
        titles(&linked.errors),
        ["warning: late", "warning[missing-hash"]
    );

    project.refuse("ca65 bad.s", "`nowhere` is not defined");
    project.refuse("ca65 bad.s", "assertion failed");
    assert!(!project.path("bad.o").exists());
}

#[test]
fn only_the_warnings_of_cc65_fail_a_strict_build() {
    let project = Project::new(&[
        ("a.s", "sta 2006 / SPEED = 3 / lda SPEED"),
        ("b.s", r#".warning "mind""#),
    ]);
    project.pass("ca65 --warnings-as-errors a.s");
    assert!(
        project
            .pass("ld65 --warnings-as-errors -C game.cfg a.o")
            .errors
            .contains("missing-hash")
    );
    project.refuse("ca65 --warnings-as-errors b.s", "mind");
    assert_eq!(
        project.pass("ca65 -W 0 a.s").errors + &project.pass("ld65 -C game.cfg a.o").errors,
        ""
    );
}

/// The expected texts are those of ca65 2.19, but for its version and the address of the last line.
#[test]
fn the_listing_and_the_rule_for_make_are_ca65s() {
    let source = r#".macro twice / nop / nop / .endmacro / top: twice ; a call / .include "b c.inc"
  jmp top / .res 2 / .list off / rts / .list on / .org $C000 / .byte "0123456789abcdef""#;
    let project = Project::new(&[("z.s", source), ("b c.inc", "bne :+ / :")]);
    project.pass("ca65 z.s -l z.lst --create-dep z.d");
    assert_eq!(
        project.text("z.d"),
        "z.o:\tz.s b\\ c.inc\n\nz.s b\\ c.inc:\n\n"
    );
    let expected = r#"Main file   : z.s
Current file: z.s

000000r 1               .macro twice
000000r 1               nop
000000r 1               nop
000000r 1               .endmacro
000000r 1  EA EA        top: twice ; a call
000002r 1               .include "b c.inc"
000002r 2  D0 00        bne :+
000004r 2               :
000004r 2
000004r 1  4C rr rr       jmp top
000007r 1  xx xx        .res 2
000009r 1               .list off
00000Ar 1               .list on
00000Ar 1               .org $C000
00C000  1  30 31 32 33  .byte "0123456789abcdef"
00C004  1  34 35 36 37
00C008  1  38 39 61 62
00C010  1"#;
    let listing = project.text("z.lst");
    assert!(listing.starts_with("ca65 V2.19"));
    assert_eq!(
        Vec::from_iter(listing.lines().skip(1).map(str::trim_end)).join("\n"),
        expected
    );
}

#[test]
fn cl65_assembles_with_the_flags_that_come_before_a_source() {
    let project = Project::new(&[("a.s", r#".byte "Na", K"#), ("b.asm", r#".word *"#)]);
    project.pass(
        "cl65 -t none -C game.cfg -O -g -DK=9 --asm-define K=1 -o game.nes a.s b.asm -Wl -m,map",
    );
    assert_eq!(project.read("game.nes"), [b'N', b'a', 1, 0x03, 0x80]);
    assert!(project.text("map").contains("b.o:"));
    // With no target so far, text is the Commodore 64's.
    project.pass("cl65 -Wa -D,K=2 a.s --target nes --config game.cfg");
    assert_eq!(project.read("a"), [0xCE, 0x41, 2]);
    project.pass("cl65 -c -t none -o other.o b.asm");
    project.pass("cl65 -t none --start-addr 0x6000 -o raw other.o");
    assert_eq!(project.read("raw"), [0x00, 0x60]);
}

#[test]
fn what_cannot_be_linked_is_refused_by_name() {
    let project = Project::new(&[("a.s", "nop"), ("main.c", "int main;"), ("empty.o", "")]);
    project.pass("ca65 a.s");
    let object = project.text("a.o");
    project.write("cut.o", &object[..object.len() - 1]);
    project.write("old.o", object.replacen("object 1", "object 0", 1));
    project.write("real.o", "Uzna\x11\0");
    for (line, expected) in [
        ("ld65 -C game.cfg cut.o", "`cut.o` is damaged"),
        (
            "ld65 -C game.cfg old.o",
            "`old.o` was made by another version",
        ),
        (
            "ld65 -C game.cfg real.o",
            "`real.o` is an object file of cc65's",
        ),
        ("ld65 -C game.cfg empty.o", "`empty.o` is not an object"),
        ("ld65 -C game.cfg a.s", "`a.s` is not an object"),
        ("ld65 -C game.cfg a.o nes.lib", "`nes.lib` is a library"),
        ("ld65 -C game.cfg a.o -o a.o", "a source of this build"),
        ("ca65 a.o -o b.o", "`a.o` is an object"),
        ("ca65 --cpu 65816 a.s", "out of scope"),
        ("cl65 -t nes main.c", "`main.c` is C source"),
        ("cl65 a.s", "give `-t nes`"),
        ("cc65 main.c", "C source is not supported"),
    ] {
        project.refuse(line, expected);
    }
    assert!(!project.path("a.out").exists());
}

#[test]
fn shims_replace_older_shims_and_nothing_else() {
    let name = format!("other/ld65{}", std::env::consts::EXE_SUFFIX);
    let project = Project::new(&[(&name, "the real one")]);
    project.pass("dash-asm shims bin");
    assert!(
        project
            .pass("ca65 --version")
            .errors
            .starts_with("ca65 V2.19 - dash-asm")
    );
    project.refuse("dash-asm shims other", "is not a shim");
    assert_eq!(project.text(&name), "the real one");
    assert_eq!(fs::read_dir(project.path("other")).unwrap().count(), 1);
}

#[test]
fn flags_may_be_joined_to_their_values_or_come_from_a_file() {
    let project = Project::new(&[("a.s", ".export here / here: .byte N")]);
    project.write("words", "-D\r\nN=7\r\n\r\n--pagelength\r\n-1\r\n");
    project.pass("ca65 @words -mmnear a.s");
    project.pass("ld65 -C game.cfg -Lnlabels a.o");
    assert_eq!(project.read("a.out"), [7]);
    assert!(project.text("labels").contains(".here"));
    project.refuse("ca65 @lost a.s", "cannot read `lost`");
}

#[cfg(unix)]
#[test]
fn the_parent_of_a_linked_folder_is_the_one_on_disk() {
    let project = Project::new(&[
        (
            "a.s",
            r#".include "link/../i.inc" / .include "i.inc" / .include "link/../i.inc""#,
        ),
        ("far/inner/unused", ""),
        ("far/i.inc", ".byte 2"),
        ("i.inc", ".byte 3"),
    ]);
    std::os::unix::fs::symlink("far/inner", project.path("link")).unwrap();
    project.pass("ca65 a.s");
    project.pass("ld65 -C game.cfg a.o");
    assert_eq!(project.read("a.out"), [2, 3, 2]);
}
