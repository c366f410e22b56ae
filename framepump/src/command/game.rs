//! What every subcommand takes: a ROM, its symbols and a console to run it on.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    time::Duration,
};

use clap::builder::{PathBufValueParser, RangedU64ValueParser, TypedValueParser};

use super::Warnings;
use crate::{
    analyses::game::Game,
    error::Result,
    formats::{movie::Movie, rom::Rom, script::MAX_FRAMES, symbols::files_beside},
    machines::machine::{Emulator, step::instruction_size},
    units::Region,
};

pub(super) const LONGEST_TIME: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(clap::Args)]
pub(super) struct GameArgs {
    /// The .nes file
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
}

#[derive(clap::Args, Clone)]
pub(super) struct OutFolder {
    /// The folder for pictures and movies
    #[arg(long = "out", value_name = "FOLDER", default_value = "framepump-out")]
    pub(super) path: PathBuf,
}

impl GameArgs {
    pub(super) fn open(&self, warnings: &mut Warnings) -> Result<Game> {
        let files = match self.symbols.as_slice() {
            [] => files_beside(&self.rom),
            given => given.to_vec(),
        };
        let rom = Rom::open_with(&self.rom, &files)?;
        if let Some(file) = files.first().map(|file| file.display()) {
            if rom.symbols().iter().next().is_none() {
                warnings.push(format!("{file} holds no symbols"));
            } else if !symbols_fit(&rom) {
                warnings.push(format!(
                    "{file} does not fit the code of {}; is it from another build?",
                    rom.name()
                ));
            }
        }
        if rom.header().has_junk() {
            let name = rom.name();
            warnings.push(format!(
                "{name}: header bytes 7 to 15 hold junk, and are read as zeros"
            ));
        }
        let game = Game {
            emulator: self.emulator.unwrap_or(Emulator::best_for(&rom)),
            rom,
            region: self.region,
            seed: self.seed,
        };
        // An unknown mapper is told once, before any work.
        game.power_on(None)?;
        Ok(game)
    }

    /// The command that runs a script with the same ROM and flags, for the user to copy.
    pub(super) fn test_command(&self, script: &Path) -> String {
        let word = |path: &Path| match path.display().to_string() {
            text if text.contains([' ', '(', ')', '\'', '&']) => format!("\"{text}\""),
            text => text,
        };
        let mut line = format!("framepump test {} {}", word(&self.rom), word(script));
        line.extend(
            self.symbols
                .iter()
                .map(|path| format!(" --symbols {}", word(path))),
        );
        line.extend(
            self.region
                .map(|region| format!(" --region {region}").to_lowercase()),
        );
        line.extend(self.seed.map(|seed| format!(" --seed {seed}")));
        line.extend(
            self.emulator
                .map(|emulator| format!(" --emulator {emulator}")),
        );
        line
    }
}

impl Game {
    /// A movie of an older build often still plays, so a wrong checksum only warns.
    pub(super) fn open_movie(&self, path: &Path, warnings: &mut Warnings) -> Result<Movie> {
        let movie = Movie::open(path)?;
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
/// would mislead, or be the ROM itself.
pub(super) fn output(kind: &'static str) -> impl TypedValueParser<Value = PathBuf> {
    const KINDS: &str = "asm c csv dbg fm2 fns gif jpeg jpg lua mlb nes nl png s svg wav";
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

/// Whether the source map's instructions are where the ROM has instructions of their size.
fn symbols_fit(rom: &Rom) -> bool {
    const LONGEST_INSTRUCTION: usize = 3;
    let spans = || {
        rom.symbols()
            .source_map()
            .lines()
            .iter()
            .flat_map(|line| &line.spans)
    };
    // The line that calls a macro of data has a span too, which does not say what it is.
    let data: HashSet<_> = spans()
        .filter(|span| span.is_data)
        .map(|span| span.start)
        .collect();
    let (fitting, others): (Vec<&_>, Vec<&_>) = spans()
        .filter(|span| span.size <= LONGEST_INSTRUCTION && !data.contains(&span.start))
        .partition(|span| {
            rom.prg()
                .get(span.start.0)
                .is_some_and(|&opcode| instruction_size(opcode) == span.size)
        });
    // By chance alone, a third would fit.
    others.len() * 2 <= fitting.len()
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
