//! FCEUX's text movie format.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{Input, Movie, Restart, edit::TimedEdit, is_held};
use crate::{
    buttons::Buttons,
    error::{Error, Result},
    files::{numbered_lines, quote},
    formats::power_on_ram::PowerOnRam,
    units::{Frames, Region},
};

/// A pad's field, from bit 0 of [`Buttons::bits`] up.
const PAD_MARKS: &str = "RLDUTSBA";

/// FCEUX's keys, and our comments, which win over them wherever they stand.
#[derive(Default)]
struct Settings {
    is_pal: bool,
    ram_option: u8,
    ram_seed: u32,
    is_port_empty: [bool; 2],
    our_ram: Option<PowerOnRam>,
    /// Our movies have always said `port1 0` for a second pad that was there and never pressed.
    our_empty_ports: [bool; 2],
    edits: Vec<TimedEdit>,
}

pub(super) fn format(movie: &Movie) -> String {
    let has_second_pad = movie.frames().any(|input| input.pads[1] != Buttons::NONE);
    let mut lines = vec![
        "version 3".to_owned(),
        "emuVersion 22020".to_owned(),
        format!("palFlag {}", u8::from(movie.region == Some(Region::Pal))),
        format!("romFilename {}", movie.rom_name),
    ];
    let checksum = movie
        .rom_checksum
        .map(|checksum| BASE64_STANDARD.encode(checksum));
    lines.extend(checksum.map(|checksum| format!("romChecksum base64:{checksum}")));
    lines.extend([
        // It only ties save states to a movie. A fixed one gives the same file for the same run.
        "guid 00000000-0000-0000-0000-000000000000".to_owned(),
        format!("port0 1\nport1 {}\nport2 0", u8::from(has_second_pad)),
    ]);
    lines.extend(ram_option(movie.ram).map(|option| format!("RAMInitOption {option}")));
    if let PowerOnRam::FceuxNoise(seed) = movie.ram {
        lines.push(format!("RAMInitSeed {}", seed.cast_signed()));
    }
    if let Some(save) = &movie.save {
        let (has_battery, size) = (1_u32.to_le_bytes(), (save.len() as u32).to_le_bytes());
        // FCEUX 2.6 reads the sizes of four memories, however many the board has.
        let other_sizes = [0; 12];
        let bytes = [&has_battery[..], &size, save, &other_sizes].concat();
        lines.push(format!("saveram base64:{}", BASE64_STANDARD.encode(bytes)));
    }
    let mut comments = Vec::from_iter(movie.region.map(|region| format!("region {region}")));
    comments.push(format!("ram {}", format_ram(movie.ram)));
    let empty_ports = (0..2).filter(|&port| movie.is_port_empty[port]);
    comments.extend(empty_ports.map(|port| format!("empty port{port}")));
    comments.extend(
        movie
            .first_lost_edit
            .map(|frame| format!("poked {}", frame.0)),
    );
    comments.extend(movie.edits.iter().map(|edit| format!("edit {edit}")));
    lines.extend(
        comments
            .iter()
            .map(|comment| format!("comment framepump {comment}")),
    );
    lines.extend(movie.frames().map(|input| {
        let command = match input.restart {
            None => 0,
            Some(Restart::Reset) => 1,
            Some(Restart::Power) => 2,
        };
        let [first, second] = input.pads.map(format_pad);
        let second = if has_second_pad { &second } else { "" };
        format!("|{command}|{first}|{second}||")
    }));
    lines.join("\n") + "\n"
}

fn format_pad(buttons: Buttons) -> String {
    let mark = |(bit, mark)| match buttons.bits() >> bit & 1 {
        1 => mark,
        _ => '.',
    };
    PAD_MARKS.char_indices().map(mark).collect()
}

pub(super) fn format_ram(ram: PowerOnRam) -> String {
    match ram {
        PowerOnRam::Zeros => "zeros".to_owned(),
        PowerOnRam::Filled(byte) => format!("filled {byte}"),
        PowerOnRam::Seeded(seed) => format!("seeded {seed}"),
        PowerOnRam::Striped => "striped".to_owned(),
        PowerOnRam::FceuxNoise(seed) => format!("fceux {seed}"),
    }
}

/// The `RAMInitOption` with which FCEUX fills RAM in the same way, if there is one.
pub(super) fn ram_option(ram: PowerOnRam) -> Option<u8> {
    match ram {
        PowerOnRam::Striped => Some(0),
        PowerOnRam::Filled(0xFF) => Some(1),
        PowerOnRam::Zeros | PowerOnRam::Filled(0) => Some(2),
        PowerOnRam::FceuxNoise(_) => Some(3),
        PowerOnRam::Filled(_) | PowerOnRam::Seeded(_) => None,
    }
}

pub(super) fn parse(file: &str, text: &str) -> Result<Movie> {
    let mut lines = numbered_lines(text)
        .map(|(number, line)| (number, line.trim()))
        .filter(|(_, line)| !line.is_empty());
    if !lines
        .next()
        .is_some_and(|(_, line)| line.split_whitespace().eq(["version", "3"]))
    {
        let cause = "not an .fm2 movie, which starts with `version 3`";
        return Err(Error::input(format!("{file}: {cause}")));
    }
    let (mut movie, mut settings) = (Movie::blank(PowerOnRam::Zeros), Settings::default());
    for (number, line) in lines {
        let outcome = match line.strip_prefix('|') {
            Some(fields) => read_frame(&mut movie, &settings, fields),
            None if movie.inputs.is_empty() => read_setting(&mut movie, &mut settings, line),
            None => Err(format!(
                "expected a frame such as `|0|R......A|||`, found {}",
                quote(line)
            )),
        };
        outcome.map_err(|cause| Error::at_line(file, number, cause))?;
    }
    movie.region.get_or_insert(if settings.is_pal {
        Region::Pal
    } else {
        Region::Ntsc
    });
    movie.ram = settings.our_ram.unwrap_or(match settings.ram_option {
        1 => PowerOnRam::Filled(0xFF),
        2 => PowerOnRam::Zeros,
        3 => PowerOnRam::FceuxNoise(settings.ram_seed),
        _ => PowerOnRam::Striped,
    });
    movie.is_port_empty = match settings.our_ram {
        Some(_) => settings.our_empty_ports,
        None => settings.is_port_empty,
    };
    movie.edits = settings.edits.into();
    Ok(movie)
}

fn read_setting(movie: &mut Movie, settings: &mut Settings, line: &str) -> Result<(), String> {
    let invalid = || format!("cannot understand {}", quote(line));
    let unsupported = |what| Err(format!("movies {what} are not supported"));
    match line.split_whitespace().collect::<Vec<_>>().as_slice() {
        ["palFlag", "0"] => {}
        ["palFlag", "1"] => settings.is_pal = true,
        ["RAMInitOption", option] => settings.ram_option = option.parse().map_err(|_| invalid())?,
        ["RAMInitSeed", seed] => {
            settings.ram_seed = seed.parse::<i64>().map_err(|_| invalid())? as u32
        }
        ["port0", "0"] => settings.is_port_empty[0] = true,
        ["port1", "0"] => settings.is_port_empty[1] = true,
        ["saveram", text] => {
            movie.save = read_save(&read_bytes(text).ok_or_else(invalid)?)?.map(Into::into)
        }
        ["romFilename", ..] => line["romFilename".len()..]
            .trim()
            .clone_into(&mut movie.rom_name),
        ["romChecksum", text] => {
            let checksum = read_bytes(text).and_then(|bytes| bytes.try_into().ok());
            movie.rom_checksum = Some(checksum.ok_or_else(invalid)?);
        }
        ["comment", "framepump", "region", name] => {
            movie.region = Some(name.parse().map_err(|_| invalid())?)
        }
        ["comment", "framepump", "ram", words @ ..] => {
            settings.our_ram = Some(read_ram(words).ok_or_else(invalid)?)
        }
        ["comment", "framepump", "empty", "port0"] => settings.our_empty_ports[0] = true,
        ["comment", "framepump", "empty", "port1"] => settings.our_empty_ports[1] = true,
        ["comment", "framepump", "edit", words @ ..] => {
            settings
                .edits
                .push(TimedEdit::parse(words).ok_or_else(invalid)?);
        }
        ["comment", "framepump", "poked", frame] => {
            movie.first_lost_edit = Some(Frames(frame.parse().map_err(|_| invalid())?));
        }
        ["binary", "1" | "true"] => return unsupported("with binary input"),
        ["savestate", _] => return unsupported("that start from a save state"),
        ["fourscore", "1"] => return unsupported("with a Four Score"),
        ["port0" | "port1", "2"] => return unsupported("with a Zapper"),
        [
            "palFlag" | "romChecksum" | "RAMInitOption" | "RAMInitSeed" | "saveram",
            ..,
        ] => return Err(invalid()),
        [key, ..] if key.contains('|') => return Err(invalid()),
        _ => {}
    }
    Ok(())
}

fn read_bytes(text: &str) -> Option<Vec<u8>> {
    if let Some(digits) = text.strip_prefix("base64:") {
        return BASE64_STANDARD.decode(digits).ok();
    }
    let digits = text.strip_prefix("0x")?;
    let byte = |start| u8::from_str_radix(digits.get(start..start + 2)?, 16).ok();
    (0..digits.len()).step_by(2).map(byte).collect()
}

/// A word that says whether there is a battery, and then each memory after a word with its size.
fn read_save(bytes: &[u8]) -> Result<Option<Vec<u8>>, String> {
    let malformed = || "`saveram` is cut off: it must hold the save's size, and then as many bytes";
    let (has_battery, mut rest) = bytes.split_first_chunk::<4>().ok_or_else(malformed)?;
    let mut save = Vec::new();
    while let Some((size, more)) = rest.split_first_chunk() {
        let size = u32::from_le_bytes(*size) as usize;
        let (memory, more) = more.split_at_checked(size).ok_or_else(malformed)?;
        save.extend(memory);
        rest = more;
    }
    match (*has_battery == [0; 4], save.is_empty()) {
        (true, _) => Ok(None),
        (false, true) => Err(malformed().into()),
        (false, false) => Ok(Some(save)),
    }
}

fn read_ram(words: &[&str]) -> Option<PowerOnRam> {
    match words {
        ["zeros"] => Some(PowerOnRam::Zeros),
        ["filled", byte] => byte.parse().ok().map(PowerOnRam::Filled),
        ["seeded", seed] => seed.parse().ok().map(PowerOnRam::Seeded),
        ["striped"] => Some(PowerOnRam::Striped),
        ["fceux", seed] => seed.parse().ok().map(PowerOnRam::FceuxNoise),
        _ => None,
    }
}

fn read_frame(movie: &mut Movie, settings: &Settings, fields: &str) -> Result<(), String> {
    let [command, first_pad, second_pad, ..] = fields.split('|').collect::<Vec<_>>()[..] else {
        return Err("this frame is cut off; a whole one reads `|0|R......A|||`".to_owned());
    };
    let restart = match command.trim() {
        "0" => None,
        // A power cycle before anything has run changes nothing.
        "2" if movie.inputs.is_empty() => None,
        "1" => Some(Restart::Reset),
        "2" => Some(Restart::Power),
        _ => return Err(format!("the command {} is not supported", quote(command))),
    };
    let second_pad = match second_pad {
        "" => Buttons::NONE,
        field => read_pad(field)?,
    };
    let first_pad = match first_pad {
        "" if settings.is_port_empty[0] => Buttons::NONE,
        field => read_pad(field)?,
    };
    let pads = [first_pad, second_pad];
    movie.record(Input { pads, restart });
    Ok(())
}

fn read_pad(field: &str) -> Result<Buttons, String> {
    if field.chars().count() != PAD_MARKS.len() {
        return Err(format!(
            "a pad takes eight marks, for {PAD_MARKS}; found {}",
            quote(field)
        ));
    }
    let held = field.chars().map(|mark| u8::from(is_held(mark)));
    Ok(Buttons::from_bits(
        held.rev().fold(0, |bits, bit| bits << 1 | bit),
    ))
}
