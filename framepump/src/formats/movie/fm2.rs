//! FCEUX's text movie format.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{Input, Movie, Restart};
use crate::{
    buttons::Buttons,
    error::{Error, Result},
    files::{numbered_lines, quote},
    formats::power_on_ram::PowerOnRam,
    units::{Frames, Region},
};

/// A pad's field, from bit 0 of [`Buttons::bits`] up.
const PAD_MARKS: &str = "RLDUTSBA";

pub(super) fn format(movie: &Movie) -> String {
    let has_second_pad = movie.frames().any(|input| input.pads[1] != Buttons::NONE);
    let mut lines = vec![
        "version 3".to_owned(),
        "emuVersion 22020".to_owned(),
        format!("palFlag {}", u8::from(movie.region == Region::Pal)),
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
        format!("comment framepump region {}", movie.region),
        format!("comment framepump ram {}", format_ram(movie.ram)),
    ]);
    lines.extend(
        movie
            .first_poke
            .map(|frame| format!("comment framepump poked {}", frame.0)),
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
    let mut movie = Movie {
        rom_name: String::new(),
        rom_checksum: None,
        region: Region::Ntsc,
        ram: PowerOnRam::Zeros,
        first_poke: None,
        inputs: Vec::new(),
        extras: BTreeMap::new(),
    };
    for (number, line) in lines {
        let outcome = match line.strip_prefix('|') {
            Some(fields) => read_frame(&mut movie, fields),
            None if movie.inputs.is_empty() => read_setting(&mut movie, line),
            None => Err(format!(
                "expected a frame such as `|0|R......A|||`, found {}",
                quote(line)
            )),
        };
        outcome.map_err(|cause| Error::at_line(file, number, cause))?;
    }
    Ok(movie)
}

fn read_setting(movie: &mut Movie, line: &str) -> Result<(), String> {
    let invalid = || format!("cannot understand {}", quote(line));
    let unsupported = |what| Err(format!("movies {what} are not supported"));
    match line.split_whitespace().collect::<Vec<_>>().as_slice() {
        ["palFlag", "0"] => {}
        ["palFlag", "1"] => movie.region = Region::Pal,
        ["romFilename", ..] => line["romFilename".len()..]
            .trim()
            .clone_into(&mut movie.rom_name),
        ["romChecksum", text] => {
            movie.rom_checksum = Some(read_checksum(text).ok_or_else(invalid)?)
        }
        ["comment", "framepump", "region", name] => {
            movie.region = name.parse().map_err(|_| invalid())?
        }
        ["comment", "framepump", "ram", words @ ..] => {
            movie.ram = read_ram(words).ok_or_else(invalid)?
        }
        ["comment", "framepump", "poked", frame] => {
            movie.first_poke = Some(Frames(frame.parse().map_err(|_| invalid())?));
        }
        ["binary", "1" | "true"] => return unsupported("with binary input"),
        ["savestate", _] => return unsupported("that start from a save state"),
        ["fourscore", "1"] => return unsupported("with a Four Score"),
        ["port0" | "port1", "2"] => return unsupported("with a Zapper"),
        ["palFlag" | "romChecksum", ..] => return Err(invalid()),
        [key, ..] if key.contains('|') => return Err(invalid()),
        _ => {}
    }
    Ok(())
}

fn read_checksum(text: &str) -> Option<[u8; 16]> {
    match text.strip_prefix("base64:") {
        Some(digits) => BASE64_STANDARD.decode(digits).ok()?.try_into().ok(),
        None => u128::from_str_radix(text.strip_prefix("0x")?, 16)
            .ok()
            .map(u128::to_be_bytes),
    }
}

fn read_ram(words: &[&str]) -> Option<PowerOnRam> {
    match words {
        ["zeros"] => Some(PowerOnRam::Zeros),
        ["filled", byte] => byte.parse().ok().map(PowerOnRam::Filled),
        ["seeded", seed] => seed.parse().ok().map(PowerOnRam::Seeded),
        _ => None,
    }
}

fn read_frame(movie: &mut Movie, fields: &str) -> Result<(), String> {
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
    let pads = [read_pad(first_pad)?, second_pad];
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
    let held = field
        .chars()
        .map(|mark| u8::from(!matches!(mark, '.' | ' ')));
    Ok(Buttons::from_bits(
        held.rev().fold(0, |bits, bit| bits << 1 | bit),
    ))
}
