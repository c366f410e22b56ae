//! The `dash-asm` command, which is also `ca65`, `ld65` and `cl65` when it is run by those names.

fn main() -> std::process::ExitCode {
    dash_asm::run_command()
}
