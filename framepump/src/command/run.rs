//! `framepump run`: plays input and writes what came of it.

mod sound;
mod table;

use std::path::PathBuf;

use serde_json::json;

use self::{sound::Wav, table::Table};
use super::{
    Exit, Report, Warnings,
    game::{GameArgs, output},
    playback::Playback,
};
use crate::{
    error::{Error, Result},
    formats::{gif::Gif, picture::check_scale},
    units::Frames,
};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    playback: Playback,
    /// Write the last picture
    #[arg(long, value_name = "FILE", value_parser = output("png"))]
    png: Option<PathBuf>,
    /// Write the pictures as an animation
    #[arg(long, value_name = "FILE", value_parser = output("gif"))]
    gif: Option<PathBuf>,
    /// Write the sound
    #[arg(long, value_name = "FILE", value_parser = output("wav"))]
    wav: Option<PathBuf>,
    /// Bytes to watch, by label or address, with commas between
    #[arg(long, value_name = "PLACES", value_delimiter = ',')]
    watch: Vec<String>,
    /// Write the watched bytes of each frame
    #[arg(long, value_name = "FILE", requires = "watch", value_parser = output("csv"))]
    csv: Option<PathBuf>,
    /// Draw the watched bytes, as an .svg file
    #[arg(long, value_name = "FILE", requires = "watch", value_parser = output("svg"))]
    chart: Option<PathBuf>,
    /// Write the input as an .fm2 movie
    #[arg(long, value_name = "FILE", value_parser = output("fm2"))]
    record: Option<PathBuf>,
    /// Leave this many frames out of the start of the GIF, WAV, CSV and chart
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: u32,
    /// Enlarge pictures, from 1 to 16 times
    #[arg(long, value_name = "N", default_value_t = 1)]
    scale: u32,
}

pub(super) fn run(args: &Args, warnings: &mut Warnings) -> Result<Report> {
    let game = args.game.open(warnings)?;
    let (mut console, inputs) = args.playback.open(&game, warnings)?;
    args.check(Frames(inputs.len() as u32))?;
    let mut claims = args.game.claims(&game);
    claims.read(args.playback.files());
    for (flag, path) in args.outputs() {
        claims.write(flag, path)?;
    }

    let mut table = Table::new(&args.watch, &mut console)?;
    let gif = args
        .gif
        .as_ref()
        .map(|_| Gif::new(console.region(), args.scale));
    let mut gif = gif.transpose()?;
    let mut wav = args.wav.as_deref().map(Wav::create).transpose()?;
    let mut jam = None;
    for input in inputs {
        jam = console.play(input).err();
        if console.frame() > Frames(args.skip) || jam.is_some() {
            table.record(&console);
            gif.iter_mut()
                .try_for_each(|gif| gif.push(&console.picture()))?;
            wav.iter_mut()
                .try_for_each(|wav| wav.push(console.sound()))?;
        }
        if jam.is_some() {
            break;
        }
    }

    wav.map(Wav::finish).transpose()?;
    (gif.zip(args.gif.as_ref()).into_iter()).try_for_each(|(gif, path)| gif.save(path))?;
    (args.png.iter()).try_for_each(|path| console.picture().save_png(path, args.scale))?;
    args.csv.iter().try_for_each(|path| table.save_csv(path))?;
    args.chart
        .iter()
        .try_for_each(|path| table.save_chart(path))?;
    (args.record.iter()).try_for_each(|path| console.movie().save(path))?;

    let written = args.outputs().into_iter().filter_map(|(_, path)| path);
    let written = Vec::from_iter(written.map(|path| path.display().to_string()));
    let mut lines = vec![format!("played {}, {}", console.frame(), console.region())];
    lines.extend(
        table
            .last()
            .map(|(name, value)| format!("{name} = {value}")),
    );
    lines.extend(written.iter().map(|path| format!("wrote {path}")));
    lines.extend(jam.iter().map(|jam| format!("error: {jam}")));
    let watched = table
        .last()
        .map(|(name, value)| (name.to_owned(), json!(value)));
    Ok(Report {
        text: lines.join("\n"),
        json: json!({
            "frames": console.frame().0,
            "region": console.region().to_string(),
            "watched": serde_json::Map::from_iter(watched),
            "files": written,
            "jam": jam.as_ref().map(|jam| jam.message()),
        }),
        exit: Exit::at_fault_if(jam.is_some()),
    })
}

impl Args {
    fn outputs(&self) -> [(&str, Option<&PathBuf>); 6] {
        [
            ("--png", self.png.as_ref()),
            ("--gif", self.gif.as_ref()),
            ("--wav", self.wav.as_ref()),
            ("--csv", self.csv.as_ref()),
            ("--chart", self.chart.as_ref()),
            ("--record", self.record.as_ref()),
        ]
    }

    fn check(&self, length: Frames) -> Result<()> {
        if Frames(self.skip) >= length {
            let skip = self.skip;
            return Err(Error::input(format!(
                "there is nothing to show: the run has {length}, and --skip is {skip}"
            )));
        }
        check_scale(self.scale)
    }
}
