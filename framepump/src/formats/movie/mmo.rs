//! Mesen's movie: a zip file with its settings and a log of input.

use super::{Input, Movie, Restart, is_held, setting};
use crate::{
    buttons::Buttons,
    error::Result,
    files::{numbered_lines, quote},
    formats::{archive::Archive, power_on_ram::PowerOnRam},
};

pub(super) const LOG: &str = "Input.txt";
const PAD: [Buttons; 8] = [
    Buttons::UP,
    Buttons::DOWN,
    Buttons::LEFT,
    Buttons::RIGHT,
    Buttons::START,
    Buttons::SELECT,
    Buttons::B,
    Buttons::A,
];

pub(super) fn parse(archive: &mut Archive, log: &str) -> Result<Movie> {
    if archive
        .names()
        .iter()
        .any(|name| name.starts_with("SaveState"))
    {
        return Err(archive.error(
            "movies that start from a save state are not supported; \
             Mesen makes one too when RAM or the mapper is set to power on at random",
        ));
    }
    let settings = archive.read_text("GameSettings.txt")?.unwrap_or_default();
    let mut movie = read_settings(&settings).map_err(|cause| archive.error(cause))?;
    movie.save = archive.read("Battery.sav")?.map(Into::into);

    let first_port = usize::from(movie.is_port_empty[0]);
    for (number, line) in numbered_lines(log).filter(|(_, line)| !line.trim().is_empty()) {
        // Mesen reads its first line at the first vblank, which begins the second frame.
        if movie.inputs.is_empty() {
            movie.record(Input::default());
        }
        let input = read_frame(line.trim(), first_port).ok_or_else(|| {
            let found = quote(line);
            archive.error(format!(
                "{LOG}:{number}: expected one or two pads, as in `|..|...R...A`, found {found}"
            ))
        })?;
        movie.record(input);
    }
    Ok(movie)
}

/// Each setting has a name in Mesen 2, and another in Mesen 0.9.
fn read_settings(text: &str) -> Result<Movie, String> {
    let either = |new, old| setting(text, new).or(setting(text, old));
    if let Some(console) = setting(text, "emu.consoleType").filter(|console| *console != "Nes") {
        return Err(format!(
            "this is a movie for the {}, not the NES",
            quote(console)
        ));
    }
    if setting(text, "Cheat").is_some() {
        return Err("movies with cheats are not supported".into());
    }
    let ram = match either("nes.ramPowerOnState", "RamPowerOnState") {
        None | Some("AllZeros" | "0") => PowerOnRam::Zeros,
        Some("AllOnes" | "1") => PowerOnRam::Filled(0xFF),
        Some(_) => return Err("movies with random RAM at power-on are not supported".into()),
    };
    let mut movie = Movie::blank(ram);
    movie.rom_name = setting(text, "GameFile").unwrap_or_default().to_owned();
    movie.region = either("nes.region", "Region").and_then(|name| name.parse().ok());
    movie.is_port_empty = [
        ("nes.port1.type", "Controller1"),
        ("nes.port2.type", "Controller2"),
    ]
    .map(|(new, old)| either(new, old) == Some("None"));
    Ok(movie)
}

/// The console's own two buttons come first, and then each pad that is plugged in.
fn read_frame(line: &str, first_port: usize) -> Option<Input> {
    let mut fields = line.strip_prefix('|')?.split('|');
    let restart = match Vec::from_iter(fields.next()?.chars().map(is_held))[..] {
        [_, true] => Some(Restart::Power),
        [is_reset, false] => is_reset.then_some(Restart::Reset),
        _ => return None,
    };
    let mut pads = [Buttons::NONE; 2];
    for (port, field) in (first_port..).zip(fields) {
        // A Famicom's second pad has a ninth mark, for its microphone.
        if !(PAD.len()..=PAD.len() + 1).contains(&field.len()) || field.contains(' ') {
            return None;
        }
        let held = PAD
            .into_iter()
            .zip(field.chars())
            .filter(|&(_, mark)| is_held(mark));
        *pads.get_mut(port)? = held.fold(Buttons::NONE, |held, (button, _)| held | button);
    }
    Some(Input { pads, restart })
}
