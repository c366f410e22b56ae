//! Tests through the public interface. Expected bytes are those of ca65 and ld65 2.19.

mod address_size;
mod advice;
mod ca65_cases;
mod command;
mod error_reports;
mod expressions_and_data;
mod input_files;
mod instructions;
mod label_merge;
mod limits;
mod linker;
mod listing_and_map;
mod macros;
mod newer_ca65;
mod shims;
mod symbol_files;
mod symbols;
mod tutorial;
mod unused;
mod warnings;

use dash_asm::Build;

const CONFIG: &str = r#"
MEMORY { ZP: start = $10, size = $F0, file = ""; ROM: start = $8000, size = $8000, fillval = $EE; }
SEGMENTS { ZEROPAGE: load = ZP, type = zp; CODE: load = ROM; RODATA: load = ROM; }
"#;

/// Gives `zp` the address $10, and `top` the address $8000.
const PRELUDE: &str = ".zeropage\nzp: .res 1\nzp2: .res 1\n.code\ntop:\n";

/// In tables, ` / ` stands for a line break.
fn lines(source: &str) -> String {
    source.replace(" / ", "\n")
}

fn build_with(config: &str, modules: &[&str]) -> Build {
    let mut build = Build::new("test.cfg");
    build.file("test.cfg", config);
    for (index, module) in modules.iter().enumerate() {
        let name = format!("module{index}.s");
        build.file(&name, lines(module)).source(&name);
    }
    build
}

fn build(source: &str) -> Build {
    build_with(CONFIG, &[&format!("{PRELUDE}{source}")])
}

fn hex(build: &Build) -> String {
    match build.run() {
        Ok(output) => output
            .bytes()
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect(),
        Err(error) => error.to_string(),
    }
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        assert_eq!(hex(&build(source)), expected.replace(' ', ""), "{source}");
    }
}

#[track_caller]
fn check_fault(build: &Build, expected: &str) {
    let error = build.run().expect_err(expected);
    let report = error.to_string();
    assert!(
        report.contains(expected),
        "wanted `{expected}` in:\n{report}"
    );
    assert!(report.contains(" --> "), "no place in:\n{report}");
    assert!(error.is_source_fault(), "{report}");
}

#[track_caller]
fn check_refused(cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        check_fault(&build(source), expected);
    }
}
