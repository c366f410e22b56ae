//! BizHawk's movie: a zip file with a header and a log of input.
//! <https://tasvideos.org/Bizhawk/BK2Format>

use super::{Input, Movie, Restart, is_held, setting};
use crate::{
    buttons::Buttons,
    error::Result,
    files::{numbered_lines, quote},
    formats::{archive::Archive, power_on_ram::PowerOnRam},
    units::Region,
};

pub(super) const LOG: &str = "Input Log.txt";

pub(super) fn parse(archive: &mut Archive, log: &str) -> Result<Movie> {
    let header = archive.read_text("Header.txt")?.unwrap_or_default();
    let is_set = |key| setting(&header, key).is_some_and(|value| ["True", "1"].contains(&value));
    if let Some(console) = setting(&header, "Platform").filter(|console| *console != "NES") {
        return Err(archive.error(format!(
            "this is a movie for the {}, not the NES",
            quote(console)
        )));
    }
    if is_set("StartsFromSavestate") || is_set("StartsFromSaveRam") {
        return Err(archive.error(
            "BizHawk's movies that start from a save state or a saved game are not supported",
        ));
    }
    let core = setting(&header, "Core").unwrap_or_default().to_lowercase();
    let mut movie = Movie::blank(match core.starts_with("quick") {
        true => PowerOnRam::Filled(0xFF),
        false => PowerOnRam::Striped,
    });
    movie.rom_name = setting(&header, "GameName").unwrap_or_default().to_owned();
    movie.region = is_set("PAL").then_some(Region::Pal);

    let mut columns = Vec::new();
    for (number, line) in numbered_lines(log) {
        if let Some(names) = line.trim().strip_prefix("LogKey:") {
            columns = names
                .split(['#', '|'])
                .filter(|name| !name.is_empty())
                .collect();
        } else if line.starts_with('|') {
            let input = read_frame(line.trim(), &columns);
            movie.record(input.map_err(|cause| archive.error(format!("{LOG}:{number}: {cause}")))?);
        }
    }
    Ok(movie)
}

fn read_frame(line: &str, columns: &[&str]) -> Result<Input, String> {
    let marks = Vec::from_iter(line.chars().filter(|&mark| mark != '|'));
    if marks.len() != columns.len() {
        return Err(format!(
            "the LogKey line names {} buttons, and this one has {} marks; only pads are supported",
            columns.len(),
            marks.len()
        ));
    }
    let mut input = Input::default();
    for (&name, _) in columns.iter().zip(marks).filter(|&(_, mark)| is_held(mark)) {
        let unsupported = || {
            format!(
                "{} is not supported, only two pads, Reset and Power",
                quote(name)
            )
        };
        let (port, button) = match name.split_once(' ').unwrap_or((name, "")) {
            ("Reset", "") => {
                input.restart.get_or_insert(Restart::Reset);
                continue;
            }
            ("Power", "") => {
                input.restart = Some(Restart::Power);
                continue;
            }
            ("P1", button) => (0, button),
            ("P2", button) => (1, button),
            _ => return Err(unsupported()),
        };
        input.pads[port] =
            input.pads[port] | button.parse::<Buttons>().map_err(|_| unsupported())?;
    }
    Ok(input)
}
