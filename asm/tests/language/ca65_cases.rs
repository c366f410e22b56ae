//! The programs in `tests/cases`, each of which states its bytes in comments, after `=>`.
//! `cargo xtask crosscheck` builds them with ca65 too.

use std::fs;
use std::path::{Path, PathBuf};

use dash_asm::Build;

fn sorted_entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

#[test]
fn each_case_gives_the_bytes_that_it_states() {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let is_source = |path: &PathBuf| path.extension().is_some_and(|extension| extension == "s");
    let mut count = 0;
    for case in sorted_entries(&cases) {
        let (config, mut modules) = match case.is_dir() {
            true => (case.join("link.cfg"), sorted_entries(&case)),
            false => (cases.join("plain.cfg"), vec![case.clone()]),
        };
        modules.retain(is_source);
        let (mut build, mut expected) = (Build::new(config), String::new());
        for module in &modules {
            build.source(module);
            let text = fs::read_to_string(module).unwrap();
            let stated = text.lines().filter_map(|line| line.split_once("; =>"));
            expected.extend(stated.flat_map(|(_, bytes)| bytes.split_whitespace()));
        }
        if !modules.is_empty() {
            assert_eq!(
                crate::hex(&build),
                expected.to_lowercase(),
                "{}",
                case.display()
            );
            count += 1;
        }
    }
    assert!(count >= 20, "{count}");
}
