//! `framepump test`: runs Lua tests side by side.

mod arguments;
mod calls;
mod chips;
mod deadline;
mod discovery;
mod evidence;
mod fault;
mod hunts;
mod memory;
mod play;
mod progress;
mod report;
mod runner;
mod sandbox;
mod screen;
mod session;
mod setup;
mod snapshots;
mod windows;

use std::{
    collections::{HashMap, HashSet},
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc},
    time::{Duration, Instant},
};

use self::{
    discovery::ScriptFile,
    progress::Progress,
    runner::{Loaded, Outcome, Suite, Verdict},
    session::Declaration,
};
pub(super) use self::{sandbox::ANNOTATED, screen::REFERENCES, setup::set_up};
use super::{
    Report,
    claims::{Claims, identity},
    count,
    ctrl_c::CtrlC,
    file_stem,
    game::{GameArgs, OutFolder, output, seconds},
    terminal::Terminal,
};
use crate::{
    analyses::game::Game,
    error::{Error, Result},
    files::quote,
    formats::picture::Picture,
};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Lua scripts, or folders of them
    #[arg(required = true, value_name = "SCRIPT")]
    scripts: Vec<PathBuf>,
    /// Run only the tests whose names hold this text
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE", value_parser = output("xml"))]
    junit: Option<PathBuf>,
    /// How much CPU time each test may take
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    timeout: Duration,
    /// Take the pictures as they are now for the reference pictures
    #[arg(long)]
    accept: bool,
    #[command(flatten)]
    out: OutFolder,
}

/// What all the tests of a run share.
struct Settings {
    flags: GameArgs,
    out: PathBuf,
    /// With `--accept`, what each reference picture has been taken to be.
    accepted: Option<Mutex<HashMap<PathBuf, Picture>>>,
    timeout: Duration,
    claims: Mutex<Claims>,
    ctrl_c: CtrlC,
}

struct Job {
    suite: Arc<Suite>,
    test: Declaration,
    /// The name for a failure's files.
    stem: String,
}

/// What loading every script has found.
#[derive(Default)]
struct Plan {
    jobs: Vec<Job>,
    filtered_out: usize,
    unloadable: Vec<Outcome>,
    /// The files that scripts have required.
    modules: HashSet<PathBuf>,
    /// How many tests have each stem.
    stems: HashMap<String, usize>,
}

pub(super) fn run(args: &Args, terminal: &mut Terminal) -> Result<Report> {
    let start = Instant::now();
    let game = args.game.open(&mut terminal.warnings)?;
    let scripts = discovery::scripts(&args.scripts, &args.out.path, &mut terminal.warnings)?;
    let mut claims = args.game.claims(&game);
    claims.read(scripts.iter().map(|script| &script.path));
    claims.read(screen::references_beside(&scripts));
    claims.write("--junit", args.junit.as_ref())?;
    args.out.check()?;
    let (ctrl_c, _listening) = CtrlC::listen();
    let settings = Arc::new(Settings {
        flags: args.game.clone(),
        out: args.out.path.clone(),
        accepted: args.accept.then(Mutex::default),
        timeout: args.timeout,
        claims: Mutex::new(claims),
        ctrl_c,
    });

    let mut plan = Plan::default();
    for script in scripts
        .into_iter()
        .take_while(|_| !settings.ctrl_c.is_pressed())
    {
        plan.load(script, &game, &settings, args, terminal)?;
    }

    let mut progress = Progress::new(terminal);
    let mut outcomes = run_all(plan.jobs, &settings.ctrl_c, &mut progress);
    outcomes
        .iter_mut()
        .for_each(|outcome| outcome.save_evidence(&settings));
    // A module may need the script that requires it, and then its tests have run as that script's.
    plan.modules
        .extend(outcomes.iter().flat_map(|outcome| outcome.modules.clone()));
    for outcome in plan.unloadable {
        if !plan.modules.contains(&identity(&outcome.script)) {
            progress.show(&outcome);
            outcomes.push(outcome);
        }
    }
    if outcomes.is_empty() && !settings.ctrl_c.is_pressed() {
        return Err(no_tests(args, plan.filtered_out));
    }
    let report = report::report(
        &outcomes,
        plan.filtered_out,
        start.elapsed(),
        settings.ctrl_c.is_pressed(),
    );
    if let Some(path) = &args.junit {
        report::save_junit(&outcomes, path).inspect_err(|_| terminal.say_early(&report.text))?;
    }
    Ok(report)
}

impl Settings {
    fn claims(&self) -> MutexGuard<'_, Claims> {
        self.claims.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Plan {
    fn load(
        &mut self,
        script: ScriptFile,
        game: &Game,
        settings: &Arc<Settings>,
        args: &Args,
        terminal: &mut Terminal,
    ) -> Result<()> {
        let (path, text) = (script.path.clone(), fault::read_script(&script.path)?);
        let Loaded {
            suite,
            tests,
            modules,
        } = match Suite::load(script, text, game, settings) {
            Ok(loaded) => loaded,
            Err(fault) => {
                let verdict = match settings.ctrl_c.is_pressed() {
                    true => Verdict::Unfinished,
                    false => Verdict::of(fault),
                };
                self.unloadable
                    .push(Outcome::new(&path, "loading the script", verdict));
                return Ok(());
            }
        };
        if tests.is_empty() && args.scripts.len() > 1 && args.scripts.contains(&path) {
            terminal
                .warnings
                .push(format!("{} declares no tests", path.display()));
        }
        self.modules.extend(modules);
        for test in tests {
            let mut stem = file_stem(&format!("failed {}", test.name));
            let twins = self.stems.entry(stem.clone()).or_default();
            *twins += 1;
            stem.extend((*twins > 1).then(|| format!("-{twins}")));
            if args
                .filter
                .as_ref()
                .is_none_or(|text| test.name.contains(text))
            {
                self.jobs.push(Job {
                    suite: Arc::clone(&suite),
                    test,
                    stem,
                });
            } else {
                self.filtered_out += 1;
            }
        }
        Ok(())
    }
}

/// The outcomes are in the order of the jobs.
fn run_all(jobs: Vec<Job>, ctrl_c: &CtrlC, progress: &mut Progress) -> Vec<Outcome> {
    let (sender, receiver) = mpsc::channel();
    let mut outcomes = Vec::new();
    for (index, Job { suite, test, stem }) in jobs.into_iter().enumerate() {
        outcomes.push(Outcome::new(
            &suite.file.path,
            &test.name,
            Verdict::Unfinished,
        ));
        let sender = sender.clone();
        rayon::spawn_fifo(move || drop(sender.send((index, suite.run(&test, &stem)))));
    }
    drop(sender);
    progress.follow(&receiver, ctrl_c, &mut outcomes);
    outcomes
}

fn no_tests(args: &Args, filtered_out: usize) -> Error {
    Error::input(match &args.filter {
        Some(text) if filtered_out > 0 => {
            format!(
                "no test's name holds {}, among {}",
                quote(text),
                count(filtered_out, "test")
            )
        }
        _ => format!(
            "{}: no tests are declared; one reads test(\"name\", function(nes) ... end)",
            args.scripts[0].display()
        ),
    })
}
