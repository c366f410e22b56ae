//! `framepump init`: a first test that passes, and what an editor needs to help with the next.

use std::{collections::BTreeMap, path::PathBuf};

use serde_json::json;

use super::{Exit, Report, Warnings, file_stem, game::GameArgs, test::ANNOTATED};
use crate::{
    buttons::Buttons,
    error::{Error, Result},
    files,
    formats::{picture::Picture, symbols::Symbols},
    machines::{console::Console, failure::Failure},
    registers::CARTRIDGE_RAM,
    units::{Address, Frames},
};

const ANNOTATIONS: &str = "framepump.d.lua";
const ANNOTATIONS_MARK: &str = "---@meta";
const SECOND: Frames = Frames(60);
const LONGEST_BOOT: Frames = Frames(600);
const TAP: Frames = Frames(4);
const EDITOR_SETTINGS: &str = "{\n  \"runtime.version\": \"Lua 5.4\"\n}\n";

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The folder for the tests
    #[arg(long, value_name = "FOLDER", default_value = "tests")]
    dir: PathBuf,
}

pub(super) fn run(args: &Args, warnings: &mut Warnings) -> Result<Report> {
    let game = args.game.open(warnings)?;
    let test = first_test(game.power_on(None)?).map_err(|jam| {
        Error::input(format!(
            "{}: no test can pass: {}",
            game.rom.name(),
            jam.message()
        ))
    })?;
    let stem = file_stem(
        &args
            .game
            .rom
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy(),
    );
    let script = args.dir.join(format!("{stem}_test.lua"));
    let (mut written, mut kept) = (Vec::new(), Vec::new());
    // The annotations follow the ROM's labels. The other files are the user's from now on.
    for (path, text, is_ours) in [
        (script.clone(), test, false),
        (
            args.dir.join(ANNOTATIONS),
            annotations(game.rom.symbols()),
            true,
        ),
        (
            args.dir.join(".luarc.json"),
            EDITOR_SETTINGS.to_owned(),
            false,
        ),
    ] {
        let is_annotations =
            || files::read_text(&path).is_ok_and(|text| text.contains(ANNOTATIONS_MARK));
        if path.exists() && !(is_ours && is_annotations()) {
            kept.push(path.display().to_string());
        } else {
            files::write(&path, text.as_bytes())?;
            written.push(path.display().to_string());
        }
    }
    let next = args.game.test_command(&script);
    let mut lines: Vec<_> = written.iter().map(|path| format!("wrote {path}")).collect();
    lines.extend(
        kept.iter()
            .map(|path| format!("kept {path}, which was there")),
    );
    lines.push(format!("\nRun it with: {next}"));
    Ok(Report {
        text: lines.join("\n"),
        json: json!({ "written": written, "kept": kept, "command": next }),
        exit: Exit::AllIsWell,
    })
}

/// Tests of what this game was seen to do.
fn first_test(mut console: Console) -> Result<String, Failure> {
    let hold = |console: &mut Console, frames: Frames, buttons| {
        (0..frames.0).try_for_each(|_| console.try_step(buttons))
    };
    let mut text = format!(
        "-- Each test starts from power-on. {ANNOTATIONS} lists all that `nes` can do.\n\
         -- Read a variable as nes.ram.LABEL, or as nes.ram[0x0300].\n\n"
    );
    while console.frame() < LONGEST_BOOT
        && (console.frame() < SECOND || !shows_something(&console.picture()))
    {
        hold(&mut console, SECOND, Buttons::NONE)?;
    }
    let boot = console.frame().0;
    if !shows_something(&console.picture()) {
        return Ok(text
            + &format!(
                "test(\"runs without jamming the CPU\", function(nes)\n  nes:run({boot})\nend)\n"
            ));
    }
    text += &include_str!("init/boots.lua").replace("BOOT", &boot.to_string());

    let mut pictures = Vec::new();
    for buttons in [Buttons::NONE, Buttons::START] {
        let mut copy = console.clone();
        let ran =
            hold(&mut copy, TAP, buttons).and_then(|()| hold(&mut copy, SECOND, Buttons::NONE));
        pictures.extend(ran.ok().map(|()| coarse(&copy.picture())));
    }
    if matches!(pictures.as_slice(), [idle, started] if idle != started) {
        text += &include_str!("init/starts.lua").replace("BOOT", &boot.to_string());
    }
    Ok(text)
}

/// The pixels that the tests' own `colors` looks at.
fn coarse(picture: &Picture) -> Vec<u8> {
    const STEP: usize = 3;
    let row = |y| {
        (0..Picture::WIDTH)
            .step_by(STEP)
            .map(move |x| picture.color_at(x, y))
    };
    (0..Picture::HEIGHT).step_by(STEP).flat_map(row).collect()
}

fn shows_something(picture: &Picture) -> bool {
    coarse(picture).windows(2).any(|pair| pair[0] != pair[1])
}

/// The API without its bodies, and a field for each label in RAM.
fn annotations(symbols: &Symbols) -> String {
    let mut text =
        format!("{ANNOTATIONS_MARK}\n-- For editors. `framepump init` writes this file again.\n");
    for block in ANNOTATED.join("\n").replace("\r\n", "\n").split("\n\n") {
        let declaration = block.lines().find(|line| !line.starts_with("---"));
        let ending = match declaration {
            None => String::new(),
            // Its `...` is there only to refuse more arguments.
            Some(line) if line.starts_with("function ") => {
                format!("{} end\n", line.replace(", ...)", ")"))
            }
            Some(line) if line.starts_with("local Nes") => format!("{line}\n"),
            Some(_) => continue,
        };
        let comments = block.lines().take_while(|line| line.starts_with("---"));
        text += &format!(
            "\n{}{ending}",
            String::from_iter(comments.map(|line| format!("{line}\n")))
        );
    }
    text += "\n---@class Labels\n---@field [Place] integer\n";
    let is_a_lua_name = |name: &str| {
        name.chars()
            .all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
    };
    let labels = symbols
        .labels()
        .iter()
        .map(|label| (&*label.name, label.address));
    // Many games place a variable with `=`, and keep capitals for their constants.
    let placed = (symbols
        .iter()
        .filter(|(name, _)| name.contains(char::is_lowercase)))
    .filter_map(|(name, value)| Some((name, Address(value.try_into().ok()?))));
    let in_ram = labels
        .chain(placed)
        .chain(
            symbols
                .variables
                .iter()
                .map(|(&address, name)| (&**name, address)),
        )
        .filter(|&(name, address)| address < CARTRIDGE_RAM.end && is_a_lua_name(name));
    let mut fields = BTreeMap::from_iter(in_ram);
    for (name, address) in fields.clone() {
        if let Some(in_c) = name
            .strip_prefix('_')
            .filter(|rest| rest.starts_with(char::is_alphabetic))
        {
            fields.entry(in_c).or_insert(address);
        }
    }
    for (name, address) in fields {
        text += &format!("---@field public {name} integer At {address}.\n");
    }
    text
}
