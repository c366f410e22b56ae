//! Turns routes into the title's demo, in the format that `flow/demo.s` plays.
//!
//! `solve` builds the cartridge in order to write the routes. So no route can fail a build, and the
//! data has one size whatever the routes are: a new route moves no other byte of the ROM.

use std::path::Path;

use crate::{
    Error,
    assets::Source,
    room::Room,
    sources::{ROUTES_DIR, Sources},
    text,
};

/// The rooms are split into this many equal parts, and the demo shows one room of each.
const PARTS: usize = 4;
/// With the zero that ends it.
const ROUTE_BYTES: usize = 64;
const MOST_PAIRS_TO_A_STEP: u16 = 7;
const BUTTON_BITS: [(&str, u8); 6] = [
    ("a", 0x80),
    ("b", 0x40),
    ("up", 0x08),
    ("left", 0x02),
    ("right", 0x01),
    ("none", 0),
];

pub(crate) fn write(sources: &Sources, rooms: &[Room]) -> Result<Source, Error> {
    // It gives nothing of the locked world away.
    let rooms = &rooms[..Room::first_locked(rooms)];
    let (mut numbers, mut steps) = (Vec::new(), Vec::new());
    for part in 0..PARTS {
        let [first, end] = [part, part + 1].map(|part| (part * rooms.len()).div_ceil(PARTS));
        // A world's first room only teaches, so it is the last choice.
        let chosen = ((first + 1..end).chain((first..end).take(1)))
            .find_map(|number| Some((number, route_of(sources, &rooms[number])?)));
        let (number, route) = chosen.unzip();
        numbers.push(number.map_or("NO_ROOM".to_owned(), |number| number.to_string()));
        steps.extend(route.unwrap_or_default());
        steps.resize((part + 1) * ROUTE_BYTES, 0);
    }

    let mut source = Source::default();
    source.constant("DEMO_COUNT", PARTS);
    source.data("demo_rooms", numbers);
    let first_steps = (0..PARTS).map(|part| part * ROUTE_BYTES);
    source.data("demo_first_steps", first_steps);
    source.data("demo_steps", steps);
    Ok(source)
}

/// A room's route as steps, unless it is missing or cannot be packed.
fn route_of(sources: &Sources, room: &Room) -> Option<Vec<u8>> {
    let (_, bytes) = (sources.of_kind(Path::new(ROUTES_DIR), "txt"))
        .find(|(path, _)| path.file_stem() == room.path().file_stem())?;
    pack(&text::decode(bytes))
}

/// The pad may change only on even ticks, so only the last word may have an odd length.
fn pack(route: &str) -> Option<Vec<u8>> {
    let mut words = (route.lines())
        .flat_map(|line| line.split('#').take(1))
        .flat_map(str::split_whitespace)
        .peekable();
    let mut steps = Vec::new();
    while let Some(word) = words.next() {
        let (ticks, names) = word.split_once(':').unwrap_or((word, "none"));
        let ticks: u16 = ticks.parse().ok()?;
        if !ticks.is_multiple_of(2) && words.peek().is_some() {
            return None;
        }
        let buttons = names.split('+').try_fold(0, |buttons, name| {
            let is_named = |(known, _): &&(&str, u8)| known.eq_ignore_ascii_case(name);
            Some(buttons | BUTTON_BITS.iter().find(is_named)?.1)
        })?;

        let mut pairs = ticks.div_ceil(2);
        while pairs > 0 {
            let length = pairs.min(MOST_PAIRS_TO_A_STEP);
            steps.push(buttons | (length as u8 & 1) << 2 | (length as u8 >> 1) << 4);
            pairs -= length;
        }
    }
    (1..ROUTE_BYTES).contains(&steps.len()).then_some(steps)
}
