//! The `framepump` command: its subcommands, its output and its exit codes.

mod claims;
mod ctrl_c;
mod game;
mod hunt;
mod init;
mod lint;
mod lua_text;
mod measure;
mod play;
mod playback;
mod profile;
mod run;
mod terminal;
mod test;
mod trace;
mod why;

use std::{ffi::OsString, io::Write};

use clap::{Parser, Subcommand};
use serde_json::Value;

use self::terminal::Terminal;
use crate::error::Result;

/// Tests an NES game, headless.
#[derive(Parser)]
#[command(
    name = "framepump",
    version,
    after_help = "Exits 0 when all is well, 1 when it finds a fault, and 2 when it cannot run."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print the result as JSON
    #[arg(long, global = true, display_order = 100)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Write a first test for a ROM, and annotations for an editor
    Init(init::Args),
    /// Run Lua tests, each on a fresh console
    Test(test::Args),
    /// Play in a browser, with rewind and watched bytes, and save what you played as a test
    Play(play::Args),
    /// Play the game, and report what works in a lenient emulator and breaks on a console
    Lint(lint::Args),
    /// Explore the game for a crash, a hang, a softlock, a forbidden state or a goal
    Hunt(hunt::Args),
    /// Measure protection after a hit, coyote time, the jump buffer and input lag
    Measure(measure::Args),
    /// Play input, and write pictures, sound or watched bytes
    Run(run::Args),
    /// Count cycles by routine, find the worst frame, and measure line coverage
    Profile(profile::Args),
    /// List each write to a place, with its frame, its line and its call stack
    Why(why::Args),
    /// List the instructions of some frames or routines
    Trace(trace::Args),
}

/// What a subcommand found, for people and for programs.
struct Report {
    text: String,
    json: Value,
    exit: Exit,
}

#[derive(Clone, Copy)]
enum Exit {
    AllIsWell = 0,
    AtFault = 1,
    CouldNotRun = 2,
    /// As a shell reports Ctrl-C.
    Interrupted = 130,
}

/// What the user should know that is not part of the result.
type Warnings = Vec<String>;

/// Runs the `framepump` command, and returns its exit code. The first argument is the program's
/// name.
pub fn run_command(
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> u8 {
    let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
    let mut terminal = Terminal::new(out, err, arguments.iter().any(|word| word == "--json"));
    let exit = match Cli::try_parse_from(&arguments) {
        Ok(cli) => {
            terminal.is_json = cli.json;
            match cli.command.run(&mut terminal) {
                Ok(report) => terminal.report(&report),
                Err(error) => terminal.refuse("error: ", &error.to_string()),
            }
        }
        Err(help) if !help.use_stderr() => {
            terminal.say(&help.to_string());
            Exit::AllIsWell
        }
        Err(error) => terminal.refuse("", &error.to_string()),
    };
    terminal.close(exit) as u8
}

impl Command {
    fn run(self, terminal: &mut Terminal) -> Result<Report> {
        let warnings = &mut terminal.warnings;
        match self {
            Self::Init(args) => init::run(&args, warnings),
            Self::Test(args) => test::run(&args, terminal),
            Self::Play(args) => play::run(&args, terminal),
            Self::Lint(args) => lint::run(&args, warnings),
            Self::Hunt(args) => hunt::run(&args, warnings),
            Self::Measure(args) => measure::run(&args, warnings),
            Self::Run(args) => run::run(&args, warnings),
            Self::Profile(args) => profile::run(&args, warnings),
            Self::Why(args) => why::run(&args, warnings),
            Self::Trace(args) => trace::run(&args, warnings),
        }
    }
}

impl Exit {
    fn at_fault_if(is_at_fault: bool) -> Self {
        if is_at_fault {
            Self::AtFault
        } else {
            Self::AllIsWell
        }
    }
}

/// Text that XML can hold. A character that it forbids is spelled out, as in `\u{ffff}`.
fn xml_text(text: &str) -> String {
    let spell = |character: char| match character {
        '\t' | '\n' | '\r' | ' '..='\u{FFFD}' | '\u{10000}'.. => character.to_string(),
        _ => character.escape_unicode().to_string(),
    };
    text.chars().map(spell).collect()
}

/// `1 test`, `2 tests`.
fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A name that any system takes for a file's.
fn file_stem(name: &str) -> String {
    const MOST_CHARACTERS: usize = 60;
    let words = name.split(|character: char| !character.is_alphanumeric() && character != '_');
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let stem = words.join("-").to_lowercase();
    stem.chars().take(MOST_CHARACTERS).collect()
}
