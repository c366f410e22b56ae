//! `framepump hunt`: plays by itself, looking for a state that must not come.

mod axes;
mod campaign;
mod condition;
mod detector;
mod evidence;
mod explorer;
mod machine;
mod position_archive;
mod shorten;
mod value_archive;

use std::{
    iter,
    path::PathBuf,
    time::{Duration, Instant},
};

use serde_json::{Value, json};

use self::{
    campaign::Campaign,
    condition::Expression,
    detector::{Detector, DetectorState},
    machine::{Finding, Run},
};
use super::{
    Report, Warnings, count,
    game::{GameArgs, OutFolder, frames_parser, seconds},
    place,
};
use crate::{Console, Error, Frames, Result, Script, Symbols, movie::Input};

/// A game boots on the full console, whose PPU has the warm-up and the exact timing. Before this
/// frame RAM may hold noise, and is not watched.
const BOOT: usize = 8;
/// How long past the opening it may wait for a frame on which the quick console can take over.
const LONGEST_HANDOVER: usize = 30;
/// In frames.
const LEAST_TO_SAY_ALWAYS: u64 = 3_600;
const MOST_STEPS_SHOWN: usize = 60;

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
    /// An .fm2 movie to play first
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
        .map(|path| game.open_movie(path, warnings))
        .transpose()?;
    let fresh = game.power_on(movie.as_ref())?;
    let mut inputs: Vec<_> = movie.iter().flat_map(|movie| movie.frames()).collect();

    let (mut console, mut detector_states) = (
        fresh.clone(),
        vec![DetectorState::default(); detectors.len()],
    );
    let campaign = match open(&mut console, &mut inputs, &detectors, &mut detector_states) {
        Some(detector) => Campaign {
            finding: Some(Finding {
                detector,
                route: Vec::new(),
            }),
            ..Campaign::default()
        },
        None => {
            let start = Run::new(console.emulator().clone(), &detectors, detector_states);
            campaign::run(
                &start,
                console.region(),
                game.random(),
                Instant::now() + args.seconds,
            )
        }
    };
    let route = campaign.finding.iter().flat_map(|finding| &finding.route);
    inputs.extend(
        route.flat_map(|hold| iter::repeat_n(Input::from(hold.buttons), hold.frames.0 as usize)),
    );
    let is_explored = campaign.quick.frames + campaign.full.frames >= LEAST_TO_SAY_ALWAYS;
    // A condition that was never once false holds too.
    let always = (detectors.iter().zip(&campaign.armed)).position(|(detector, is_armed)| {
        matches!(detector, Detector::Never { .. }) && !is_armed && is_explored
    });
    let fired = campaign.finding.as_ref().map(|finding| finding.detector);

    let (mut lines, mut finding_json) = (Vec::new(), Value::Null);
    if let Some(detector) = fired.or(always).map(|index| &detectors[index]) {
        let evidence = evidence::write(fresh, &inputs, detector, fired.is_none(), &args.out.path)?;
        let steps = Script::from_iter(inputs.iter().map(|input| input.pads[0])).to_string();
        lines.push(format!("found: {}", evidence.account));
        lines.extend(
            fired
                .is_none()
                .then(|| "  note: it held from power-on, and on every route".to_owned()),
        );
        lines.extend(
            (steps.split(' ').count() <= MOST_STEPS_SHOWN).then(|| format!("  input: {steps}")),
        );
        lines.push(format!("  movie: {}", evidence.movie.display()));
        lines.push(format!("  GIF:   {}", evidence.gif.display()));
        lines.push(format!(
            "  test:  {}",
            args.game.test_command(&evidence.test)
        ));
        finding_json = json!({
            "kind": detector.kind(),
            "message": detector.describe(),
            "frame": evidence.frame.0,
            "input": steps,
            "movie": evidence.movie.to_string_lossy(),
            "gif": evidence.gif.to_string_lossy(),
            "test": evidence.test.to_string_lossy(),
        });
    } else {
        let sought = Vec::from_iter(detectors.iter().map(Detector::describe)).join(", or ");
        lines.push(format!("found no way that {sought}; that is not a proof"));
    }
    Ok(report(
        lines,
        finding_json,
        &campaign,
        &console,
        began.elapsed(),
    ))
}

impl Args {
    fn detectors(&self, symbols: &Symbols) -> Result<Vec<Detector>> {
        let mut detectors = Vec::new();
        for name in &self.cascade {
            let address = place::address(name, symbols).and_then(place::in_memory);
            detectors.push(Detector::Cascade {
                name: name.clone(),
                address: address.map_err(|cause| Error::input(format!("--cascade: {cause}")))?,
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
}

/// Plays the opening, and leaves in `inputs` just what was played. A detector that fires
/// ends it early, and its index is returned.
fn open(
    console: &mut Console,
    inputs: &mut Vec<Input>,
    detectors: &[Detector],
    detector_states: &mut [DetectorState],
) -> Option<usize> {
    let given = inputs.len().max(BOOT);
    inputs.resize(given + LONGEST_HANDOVER, Input::default());
    let mut fired = None;
    for &input in &*inputs {
        let is_jammed = console.play(input).is_err();
        if (console.frame().0 as usize) < BOOT && !is_jammed {
            continue;
        }
        fired = machine::watch(detectors, detector_states, is_jammed, |at| {
            console.emulator().peek(at)
        });
        if fired.is_some()
            || console.frame().0 as usize >= given && console.emulator().hand_over().is_some()
        {
            break;
        }
    }
    inputs.truncate(console.frame().0 as usize);
    fired
}

fn report(
    mut lines: Vec<String>,
    finding: Value,
    campaign: &Campaign,
    console: &Console,
    time: Duration,
) -> Report {
    let (frames, snapshots) = (
        campaign.quick.frames + campaign.full.frames,
        campaign.quick.snapshots + campaign.full.snapshots,
    );
    let minutes = frames as f64 / console.region().frames_per_second() / 60.0;
    lines.push(format!(
        "\ntried {} ({minutes:.0} min of play) from {}, in {:.1} s",
        count(frames as usize, "frame"),
        count(snapshots, "snapshot"),
        time.as_secs_f64()
    ));
    lines.extend(campaign.fallback.iter().map(|cause| {
        format!(
            "fell back from the quick console to the full one for the last {} frames: {cause}",
            campaign.full.frames
        )
    }));
    Report {
        text: lines.join("\n"),
        is_at_fault: !finding.is_null(),
        json: json!({
            "finding": finding,
            "frames": frames,
            "snapshots": snapshots,
            "seconds": time.as_secs_f64(),
            "quick": { "frames": campaign.quick.frames, "seconds": campaign.quick_time.as_secs_f64() },
            "fallback": campaign.fallback,
        }),
    }
}
