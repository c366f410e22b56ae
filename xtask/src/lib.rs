//! The commands of `cargo xtask` that need no emulator, and what the others share with them.
//! It is not published, and nothing outside the workspace should depend on it.

pub mod build;
pub mod cargo;
pub mod dist;
pub mod heavy;
pub mod output;
pub mod play;
pub mod programs;
pub mod rooms;
pub mod web;

use std::process::ExitCode;

/// `println!` that does not panic on a closed pipe, as after `| head`.
#[macro_export]
macro_rules! say {
    ($($argument:tt)*) => {{
        use std::io::Write as _;
        let _ = writeln!(std::io::stdout(), $($argument)*);
    }};
}

/// Prints an error, and returns its exit code: 1 if a source of the cartridge is at fault, or if
/// the caller knows that its own input is, and otherwise 2.
pub fn fail(error: &anyhow::Error, is_input_fault: bool) -> ExitCode {
    // The assembler's reports bring their own heading.
    let message = format!("{error:#}");
    eprintln!(
        "error: {}",
        message.strip_prefix("error: ").unwrap_or(&message)
    );
    let is_source_fault = error
        .downcast_ref()
        .is_some_and(dash_rom::Error::is_source_fault);
    ExitCode::from(if is_input_fault || is_source_fault {
        1
    } else {
        2
    })
}
