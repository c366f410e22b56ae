//! Turns a room's text into its cells and the things that stand in it.

mod foes;
pub(crate) mod grid;
mod looks;
mod tables;
mod things;

use std::path::Path;

use grid::{Grid, NAME_LENGTH};
use things::Things;

use crate::{
    Error,
    assets::Source,
    sources::{ROOMS_DIR, Sources},
};

const WORLD_COUNT: usize = 4;
/// In `world_first_room`, for a world that has no room.
const NO_ROOM: usize = 0xFF;

pub(crate) struct Room {
    pub(crate) grid: Grid,
    things: Things,
    /// From 0.
    world: usize,
}

impl Room {
    /// In the order of play.
    pub(crate) fn read_all(sources: &Sources) -> Result<Vec<Self>, Error> {
        let mut rooms = Vec::new();
        for (path, bytes) in sources.of_kind(Path::new(ROOMS_DIR), "txt") {
            let grid = Grid::read(path, bytes)?;
            rooms.push(Self {
                things: Things::find(&grid)?,
                world: 0,
                grid,
            });
        }
        if rooms.is_empty() {
            let cause = "there is no room (.txt) here";
            return Err(Error::in_file(Path::new(ROOMS_DIR), cause));
        }
        Ok(rooms)
    }

    /// Its file in the workspace.
    pub(crate) fn path(&self) -> &Path {
        self.grid.path()
    }
}

/// `has_glyph` says what the font can show.
pub(crate) fn write(rooms: &[Room], has_glyph: impl Fn(char) -> bool) -> Result<Source, Error> {
    let mut source = Source::default();
    for (index, Room { grid, things, .. }) in rooms.iter().enumerate() {
        source.data(&format!("room_runs_{index}"), looks::pack(grid));
        let name = grid.name(&has_glyph)?;
        source.data(&format!("room_name_{index}"), name.bytes());
        source.data(&format!("room_things_{index}"), tables::table_list(things));
    }
    for table in ["room_runs", "room_name", "room_things"] {
        source.addresses(table, rooms.len());
    }
    source.data("room_world", rooms.iter().map(|room| room.world));
    let first_of = |world| rooms.iter().position(|room| room.world == world);
    source.data(
        "world_first_room",
        (0..WORLD_COUNT).map(|world| first_of(world).unwrap_or(NO_ROOM)),
    );

    let coins: usize = rooms.iter().map(|room| room.things.coins.len()).sum();
    for (name, value) in [
        ("WORLD_COUNT", WORLD_COUNT),
        ("NO_ROOM", NO_ROOM),
        ("ROOM_COUNT", rooms.len()),
        ("ROOM_NAME_LENGTH", NAME_LENGTH),
        ("ROOM_TOP_ROW", grid::TOP_ROW as usize),
        ("ROOM_ROWS", grid::ROWS as usize),
        ("TOTAL_COINS", coins),
        ("MAX_COINS", things::MAX_COINS),
        ("MAX_FLAGS", things::MAX_FLAGS),
        ("MAX_HAZARDS", things::MAX_HAZARDS),
        ("MAX_SHOTS", things::MAX_SHOTS),
    ] {
        source.constant(name, value);
    }
    Ok(source)
}
