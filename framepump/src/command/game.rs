//! What every subcommand takes: a ROM, its symbols and a console to run it on.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use clap::builder::{PathBufValueParser, RangedU64ValueParser, TypedValueParser};

use super::{Warnings, claims::Claims};
use crate::{
    analyses::game::Game,
    error::{Error, Result},
    files::{self, word},
    formats::{
        movie::Movie, power_on_ram::Battery, rom::Rom, script::MAX_FRAMES, symbols::Symbols,
    },
    machines::machine::Emulator,
    units::{Frames, Region},
};

const DEFAULT_OUT: &str = "framepump-out";
pub(super) const LONGEST_TIME: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(clap::Args, Clone)]
pub(super) struct GameArgs {
    /// The .nes file, or a .zip that holds it
    pub(super) rom: PathBuf,
    /// A .dbg, .mlb, .nl, .fns or `ld65 -Ln` file [default: the one beside the ROM]
    #[arg(long, value_name = "FILE", display_order = 90)]
    symbols: Vec<PathBuf>,
    /// ntsc, pal or dendy [default: the movie's, or else the header's]
    #[arg(long, display_order = 91)]
    region: Option<Region>,
    /// Fill RAM with noise at power-on, not zeros, and vary any input that framepump chooses
    #[arg(long, value_name = "N", display_order = 92)]
    seed: Option<u64>,
    /// framepump or tetanes, for a second opinion [default: framepump, if it has the mapper]
    #[arg(long, value_name = "NAME", display_order = 93)]
    emulator: Option<Emulator>,
    /// Start with this saved game in the cartridge's battery or flash memory; it is never written
    #[arg(long, value_name = "FILE", display_order = 94)]
    save: Option<PathBuf>,
    /// Start with noise in the RAM that has the battery, as a new cartridge does
    #[arg(long, value_name = "N", display_order = 95, conflicts_with = "save")]
    battery_seed: Option<u64>,
}

#[derive(clap::Args, Clone)]
pub(super) struct OutFolder {
    /// The folder for pictures and movies
    #[arg(long = "out", value_name = "FOLDER", default_value = DEFAULT_OUT)]
    pub(super) path: PathBuf,
}

impl GameArgs {
    pub(super) fn open(&self, warnings: &mut Warnings) -> Result<Game> {
        let rom = Rom::open_with(&self.rom, &self.symbols)?;
        warnings.extend(rom.symbols().notes.iter().cloned());
        if rom.header().has_junk() {
            let name = rom.name();
            warnings.push(format!(
                "{name}: header bytes 7 to 15 hold junk, and are read as zeros"
            ));
        }
        let saved = self.save.as_deref().map(files::read).transpose()?;
        let game = Game {
            battery: saved
                .map(Battery::Saved)
                .or(self.battery_seed.map(Battery::Seeded)),
            emulator: self.emulator.unwrap_or(Emulator::best_for(&rom)),
            rom,
            region: self.region,
            seed: self.seed,
        };
        // An unknown mapper is told once, before any work.
        game.power_on(None)?;
        Ok(game)
    }

    /// The ROM, and the symbol files that it has now.
    pub(super) fn built_files(&self) -> Vec<PathBuf> {
        [
            vec![self.rom.clone()],
            Symbols::files_for(&self.symbols, &self.rom),
        ]
        .concat()
    }

    /// The files that [`open`](Self::open) has read.
    pub(super) fn claims(&self, game: &Game) -> Claims {
        let mut claims = Claims::default();
        claims.read(
            [&self.rom]
                .into_iter()
                .chain(&self.save)
                .chain(&game.rom.symbols().files),
        );
        claims
    }

    /// The command that runs a script with the same ROM and flags, for the user to copy.
    pub(super) fn test_command(&self, script: &Path) -> String {
        let mut line = self.command("test", &word(script));
        line.extend(
            self.region
                .map(|region| format!(" --region {region}").to_lowercase()),
        );
        line.extend(self.seed.map(|seed| format!(" --seed {seed}")));
        line.extend(
            self.save
                .iter()
                .map(|path| format!(" --save {}", word(path))),
        );
        line.extend(
            self.battery_seed
                .map(|seed| format!(" --battery-seed {seed}")),
        );
        line
    }

    /// The same for `why`. The movie knows how the console was set up.
    pub(super) fn why_command(&self, place: &str, movie: &Path) -> String {
        let place = place.replace('$', "0x").replace(' ', "");
        self.command("why", &format!("{place} --movie {}", word(movie)))
    }

    /// The same for `play`, paused at a frame of the movie.
    pub(super) fn play_command(&self, movie: &Path, Frames(frame): Frames) -> String {
        self.command("play", &format!("--movie {} --frame {frame}", word(movie)))
    }

    fn command(&self, name: &str, arguments: &str) -> String {
        let mut line = format!("framepump {name} {} {arguments}", word(&self.rom));
        line.extend(
            self.symbols
                .iter()
                .map(|path| format!(" --symbols {}", word(path))),
        );
        line.extend(
            self.emulator
                .map(|emulator| format!(" --emulator {emulator}")),
        );
        line
    }
}

impl OutFolder {
    /// A run that finds nothing writes nothing, so the default folder need not be one that can be made.
    pub(super) fn check(&self) -> Result<()> {
        if self.path == Path::new(DEFAULT_OUT) && !self.path.exists() {
            return Ok(());
        }
        files::check_writable(&self.path.join("failed.png"))
    }
}

impl Game {
    /// A movie of an older build often still plays, so a wrong checksum only warns.
    pub(super) fn open_movie(&self, path: &Path, warnings: &mut Warnings) -> Result<Movie> {
        let movie = Movie::open(path)?;
        if movie.inputs().is_empty() && movie.edits.is_empty() {
            return Err(Error::input(format!(
                "{}: the movie has no frames",
                path.display()
            )));
        }
        if !movie.is_for(&self.rom) {
            warnings.push(format!(
                "{} was recorded on another ROM than {}, and may play differently",
                path.display(),
                self.rom.name()
            ));
        }
        Ok(movie)
    }
}

/// For a flag that names a file to write. It refuses the name of another kind of file, which
/// would mislead, or be one of the game's sources.
pub(super) fn output(kind: &'static str) -> impl TypedValueParser<Value = PathBuf> {
    const KINDS: &str =
        "asm bk2 c csv dbg fm2 fns gif jpeg jpg lua mlb mmo nes nl png s sav svg wav zip";
    PathBufValueParser::new().try_map(move |path| {
        let end = path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        if end != kind && KINDS.split(' ').any(|other| other == end) {
            return Err(format!("this writes a .{kind} file, not a .{end} file"));
        }
        Ok(path)
    })
}

/// For a flag that takes a time.
pub(super) fn seconds(text: &str) -> Result<Duration, String> {
    let time = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    (time.filter(|time| !time.is_zero() && *time <= LONGEST_TIME)).ok_or(format!(
        "it must be above 0, and at most {}",
        LONGEST_TIME.as_secs()
    ))
}

/// For a flag that takes a number of frames.
pub(super) fn frames_parser() -> RangedU64ValueParser<u32> {
    RangedU64ValueParser::new().range(1..=MAX_FRAMES.into())
}
