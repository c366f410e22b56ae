//! The `dash-asm` command.

mod flags;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use dash_asm::{Error, Output};

use flags::Flags;

fn main() -> ExitCode {
    let flags = Flags::from_command_line();
    let Err(error) = run(&flags) else {
        return ExitCode::SUCCESS;
    };
    let wants_colour = io::stderr().is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let text = if wants_colour {
        format!("{error:#}")
    } else {
        error.to_string()
    };
    report(&flags, &[text], error.json());
    ExitCode::from(if error.is_source_fault() { 1 } else { 2 })
}

fn run(flags: &Flags) -> Result<(), Error> {
    let output = flags.build().run()?;
    report(flags, output.warnings(), output.warnings_json());
    let saved = output.save_with(&flags.output, &texts(flags, &output));
    // Freeing the program piece by piece would only delay the exit.
    std::mem::forget(output);
    saved
}

/// The files that the flags ask for, besides those of the config.
fn texts(flags: &Flags, output: &Output) -> Vec<(PathBuf, String)> {
    let rom = &flags.output;
    let rom_name = rom.file_name().unwrap_or_default().to_string_lossy();
    let symbol_files = if flags.debug_info {
        output.symbol_files(&rom_name)
    } else {
        Vec::new()
    };
    let asked: [(_, &dyn Fn() -> String); 5] = [
        (&flags.dbgfile, &|| output.debug_info(&rom_name)),
        (&flags.listing, &|| output.listing()),
        (&flags.mapfile, &|| output.map()),
        (&flags.labels, &|| output.vice_labels()),
        (&flags.create_dep, &|| make_rule(rom, output)),
    ];
    let asked = asked
        .into_iter()
        .filter_map(|(path, text)| Some((path.clone()?, text())));
    let symbol_files = symbol_files
        .into_iter()
        .map(|(name, text)| (rom.with_file_name(name), text));
    symbol_files.chain(asked).collect()
}

/// The inputs get a rule of their own, so that make goes on when one is deleted.
fn make_rule(rom: &Path, output: &Output) -> String {
    let escaped = |path: &Path| {
        path.to_string_lossy()
            .replace('$', "$$")
            .replace(' ', r"\ ")
            .replace('#', r"\#")
    };
    let targets: Vec<_> = output
        .files(rom)
        .iter()
        .map(|(path, _)| escaped(path))
        .collect();
    let inputs = output.inputs().map(escaped).collect::<Vec<_>>().join(" ");
    format!("{}:\t{inputs}\n\n{inputs}:\n", targets.join(" "))
}

fn report(flags: &Flags, texts: &[String], json: &str) {
    // A closed pipe, as after `| head`, is no reason to fail the build.
    let _ = match flags.json {
        true => io::stdout().write_all(json.as_bytes()),
        false => texts.iter().try_for_each(|text| {
            // A report has several lines, and a gap after it. The text of `.out` has one.
            let gap = if text.contains('\n') { "\n" } else { "" };
            writeln!(io::stderr(), "{text}{gap}")
        }),
    };
}
