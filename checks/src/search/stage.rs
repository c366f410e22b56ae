//! One room, set up for searching.

use framepump::{Action, Buttons, Coverage, Problem, Script, Search, Stepper, Ticks};

use super::reader::{Reader, Resolution};
use crate::{Cart, Check, Game, Machine, Mode, Position, Room};

/// Hears how the current search is going.
pub type Progress<'a> = &'a (dyn Fn(&Coverage) + Sync);

/// A room in Normal mode, before its first tick.
pub struct Stage<'a> {
    /// Which room it is.
    pub room: Room,
    /// A cartridge whose run begins there, for showing on a console what a search found.
    pub cart: Cart,
    pub(super) start: Stepper,
    pub(super) reader: Reader,
    pub(super) progress: Progress<'a>,
}

impl<'a> Stage<'a> {
    /// Builds the cartridge again, to begin in `room`.
    pub fn new(cart: &Cart, room: Room, progress: Progress<'a>) -> Check<Self> {
        let cart = cart.starting_in(room)?;
        Ok(Self {
            room,
            start: cart.start(Machine::Bare, Mode::Normal)?.stepper()?,
            reader: Reader::new(cart.rom().symbols())?,
            cart,
            progress,
        })
    }

    /// Where the player is after each tick of a route.
    pub fn path(&self, route: &Script) -> Check<Vec<Position>> {
        self.trace(route, |game| self.reader.position(game))
    }

    /// What `read` finds after each tick of a route, as far as the door.
    pub(super) fn trace<T>(&self, route: &Script, read: impl Fn(&Stepper) -> T) -> Check<Vec<T>> {
        let (mut game, mut path) = (self.start.clone(), Vec::new());
        for buttons in route.inputs() {
            game.tick(buttons)?;
            path.push(read(&game));
            if self.reader.reported(&game, self.reader.door_event) {
                break;
            }
        }
        Ok(path)
    }

    /// Plays what a search found on a whole console, which must agree with the bare CPU on every
    /// tick, and returns the console's game.
    pub(super) fn show(&self, mode: Mode, inputs: &Script) -> Check<Game> {
        let mut game = self.cart.start(Machine::NTSC, mode)?;
        let mut bare = self.cart.start(Machine::Bare, mode)?;
        for buttons in inputs.inputs() {
            game.tick(buttons)?;
            bare.tick(buttons)?;
            if bare.reported("EVENT_DOOR") {
                return game
                    .check(game.reported("EVENT_DOOR"), "the console finds no door")
                    .map(|()| game);
            }
            game.equal(
                "the console's state in a route from the search",
                game.state(),
                bare.state(),
            )?;
        }
        Ok(game)
    }

    /// A search by what a person does with a pad. Every action is an even number of ticks, so a
    /// route plays in every region.
    pub(super) fn search<'s>(
        &'s self,
        from: &'s Stepper,
        problem: &'s dyn Problem,
        resolution: Resolution,
    ) -> Search<'s> {
        let [left, right, up, b] = [Buttons::LEFT, Buttons::RIGHT, Buttons::UP, Buttons::B];
        let dashes = [right | b, left | b, up | right | b, up | left | b, up | b];
        self.search_with(from, problem, resolution, &dashes)
    }

    /// The same, with only these ways to dash.
    pub(super) fn search_with<'s>(
        &'s self,
        from: &'s Stepper,
        problem: &'s dyn Problem,
        resolution: Resolution,
        dashes: &[Buttons],
    ) -> Search<'s> {
        let [none, left, right, a] = [Buttons::NONE, Buttons::LEFT, Buttons::RIGHT, Buttons::A];
        let moves = [right, left, none, right | a, left | a, a];
        let held = |&buttons| Action::new(buttons, resolution.hold());
        // Only a wait as long as the resolution is sure to lead to a new state.
        let wait = Action::new(none, Ticks(resolution.ticks.into()));
        Search::new(from, problem)
            .actions(moves.iter().chain(dashes).map(held).chain([wait]))
            .on_progress(self.progress)
    }
}
