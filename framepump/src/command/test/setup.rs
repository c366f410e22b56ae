//! Runs a script that brings a console to where a hunt starts.

use std::{
    path::Path,
    sync::{Arc, Mutex},
    time::Duration,
};

use super::{
    Settings,
    deadline::within,
    discovery::ScriptFile,
    fault::{self, Fault},
    sandbox::Sandbox,
    session::Session,
};
use crate::{
    analyses::game::Game,
    command::{
        Warnings,
        claims::Claims,
        ctrl_c::CtrlC,
        game::{GameArgs, OutFolder},
    },
    error::{Error, Result},
    machines::console::Console,
};

/// In CPU time.
const TIMEOUT: Duration = Duration::from_secs(60);

/// Gives the console as the script has left it. What it prints goes with the warnings.
pub(in crate::command) fn set_up(
    path: &Path,
    console: Console,
    game: &Game,
    flags: &GameArgs,
    out: &OutFolder,
    claims: &mut Claims,
    warnings: &mut Warnings,
) -> Result<Console> {
    let (text, script) = (fault::read_script(path)?, ScriptFile::named(path));
    let settings = Arc::new(Settings {
        flags: flags.clone(),
        out: out.path.clone(),
        accepted: None,
        timeout: TIMEOUT,
        claims: Mutex::new(std::mem::take(claims)),
        ctrl_c: CtrlC::default(),
    });
    let (shared, game) = (Arc::clone(&settings), game.clone());
    let outcome = within(TIMEOUT, &settings.ctrl_c, move |deadline| {
        let sandbox = Sandbox::new(Session::new(&shared, game, &script, deadline), None)?;
        sandbox.run_as_setup(&script.path, &text, console)?;
        let mut session = sandbox.session.borrow_mut();
        session.deadline.check()?;
        Ok::<_, Fault>((session.console().clone(), session.printed.clone()))
    });
    *claims = std::mem::take(&mut settings.claims());
    let (console, printed) =
        outcome.map_err(|fault| Error::input(format!("--setup: {}", fault.with_source())))?;
    warnings.extend(
        printed
            .lines()
            .map(|line| format!("{} printed: {line}", path.display())),
    );
    Ok(console)
}
