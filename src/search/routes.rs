//! The committed way through each room, and playing one on a console.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use framepump::{Memory, Script};

use crate::{Cart, Check, Game, Room, State};

const FOLDER: &str = "rom/routes";
const STEPS_TO_A_LINE: usize = 8;

/// A room's file in `rom/routes`, which has the name of the room's own.
pub struct RouteFile {
    name: String,
    room: Room,
}

impl RouteFile {
    /// The file for a room, whether or not it exists.
    pub fn of(cart: &Cart, room: Room) -> Self {
        Self {
            name: cart.room_name(room).to_owned(),
            room,
        }
    }

    /// Its path in the workspace.
    pub fn path(&self) -> PathBuf {
        Path::new(FOLDER).join(format!("{}.txt", self.name))
    }

    /// The route, in ticks.
    pub fn read(&self) -> Check<Script> {
        Script::open(self.on_disk()).map_err(|cause| self.stale(&cause.to_string()))
    }

    /// Replaces the route.
    pub fn write(&self, route: &Script) -> io::Result<()> {
        let line = route.to_string();
        let steps = Vec::from_iter(line.split(' '));
        let mut text =
            "# A way through without a hit, in ticks. Written by `cargo xtask solve`.\n".to_owned();
        for steps in steps.chunks(STEPS_TO_A_LINE) {
            text += &(steps.join(" ") + "\n");
        }
        fs::create_dir_all(self.on_disk().with_file_name(""))?;
        fs::write(self.on_disk(), text)
    }

    /// Plays the route in a game that is at the room's first tick.
    pub fn replay(&self, game: &mut Game) -> Check {
        replay(game, &self.read()?)
            .map_err(|failure| game.fail(self.stale(failure.message()).message()))
    }

    fn stale(&self, cause: &str) -> framepump::Failure {
        let (path, number) = (self.path(), self.room.0 + 1);
        framepump::Failure::new(format!(
            "{} needs renewing: run `cargo xtask solve {number}`; {cause}",
            path.display()
        ))
    }

    fn on_disk(&self) -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join(self.path())
    }
}

/// Plays a route on a console as far as the door, and fails if it is hit or never gets there.
pub fn replay(game: &mut Game, route: &Script) -> Check {
    let (room, health) = (game.peek("room"), game.peek("health"));
    for buttons in route.inputs() {
        game.tick(buttons)?;
        game.check(game.peek("health") >= health, "the route is hit")?;
        if game.peek("room") != room || State::of(game) == State::Ending {
            return game.finish_frame();
        }
    }
    Err(game.fail("the route ends short of the door"))
}
