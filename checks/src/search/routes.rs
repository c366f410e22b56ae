//! The committed way through each room, and playing one on a console.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use framepump::{Buttons, Memory, Script};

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

    /// The route, in ticks. It must have no undo and no pause, and be playable at 50 Hz.
    pub fn read(&self) -> Check<Script> {
        if !self.on_disk().exists() {
            return Err(self.stale("there is none yet"));
        }
        let route = Script::open(self.on_disk()).map_err(|cause| self.stale(&cause.to_string()))?;
        match flaw(&route) {
            Some(flaw) => Err(self.stale(&flaw)),
            None => Ok(route),
        }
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

    pub(super) fn stale(&self, cause: &str) -> framepump::Failure {
        let (path, number) = (self.path(), self.room.0 + 1);
        framepump::Failure::new(format!(
            "{} needs renewing: run `cargo xtask solve {number}`; {cause}",
            path.display()
        ))
    }

    fn on_disk(&self) -> PathBuf {
        dash_rom::workspace().join(self.path())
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

fn flaw(route: &Script) -> Option<String> {
    let befores = [Buttons::NONE].into_iter().chain(route.inputs());
    befores
        .zip(route.inputs())
        .enumerate()
        .find_map(|(tick, (before, buttons))| {
            if buttons.contains(Buttons::SELECT) || buttons.contains(Buttons::START) {
                Some(format!("it presses Select or Start on tick {tick}"))
            } else {
                (tick % 2 == 1 && buttons != before)
                    .then(|| format!("it changes the pad on tick {tick}, which is odd"))
            }
        })
}

#[test]
fn a_route_may_not_undo_pause_or_change_on_an_odd_tick() {
    let flaw = |text: &str| flaw(&text.parse().unwrap()).unwrap_or_default();
    assert_eq!(flaw("4:right 2:a 1"), "");
    assert!(flaw("4:right 2:select").contains("Select or Start on tick 4"));
    assert!(flaw("2:start").contains("on tick 0"));
    assert!(flaw("1 4:right").contains("tick 1, which is odd"));
}
