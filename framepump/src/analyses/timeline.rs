//! A run that can be played on, wound back and branched.
//!
//! It keeps the input, and a console every so many frames. Any other frame is played again from one.

mod keyframes;
pub(crate) mod plot;

use self::{keyframes::Keyframes, plot::Plot};
use super::{
    game::Game,
    why::{MemoryWrite, RawWrite, writes_to},
};
use crate::{
    error::{Error, Result},
    formats::{
        movie::{Input, Movie},
        place::Place,
        script::MAX_FRAMES,
    },
    machines::console::Console,
    units::Frames,
};

const MOST_BRANCHES: usize = 8;

pub(crate) struct Timeline {
    game: Game,
    run: Movie,
    keyframes: Keyframes,
    /// At the present frame.
    console: Console,
    plots: Vec<Plot>,
    /// With the newest first.
    branches: Vec<Branch>,
}

/// A run that was given up, by playing on from its past.
pub(crate) struct Branch {
    /// The frames that it has in common with the present run.
    pub(crate) from: Frames,
    pub(crate) run: Movie,
}

impl Timeline {
    /// It stands at the run's end.
    pub(crate) fn new(game: Game, run: Movie) -> Result<Self> {
        let mut console = game.power_on(Some(&run))?;
        let mut keyframes = Keyframes::new(&console);
        for input in run.frames() {
            play(&mut console, input);
            keyframes.note(&console);
        }
        Ok(Self {
            game,
            run,
            keyframes,
            console,
            plots: Vec::new(),
            branches: Vec::new(),
        })
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn run(&self) -> &Movie {
        &self.run
    }

    pub(crate) fn console(&self) -> &Console {
        &self.console
    }

    pub(crate) fn plots(&self) -> &[Plot] {
        &self.plots
    }

    pub(crate) fn branches(&self) -> &[Branch] {
        &self.branches
    }

    pub(crate) fn frame(&self) -> Frames {
        self.console.frame()
    }

    pub(crate) fn length(&self) -> Frames {
        Frames(self.run.inputs().len() as u32)
    }

    /// Plays a new frame. What lay ahead becomes a branch.
    pub(crate) fn play(&mut self, input: Input) -> Result<()> {
        let now = self.frame();
        if now.0 == MAX_FRAMES {
            return Err(Error::input(format!(
                "the run has reached the limit of {MAX_FRAMES} frames; wind back, or start the command again"
            )));
        }
        if now < self.length() {
            let whole = self.run.clone();
            self.run.truncate(now);
            self.give_up(whole);
            self.keyframes.truncate(now, &self.run);
            self.console.follow_instead(&self.run);
            self.plots.iter_mut().for_each(|plot| plot.truncate(now));
        }
        self.run.record(input);
        play(&mut self.console, input);
        self.keyframes.note(&self.console);
        for plot in &mut self.plots {
            plot.push(&self.console);
        }
        Ok(())
    }

    /// Plays the next recorded frame. Says whether there was one.
    pub(crate) fn replay(&mut self) -> bool {
        let input = self.run.input(self.frame().0 as usize);
        input.map(|input| play(&mut self.console, input)).is_some()
    }

    pub(crate) fn seek(&mut self, frame: Frames) {
        let frame = frame.min(self.length());
        if frame != self.frame() {
            self.console = self.keyframes.before(frame).clone();
            while self.frame() < frame && self.replay() {}
        }
    }

    /// Takes up a branch at its end, and keeps the present run as one.
    pub(crate) fn take_branch(&mut self, index: usize) -> Result<()> {
        let branch = (self.branches.get(index)).ok_or(Error::input("there is no such branch"))?;
        let other = Self::new(self.game.clone(), branch.run.clone())?;
        self.branches.remove(index);
        let given_up = self.change_to(other);
        self.give_up(given_up);
        Ok(())
    }

    /// Plays the same input on another build, to the same frame. Nothing is watched afterwards,
    /// since labels may have moved.
    pub(crate) fn change_game(&mut self, game: Game) -> Result<()> {
        let (frame, other) = (self.frame(), Self::new(game, self.run.clone())?);
        self.plots.clear();
        self.change_to(other);
        self.seek(frame);
        Ok(())
    }

    pub(crate) fn watch(&mut self, places: Vec<(Place, String)>) {
        let mut old = std::mem::take(&mut self.plots);
        for (place, name) in places {
            let known = old.iter().position(|plot| plot.name == name);
            self.plots.push(match known {
                Some(index) => old.swap_remove(index),
                None => {
                    let values = self
                        .keyframes
                        .each_frame(&self.run, |console| console.view().byte_at(place));
                    Plot::new(name, place, values)
                }
            });
        }
    }

    /// The writes that changed a place on this frame.
    pub(crate) fn changes_on(&self, frame: Frames, place: Place) -> Vec<MemoryWrite> {
        // A call that began on the frame before belongs in the call stack too.
        let start = self
            .keyframes
            .before(Frames(frame.0.saturating_sub(1)))
            .clone();
        let inputs = (start.frame().0..frame.0).filter_map(|index| self.run.input(index as usize));
        let is_wanted = |write: &RawWrite| write.frame == frame && write.is_a_change();
        writes_to(start, inputs, place, 1, is_wanted).listed
    }

    /// Keeps its branches and what it watches, and returns the run that it had.
    fn change_to(&mut self, other: Self) -> Movie {
        let old = std::mem::replace(self, other);
        self.branches = old.branches;
        self.watch(Vec::from_iter(
            old.plots.into_iter().map(|plot| (plot.place, plot.name)),
        ));
        old.run
    }

    /// Each tap of rewind makes a branch, so it is the shortest that makes room, and not the oldest.
    fn give_up(&mut self, run: Movie) {
        self.branches.insert(
            0,
            Branch {
                from: Frames(0),
                run,
            },
        );
        for branch in &mut self.branches {
            let pairs = branch.run.frames().zip(self.run.frames());
            branch.from = Frames(pairs.take_while(|(one, other)| one == other).count() as u32);
        }
        let own_frames = |&index: &usize| {
            let Branch { from, run } = &self.branches[index];
            run.inputs().len() - from.0 as usize
        };
        let shortest = (1..self.branches.len()).rev().min_by_key(own_frames);
        if let Some(index) = shortest.filter(|_| self.branches.len() > MOST_BRANCHES) {
            self.branches.remove(index);
        }
    }
}

/// A jammed console still has frames, and the page says that it is jammed.
fn play(console: &mut Console, input: Input) {
    let _ = console.play(input);
}
