//! The commands that need an emulator. They are a program of their own, in `checks/`, so that a
//! ROM can be built without compiling one.

use std::{
    ffi::OsString,
    process::{Command, ExitCode},
};

use anyhow::{Context, Result};

use crate::cargo;

const PROGRAM: &str = "dash-checks";

/// Each one's name, and its line of help.
pub const COMMANDS: [(&str, &str); 6] = [
    (
        "shot",
        "Play scripted input, and save the last frame as a PNG or every frame as a GIF",
    ),
    (
        "verify",
        "Measure every window in every region, audit the sizes, and check null strategies, determinism and lag",
    ),
    (
        "solve",
        "Find a way through each room without a hit, save it in rom/routes, and draw it",
    ),
    (
        "prove",
        "Search each room for an unfair respawn, a broken invariant, a dead end or an inhuman route",
    ),
    (
        "bench",
        "Measure the worst frame's cycles, the search and the hunt beside Nestopia, and dash-asm beside ca65",
    ),
    (
        "crosscheck",
        "Compare the assembler with ca65 and ld65, and the emulator with Nestopia and FCEUX",
    ),
];

/// Whether these arguments run one of the commands, or ask for its help.
pub fn is_asked_for(arguments: &[OsString]) -> bool {
    let command = arguments.iter().find(|&word| word != "help");
    command.is_some_and(|command| COMMANDS.iter().any(|(name, _)| command == name))
}

/// Builds the program if it is out of date, and gives it the arguments.
pub fn run(arguments: &[OsString]) -> Result<ExitCode> {
    let program = cargo::build_as_tested(PROGRAM)?;
    let status = (Command::new(&program).args(arguments).status())
        .with_context(|| format!("cannot start {}", program.display()))?;
    let code = status.code().and_then(|code| u8::try_from(code).ok());
    (code.map(ExitCode::from)).with_context(|| format!("{PROGRAM} ended with {status}"))
}
