//! Plays an .fm2 file on FCEUX itself, as a viewer would, and takes its RAM through a Lua script.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, Read},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use dash_checks::{Check, frames::Run};
use framepump::{Failure, Movie, RAM_SIZE, Rom};
use wait_timeout::ChildExt;
use xtask::{build, output, programs::find_program};

const SCRIPT: &str = include_str!("fceux.lua");
/// It gets a minute to start, and must then play at least as fast as a console.
const START_TIMEOUT: Duration = Duration::from_secs(60);
const FRAME_TIMEOUT: Duration = Duration::from_millis(17);
/// The X server ends by itself after its last client, and removes its socket.
const TIME_TO_TIDY: Duration = Duration::from_secs(2);

pub(super) struct Fceux {
    program: PathBuf,
    /// Where windows need an X server: one that has no screen.
    xvfb: Option<PathBuf>,
}

/// A process that is ended when this is dropped.
struct Running(Child);

impl Fceux {
    pub(super) fn find() -> Result<Self> {
        let program = ["fceux", "fceux64"].into_iter().find_map(find_program);
        let program = program.context(
            "found no FCEUX. Install it with `sudo apt install fceux` or `brew install fceux`, \
             or from https://fceux.com",
        )?;
        let find_xvfb = || {
            find_program("Xvfb")
                .context("found no Xvfb for FCEUX. Install it with `sudo apt install xvfb`")
        };
        let xvfb = cfg!(target_os = "linux").then(find_xvfb).transpose()?;
        Ok(Self { program, xvfb })
    }

    /// Plays `movie` and holds it to `run`. The outer error is that FCEUX could not be made to.
    pub(super) fn compare(
        &self,
        folder: &Path,
        rom: &Rom,
        run: &Run,
        movie: &Movie,
    ) -> Result<Check> {
        let path = self.play(&folder.join("fceux"), rom, movie)?;
        let mut rams = BufReader::new(File::open(&path)?);
        let outcome = run.compare("FCEUX", |_| {
            let mut ram = [0; RAM_SIZE];
            let read = rams.read_exact(&mut ram);
            read.map_err(|_| Failure::new("FCEUX stopped before the end of the run"))?;
            Ok(ram)
        });
        drop(rams);
        fs::remove_file(path)?;
        Ok(outcome)
    }

    /// Returns the file that holds RAM after each frame.
    fn play(&self, folder: &Path, rom: &Rom, movie: &Movie) -> Result<PathBuf> {
        let [rom_file, movie_file, script, rams, log] =
            [build::ROM_NAME, "run.fm2", "run.lua", "ram.bin", "log.txt"]
                .map(|name| folder.join(name));
        movie.save(&movie_file)?;
        output::write(&rom_file, rom.bytes())?;
        output::write(&script, SCRIPT)?;
        output::write(&rams, [])?;
        let output = File::create(&log)?;

        let mut command = Command::new(&self.program);
        command.args(["--no-config", "1", "--sound", "0", "--playmov"]);
        command
            .arg(movie_file)
            .arg("--loadlua")
            .arg(script)
            .arg(rom_file);
        // Its settings are then the defaults, and the user's own stay as they are.
        command.env("HOME", folder).env_remove("XDG_CONFIG_HOME");
        command
            .env("SDL_AUDIODRIVER", "dummy")
            .env("DASH_RAM_FILE", &rams);
        command
            .stdin(Stdio::null())
            .stdout(output.try_clone()?)
            .stderr(output.try_clone()?);
        let _screen = match &self.xvfb {
            Some(xvfb) => Some(give_a_screen(xvfb, &mut command, output)?),
            None => None,
        };
        let started = command.spawn();
        let mut fceux =
            Running(started.with_context(|| format!("cannot start {}", self.program.display()))?);

        let timeout = START_TIMEOUT + FRAME_TIMEOUT * movie.inputs().len() as u32;
        let (seconds, log) = (timeout.as_secs(), log.display());
        let status = (fceux.0.wait_timeout(timeout)?)
            .with_context(|| format!("FCEUX did not finish in {seconds} s; see {log}"))?;
        ensure!(status.success(), "FCEUX ended with {status}; see {log}");
        Ok(rams)
    }
}

/// Starts the server here and not through `xvfb-run`, so that a stuck FCEUX can itself be killed.
fn give_a_screen(xvfb: &Path, client: &mut Command, log: File) -> Result<Running> {
    let mut command = Command::new(xvfb);
    command.args(["-displayfd", "1", "-nolisten", "tcp", "-terminate"]);
    let started = command.stdout(Stdio::piped()).stderr(log).spawn();
    let mut server = Running(started.with_context(|| format!("cannot start {}", xvfb.display()))?);
    // It prints the number of the display that it found free, once that is ready.
    let mut number = String::new();
    let output = server.0.stdout.as_mut().expect("it is piped");
    BufReader::new(output).read_line(&mut number)?;
    ensure!(
        !number.trim().is_empty(),
        "{} gave no display",
        xvfb.display()
    );
    client.env("DISPLAY", format!(":{}", number.trim()));
    client
        .env("QT_QPA_PLATFORM", "xcb")
        .env_remove("WAYLAND_DISPLAY");
    Ok(server)
}

impl Drop for Running {
    fn drop(&mut self) {
        // These fail only if the process is gone already.
        let _ = self.0.wait_timeout(TIME_TO_TIDY);
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
