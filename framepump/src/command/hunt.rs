//! `framepump hunt`: plays by itself, looking for a state that must not come.

mod evidence;
mod lua;

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use serde_json::{Value, json};

use super::{
    Exit, Report, Warnings,
    claims::Claims,
    count,
    game::{GameArgs, OutFolder, frames_parser, seconds},
};
use crate::{
    analyses::hunt::{Catch, Hunt, condition::Expression, detector::Detector, hunt},
    error::{Error, Result},
    formats::{movie::Movie, place, script::Script, symbols::Symbols},
    machines::{console::Console, machine::Emulator},
    units::Frames,
};

const MOST_STEPS_SHOWN: usize = 60;
const ON_TETANES: &str =
    "it ran on tetanes, which is many times slower than framepump's own emulator";

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Look for this byte dropping twice in a short time
    #[arg(long, value_name = "PLACE")]
    cascade: Vec<String>,
    /// How short that time is
    #[arg(long, value_name = "FRAMES", default_value_t = 15, value_parser = frames_parser(), requires = "cascade")]
    within: u32,
    /// Look for a condition such as "player_x > 230", or "$0300 == 0 and lives > 0"
    #[arg(long, value_name = "EXPR")]
    never: Vec<String>,
    /// How long to look
    #[arg(long, value_name = "N", default_value = "30", value_parser = seconds)]
    seconds: Duration,
    /// A movie to play first: .fm2, .mmo or .bk2
    #[arg(long, value_name = "FILE")]
    movie: Option<PathBuf>,
    #[command(flatten)]
    out: OutFolder,
}

pub(super) fn run(args: &Args, warnings: &mut Warnings) -> Result<Report> {
    let began = Instant::now();
    let game = args.game.open(warnings)?;
    let detectors = args.detectors(game.rom.symbols())?;
    let movie = args
        .movie
        .as_ref()
        .map(|path| game.open_movie(path, warnings).map(Movie::without_stop))
        .transpose()?;
    let mut claims = args.game.claims(&game);
    claims.read(&args.movie);
    args.out.check()?;
    let fresh = game.power_on(movie.as_ref())?;
    let opening = movie.iter().flat_map(|movie| movie.frames()).collect();
    let hunt = hunt(
        fresh.clone(),
        opening,
        &detectors,
        game.random(),
        args.seconds,
    );

    let (lines, finding) = match &hunt.catch {
        Some(catch) => args.describe(catch, &detectors[catch.detector], fresh.clone(), claims)?,
        None => {
            let sought = Vec::from_iter(detectors.iter().map(Detector::describe)).join(", or ");
            (
                vec![format!("found no way that {sought}; that is not a proof")],
                Value::Null,
            )
        }
    };
    Ok(report(lines, finding, &hunt, &fresh, began.elapsed()))
}

impl Args {
    fn detectors(&self, symbols: &Symbols) -> Result<Vec<Detector>> {
        let mut detectors = Vec::new();
        for name in &self.cascade {
            let place = place::parse(name, symbols).and_then(place::in_memory);
            detectors.push(Detector::Cascade {
                name: name.clone(),
                place: place.map_err(|cause| Error::input(format!("--cascade: {cause}")))?,
                within: Frames(self.within),
            });
        }
        for text in &self.never {
            let condition = Expression::parse(text, symbols)?;
            detectors.push(Detector::Never {
                text: text.trim().to_owned(),
                condition,
            });
        }
        detectors.push(Detector::Jam);
        Ok(detectors)
    }

    /// Writes the evidence, and tells of it in lines and in JSON.
    fn describe(
        &self,
        catch: &Catch,
        detector: &Detector,
        fresh: Console,
        mut claims: Claims,
    ) -> Result<(Vec<String>, Value)> {
        let stem = claims.free_stem(
            &self.out.path,
            &format!("hunt-{}", detector.kind()),
            &["fm2", "gif", "lua"],
        );
        let evidence = evidence::write(
            fresh,
            &catch.inputs,
            detector,
            catch.has_always_held,
            &self.out.path,
            &stem,
        )?;
        let steps = Script::of_pads(catch.inputs.iter().map(|input| input.pads)).to_string();
        let mut lines = vec![format!("found: {}", evidence.account)];
        if catch.has_always_held {
            lines.push("  note: it held from power-on, and on every route".to_owned());
        }
        if steps.split(' ').count() <= MOST_STEPS_SHOWN {
            lines.push(format!("  input: {steps}"));
        }
        lines.push(format!("  movie: {}", evidence.movie.display()));
        lines.push(format!("  GIF:   {}", evidence.gif.display()));
        lines.push(format!(
            "  test:  {}",
            self.game.test_command(&evidence.test)
        ));
        let finding = json!({
            "kind": detector.kind(),
            "message": detector.describe(),
            "frame": evidence.frame.0,
            "input": steps,
            "movie": evidence.movie.to_string_lossy(),
            "gif": evidence.gif.to_string_lossy(),
            "test": evidence.test.to_string_lossy(),
        });
        Ok((lines, finding))
    }
}

fn report(
    mut lines: Vec<String>,
    finding: Value,
    hunt: &Hunt,
    console: &Console,
    time: Duration,
) -> Report {
    let (frames, snapshots) = (hunt.stats.frames, hunt.stats.snapshots);
    let minutes = frames as f64 / console.region().frames_per_second() / 60.0;
    lines.push(format!(
        "\ntried {} ({minutes:.0} min of play) from {}, in {:.1} s",
        count(frames as usize, "frame"),
        count(snapshots, "snapshot"),
        time.as_secs_f64()
    ));
    let (quick_frames, quick_time, fallback) = match console.view().emulator() {
        Emulator::Framepump => (frames, hunt.time_exploring, None),
        Emulator::Tetanes => (0, Duration::ZERO, Some(ON_TETANES)),
    };
    lines.extend(fallback.map(str::to_owned));
    Report {
        text: lines.join("\n"),
        exit: Exit::at_fault_if(!finding.is_null()),
        json: json!({
            "finding": finding,
            "frames": frames,
            "snapshots": snapshots,
            "seconds": time.as_secs_f64(),
            "quick": { "frames": quick_frames, "seconds": quick_time.as_secs_f64() },
            "fallback": fallback,
        }),
    }
}
