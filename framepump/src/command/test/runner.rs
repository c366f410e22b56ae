//! Lists a script's tests and runs one, each time in a new Lua state with a time limit.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use super::{
    Settings,
    deadline::{Deadline, within},
    discovery::ScriptFile,
    evidence::Evidence,
    fault::Fault,
    sandbox::Sandbox,
    session::{Declaration, Session},
};
use crate::{analyses::game::Game, files, formats::power_on_ram::Battery};

pub(super) struct Suite {
    pub(super) file: ScriptFile,
    /// The script, compiled once for all its tests.
    bytecode: Vec<u8>,
    game: Game,
    settings: Arc<Settings>,
}

pub(super) struct Loaded {
    pub(super) suite: Arc<Suite>,
    pub(super) tests: Vec<Declaration>,
    /// Those that it required to declare them.
    pub(super) modules: Vec<PathBuf>,
}

pub(super) struct Outcome {
    pub(super) script: PathBuf,
    pub(super) name: String,
    pub(super) verdict: Verdict,
    pub(super) time: Duration,
    pub(super) printed: String,
    pub(super) files: Vec<PathBuf>,
    /// Until it is saved.
    evidence: Option<Evidence>,
    pub(super) has_lost_a_file: bool,
    pub(super) modules: Vec<PathBuf>,
}

pub(super) enum Verdict {
    Passed,
    /// `details` is the fault with all its evidence.
    Failed {
        fault: Fault,
        details: String,
    },
    Unfinished,
}

impl Verdict {
    /// With no console behind it.
    pub(super) fn of(fault: Fault) -> Self {
        Self::Failed {
            details: fault.with_source(),
            fault,
        }
    }
}

impl Outcome {
    pub(super) fn new(script: &Path, name: &str, verdict: Verdict) -> Self {
        Self {
            script: script.to_owned(),
            name: name.to_owned(),
            verdict,
            time: Duration::ZERO,
            printed: String::new(),
            files: Vec::new(),
            evidence: None,
            has_lost_a_file: false,
            modules: Vec::new(),
        }
    }

    /// Writes a failure's files, and adds its evidence to its details.
    pub(super) fn save_evidence(&mut self, settings: &Settings) {
        if let (Some(mut evidence), Verdict::Failed { details, .. }) =
            (self.evidence.take(), &mut self.verdict)
        {
            let unwritten = evidence.save(settings).err();
            self.has_lost_a_file |= unwritten.is_some();
            *details = evidence.account();
            details.extend(unwritten.map(|cause| format!("\n  error: {cause}")));
        }
    }
}

impl Suite {
    pub(super) fn load(
        file: ScriptFile,
        text: Vec<u8>,
        game: &Game,
        shared: &Arc<Settings>,
    ) -> Result<Loaded, Fault> {
        let (game, settings) = (game.clone(), Arc::clone(shared));
        within(shared.timeout, &shared.ctrl_c, move |deadline| {
            let sandbox =
                Sandbox::new(Session::new(&settings, game.clone(), &file, deadline), None)?;
            let bytecode = sandbox.compile(&file.path, &text)?;
            sandbox.load(&bytecode)?;
            let mut session = sandbox.session.borrow_mut();
            // A script that catches the time-out has not declared all its tests.
            session.deadline.check()?;
            let tests = session.declared.drain(..).map(|(test, _)| test).collect();
            let suite = Self {
                file,
                bytecode,
                game,
                settings,
            };
            Ok(Loaded {
                suite: Arc::new(suite),
                tests,
                modules: std::mem::take(&mut session.modules),
            })
        })
    }

    /// A failure's files take the name `stem`.
    pub(super) fn run(self: &Arc<Self>, test: &Declaration, stem: &str) -> Outcome {
        let (start, ctrl_c) = (Instant::now(), &self.settings.ctrl_c);
        let outcome = |verdict| Outcome::new(&self.file.path, &test.name, verdict);
        if ctrl_c.is_pressed() {
            return outcome(Verdict::Unfinished);
        }
        let (suite, declared, stem) = (Arc::clone(self), test.clone(), stem.to_owned());
        let work = move |deadline| suite.run_here(&declared, &stem, deadline);
        let ran = match within(test.timeout.unwrap_or(self.settings.timeout), ctrl_c, work) {
            Ok(ran) => ran,
            Err(_) if ctrl_c.is_pressed() => outcome(Verdict::Unfinished),
            Err(fault) => outcome(Verdict::of(fault)),
        };
        Outcome {
            time: start.elapsed(),
            ..ran
        }
    }

    fn run_here(
        &self,
        test: &Declaration,
        stem: &str,
        deadline: Deadline,
    ) -> Result<Outcome, Fault> {
        let game = self.game_for(test)?;
        let console = game.power_on(None)?;
        let sandbox = Sandbox::new(
            Session::new(&self.settings, game, &self.file, deadline.clone()),
            Some(test),
        )?;
        sandbox.load(&self.bytecode)?;
        // A script can catch the time-out with `pcall`, and end as if nothing had happened.
        let ran = sandbox.run(console).and_then(|()| Ok(deadline.check()?));
        deadline.lift();

        let mut session = sandbox.session.borrow_mut();
        let (evidence, verdict) = match ran {
            Ok(()) => (None, Verdict::Passed),
            Err(fault) if self.settings.ctrl_c.is_pressed() => return Err(fault),
            Err(fault) => (
                Some(Evidence::gather(&mut session, &fault, stem)),
                Verdict::of(fault),
            ),
        };
        Ok(Outcome {
            evidence,
            printed: std::mem::take(&mut session.printed),
            files: std::mem::take(&mut session.files),
            has_lost_a_file: session.has_lost_a_file,
            modules: std::mem::take(&mut session.modules),
            ..Outcome::new(&self.file.path, &test.name, verdict)
        })
    }

    /// Each of the test's options wins over its flag.
    fn game_for(&self, test: &Declaration) -> Result<Game, Fault> {
        let battery = match &test.save {
            Some(path) => {
                self.settings.claims().read([path]);
                Some(Battery::Saved(files::read(path)?))
            }
            None => test.battery_seed.map(Battery::Seeded),
        };
        let flags = self.game.clone();
        Ok(Game {
            region: test.region.or(flags.region),
            seed: test.seed.or(flags.seed),
            battery: battery.or(flags.battery),
            ..flags
        })
    }
}
