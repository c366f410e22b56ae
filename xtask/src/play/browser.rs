//! Runs `framepump play` on the cartridge, and builds that again whenever a source is saved.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::Command,
    thread,
    time::{Duration, SystemTime},
};

use anyhow::{Context, Result, ensure};
use dash_rom::workspace;

use crate::{cargo, output, say};

const BETWEEN_LOOKS: Duration = Duration::from_millis(200);

/// When each file was last written.
type Stamps = BTreeMap<PathBuf, SystemTime>;

/// `build` writes the ROM again, and returns its path.
pub(super) fn play(rom: &Path, no_open: bool, build: impl Fn() -> Result<PathBuf>) -> Result<()> {
    let mut built = sources();
    say!("building framepump, which takes some minutes the first time");
    let framepump = cargo::build_as_tested("framepump")?;
    let errors = output::target_folder("play")?.join("errors.txt");
    output::write(&errors, "")?;
    let mut server = Command::new(framepump)
        .arg("play")
        .arg(rom)
        .arg("--build-errors")
        .arg(&errors)
        .arg("--tests")
        .arg(workspace().join("tests").join("lua"))
        .args(no_open.then_some("--no-open"))
        .spawn()
        .context("cannot start framepump")?;

    loop {
        if let Some(status) = server.try_wait()? {
            ensure!(status.success(), "framepump ended with {status}");
            return Ok(());
        }
        thread::sleep(BETWEEN_LOOKS);
        let now = sources();
        if now == built {
            continue;
        }
        built = now;
        let report = match build() {
            Ok(path) if path == rom => String::new(),
            Ok(_) => "The room has another number now. Start the command again.".to_owned(),
            Err(error) => format!("{error:#}"),
        };
        eprintln!("{report}");
        if let Err(error) = output::write(&errors, report) {
            eprintln!("{error:#}");
        }
    }
}

/// All that lies in rom/, so that a new room counts too.
fn sources() -> Stamps {
    let mut stamps = Stamps::new();
    add_stamps(&workspace().join("rom"), &mut stamps);
    stamps
}

/// An editor may remove a file between the listing and the look, so errors are passed over.
fn add_stamps(folder: &Path, stamps: &mut Stamps) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        // Editors keep their own files under such names, and write them as one types.
        if entry.file_name().to_string_lossy().starts_with(['.', '#']) {
            continue;
        }
        match entry.metadata() {
            Ok(facts) if facts.is_dir() => add_stamps(&entry.path(), stamps),
            Ok(facts) => stamps.extend(facts.modified().map(|time| (entry.path(), time))),
            Err(_) => {}
        }
    }
}
