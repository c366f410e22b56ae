//! The committed routes as one run, from power-on to the last ending.

use framepump::{
    Address, BareConsole, Buttons, Failure, Frames, Memory, Movie, PowerOnRam, RAM_SIZE, Region,
    Script,
};

use super::{
    Meter,
    pilot::{BOOT, enter_room, follow_with, power_on, unlock},
};
use crate::{Cart, Check, Game, Room, State, search::RouteFile};

/// How long the run stays on the ending.
const ENDING: Frames = Frames(300);
/// Compared besides the sim's block.
const FLOW_LABELS: [&str; 2] = ["game_state", "region"];

/// A run that met no hit and no lag frame, and agreed with the bare CPU on every frame.
pub struct Run {
    /// The console just before each room's first tick.
    pub starts: Vec<BareConsole>,
    /// The console on the ending.
    pub end: BareConsole,
    log: Log,
}

struct Log {
    meter: Meter,
    compared: Vec<Address>,
    /// Those bytes after each frame since the first room began, if its work was finished.
    states: Vec<Option<Vec<u8>>>,
}

impl Run {
    /// Plays every room's route on the bare console.
    pub fn record(cart: &Cart, region: Region) -> Check<Self> {
        let mut meter = Meter::default();
        let mut console = power_on(cart.rom(), region, PowerOnRam::Zeros, &mut meter)?;
        meter.activity = "on the whole run".to_owned();
        let address = |label| cart.rom().symbols().address(label);
        let mut compared =
            Vec::from_iter((address("sim_start")?.0..address("sim_end")?.0).map(Address));
        for label in FLOW_LABELS {
            compared.push(address(label)?);
        }
        let mut log = Log {
            meter,
            compared,
            states: Vec::new(),
        };

        let mut starts = Vec::new();
        for room in cart.rooms() {
            if State::of(&console) == State::Ending {
                unlock(&mut console, room, |console, buttons| {
                    log.step(console, buttons)
                })?;
            }
            enter_room(&mut console, |console, buttons| log.step(console, buttons))?;
            starts.push(console.clone());
            let mut sim = Game::on_bare_cpu(console.cpu());
            sim.expect(&[("room", room.0)])?;
            let route = fresh_route(cart, room, &sim)?;
            follow_with(&mut console, &mut sim, &route, |console, buttons| {
                log.step(console, buttons)
            })?;
        }
        for _ in 0..ENDING.0 {
            log.step(&mut console, Buttons::NONE)?;
        }
        match State::of(&console) {
            State::Ending => Ok(Self {
                starts,
                end: console,
                log,
            }),
            state => Err(Failure::new(format!(
                "on {region}, the last door leads to the state {state:?}, not to the ending"
            ))),
        }
    }

    /// The run's input, from power-on.
    pub fn movie(&self) -> Movie {
        self.end.movie()
    }

    /// Holds another emulator to this run, from the first room to the ending. `step` plays the
    /// movie's next frame on it, and returns its RAM.
    pub fn compare(
        &self,
        emulator: &str,
        mut step: impl FnMut(Buttons) -> Check<[u8; RAM_SIZE]>,
    ) -> Check {
        let (symbols, region) = (self.end.symbols(), self.end.region());
        let game_state = usize::from(symbols.address("game_state")?.0);
        let (mut states, mut has_begun) = (self.log.states.iter(), false);
        for (frame, &buttons) in (1..).zip(self.movie().inputs()) {
            let ram = step(buttons)?;
            if !has_begun {
                // During the boot, the byte may still be power-on noise.
                has_begun = frame > BOOT.0 && ram[game_state] == State::Playing as u8;
                if !has_begun && frame > self.starts[0].frame().0 + BOOT.0 {
                    return Err(Failure::new(format!(
                        "on {emulator}, {region}, the movie does not begin a game"
                    )));
                }
                continue;
            }
            let Some(Some(expected)) = states.next() else {
                continue;
            };
            for (&address, &wanted) in self.log.compared.iter().zip(expected) {
                let found = ram[usize::from(address.0)];
                if found != wanted {
                    let name = symbols.name_of(address).unwrap_or_default();
                    let room = Room(ram[usize::from(symbols.address("room")?.0)]);
                    return Err(Failure::new(format!(
                        "on {emulator}, {region}, the run goes astray on frame {frame}, in {room}: \
                         {name} is {found}, not {wanted}"
                    )));
                }
            }
        }
        Ok(())
    }
}

impl Log {
    fn step(&mut self, console: &mut BareConsole, buttons: Buttons) -> Check {
        let is_finished = self.meter.step(console, buttons)?;
        let state = self.compared.iter().map(|&address| console.peek(address));
        self.states.push(is_finished.then(|| state.collect()));
        self.meter.check()
    }
}

/// The room's committed route, if it takes `start` through the door without a hit and leaves no
/// press for the next room.
pub fn fresh_route(cart: &Cart, room: Room, start: &Game) -> Check<Script> {
    let file = RouteFile::of(cart, room);
    let (route, mut game) = (file.read()?, start.clone());
    let mut cause = "the route ends short of the door";
    for buttons in Vec::from_iter(route.inputs()) {
        game.tick(buttons)?;
        if game.reported("EVENT_HURT") || game.reported("EVENT_DOWN") {
            cause = "the route is hit";
            break;
        }
        if game.reported("EVENT_DOOR") {
            if game.peek("jump_buffer") <= 1 && game.peek("dash_buffer") <= 1 {
                return Ok(route);
            }
            cause = "the route leaves a press waiting at the door";
            break;
        }
    }
    let (path, number) = (file.path(), room.0 + 1);
    Err(game.fail(format!(
        "{} needs renewing: run `cargo xtask solve {number}`; {cause}",
        path.display()
    )))
}
