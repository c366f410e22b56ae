//! dash-asm beside ca65 and ld65, as whole processes: on Dash, and on generated source of
//! multiples of its size.

use std::{
    ffi::OsString,
    fs,
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use dash_rom::Build;
use xtask::{cargo, output, say};

use super::{MEBIBYTE, large_source, peak};
use crate::{
    CheckFailed,
    cc65::{self, Outcome, Project, Toolchain},
};

const MULTIPLES: [usize; 3] = [5, 10, 20];
const ROUNDS: usize = 7;

pub(super) fn run() -> Result<()> {
    let toolchain = Toolchain::find()?;
    let (command, folder) = (
        cargo::build_as_installed("dash-asm")?,
        output::target_folder("bench")?,
    );
    let cartridge = Build::new().run()?;
    let sources = cartridge.files().filter(|(path, _)| {
        path.extension()
            .is_some_and(|ending| ending == "s" || ending == "inc")
    });
    let dash_lines: usize = sources
        .map(|(_, text)| text.split(|&byte| byte == b'\n').count())
        .sum();

    say!(
        "{:22}{:>9}{:>12}{:>13}{:>9}{:>11}{:>10}",
        "Median of whole runs",
        "lines",
        "cc65, ms",
        "dash-asm, ms",
        "faster",
        "us a line",
        "peak MiB"
    );
    let dash_folder = folder.join("dash");
    compare(
        "Dash",
        dash_lines,
        &cc65::dash_project(&dash_folder, &cartridge)?,
        &toolchain,
        &command,
    )?;
    for multiple in MULTIPLES {
        let (source, config) = large_source::generate(multiple * dash_lines);
        output::write(&folder.join("large.s"), &source)?;
        output::write(&folder.join("large.cfg"), config)?;
        let project = Project {
            folder: &folder,
            config: "large.cfg".into(),
            modules: vec!["large.s".into()],
            flags: Vec::new(),
        };
        compare(
            &format!("{multiple} times Dash"),
            source.lines().count(),
            &project,
            &toolchain,
            &command,
        )?;
    }
    Ok(())
}

fn compare(
    title: &str,
    lines: usize,
    project: &Project,
    toolchain: &Toolchain,
    command: &Path,
) -> Result<()> {
    let [theirs, ours] = ["theirs.bin", "ours.bin"].map(|name| project.folder.join(name));
    let arguments = project.dash_asm_arguments(&ours);
    let (mut peer_times, mut own_times) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let began = Instant::now();
        let peer = toolchain.try_build(project, &theirs, cc65::TIME_LIMIT)?;
        peer_times.push(began.elapsed());
        let began = Instant::now();
        let own = cc65::run(
            Command::new(command)
                .args(&arguments)
                .current_dir(project.folder),
            &ours.with_extension("log"),
            cc65::TIME_LIMIT,
        )?;
        own_times.push(began.elapsed());
        ensure!(
            matches!((peer, own), (Outcome::Built, Outcome::Built)),
            CheckFailed(format!(
                "{title}: a build failed; see the logs in {}",
                project.folder.display()
            ))
        );
    }
    ensure!(
        fs::read(&ours)? == fs::read(&theirs)?,
        CheckFailed(format!("{title}: the two do not build the same bytes"))
    );

    let [peer, own] = [peer_times, own_times].map(median_milliseconds);
    let peak = peak_bytes(command, project.folder, &arguments)
        .map_or("-".into(), |bytes| format!("{:.1}", bytes / MEBIBYTE));
    say!(
        "  {title:20}{lines:>9}{peer:>12.1}{own:>13.1}{:>9.1}{:>11.2}{peak:>10}",
        peer / own,
        own * 1e3 / lines as f64
    );
    Ok(())
}

fn median_milliseconds(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e3
}

fn peak_bytes(command: &Path, folder: &Path, arguments: &[OsString]) -> Option<f64> {
    let mut child = Command::new(command)
        .args(arguments)
        .current_dir(folder)
        .spawn()
        .ok()?;
    let bytes = peak::bytes(&child, Duration::ZERO);
    child.wait().ok()?;
    bytes
}
