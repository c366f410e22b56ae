//! `framepump trace`: lists the instructions of some frames or routines.

use serde_json::{Value, json};

use super::{
    Exit, Report, Warnings, count,
    game::{GameArgs, frames_parser},
    playback::Playback,
};
use crate::{
    analyses::{
        listing::Listing,
        trace::{Choice, Traced, trace},
    },
    error::{Error, Result},
    formats::place,
    machines::failure::Failure,
    units::Frames,
};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    playback: Playback,
    /// The first frame to list, from 1 [default: the last one, or with --routine the first]
    #[arg(long, value_name = "FRAME", value_parser = frames_parser())]
    from: Option<u32>,
    /// The last frame to list [default: the end of the input]
    #[arg(long, value_name = "FRAME", value_parser = frames_parser())]
    to: Option<u32>,
    /// List only what runs between the entry to this routine and its return; may be repeated
    #[arg(long, value_name = "PLACE")]
    routine: Vec<String>,
    /// Stop after this many instructions
    #[arg(long, value_name = "N", default_value_t = 50_000, value_parser = clap::value_parser!(u32).range(1..=500_000))]
    limit: u32,
}

pub(super) fn run(args: &Args, warnings: &mut Warnings) -> Result<Report> {
    let game = args.game.open(warnings)?;
    let (console, inputs) = args.playback.open(&game, warnings)?;
    let routines = args
        .routine
        .iter()
        .map(|name| place::parse(name, game.rom.symbols()));
    let routines = routines.collect::<Result<Vec<_>>>()?;
    let length = inputs.len() as u32;
    let last = args.to.unwrap_or(length);
    let first = args
        .from
        .unwrap_or(if routines.is_empty() { last } else { 0 });
    if first > last || last > length {
        let length = Frames(length);
        return Err(Error::input(format!(
            "there are no frames {first} to {last} in a run of {length}"
        )));
    }
    let choice = Choice {
        frames: Frames(first)..=Frames(last),
        routines,
        limit: args.limit as usize,
    };
    let trace = trace(console, inputs, &choice);

    let mut listing = Listing::new(game.rom.symbols());
    let (mut lines, mut instructions) = (Vec::new(), Vec::new());
    for frame in trace.lines.chunk_by(|one, next| one.frame == next.frame) {
        lines.push(format!("frame {}", frame[0].frame.0));
        lines.push(format!(
            "  line  address{:26}instruction{:20}A  X  Y  S   source",
            "", ""
        ));
        for traced in frame {
            let (line, instruction) = describe(traced, &mut listing);
            lines.push(line);
            instructions.push(instruction);
        }
    }
    let mut summary = format!(
        "{} in frames {} to {last}",
        count(instructions.len(), "instruction"),
        first.max(1).min(last)
    );
    if trace.is_cut {
        summary += ", and more past the --limit";
    }
    lines.push(summary);
    lines.extend(
        trace
            .failure
            .iter()
            .map(|failure| format!("error: {}", failure.message())),
    );
    Ok(Report {
        text: lines.join("\n"),
        json: json!({
            "instructions": instructions,
            "cut": trace.is_cut,
            "jam": trace.failure.as_ref().map(Failure::message),
        }),
        exit: Exit::at_fault_if(trace.failure.is_some()),
    })
}

fn describe(
    Traced {
        frame,
        step,
        operand,
    }: &Traced,
    listing: &mut Listing,
) -> (String, Value) {
    let label = listing
        .symbols
        .labels()
        .at_site(step.site)
        .map(|label| label.to_string());
    let (instruction, source) = (
        listing.instruction(step, *operand),
        listing.source(step.site),
    );
    let (cpu, scanline) = (step.before, step.beam[0].line);
    let interrupt = step
        .interrupt
        .map(|interrupt| if interrupt.is_nmi { "NMI" } else { "IRQ" });
    let mut text = format!(
        "  {scanline:>4}  {}  {:<25} {instruction:<30} {:02X} {:02X} {:02X} {:02X}",
        step.site.address,
        label.as_deref().unwrap_or_default(),
        cpu.a,
        cpu.x,
        cpu.y,
        cpu.stack_pointer,
    );
    text.extend(source.iter().map(|(file, line)| format!("  {file}:{line}")));
    text.extend((step.runs() > 1).then(|| format!("  ({} times)", step.runs())));
    text.extend(interrupt.map(|kind| format!("\n        {kind}")));
    let json = json!({
        "frame": frame.0,
        "scanline": scanline,
        "address": step.site.address.0,
        "label": label,
        "instruction": instruction,
        "a": cpu.a,
        "x": cpu.x,
        "y": cpu.y,
        "sp": cpu.stack_pointer,
        "runs": step.runs(),
        "interrupt": interrupt,
        "file": source.as_ref().map(|source| &source.0),
        "line": source.as_ref().map(|source| source.1),
    });
    (text, json)
}
