//! Searches for the input that gets the player hit again soonest.
//!
//! A hit often throws the player clear, so merely waiting would measure the knockback or an
//! enemy's patrol. The search keeps the quickest input so far, and tries changes to its end.

use std::iter;

use fastrand::Rng;

use super::{
    budget::Budget,
    figure::{Bound, Event, Method, Width},
    footholds::Jumper,
    hits::{self, Hit, SLOWEST_DRAIN},
    scenes,
    take::Take,
};
use crate::{buttons::Buttons, formats::place::Place, machines::console::Console, units::Frames};

pub(super) const LONGEST_WAIT: usize = 600;
/// A player who is hit after waiting so long in one spot was in harm there already.
const STANDING: usize = 6;
/// A fall that ends so far below the first hit is one into a pit.
const PIT_DEPTH: i32 = 8;

#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub(super) health: Place,
    pub(super) jumper: Option<Jumper<'a>>,
    pub(super) jump: Buttons,
    pub(super) budget: &'a Budget,
}

/// The search after one hit.
pub(super) struct Chase {
    pub(super) hit: Hit,
    drain: usize,
    pub(super) quickest: Option<Rehit>,
    /// The quickest of those that protection is not meant to stop.
    pub(super) piercing: Option<Rehit>,
    /// Rounds since it last did better.
    pub(super) idle_rounds: usize,
}

#[derive(Clone)]
pub(super) struct Rehit {
    /// From the frame after the first hit to that of the second.
    inputs: Vec<Buttons>,
    is_standing: bool,
}

impl Rehit {
    pub(super) fn width(&self) -> Width {
        let bound = match self.is_standing {
            true => Bound::Exact,
            false => Bound::AtMost,
        };
        Width::new(self.inputs.len(), bound)
    }
}

impl Chase {
    /// Tries waiting, and going on as before, for up to so many frames.
    pub(super) fn begin(search: Search, hit: Hit, drain: usize, frames: usize) -> Self {
        let onward = hit.held - search.jump;
        let mut chase = Self {
            hit,
            drain,
            quickest: None,
            piercing: None,
            idle_rounds: 0,
        };
        for held in [Buttons::NONE, onward] {
            let mut take = Take::new(&chase.hit.after, search.budget);
            let frames = chase.quickest.as_ref().map_or(frames, |it| it.inputs.len());
            chase.attempt(search, &mut take, iter::repeat_n(held, frames));
        }
        chase
    }

    /// Tries so many changes to the quickest input, of which none lasts beyond `frames`.
    pub(super) fn round(&mut self, search: Search, tries: usize, frames: usize, random: &mut Rng) {
        self.idle_rounds += 1;
        let mut take = Take::new(&self.hit.after, search.budget);
        for _ in 0..tries {
            let mut inputs = self.quickest.clone().map_or(Vec::new(), |it| it.inputs);
            let length = if inputs.is_empty() {
                frames
            } else {
                inputs.len().min(frames)
            };
            inputs.resize(length, Buttons::NONE);
            vary(&mut inputs, search.jump, random);
            self.attempt(search, &mut take, inputs);
        }
    }

    /// Plays the inputs, but for those that `take` has played already.
    fn attempt(
        &mut self,
        search: Search,
        take: &mut Take,
        inputs: impl IntoIterator<Item = Buttons>,
    ) {
        let inputs = Vec::from_iter(inputs);
        let Some(frame) = self.next_hit(search, take, &inputs) else {
            return;
        };
        let mut rehit = Rehit {
            inputs: inputs[..=frame].to_vec(),
            // None could come sooner.
            is_standing: frame == 0,
        };
        if self.pierces(search, take, frame) {
            if (self.piercing.as_ref()).is_none_or(|known| rehit.width() < known.width()) {
                self.piercing = Some(rehit);
            }
            return;
        }
        let known = self.width();
        if known.is_some_and(|known| known < rehit.width()) {
            return;
        }
        let mut waiting = rehit.inputs.clone();
        waiting[(frame + 1).saturating_sub(STANDING)..].fill(Buttons::NONE);
        if let Some(frame) = self.next_hit(search, take, &waiting)
            && !self.pierces(search, take, frame)
        {
            let is_level = |it: Jumper| it.height.is_level(take, frame - STANDING..frame);
            waiting.truncate(frame + 1);
            rehit = Rehit {
                inputs: waiting,
                is_standing: frame < STANDING || search.jumper.is_none_or(is_level),
            };
        }
        if known.is_none_or(|known| rehit.width() < known) {
            self.idle_rounds = 0;
        }
        self.quickest = Some(rehit);
    }

    fn next_hit(&self, search: Search, take: &mut Take, inputs: &[Buttons]) -> Option<usize> {
        let shared = (take.inputs().iter().zip(inputs)).take_while(|(one, other)| one == other);
        take.truncate(shared.count());
        (0..inputs.len()).find(|&frame| {
            if frame == take.len() {
                take.play(inputs[frame]);
            }
            frame >= self.drain && hits::loss(search.health, take, frame) > 0
        })
    }

    /// Whether the hit on this frame is of a pit or a crusher.
    fn pierces(&self, search: Search, take: &Take, frame: usize) -> bool {
        let takes_all = hits::left(search.health, take.after(frame)) == 0
            && hits::loss(search.health, take, frame) > self.hit.amount;
        let is_in_a_pit = |Jumper { height, .. }| {
            frame >= STANDING
                && (frame - STANDING..frame).all(|frame| height.falls(take, frame))
                && height.gain(take, 0..frame) <= -PIT_DEPTH
        };
        takes_all || search.jumper.is_some_and(is_in_a_pit)
    }

    pub(super) fn width(&self) -> Option<Width> {
        self.quickest.as_ref().map(Rehit::width)
    }

    pub(super) fn event(&self, rehit: &Rehit) -> Event {
        Event {
            width: rehit.width(),
            start: self.hit.before.clone(),
            inputs: [&[self.hit.held], &rehit.inputs[..]].concat(),
            method: Method::Protection {
                drain: Frames(self.drain as u32),
            },
        }
    }
}

/// Holds something else for a while, and then waits or goes on as before.
fn vary(inputs: &mut [Buttons], jump: Buttons, random: &mut Rng) {
    let length = inputs.len();
    // A short span is as likely as a long one, at each scale.
    let span = |random: &mut Rng| (length as f64).powf(random.f64()).round() as usize;
    let start = match random.u8(..3) {
        0 => length - span(random),
        1 => random.usize(..length),
        _ => 0,
    };
    let end = length.min(start + span(random) + random.usize(..STANDING));
    let held = scenes::direction(random);
    inputs[start..end].fill(held);
    if random.u8(..5) == 0 {
        inputs[start..random.usize(start..end) + 1].fill(held | jump);
    }
    if random.bool() {
        inputs[end..].fill(Buttons::NONE);
    }
}

/// For how many frames after its own a hit goes on taking health, with this held.
pub(super) fn run_of_losses(search: Search, hit: &Hit, held: Buttons) -> (usize, Console) {
    let (mut take, mut length) = (Take::new(&hit.after, search.budget), 0);
    while take.len() < LONGEST_WAIT.min(length + SLOWEST_DRAIN) {
        let frame = take.play(held);
        if hits::loss(search.health, &take, frame) > 0 {
            length = frame + 1;
        }
    }
    (length, take.end().clone())
}
