//! `cargo xtask shot`.

mod sheet;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use framepump::{Console, Frames, Gif, PowerOnRam, Region, Script};
use xtask::{build, output, say};

/// A larger sheet would take hundreds of megabytes.
const MAX_SHEET_SCALE: u32 = 4;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("script").args(["input", "input_file"]).requires("output"))]
pub(crate) struct Arguments {
    /// The file to write, ending in .png or .gif. Without it, a contact sheet of all rooms and screens is written
    #[arg(value_name = "OUT", requires = "script")]
    output: Option<PathBuf>,
    /// Where the contact sheet goes, in place of target/shots/sheet.png
    #[arg(long, value_name = "FILE", conflicts_with = "output")]
    sheet: Option<PathBuf>,
    /// Steps from power-on, each FRAMES or FRAMES:BUTTONS, as in "30 2:start 40:right 12:right+a"
    #[arg(long, value_name = "SCRIPT")]
    input: Option<String>,
    /// Read the script from a file, in which # starts a comment
    #[arg(long, value_name = "FILE")]
    input_file: Option<PathBuf>,
    /// ntsc, pal or dendy
    #[arg(long, default_value = "ntsc")]
    region: Region,
    /// Enlarge the picture this many times, up to 16, or a contact sheet up to 4
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=16))]
    scale: u32,
    /// Leave this many frames out of the start of a GIF
    #[arg(long, value_name = "FRAMES", default_value_t = 0, requires = "output")]
    skip: u32,
    #[command(flatten)]
    settings: build::Arguments,
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    match &arguments.output {
        Some(output) => save_script(arguments, output),
        None => save_sheet(arguments),
    }
}

fn save_sheet(arguments: &Arguments) -> Result<()> {
    let path = match &arguments.sheet {
        Some(path) => path.clone(),
        None => output::target_folder("shots")?.join("sheet.png"),
    };
    let is_png = (path.extension()).is_some_and(|ending| ending.eq_ignore_ascii_case("png"));
    ensure!(is_png, "{} must end in .png", path.display());
    ensure!(
        arguments.scale <= MAX_SHEET_SCALE,
        "a contact sheet can be enlarged up to {MAX_SHEET_SCALE} times"
    );
    let cart = dash_checks::Cart::build(&arguments.settings.build())?;
    let count = sheet::write(&cart, arguments.region, arguments.scale, &path)?;
    say!("wrote {} with {count} pictures", path.display());
    Ok(())
}

fn save_script(arguments: &Arguments, output: &Path) -> Result<()> {
    let Arguments { region, scale, .. } = arguments;
    let extension = output.extension().unwrap_or_default().to_ascii_lowercase();
    let mut gif = match extension.to_str() {
        Some("png") => None,
        Some("gif") => Some(Gif::new(*region, *scale)?),
        _ => bail!("{} must end in .png or .gif", output.display()),
    };
    let script = read_script(arguments)?;
    let (skip, length) = (
        Frames(arguments.skip),
        Frames(script.inputs().count() as u32),
    );
    ensure!(
        skip < length,
        "--skip {} leaves nothing of the script's {length}",
        skip.0
    );

    let rom = dash_checks::load(&arguments.settings.build().run()?)?;
    let mut console = Console::new(&rom, *region, PowerOnRam::Zeros)?;
    for buttons in script.inputs() {
        console.try_step(buttons)?;
        if let Some(gif) = gif.as_mut().filter(|_| console.frame() > skip) {
            gif.push(&console.picture())?;
        }
    }
    match gif {
        Some(gif) => gif.save(output)?,
        None => console.picture().save_png(output, *scale)?,
    }
    say!("wrote {} after {length}", output.display());
    Ok(())
}

fn read_script(arguments: &Arguments) -> Result<Script> {
    if let Some(path) = &arguments.input_file {
        return Ok(Script::open(path)?);
    }
    let text = arguments.input.as_deref().unwrap_or_default();
    match Script::from_text("--input", text) {
        Err(_) if PathBuf::from(text).is_file() => bail!("{text} is a file: use --input-file"),
        script => Ok(script?),
    }
}
