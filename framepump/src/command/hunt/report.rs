//! What a hunt found or reached, as lines and as JSON.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::{Args, evidence};
use crate::{
    analyses::hunt::{
        Catch, Hunt, Strategy, condition::Expression, detector::Detector, player::opposites,
    },
    command::{Exit, Report, Warnings, claims::Claims, count},
    error::Result,
    formats::{movie::Input, place::Place, script::Script},
    machines::{console::Console, machine::Emulator, watch::Variable},
};

const MOST_STEPS_SHOWN: usize = 60;
const PICTURE_SCALE: u32 = 2;
const ON_TETANES: &str =
    "it ran on tetanes, which is many times slower than framepump's own emulator";

pub(super) struct Reporter<'a> {
    pub(super) args: &'a Args,
    pub(super) detectors: &'a [Detector],
    pub(super) strategy: &'a Strategy,
    pub(super) hunt: &'a Hunt,
    /// At power-on.
    pub(super) fresh: Console,
    pub(super) claims: Claims,
}

/// The part of a report that tells of the outcome.
struct Account {
    lines: Vec<String>,
    finding: Value,
    goal: Value,
    exit: Exit,
}

impl Reporter<'_> {
    pub(super) fn report(mut self, began: Instant, warnings: &mut Warnings) -> Result<Report> {
        let (hunt, detectors) = (self.hunt, self.detectors);
        let goal = detectors.iter().find(|detector| detector.is_a_goal());
        warnings.extend(hunt.dead_end.map(|detector| {
            let fault = detectors[detector].describe();
            format!("on some routes {fault}; hunt without --reach to see how")
        }));
        let account = match (&hunt.catch, goal) {
            (Some(catch), _) => self.tell_of(catch, &detectors[catch.detector])?,
            (None, Some(goal)) => self.tell_how_far(goal)?,
            (None, None) => {
                let is_asked_for = |detector: &&Detector| !detector.bytes().is_empty();
                let (asked_for, usual): (Vec<_>, Vec<_>) = detectors.iter().partition(is_asked_for);
                let mut sought = Vec::from_iter(asked_for.into_iter().map(Detector::describe));
                let verbs = Vec::from_iter(usual.into_iter().map(|detector| match detector {
                    Detector::Crash => "crashes",
                    Detector::Hang => "hangs",
                    _ => "jams",
                }));
                sought.push(format!("the game {}", verbs.join(" or ")));
                let sought = sought.join(", or that ");
                Account {
                    lines: vec![format!("found no way that {sought}; that is not a proof")],
                    finding: Value::Null,
                    goal: Value::Null,
                    exit: Exit::AllIsWell,
                }
            }
        };
        Ok(self.with_effort(account, began.elapsed()))
    }

    fn fresh_console_watching(&self, watched: Vec<(Place, &str)>) -> Console {
        let mut console = self.fresh.clone();
        for (place, name) in watched {
            console.watch_too(&Variable::byte(name, place));
        }
        console
    }

    /// Writes the evidence too.
    fn tell_of(&mut self, catch: &Catch, detector: &Detector) -> Result<Account> {
        let folder = &self.args.out.path;
        let stem = format!("hunt-{}", detector.kind());
        let stem = self.claims.free_stem(folder, &stem, &["fm2", "gif", "lua"]);
        let console = self.fresh_console_watching(detector.bytes());
        let evidence = evidence::write(console, catch, detector, folder, &stem)?;

        let verb = if detector.is_a_goal() {
            "reached"
        } else {
            "found"
        };
        let mut lines = vec![format!("{verb}: {}", evidence.account)];
        if catch.has_always_held {
            lines.push("  note: it held from power-on, and on every route".to_owned());
        }
        lines.extend(catch.frames_to_escape.map(|frames| {
            let minutes = self.minutes(frames);
            format!("  note: it tried {frames} frames ({minutes:.0} min of play) from there; that is not a proof")
        }));
        let steps = Script::of_pads(catch.inputs.iter().map(|input| input.pads)).to_string();
        if catch.inputs.iter().any(has_opposites) {
            lines.push("  note: the input has opposite directions, which some pads and emulators cannot press; see --no-opposites".to_owned());
        }
        if steps.split(' ').count() <= MOST_STEPS_SHOWN {
            lines.push(format!("  input: {steps}"));
        }
        lines.push(format!("  movie: {}", evidence.movie.display()));
        lines.push(format!("  GIF:   {}", evidence.gif.display()));
        let test = self.args.game.test_command(&evidence.test);
        lines.push(format!("  test:  {test}"));
        let play = self.args.game.play_command(&evidence.movie, evidence.frame);
        lines.push(format!("  play:  {play}"));

        let mut json = json!({
            "kind": detector.kind(),
            "message": evidence.message,
            "frame": evidence.frame.0,
            "input": steps,
            "movie": evidence.movie.to_string_lossy(),
            "gif": evidence.gif.to_string_lossy(),
            "test": evidence.test.to_string_lossy(),
        });
        if let Some(frames) = catch.frames_to_escape {
            json["frames_tried"] = frames.into();
        }
        let (finding, goal) = if detector.is_a_goal() {
            json["reached"] = true.into();
            (Value::Null, json)
        } else {
            let goal = self
                .args
                .reach
                .as_ref()
                .map(|_| json!({ "reached": false }));
            (json, goal.into())
        };
        Ok(Account {
            lines,
            exit: Exit::at_fault_if(!finding.is_null()),
            finding,
            goal,
        })
    }

    /// Writes the furthest state's picture and movie.
    fn tell_how_far(&mut self, goal: &Detector) -> Result<Account> {
        let folder = &self.args.out.path;
        let stem = self
            .claims
            .free_stem(folder, "hunt-furthest", &["fm2", "png"]);
        let [movie, picture] = ["fm2", "png"].map(|end| folder.join(format!("{stem}.{end}")));
        let mut watched = goal.bytes();
        watched.extend(self.strategy.toward.iter().flat_map(Expression::places));
        let mut console = self.fresh_console_watching(watched);
        for &input in &self.hunt.furthest {
            // A jammed console still has a picture.
            let _ = console.play(input);
        }
        console.movie().save(&movie)?;
        console.picture().save_png(&picture, PICTURE_SCALE)?;

        let message = format!("found no way that {}; it got this far", goal.describe());
        Ok(Account {
            lines: vec![
                format!("not reached: {}", console.fail(&message)),
                format!("  picture: {}", picture.display()),
                format!("  movie:   {}", movie.display()),
                format!(
                    "  play:    {}",
                    self.args.game.play_command(&movie, console.frame())
                ),
            ],
            finding: Value::Null,
            goal: json!({
                "reached": false,
                "frame": console.frame().0,
                "movie": movie.to_string_lossy(),
                "picture": picture.to_string_lossy(),
            }),
            exit: Exit::AtFault,
        })
    }

    fn with_effort(&self, account: Account, time: Duration) -> Report {
        let Account {
            mut lines,
            finding,
            goal,
            exit,
        } = account;
        let (frames, snapshots) = (self.hunt.stats.frames, self.hunt.stats.snapshots);
        lines.push(format!(
            "\ntried {} ({:.0} min of play) from {}, in {:.1} s",
            count(frames as usize, "frame"),
            self.minutes(frames),
            count(snapshots, "snapshot"),
            time.as_secs_f64()
        ));
        let (quick_frames, quick_time, fallback) = match self.fresh.view().emulator() {
            Emulator::Framepump => (frames, self.hunt.time_exploring, None),
            Emulator::Tetanes => (0, Duration::ZERO, Some(ON_TETANES)),
        };
        lines.extend(fallback.map(str::to_owned));
        Report {
            text: lines.join("\n"),
            exit,
            json: json!({
                "finding": finding,
                "goal": goal,
                "frames": frames,
                "snapshots": snapshots,
                "seconds": time.as_secs_f64(),
                "quick": { "frames": quick_frames, "seconds": quick_time.as_secs_f64() },
                "fallback": fallback,
            }),
        }
    }

    fn minutes(&self, frames: u64) -> f64 {
        frames as f64 / self.fresh.region().frames_per_second() / 60.0
    }
}

fn has_opposites(input: &Input) -> bool {
    (input.pads.iter()).any(|pad| opposites().into_iter().any(|pair| pad.contains(pair)))
}
