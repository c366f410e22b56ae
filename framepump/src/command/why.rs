//! `framepump why`: lists each write to a place.

use serde_json::json;

use super::{Exit, Report, Warnings, count, game::GameArgs, playback::Playback};
use crate::{
    analyses::why::{MOST_WRITES, MemoryWrite, RawWrite, writes_to},
    error::Result,
    formats::place,
    machines::failure::Failure,
    units::Frames,
};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// A label or an address, in memory or of a hardware register
    place: String,
    #[command(flatten)]
    playback: Playback,
    /// How many bytes to follow, from that place on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=0x2000))]
    bytes: u16,
    /// Leave out a write of the value that was already there
    #[arg(long)]
    changes: bool,
}

pub(super) fn run(args: &Args, warnings: &mut Warnings) -> Result<Report> {
    let game = args.game.open(warnings)?;
    let start = place::not_a_mirror(place::parse(&args.place, game.rom.symbols())?)?;
    let (console, inputs) = args.playback.open(&game, warnings)?;
    let length = Frames(inputs.len() as u32);
    let is_wanted = |write: &RawWrite| !args.changes || write.is_a_change();
    let writes = writes_to(console, inputs, start, args.bytes, is_wanted);

    let line = |write: &MemoryWrite| match args.bytes {
        1 => write.to_string(),
        _ => {
            let byte = game.rom.symbols().describe(write.address);
            format!(
                "frame {}: {byte} {} {}",
                write.frame.0,
                write.change(),
                write.cause()
            )
        }
    };
    let mut lines = Vec::from_iter(writes.listed.iter().map(line));
    let total = count(writes.count, if args.changes { "change" } else { "write" });
    let mut summary = format!("{total} to {} in {length}", args.place);
    if writes.count > MOST_WRITES {
        summary += &format!("; only the last {MOST_WRITES} are listed, which is the limit");
    }
    lines.push(summary);
    lines.extend(
        writes
            .failure
            .iter()
            .map(|failure| format!("error: {}", failure.message())),
    );
    let to_json = |write: &MemoryWrite| {
        json!({
            "frame": write.frame.0,
            "address": write.address.0,
            "old": write.old,
            "new": write.new,
            "by": write.author,
            "file": write.source.as_ref().map(|source| &source.0),
            "line": write.source.as_ref().map(|source| source.1),
            "routines": write.routines,
        })
    };
    Ok(Report {
        text: lines.join("\n"),
        json: json!({
            "count": writes.count,
            "writes": Vec::from_iter(writes.listed.iter().map(to_json)),
            "jam": writes.failure.as_ref().map(Failure::message),
        }),
        exit: Exit::at_fault_if(writes.failure.is_some()),
    })
}
