//! Follows `docs/dash-asm/README.md` with the files and commands on that page, so that it cannot
//! go stale.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

/// The page, and a folder that holds the files that it tells the reader to save.
struct Tutorial {
    page: String,
    folder: TempDir,
}

impl Tutorial {
    fn new() -> Self {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/dash-asm/README.md");
        let tutorial = Self {
            page: fs::read_to_string(path).unwrap().replace("\r\n", "\n"),
            folder: tempfile::tempdir().unwrap(),
        };
        tutorial.write("game.cfg", tutorial.code_block("# game.cfg"));
        tutorial.write("main.s", tutorial.code_block("; main.s"));
        tutorial
    }

    /// The first code block that starts with this text.
    fn code_block(&self, start: &str) -> &str {
        let blocks = self.page.split("```").skip(1).step_by(2);
        blocks
            .filter_map(|block| Some(block.split_once('\n')?.1))
            .find(|block| block.starts_with(start))
            .unwrap_or_else(|| panic!("no code block starts with `{start}`"))
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.folder.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.folder.path().join(name)).unwrap()
    }

    /// Runs a command that the page shows. Returns its exit code and what it reported.
    fn run(&self, command: &str) -> (i32, String) {
        assert!(self.page.lines().any(|line| line == command), "{command}");
        let output = Command::new(env!("CARGO_BIN_EXE_dash-asm"))
            .current_dir(&self.folder)
            .args(command.split(' ').skip(1))
            .output()
            .unwrap();
        let reports = String::from_utf8(output.stderr).unwrap();
        (output.status.code().unwrap(), reports.trim_end().into())
    }
}

const BUILD: &str = "dash-asm -C game.cfg -o game.nes main.s";

#[test]
fn the_source_builds_a_whole_rom_with_no_warning() {
    let tutorial = Tutorial::new();
    assert_eq!(tutorial.run(BUILD), (0, String::new()));

    let rom = tutorial.read("game.nes");
    let (header, prg_size, chr_size) = (16, 0x4000, 0x2000);
    assert_eq!(rom.len(), header + prg_size + chr_size);
    assert!(rom.starts_with(b"NES\x1A\x01\x01"));
    let reset_vector = &rom[header + prg_size - 4..][..2];
    assert_eq!(reset_vector, 0xC000_u16.to_le_bytes());
}

#[test]
fn each_mistake_gives_the_report_shown() {
    let tutorial = Tutorial::new();
    for (right, wrong, exit_code, severity) in [
        ("inc frames", "inc frame", 1, "error"),
        ("lda #BLUE", "lda BLUE", 0, "warning"),
    ] {
        assert!(tutorial.page.contains(&format!("`{right}` to `{wrong}`")));
        let source = tutorial.code_block("; main.s").replace(right, wrong);
        tutorial.write("main.s", &source);
        let shown = tutorial.code_block(severity).trim_end();
        assert_eq!(tutorial.run(BUILD), (exit_code, shown.into()));
    }
}

#[test]
fn the_symbol_files_are_as_shown() {
    let tutorial = Tutorial::new();
    let result = tutorial.run("dash-asm -C game.cfg -o game.nes -g main.s");
    assert_eq!(result, (0, String::new()));

    for name in ["game.dbg", "game.nes.ram.nl", "game.nes.0.nl"] {
        assert!(tutorial.page.contains(name), "{name}");
        assert!(!tutorial.read(name).is_empty(), "{name}");
    }
    let labels = String::from_utf8(tutorial.read("game.mlb")).unwrap();
    assert_eq!(labels, tutorial.code_block("NesInternalRam"));
}
