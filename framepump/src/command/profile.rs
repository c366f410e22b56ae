//! `framepump profile`: where the cycles go, and which lines never run.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{
    Exit, Report, Warnings, count,
    game::{GameArgs, frames_parser, output},
};
use crate::{
    analyses::{
        game::Game,
        profile::{
            coverage::Coverage,
            routines::{Routine, Routines},
            tally::Tally,
        },
    },
    error::{Error, Result},
    files,
    formats::{movie::Movie, script::Script},
    machines::failure::Failure,
    units::{Cycles, Region},
};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// A movie to play from power-on; may be repeated [default: framepump plays]
    #[arg(long, value_name = "FILE")]
    movie: Vec<PathBuf>,
    /// Steps of input to play from power-on, such as "30 2:start 40:right+a"
    #[arg(long, value_name = "STEPS")]
    input: Option<String>,
    /// How long to play; framepump plays on after shorter input [default: the input, or 3600]
    #[arg(long, value_name = "N", value_parser = frames_parser())]
    frames: Option<u32>,
    /// Write line coverage in the LCOV format; it needs a .dbg file
    #[arg(long, value_name = "FILE", value_parser = output("info"))]
    lcov: Option<PathBuf>,
    /// How many routines to list
    #[arg(long, value_name = "N", default_value_t = 20)]
    top: usize,
    /// Fail if a frame's work takes more than this: cycles, or a share of a frame such as 80%
    #[arg(long, value_name = "CYCLES", value_parser = budget)]
    budget: Option<Budget>,
}

#[derive(Clone, Copy)]
enum Budget {
    Cycles(Cycles),
    Percent(u64),
}

fn budget(text: &str) -> Result<Budget, &'static str> {
    let budget = match text.strip_suffix('%') {
        Some(share) => share
            .parse()
            .ok()
            .filter(|share| (1..=100).contains(share))
            .map(Budget::Percent),
        None => text.parse().ok().map(Cycles).map(Budget::Cycles),
    };
    budget.ok_or("write a number of cycles, or a share of a frame from 1% to 100%")
}

impl Budget {
    fn cycles(self, region: Region) -> Cycles {
        match self {
            Self::Cycles(cycles) => cycles,
            Self::Percent(share) => Cycles(region.frame_cycles().0 * share / 100),
        }
    }
}

pub(super) fn run(args: &Args, warnings: &mut Warnings) -> Result<Report> {
    let game = args.game.open(warnings)?;
    if args.lcov.is_some() && game.rom.symbols().source_map().lines().is_empty() {
        return Err(Error::input(format!(
            "{}: --lcov needs source lines, which only a .dbg file has; \
             build with `ca65 -g` and `ld65 --dbgfile`",
            game.rom.name()
        )));
    }
    let mut claims = args.game.claims(&game);
    claims.read(&args.movie);
    claims.write("--lcov", args.lcov.as_ref())?;
    let mut tally = Tally::default();
    let mut jams = Vec::new();
    for (name, movie) in args.runs(&game, warnings)? {
        jams.extend(tally.play_run(&game, &movie, name.as_deref(), args.frames)?);
    }
    let coverage = Coverage::new(&game.rom, &tally);
    if let Some(path) = &args.lcov {
        files::write(path, lcov(&coverage, &args.game.rom, warnings).as_bytes())?;
    }
    if args.budget.is_some() && tally.worst.is_none() && jams.is_empty() {
        return Err(Error::input(format!(
            "--budget has nothing to judge: the screen was off in all {}",
            tally.frames
        )));
    }
    Ok(report(args, &game, &tally, &coverage, &jams))
}

/// `genhtml` stops at a file that is not there, such as a library's, or one that cc65 made of C.
fn lcov(coverage: &Coverage, rom: &Path, warnings: &mut Warnings) -> String {
    let mut missing = Vec::new();
    let text = coverage.to_lcov(|name| {
        // The name is as the assembler got it, in the folder where the build ran.
        let folders = [Path::new("")].into_iter().chain(rom.ancestors().skip(1));
        let found = folders
            .map(|folder| folder.join(name))
            .find(|path| path.is_file());
        missing.extend(found.is_none().then(|| name.to_owned()));
        found.map(|path| path.display().to_string())
    });
    if let Some(first) = missing.first() {
        let files = count(missing.len(), "source file");
        warnings.push(format!(
            "--lcov leaves out {files} that cannot be found from here, such as {first}"
        ));
    }
    text
}

impl Args {
    /// Each run's movie, and the name of its file if it has one.
    fn runs(&self, game: &Game, warnings: &mut Warnings) -> Result<Vec<(Option<String>, Movie)>> {
        let mut runs = Vec::new();
        for path in &self.movie {
            runs.push((
                Some(path.display().to_string()),
                game.open_movie(path, warnings)?.without_stop(),
            ));
        }
        if self.input.is_some() || runs.is_empty() {
            let mut movie = game.power_on(None)?.movie();
            if let Some(steps) = &self.input {
                let script = Script::from_text("--input", steps)?;
                script.pads().for_each(|pads| movie.record(pads.into()));
            }
            runs.push((None, movie));
        }
        Ok(runs)
    }
}

fn report(
    args: &Args,
    game: &Game,
    tally: &Tally,
    coverage: &Coverage,
    jams: &[Failure],
) -> Report {
    let routines = Routines::new(game.rom.symbols(), tally);
    let whole = routines.share_out(tally.work());
    let work: u64 = whole.iter().map(|routine| routine.cycles.0).sum();
    let frames = u64::from(tally.frames.0);
    let mut lines = vec![
        format!(
            "{}: {} cycles of work a frame, waiting left out",
            tally.frames,
            work / frames
        ),
        String::new(),
        format!(
            "{:>12} {:>6} {:>9} {:>9}  routine",
            "cycles", "share", "a frame", "calls"
        ),
    ];
    lines.extend(whole.iter().take(args.top).map(|routine| {
        let Routine {
            name,
            cycles: Cycles(cycles),
            calls,
        } = routine;
        let (share, each) = (percent(*cycles, work), cycles / frames);
        // One that is only jumped to or fallen into has none.
        let calls = if *calls > 0 {
            calls.to_string()
        } else {
            "-".to_owned()
        };
        format!("{cycles:>12} {share:>5.1}% {each:>9} {calls:>9}  {name}")
    }));

    let mut worst_json = Value::Null;
    if let Some(worst) = &tally.worst {
        let parts = routines.share_out(worst.sites.iter().copied());
        let movie = worst
            .movie
            .as_ref()
            .map_or(String::new(), |name| format!(" of {name}"));
        lines.push(format!(
            "\nworst frame with the screen on: frame {}{movie}, {}, {:.0}% of a frame on {}",
            worst.frame.0,
            worst.work,
            percent(worst.work.0, worst.region.frame_cycles().0),
            worst.region,
        ));
        let part = |routine: &Routine| format!("{:>12}  {}", routine.cycles.0, routine.name);
        lines.extend(parts.iter().take(args.top.div_ceil(2)).map(part));
        let part = |routine: &Routine| json!({ "name": routine.name, "cycles": routine.cycles.0 });
        worst_json = json!({
            "frame": worst.frame.0,
            "movie": worst.movie,
            "cycles": worst.work.0,
            "routines": Vec::from_iter(parts.iter().map(part)),
        });
    }

    let budget = (args.budget.zip(tally.worst.as_ref()))
        .map(|(budget, worst)| (budget.cycles(worst.region), worst));
    let is_over_budget = budget.is_some_and(|(budget, worst)| worst.work > budget);
    lines.extend(budget.map(|(budget, worst)| match is_over_budget {
        true => format!(
            "\nerror: frame {} takes {}, over the budget of {budget}",
            worst.frame.0, worst.work
        ),
        false => format!("\nevery frame is within the budget of {budget}"),
    }));

    let (run, all) = coverage.totals();
    if all > 0 {
        let share = percent(run as u64, all as u64);
        lines.push(format!("\n{run} of {all} lines of code ran ({share:.1}%)"));
    }
    lines.extend(
        args.lcov
            .iter()
            .map(|path| format!("wrote {}", path.display())),
    );
    lines.extend(jams.iter().map(|jam| format!("error: {jam}")));
    let routine = |routine: &Routine| json!({ "name": routine.name, "cycles": routine.cycles.0, "calls": routine.calls });
    Report {
        text: lines.join("\n"),
        json: json!({
            "frames": frames,
            "cycles": work,
            "routines": Vec::from_iter(whole.iter().map(routine)),
            "worst_frame": worst_json,
            "budget": budget.map(|(budget, _)| json!({ "cycles": budget.0, "exceeded": is_over_budget })),
            "lines": { "run": run, "all": all },
            "jams": Vec::from_iter(jams.iter().map(Failure::message)),
        }),
        exit: Exit::at_fault_if(is_over_budget || !jams.is_empty()),
    }
}

fn percent(part: u64, whole: u64) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}
