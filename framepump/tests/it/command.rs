//! The `framepump` command, run as a user runs it.

mod banks;
mod boards;
mod explanations;
mod hunt;
mod hunt_goals;
mod hunt_stops;
mod input_files;
mod lint;
mod lua;
mod malformed_input;
mod manual_examples;
mod measure;
mod outputs;
mod play;
mod profile;
mod run;
mod saves;
mod symbol_files;
mod test_runs;

use std::{fs, path::PathBuf, process::Command};

use serde_json::Value;
use tempfile::TempDir;

use crate::ASSEMBLED;

/// What goes in place of a marked line of `faultless.s`.
type Edits<'a> = &'a [(&'a str, &'a str)];

/// A folder with `game.nes` and `game.dbg` in it.
struct Project(TempDir);

struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Project {
    /// The cartridge of the other tests.
    fn new() -> Self {
        Self::with(&ASSEMBLED.0, &ASSEMBLED.1)
    }

    fn with(rom: &[u8], debug_info: &str) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        project.write("game.nes", rom);
        project.write("game.dbg", debug_info);
        project
    }

    /// A cartridge with no fault, but for `edits`. A `|` in one begins a new line.
    fn edited(edits: Edits) -> Self {
        let mut source = include_str!("command/faultless.s").to_owned();
        for (mark, code) in edits {
            let mark = format!("; {mark}\n");
            let end = source.find(&mark).unwrap_or_else(|| panic!("no {mark}")) + mark.len();
            let start = source[..end - 1].rfind('\n').unwrap() + 1;
            source.replace_range(start..end, &(code.replace('|', "\n") + "\n"));
        }
        let is_banked = edits.iter().any(|(_, code)| code.contains("BANKED"));
        let banks = if is_banked { "$C000" } else { "$0000" };
        Self::assembled(
            &include_str!("command/faultless.cfg").replace("BANKS_SIZE", banks),
            &source,
        )
    }

    fn assembled(config: &str, source: &str) -> Self {
        let output = dash_asm::Build::new("game.cfg")
            .file("game.cfg", config)
            .file("game.s", source)
            .source("game.s")
            .run()
            .unwrap_or_else(|error| panic!("{error}"));
        let project = Self::with(output.bytes(), &output.debug_info("game.nes"));
        project.write("game.s", source);
        project
    }

    /// Runs one test with this body.
    fn test(&self, body: &str, flags: &str) -> Ran {
        self.write("t.lua", format!("test('it', function(nes)\n{body}\nend)"));
        self.run(&format!("test game.nes t.lua {flags}"))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"))
    }

    /// Words are parted by spaces, but for those in double quotes.
    fn run(&self, line: &str) -> Ran {
        let words = line
            .split('"')
            .enumerate()
            .flat_map(|(index, part)| match index % 2 {
                0 => part.split_whitespace().collect(),
                _ => vec![part],
            });
        let mut command = Command::new(env!("CARGO_BIN_EXE_framepump"));
        let output = command.args(words).current_dir(&self.0).output().unwrap();
        Ran {
            code: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Ran {
    /// The exit code, and parts of what it said.
    #[track_caller]
    fn expect(self, code: i32, parts: &[&str]) -> Self {
        let said = format!("{}{}", self.out, self.err).replace('\\', "/");
        assert_eq!(self.code, code, "{said}");
        for part in parts {
            assert!(said.contains(part), "expected {part:?} in:\n{said}");
        }
        self
    }

    #[track_caller]
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}{}", self.out, self.err))
    }
}
