//! `framepump lint`: plays a game, and reports what a console would not forgive.

mod allow;
mod banks;
mod cpu;
mod findings;
mod header;
mod interrupts;
mod regions;
mod rules;
mod sprites;
mod timing;
mod uninit;
mod video;

use std::path::PathBuf;

use serde_json::json;

use self::{
    allow::Allowance,
    findings::{Finding, Findings},
    rules::{Rule, Severity},
};
use super::{
    Report, Warnings, count,
    game::{Game, GameArgs, frames_parser, output},
    pilot::{self, Pilot},
};
use crate::{
    Console, Frames, Movie, Result, Symbols,
    emulator::{Emulator, Step},
    files,
    movie::Restart,
    rom::Header,
};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// How long to play; framepump plays on after a shorter movie [default: the movie, or 3600]
    #[arg(long, value_name = "N", value_parser = frames_parser())]
    frames: Option<u32>,
    /// An .fm2 movie to play
    #[arg(long, value_name = "FILE")]
    movie: Option<PathBuf>,
    /// Pass a rule everywhere, or at a label, an address, a FILE or a FILE:LINE
    #[arg(long, value_name = "RULE[:PLACE]", value_delimiter = ',')]
    allow: Vec<Allowance>,
    /// Write the input as an .fm2 movie, to see a finding's frame in an emulator
    #[arg(long, value_name = "FILE", value_parser = output("fm2"))]
    record: Option<PathBuf>,
}

/// Some rules, and what they must remember.
trait Check {
    fn step(&mut self, step: &Step, emulator: &Emulator, findings: &mut Findings);

    fn end_frame(&mut self, _emulator: &Emulator, _findings: &mut Findings) {}

    fn end_run(&mut self, _findings: &mut Findings) {}
}

pub(super) fn run(args: &Args, warnings: &mut Warnings) -> Result<Report> {
    let file = files::read(&args.game.rom)?;
    let header = Header::parse(&file).ok();
    let header_faults = header.map_or(Vec::new(), |header| header::faults(&header, file.len()));
    let game = match args.game.open(warnings) {
        Err(_) if header.is_some_and(|header| header::is_unplayable(&header, file.len())) => None,
        game => Some(game?),
    };
    let mut findings = Findings::new(game.as_ref().map(|game| game.rom.clone()));
    header_faults
        .into_iter()
        .for_each(|cause| findings.add_to_header(cause));

    let mut played = "not played".to_owned();
    let mut frames = Frames(0);
    if let Some(game) = &game {
        let movie = args
            .movie
            .as_ref()
            .map(|path| game.open_movie(path, warnings));
        let console = play(
            game,
            movie.transpose()?.as_ref(),
            args.frames,
            &mut findings,
            warnings,
        )?;
        args.record
            .iter()
            .try_for_each(|path| console.movie().save(path))?;
        if !findings.has(Rule::CpuJam) {
            banks::check(&game.power_on(Some(&console.movie()))?, &mut findings);
            regions::check(&console, &mut findings)?;
        }
        frames = console.frame();
        played = format!("{frames}, {}", console.region());
    }

    let no_symbols = Symbols::default();
    let symbols = game.as_ref().map_or(&no_symbols, |game| game.rom.symbols());
    let findings = findings.into_sorted();
    for allowance in &args.allow {
        if !findings
            .iter()
            .any(|finding| allowance.covers(finding, symbols))
        {
            warnings.push(format!("--allow {allowance} matches no finding"));
        }
    }
    let is_allowed = |finding: &Finding| {
        args.allow
            .iter()
            .any(|allowance| allowance.covers(finding, symbols))
    };
    let (allowed, kept): (Vec<_>, Vec<_>) = findings.into_iter().partition(is_allowed);
    let errors = kept
        .iter()
        .filter(|finding| finding.rule.severity() == Severity::Error)
        .count();
    let mut text: String = kept
        .iter()
        .map(|finding| format!("{finding}\n\n"))
        .collect();
    text += &format!(
        "{} ({played}): {}, {}",
        args.game.rom.display(),
        count(errors, "error"),
        count(kept.len() - errors, "warning"),
    );
    if !allowed.is_empty() {
        text += &format!(", {} allowed", allowed.len());
    }
    Ok(Report {
        text,
        json: json!({
            "frames": frames.0,
            "errors": errors,
            "warnings": kept.len() - errors,
            "allowed": allowed.len(),
            "findings": Vec::from_iter(kept.iter().map(Finding::to_json)),
        }),
        is_at_fault: errors > 0,
    })
}

fn play(
    game: &Game,
    movie: Option<&Movie>,
    frames: Option<u32>,
    findings: &mut Findings,
    warnings: &mut Warnings,
) -> Result<Console> {
    let mut console = game.power_on(movie)?;
    let mut pilot = Pilot::new(game.random(), movie.iter().flat_map(|movie| movie.frames()));
    let frames = pilot::length(frames, movie);
    let mut checks = power_on(&console);
    while console.frame() < frames {
        let input = pilot.next(&console);
        if input.restart == Some(Restart::Power) {
            checks.iter_mut().for_each(|check| check.end_run(findings));
            checks = power_on(&console);
        }
        findings.frame = Frames(console.frame().0 + 1);
        let outcome = console.play_traced(input, &mut |step, emulator| {
            checks
                .iter_mut()
                .for_each(|check| check.step(step, emulator, findings));
        });
        checks
            .iter_mut()
            .for_each(|check| check.end_frame(console.emulator(), findings));
        if outcome.is_err() && findings.has(Rule::CpuJam) {
            break;
        }
    }
    checks.iter_mut().for_each(|check| check.end_run(findings));
    if pilot.is_lost() {
        warnings.push("Left and Right never changed the picture, so play may not have begun; --movie can lead the way".into());
    }
    Ok(console)
}

fn power_on(console: &Console) -> [Box<dyn Check>; 11] {
    let (header, region) = (console.rom().header(), console.region());
    [
        Box::new(cpu::Opcodes::default()),
        Box::new(cpu::Stack::default()),
        Box::new(cpu::UndeclaredRam::new(header)),
        Box::new(interrupts::Clobbers::default()),
        Box::new(uninit::Uninit::new(header)),
        Box::new(video::Warmup::default()),
        Box::new(video::Drawing::new(region)),
        Box::new(video::Color0d::default()),
        Box::new(sprites::Sprites::new(region)),
        Box::new(timing::Lag::default()),
        Box::new(timing::PadReads::default()),
    ]
}
