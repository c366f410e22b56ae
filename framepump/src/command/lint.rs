//! `framepump lint`: plays a game, and reports what a console would not forgive.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::{
    Exit, Report, Warnings,
    claims::Claims,
    count,
    game::{GameArgs, OutFolder, frames_parser, output},
};
use crate::{
    analyses::lint::{
        self,
        allow::Allowance,
        findings::{Finding, Findings},
        header,
        rules::Severity,
    },
    error::Result,
    formats::{
        movie::Movie,
        place::CodePlace,
        rom::{Header, read_image},
        symbols::Symbols,
    },
    units::Frames,
};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// How long to play; framepump plays on after a shorter movie [default: the movie, or 3600]
    #[arg(long, value_name = "N", value_parser = frames_parser())]
    frames: Option<u32>,
    /// A movie to play: .fm2, .mmo or .bk2
    #[arg(long, value_name = "FILE")]
    movie: Option<PathBuf>,
    /// Pass a rule everywhere, or at a label, an address, a FILE or a FILE:LINE
    #[arg(long, value_name = "RULE[:PLACE]", value_delimiter = ',')]
    allow: Vec<Allowance>,
    /// Write the input as this .fm2 movie, even with no finding [default: lint.fm2 in --out]
    #[arg(long, value_name = "FILE", value_parser = output("fm2"))]
    record: Option<PathBuf>,
    #[command(flatten)]
    out: OutFolder,
}

pub(super) fn run(args: &Args, warnings: &mut Warnings) -> Result<Report> {
    let file = read_image(&args.game.rom)?;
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

    let mut summary = "not played".to_owned();
    let (mut frames, mut run) = (Frames(0), None);
    if let Some(game) = &game {
        let mut claims = args.game.claims(game);
        claims.read(&args.movie);
        claims.write("--record", args.record.as_ref())?;
        let movie = args
            .movie
            .as_ref()
            .map(|path| game.open_movie(path, warnings).map(Movie::without_stop));
        let played = lint::play(
            game,
            movie.transpose()?.as_ref(),
            args.frames,
            &mut findings,
        )?;
        if findings.has_crashed() && !args.allow.is_empty() {
            let frame = played.console.frame().0;
            warnings.push(format!(
                "a crash or a jam ended the run on frame {frame}, whether or not it is allowed"
            ));
        }
        if played.is_lost {
            warnings.push("Left and Right never changed the picture, so play may not have begun; --movie can lead the way".into());
        }
        let console = played.console;
        args.record
            .iter()
            .try_for_each(|path| console.movie().save(path))?;
        frames = console.frame();
        summary = format!("{frames}, {}", console.region());
        run = Some((console.movie(), claims));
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
        .filter(|finding| finding.severity == Severity::Error)
        .count();
    let has_a_moment = kept.iter().any(|finding| finding.frame.is_some());
    let movie = (run.filter(|_| has_a_moment))
        .and_then(|(movie, claims)| args.keep(&movie, claims, warnings));
    let play_command =
        |finding: &Finding| Some(args.game.play_command(movie.as_ref()?, finding.frame?));
    let mut text: String = (repeats(&kept).iter())
        .map(|group| describe(group, play_command(group[0])))
        .collect();
    text += &format!(
        "{} ({summary}): {}, {}",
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
            "movie": movie.as_ref().map(|path| path.to_string_lossy()),
            "findings": Vec::from_iter(kept.iter().map(to_json)),
        }),
        exit: Exit::at_fault_if(errors > 0),
    })
}

impl Args {
    /// Where the run is, as a movie. The findings stand without one, so a failure only warns.
    fn keep(&self, run: &Movie, mut claims: Claims, warnings: &mut Warnings) -> Option<PathBuf> {
        self.record.clone().or_else(|| {
            let stem = claims.free_stem(&self.out.path, "lint", &["fm2"]);
            let path = self.out.path.join(format!("{stem}.fm2"));
            let saved = run
                .save(&path)
                .map_err(|cause| warnings.push(cause.to_string()));
            saved.ok().map(|()| path)
        })
    }
}

/// How many of the other places of a repeated finding are named.
const PLACES_NAMED: usize = 3;

/// Gathers the findings that differ only in where they are, in the order of the first of each.
fn repeats(findings: &[Finding]) -> Vec<Vec<&Finding>> {
    let mut groups: Vec<Vec<&Finding>> = Vec::new();
    for finding in findings {
        let is_alike =
            |first: &Finding| (first.rule, &first.cause) == (finding.rule, &finding.cause);
        match groups.iter_mut().find(|group| is_alike(group[0])) {
            Some(group) => group.push(finding),
            None => groups.push(vec![finding]),
        }
    }
    groups
}

fn describe(group: &[&Finding], play_command: Option<String>) -> String {
    let Finding {
        rule,
        severity,
        cause,
        ..
    } = group[0];
    let mut text = format!("{severity}[{rule}]: {cause}\n");
    let mut places = group
        .iter()
        .filter_map(|finding| finding.frame.zip(finding.place.as_ref()));
    for (Frames(frame), place) in places.by_ref().take(1 + PLACES_NAMED) {
        text += &format!("  on frame {frame}, at {place}\n");
    }
    if let more @ 1.. = places.count() {
        text += &format!(
            "  and at {}, which --json lists\n",
            count(more, "more place")
        );
    }
    text += &format!("  fix: {}\n", rule.fix());
    text.extend(play_command.map(|command| format!("  play: {command}\n")));
    text + "\n"
}

fn to_json(finding: &Finding) -> Value {
    let place = |place: &CodePlace| {
        json!({
            "address": place.site.address.0,
            "prg_offset": place.site.offset.map(|offset| offset.0),
            "label": place.label,
            "file": place.source.as_ref().map(|source| &source.0),
            "line": place.source.as_ref().map(|source| source.1),
        })
    };
    json!({
        "rule": finding.rule.to_string(),
        "severity": finding.severity.to_string(),
        "frame": finding.frame.map(|frame| frame.0),
        "place": finding.place.as_ref().map(place),
        "cause": finding.cause,
        "fix": finding.rule.fix(),
    })
}
