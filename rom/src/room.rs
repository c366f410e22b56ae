//! Turns a room's text into its cells and the things that stand in it.

mod boss;
mod foes;
mod grid;
mod looks;
mod mark;
mod tables;
mod things;
mod track;

use std::path::Path;

use grid::{Grid, NAME_LENGTH};
use things::Things;

use crate::{
    Error, Part,
    assets::{ChrData, Source},
    sources::{ROOMS_DIR, Sources},
};

const WORLDS: [&str; 5] = ["1", "2", "3", "4", "5"];
/// The last world is locked until this share of the coins before it has been found.
const LOCK_PERCENT: usize = 60;
/// Seconds, for a room with no heading.
const USUAL_PAR: u8 = 30;
/// In `world_first_room`, for a world that has no room.
const NO_ROOM: usize = 0xFF;
/// Each takes a byte of RAM for its medals.
const MAX_ROOMS: usize = 120;
/// They are shown in two digits.
const MAX_COINS_IN_ALL: usize = 99;

pub(crate) struct Room {
    grid: Grid,
    things: Things,
    /// From 0.
    pub(crate) world: usize,
    /// Seconds.
    par: u8,
}

impl Room {
    /// In the order of play.
    pub(crate) fn read_all(sources: &Sources) -> Result<Vec<Self>, Error> {
        let mut rooms = Vec::<Self>::new();
        for (path, bytes) in sources.of_kind(Path::new(ROOMS_DIR), "txt") {
            if rooms.len() == MAX_ROOMS {
                let cause =
                    format!("the game may have only {MAX_ROOMS} rooms, and this is one more");
                return Err(Error::in_file(path, cause));
            }
            let grid = Grid::read(path, bytes)?;
            let before = rooms.last().map_or(0, |room| room.world);
            let world = grid.choice("world", &WORLDS)?.unwrap_or(before);
            if world < before {
                let cause = format!("the room before this one is in world {}", WORLDS[before]);
                return Err(grid.error_on("world", cause));
            }
            rooms.push(Self {
                things: Things::find(&grid)?,
                world,
                par: grid.number("par", 1..=99)?.unwrap_or(USUAL_PAR),
                grid,
            });
        }
        if rooms.is_empty() {
            let cause = "there is no room (.txt) here";
            return Err(Error::in_file(Path::new(ROOMS_DIR), cause));
        }
        Ok(rooms)
    }

    /// The index of the first room in the locked world, or their count if that has none.
    pub(crate) fn first_locked(rooms: &[Self]) -> usize {
        rooms.partition_point(|room| room.world < WORLDS.len() - 1)
    }

    /// The name of its boss.
    pub(crate) fn boss(&self) -> Option<&'static str> {
        self.things.boss.as_ref().map(|boss| boss.name)
    }

    /// Its file in the workspace.
    pub(crate) fn path(&self) -> &Path {
        self.grid.path()
    }
}

/// `has_glyph` says what the font can show.
pub(crate) fn write(
    rooms: &[Room],
    has_glyph: impl Fn(char) -> bool,
    chr: &mut ChrData,
) -> Result<Source, Error> {
    let mut source = Source::default();
    let mut spots = Vec::new();
    for (index, Room { grid, things, .. }) in rooms.iter().enumerate() {
        let parts = [tables::table_list(things), looks::pack(grid)];
        let with_length = |part: Vec<String>| [part.len().to_string()].into_iter().chain(part);
        spots.push(chr.add(
            Part::Rooms,
            parts.into_iter().flat_map(with_length).collect(),
        ));
        let name = grid.name(&has_glyph)?;
        source.data(&format!("room_name_{index}"), name.bytes());
    }
    source.words("room_spot", spots.iter().map(|spot| spot.0));
    source.addresses("room_name", rooms.len());
    source.data("room_par", rooms.iter().map(|room| room.par));
    let coins_of = |room: &Room| room.things.coins.len();
    source.data("room_coins", rooms.iter().map(coins_of));
    let first_locked = Room::first_locked(rooms);
    let coins_before: usize = rooms[..first_locked].iter().map(coins_of).sum();
    source.data("room_world", rooms.iter().map(|room| room.world));
    let first_of = |world| rooms.iter().position(|room| room.world == world);
    source.data(
        "world_first_room",
        (0..WORLDS.len()).map(|world| first_of(world).unwrap_or(NO_ROOM)),
    );

    let coins = rooms
        .iter()
        .flat_map(|room| room.things.coins.iter().map(move |&coin| (room, coin)));
    if let Some((room, coin)) = coins.clone().nth(MAX_COINS_IN_ALL) {
        let cause =
            format!("the game may have only {MAX_COINS_IN_ALL} coins, and this is one more");
        return Err(room.grid.error_at(coin, cause));
    }
    for (name, value) in [
        ("WORLD_COUNT", WORLDS.len()),
        ("NO_ROOM", NO_ROOM),
        ("ROOM_COUNT", rooms.len()),
        ("ROOM_NAME_LENGTH", NAME_LENGTH),
        ("ROOM_TOP_ROW", grid::TOP_ROW as usize),
        ("ROOM_ROWS", grid::ROWS as usize),
        ("FIRST_LOCKED_ROOM", first_locked),
        ("LOCK_COINS", coins_before * LOCK_PERCENT / 100),
        ("COINS_BEFORE_LOCK", coins_before),
        ("TOTAL_COINS", coins.count()),
    ] {
        source.constant(name, value);
    }
    for limit in things::LIMITS {
        source.constant(limit.constant, limit.most);
    }
    Ok(source)
}
