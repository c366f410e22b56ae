//! Runs ca65 and ld65: the stock ones, or dash-asm's shims.

use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Duration,
};

use anyhow::{Context, Result, bail, ensure};
use wait_timeout::ChildExt;
use xtask::programs::find_program;

use crate::CheckFailed;

pub(crate) const TIME_LIMIT: Duration = Duration::from_secs(120);

pub(crate) struct Toolchain {
    ca65: PathBuf,
    ld65: PathBuf,
}

/// What to build, by paths from a folder.
pub(crate) struct Project<'a> {
    pub(crate) folder: &'a Path,
    pub(crate) config: PathBuf,
    pub(crate) modules: Vec<PathBuf>,
    /// For ca65.
    pub(crate) flags: Vec<String>,
}

pub(crate) enum Outcome {
    Built,
    /// With what the program printed.
    Refused(String),
    /// ca65 never ends on some symbols that depend on themselves.
    Stuck,
}

impl Project<'_> {
    /// The arguments with which the dash-asm command builds the same.
    pub(crate) fn dash_asm_arguments(&self, output: &Path) -> Vec<OsString> {
        let mut arguments = vec![
            "-C".into(),
            self.config.clone().into(),
            "-o".into(),
            output.into(),
        ];
        arguments.extend(self.flags.iter().map(OsString::from));
        arguments.extend(self.modules.iter().map(OsString::from));
        arguments
    }
}

impl Toolchain {
    pub(crate) fn find() -> Result<Self> {
        let find = |name| {
            find_program(name).with_context(|| {
                format!(
                    "found no {name}. Install cc65 with `sudo apt install cc65` or \
                     `brew install cc65`, or from https://cc65.github.io"
                )
            })
        };
        Ok(Self {
            ca65: find("ca65")?,
            ld65: find("ld65")?,
        })
    }

    /// Has the dash-asm at `command` put its shims in `folder`.
    pub(crate) fn of_shims(command: &Path, folder: &Path) -> Result<Self> {
        let made = Command::new(command)
            .arg("shims")
            .arg(folder)
            .stdout(Stdio::null())
            .status()?;
        ensure!(
            made.success(),
            "dash-asm could not make its shims in {}",
            folder.display()
        );
        Ok(Self {
            ca65: folder.join("ca65"),
            ld65: folder.join("ld65"),
        })
    }

    /// Writes `output`, and the object files and a log beside it. `time_limit` is for each program.
    pub(crate) fn try_build(
        &self,
        project: &Project,
        output: &Path,
        time_limit: Duration,
    ) -> Result<Outcome> {
        let objects: Vec<_> = (0..project.modules.len())
            .map(|index| output.with_extension(format!("{index}.o")))
            .collect();
        let assemblies = project
            .modules
            .iter()
            .zip(&objects)
            .map(|(module, object)| {
                let mut command = Command::new(&self.ca65);
                command
                    .args(&project.flags)
                    .arg(module)
                    .arg("-o")
                    .arg(object);
                command
            });
        let mut link = Command::new(&self.ld65);
        link.arg("-C")
            .arg(&project.config)
            .arg("-o")
            .arg(output)
            .args(&objects);
        for mut command in assemblies.chain([link]) {
            match run(
                command.current_dir(project.folder),
                &output.with_extension("log"),
                time_limit,
            )? {
                Outcome::Built => {}
                failure => return Ok(failure),
            }
        }
        Ok(Outcome::Built)
    }

    /// Returns the bytes of `output`.
    pub(crate) fn build(&self, project: &Project, output: &Path) -> Result<Vec<u8>> {
        let cause = match self.try_build(project, output, TIME_LIMIT)? {
            Outcome::Built => {
                return fs::read(output)
                    .with_context(|| format!("cannot read {}", output.display()));
            }
            Outcome::Refused(report) => report,
            Outcome::Stuck => format!("it did not end in {TIME_LIMIT:?}"),
        };
        let folder = project.folder.display();
        bail!(CheckFailed(format!(
            "cc65 did not build the source in {folder}:\n{}",
            cause.trim_end()
        )))
    }
}

pub(crate) fn run(command: &mut Command, log: &Path, time_limit: Duration) -> Result<Outcome> {
    let file = fs::File::create(log).with_context(|| format!("cannot write {}", log.display()))?;
    let child = command.stdout(Stdio::null()).stderr(file).spawn();
    let mut child =
        child.with_context(|| format!("cannot start {}", command.get_program().display()))?;
    match child.wait_timeout(time_limit)? {
        Some(status) if status.success() => Ok(Outcome::Built),
        Some(_) => Ok(Outcome::Refused(
            String::from_utf8_lossy(&fs::read(log)?).into(),
        )),
        None => {
            child.kill()?;
            child.wait()?;
            Ok(Outcome::Stuck)
        }
    }
}

/// Lays out the cartridge's source in a folder of its own.
pub(crate) fn dash_project<'a>(
    folder: &'a Path,
    cartridge: &dash_rom::Cartridge,
) -> Result<Project<'a>> {
    let write = || -> std::io::Result<()> {
        // A file left from an earlier run could stand in for one that the build no longer provides.
        if folder.exists() {
            fs::remove_dir_all(folder)?;
        }
        for (name, contents) in cartridge.files() {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(path, contents)?;
        }
        Ok(())
    };
    write().with_context(|| format!("cannot fill {}", folder.display()))?;
    Ok(Project {
        folder,
        config: dash_rom::LINKER_CONFIG.into(),
        modules: vec![dash_rom::MAIN_SOURCE.into()],
        flags: [
            "-I",
            dash_rom::GENERATED_DIR,
            "--bin-include-dir",
            dash_rom::GENERATED_DIR,
        ]
        .map(Into::into)
        .into(),
    })
}
