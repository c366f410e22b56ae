//! `cargo xtask shot`.

mod sheet;

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use framepump::{Console, Frames, Gif, PowerOnRam, Region, Script};
use xtask::{heavy::arguments::Shot, output, say};

/// A larger sheet would take hundreds of megabytes.
const MAX_SHEET_SCALE: u32 = 4;

pub(crate) fn run(arguments: &Shot) -> Result<()> {
    // A mistake in a flag, and so not framepump's kind of error, which would exit 1.
    let region = (arguments.region.parse()).map_err(|cause| anyhow!("--region: {cause}"))?;
    match &arguments.output {
        Some(output) => save_script(arguments, region, output),
        None => save_sheet(arguments, region),
    }
}

fn save_sheet(arguments: &Shot, region: Region) -> Result<()> {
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
    let count = sheet::write(&cart, region, arguments.scale, &path)?;
    say!("wrote {} with {count} pictures", path.display());
    Ok(())
}

fn save_script(arguments: &Shot, region: Region, output: &Path) -> Result<()> {
    let extension = output.extension().unwrap_or_default().to_ascii_lowercase();
    let mut gif = match extension.to_str() {
        Some("png") => None,
        Some("gif") => Some(Gif::new(region, arguments.scale)?),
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
    let mut console = Console::new(&rom, region, PowerOnRam::Zeros)?;
    for buttons in script.inputs() {
        console.try_step(buttons)?;
        if let Some(gif) = gif.as_mut().filter(|_| console.frame() > skip) {
            gif.push(&console.picture())?;
        }
    }
    match gif {
        Some(gif) => gif.save(output)?,
        None => console.picture().save_png(output, arguments.scale)?,
    }
    say!("wrote {} after {length}", output.display());
    Ok(())
}

fn read_script(arguments: &Shot) -> Result<Script> {
    if let Some(path) = &arguments.input_file {
        return Ok(Script::open(path)?);
    }
    let text = arguments.input.as_deref().unwrap_or_default();
    match Script::from_text("--input", text) {
        Err(_) if PathBuf::from(text).is_file() => bail!("{text} is a file: use --input-file"),
        script => Ok(script?),
    }
}
