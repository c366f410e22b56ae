//! The `framepump` command.

use std::{env, io, process::ExitCode};

fn main() -> ExitCode {
    framepump::run_command(env::args_os(), &mut io::stdout(), &mut io::stderr()).into()
}
