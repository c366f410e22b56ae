//! Lists a script's tests and runs one, each time in a new Lua state with a time limit.

use std::{
    path::PathBuf,
    sync::{
        Arc,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use super::{
    Settings,
    fault::Fault,
    sandbox::Sandbox,
    session::{Deadline, Declaration, Session},
};
use crate::{analyses::game::Game, error::Error};

/// How long past its limit a thread has to stop by itself, before it is left behind.
const GRACE: Duration = Duration::from_secs(2);
/// Lua's parser and pattern matcher recurse.
const STACK_SIZE: usize = 16 << 20;

pub(super) struct Suite {
    pub(super) path: PathBuf,
    pub(super) text: String,
    pub(super) game: Game,
    pub(super) settings: Settings,
}

pub(super) struct Outcome {
    pub(super) script: PathBuf,
    pub(super) name: String,
    pub(super) time: Duration,
    pub(super) printed: String,
    pub(super) files: Vec<PathBuf>,
    /// What went wrong, and the same with all its evidence.
    pub(super) failure: Option<(Fault, String)>,
}

impl Suite {
    pub(super) fn tests(self: &Arc<Self>) -> Result<Vec<Declaration>, Fault> {
        let script = Arc::clone(self);
        within(self.settings.timeout, move |deadline| {
            let sandbox = script.load(script.game.clone(), deadline)?;
            let session = sandbox.session.borrow();
            Ok(session
                .declared
                .iter()
                .map(|(test, _)| test.clone())
                .collect())
        })
    }

    /// A failure's files take the name `stem`.
    pub(super) fn run(self: &Arc<Self>, test: &Declaration, stem: &str) -> Outcome {
        let (script, declared, stem) = (Arc::clone(self), test.clone(), stem.to_owned());
        let (start, allowed) = (
            Instant::now(),
            test.timeout.unwrap_or(self.settings.timeout),
        );
        let outcome = within(allowed, move |deadline| {
            script.run_here(&declared, &stem, deadline)
        });
        Outcome {
            time: start.elapsed(),
            ..outcome.unwrap_or_else(|fault| self.outcome(&test.name, Some(fault)))
        }
    }

    /// An outcome with no console behind it.
    pub(super) fn outcome(&self, name: &str, fault: Option<Fault>) -> Outcome {
        Outcome {
            script: self.path.clone(),
            name: name.to_owned(),
            time: Duration::ZERO,
            printed: String::new(),
            files: Vec::new(),
            failure: fault.map(|fault| (fault.clone(), fault.with_source())),
        }
    }

    fn run_here(
        &self,
        test: &Declaration,
        stem: &str,
        deadline: Deadline,
    ) -> Result<Outcome, Fault> {
        let game = Game {
            emulator: self.game.emulator,
            rom: self.game.rom.clone(),
            region: test.region.or(self.game.region),
            seed: test.seed.or(self.game.seed),
        };
        let console = game.power_on(None)?;
        let sandbox = self.load(game, deadline)?;
        let body = {
            let mut session = sandbox.session.borrow_mut();
            session.console = Some(console);
            let found = session
                .declared
                .iter()
                .find(|(known, _)| known.name == test.name);
            let cause = "the script did not declare this test when it was loaded again";
            found.ok_or(Error::input(cause))?.1.clone()
        };
        // A script can catch the time-out with `pcall`, and end as if nothing had happened.
        let fault = sandbox.run(body).and_then(|()| Ok(deadline.check()?)).err();

        let mut session = sandbox.session.borrow_mut();
        let mut outcome = self.outcome(&test.name, fault);
        if let Some((_, details)) = &mut outcome.failure {
            let mut failure = session.console().fail(&*details);
            let saved = failure.save(&self.settings.out, stem);
            *details = failure.to_string();
            details.extend(saved.err().map(|cause| format!("\n  note: {cause}")));
        }
        outcome.printed = std::mem::take(&mut session.printed);
        outcome.files = std::mem::take(&mut session.files);
        Ok(outcome)
    }

    fn load(&self, game: Game, deadline: Deadline) -> Result<Sandbox, Fault> {
        let sandbox = Sandbox::new(Session {
            settings: self.settings.clone(),
            game,
            script: self.path.clone(),
            console: None,
            movie: Vec::new(),
            declared: Vec::new(),
            printed: String::new(),
            files: Vec::new(),
            snapshots: Default::default(),
            deadline,
        })?;
        sandbox.load(&self.path, &self.text)?;
        Ok(sandbox)
    }
}

/// Lua cannot be stopped inside a library function, so the work has a thread that can be left.
fn within<T: Send + 'static>(
    allowed: Duration,
    work: impl FnOnce(Deadline) -> Result<T, Fault> + Send + 'static,
) -> Result<T, Fault> {
    let (sender, receiver) = mpsc::channel();
    let start = Instant::now();
    let work = move || drop(sender.send(work(Deadline { start, allowed })));
    thread::Builder::new()
        .stack_size(STACK_SIZE)
        .spawn(work)
        .map_err(Fault::new)?;
    receiver
        .recv_timeout(allowed + GRACE)
        .map_err(|cause| match cause {
            RecvTimeoutError::Timeout => Fault::new(Deadline::message(allowed)),
            RecvTimeoutError::Disconnected => {
                Fault::new("framepump itself failed; please report it")
            }
        })?
}
