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

    let shims = Toolchain::of_shims(&command, &folder.join("shims"))?;
    let toolchains = [&toolchain, &shims];
    say!(
        "Median of whole runs      lines    cc65, ms dash-asm, ms   faster  shims, ms   faster  peak MiB"
    );
    let dash_folder = folder.join("dash");
    compare(
        "Dash",
        dash_lines,
        &cc65::dash_project(&dash_folder, &cartridge)?,
        toolchains,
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
            toolchains,
            &command,
        )?;
    }
    Ok(())
}

fn compare(
    title: &str,
    lines: usize,
    project: &Project,
    [toolchain, shims]: [&Toolchain; 2],
    command: &Path,
) -> Result<()> {
    let [theirs, ours, shimmed] =
        ["theirs.bin", "ours.bin", "shimmed.bin"].map(|name| project.folder.join(name));
    let arguments = project.dash_asm_arguments(&ours);
    let (mut peer_times, mut own_times, mut shim_times) = (Vec::new(), Vec::new(), Vec::new());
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
        let began = Instant::now();
        let shim = shims.try_build(project, &shimmed, cc65::TIME_LIMIT)?;
        shim_times.push(began.elapsed());
        ensure!(
            matches!(
                [peer, own, shim],
                [Outcome::Built, Outcome::Built, Outcome::Built]
            ),
            CheckFailed(format!(
                "{title}: a build failed; see the logs in {}",
                project.folder.display()
            ))
        );
    }
    ensure!(
        fs::read(&ours)? == fs::read(&theirs)? && fs::read(&shimmed)? == fs::read(&theirs)?,
        CheckFailed(format!("{title}: they do not all build the same bytes"))
    );

    let [peer, own, shim] = [peer_times, own_times, shim_times].map(median_milliseconds);
    let peak = peak_bytes(command, project.folder, &arguments)
        .map_or("-".into(), |bytes| format!("{:.1}", bytes / MEBIBYTE));
    say!(
        "  {title:20}{lines:>9}{peer:>12.1}{own:>13.1}{:>9.1}{shim:>11.1}{:>9.1}{peak:>10}",
        peer / own,
        peer / shim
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
