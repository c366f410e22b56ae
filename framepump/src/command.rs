//! The `framepump` command: its subcommands, its output and its exit codes.

mod game;
mod hunt;
mod init;
mod lint;
mod profile;
mod run;
mod test;

use std::{ffi::OsString, io::Write};

use clap::{Parser, Subcommand};
use serde_json::{Value, json};

use crate::error::Result;

const ALL_IS_WELL: u8 = 0;
const AT_FAULT: u8 = 1;
const COULD_NOT_RUN: u8 = 2;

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
    /// Play the game, and report what works in a lenient emulator and breaks on a console
    Lint(lint::Args),
    /// Explore the game for a damage cascade, a forbidden state or a jam
    Hunt(hunt::Args),
    /// Play input, and write pictures, sound or watched bytes
    Run(run::Args),
    /// Count cycles by routine, find the worst frame, and measure line coverage
    Profile(profile::Args),
}

/// What a subcommand found, for people and for programs.
struct Report {
    text: String,
    json: Value,
    is_at_fault: bool,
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
    // A closed pipe loses the words, and leaves the exit code as it is.
    let say = |stream: &mut dyn Write, text: &str| drop(writeln!(stream, "{}", text.trim_end()));
    let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
    let cli = match Cli::try_parse_from(&arguments) {
        Ok(cli) => cli,
        Err(help) if !help.use_stderr() => {
            say(out, &help.to_string());
            return ALL_IS_WELL;
        }
        Err(error) => {
            say(err, &error.to_string());
            if arguments.iter().any(|word| word == "--json") {
                say(out, &json!({ "error": error.to_string() }).to_string());
            }
            return COULD_NOT_RUN;
        }
    };
    let mut warnings = Warnings::new();
    let outcome = cli.command.run(&mut warnings);
    for warning in warnings {
        say(err, &format!("warning: {warning}"));
    }
    match outcome {
        Ok(report) => {
            let json = format!("{:#}", report.json);
            say(out, if cli.json { &json } else { &report.text });
            if report.is_at_fault {
                AT_FAULT
            } else {
                ALL_IS_WELL
            }
        }
        Err(error) => {
            say(err, &format!("error: {error}"));
            if cli.json {
                say(out, &json!({ "error": error.to_string() }).to_string());
            }
            COULD_NOT_RUN
        }
    }
}

impl Command {
    fn run(self, warnings: &mut Warnings) -> Result<Report> {
        match self {
            Self::Init(args) => init::run(&args, warnings),
            Self::Test(args) => test::run(&args, warnings),
            Self::Lint(args) => lint::run(&args, warnings),
            Self::Hunt(args) => hunt::run(&args, warnings),
            Self::Run(args) => run::run(&args, warnings),
            Self::Profile(args) => profile::run(&args, warnings),
        }
    }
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
