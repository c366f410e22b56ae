//! The `dash-asm` command.

use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use dash_asm::{Build, Error};

/// Assembles and links ca65 source for the 6502, in one step.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit codes: 0 built, 1 the source or config is at fault, 2 could not run."
)]
struct Arguments {
    /// The ld65 linker config
    #[arg(short = 'C', value_name = "CONFIG")]
    config: PathBuf,
    /// The file to write
    #[arg(short = 'o', value_name = "OUT")]
    output: PathBuf,
    /// Define a constant in every module; the value is 0 unless given
    #[arg(short = 'D', value_name = "NAME[=VALUE]", value_parser = parse_define)]
    defines: Vec<(String, i64)>,
    /// Search this folder for .include and .incbin files
    #[arg(short = 'I', value_name = "DIR")]
    include_dirs: Vec<PathBuf>,
    /// Also write symbol files beside OUT: .dbg (ld65), .mlb (Mesen) and .nl (FCEUX)
    #[arg(short = 'g')]
    symbol_files: bool,
    /// The source modules, in link order
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<PathBuf>,
}

fn main() -> ExitCode {
    let Err(error) = run(Arguments::parse()) else {
        return ExitCode::SUCCESS;
    };
    let wants_colour = std::io::stderr().is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    report(&if wants_colour {
        format!("{error:#}")
    } else {
        error.to_string()
    });
    ExitCode::from(if error.is_source_fault() { 1 } else { 2 })
}

fn run(arguments: Arguments) -> Result<(), Error> {
    let mut build = Build::new(arguments.config);
    for (name, value) in arguments.defines {
        build.define(name, value);
    }
    for folder in arguments.include_dirs {
        build.include_dir(folder);
    }
    for source in arguments.sources {
        build.source(source);
    }
    let output = build.run()?;
    for warning in output.warnings() {
        report(warning);
    }
    if arguments.symbol_files {
        output.save(&arguments.output)
    } else {
        output.save_rom(&arguments.output)
    }
}

fn report(text: &str) {
    // A closed pipe, as after `| head`, is no reason to fail the build.
    let _ = writeln!(std::io::stderr(), "{text}");
}

fn parse_define(text: &str) -> Result<(String, i64), String> {
    let (name, value) = text.split_once('=').unwrap_or((text, "0"));
    let (digits, radix) = match value
        .strip_prefix('$')
        .or(value.strip_prefix("0x"))
        .or(value.strip_prefix("0X"))
    {
        Some(digits) => (digits, 16),
        // ca65 reads these as C does.
        None if value.trim_start_matches(['-', '+']).starts_with('0') => (value, 8),
        None => (value, 10),
    };
    let value = i64::from_str_radix(digits, radix)
        .map_err(|_| format!("`{value}` is not a number such as 500, -1 or $1F"))?;
    Ok((name.to_owned(), value))
}
