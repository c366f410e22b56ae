//! Measures for how long a press of the jump button waits for the landing.
//!
//! A press on the ground takes some frames to show in Y, and one in the air takes as many more as
//! it has waited. So the frame of the landing need not be known.

use super::{
    figure::{Bound, Event, Figure, Method, Remark, Unmet, Width},
    footholds::{Foothold, Jumper, LONGEST_FALL, REST},
    take::Take,
};
use crate::{buttons::Buttons, machines::console::Console, units::Frames};

const ALLOWANCE: u64 = 40_000;
const LONGEST_RUN: usize = 80;
const SHORT_OF_THE_EDGE: usize = 6;
const LONGEST_PRESS: usize = 30;
/// After so many, the player is taken to fly.
const MOST_JUMPS_IN_THE_AIR: usize = 3;
/// A game may refuse a jump for a moment after the landing.
const RECOVERY: usize = 6;
/// The button is up for this long between two presses, so that any game sees them as two.
const RELEASE: usize = 2;

/// What is held on the way up, and on the way down.
const STEERINGS: [[Buttons; 2]; 4] = [
    [Buttons::RIGHT, Buttons::NONE],
    [Buttons::LEFT, Buttons::LEFT],
    [Buttons::LEFT, Buttons::NONE],
    [Buttons::RIGHT, Buttons::RIGHT],
];

/// A jump, with no press left that could act before its landing.
struct Flight<'a> {
    take: Take<'a>,
    direction: Buttons,
    /// The first frame on which a press is a fresh one.
    earliest: usize,
    first_drop: usize,
    last_drop: usize,
    takeoff: usize,
    can_fly: bool,
}

/// What comes of one press.
enum Outcome {
    /// So many frames after it, the player rises, having fallen.
    Jumps { wait: usize },
    /// The player stays down, and landed so many frames later than with no press.
    Lands { late: usize },
}

pub(super) fn measure(jumper: Jumper, footholds: &[Foothold]) -> Result<Figure, Unmet> {
    let allowance = jumper.budget.allow(ALLOWANCE);
    let (mut held, mut tapped) = (Vec::new(), Vec::new());
    let jumps = footholds
        .iter()
        .flat_map(|it| STEERINGS.map(|steering| (it, steering)));
    for (foothold, steering) in jumps.take_while(|_| allowance.lasts()) {
        let start = match Figure::outlasts(&held, 0) {
            true => run_to_the_edge(jumper, foothold, steering[0]),
            false => Some(foothold.console.clone()),
        };
        let flight =
            start.and_then(|start| Flight::new(jumper, &start, foothold.takeoff, steering));
        let Some(flight) = flight else {
            continue;
        };
        let frames = flight.last_drop + 1 - flight.earliest;
        if Figure::outlasts(&held, frames) && Figure::outlasts(&tapped, frames) {
            continue;
        }
        let [tap, hold] = [false, true].map(|is_held| flight.try_each_press(jumper, is_held));
        held.extend(hold);
        tapped.extend(tap);
        if Figure::is_settled(&held) {
            break;
        }
    }
    match (Figure::by_vote(&held), Figure::by_vote(&tapped)) {
        (Ok(held), Ok(tapped)) => Ok(choose(held, tapped)),
        (held, tapped) => held.or(tapped),
    }
}

/// The figure is for a held button, unless only a tap shows where the window ends.
fn choose(mut held: Figure, mut tapped: Figure) -> Figure {
    match (held.width(), tapped.width()) {
        // A held button may slow the fall, and then fewer of its waits can be tried.
        (hold, tap) if hold.bound == Bound::AtLeast && tap.frames >= hold.frames => {
            return tapped;
        }
        (_, tap) if tap.bound != Bound::Exact => {}
        (hold, _) if hold.bound == Bound::AtLeast => {
            tapped.remarks.push(Remark::HeldButtonJumps);
            return tapped;
        }
        // A frame that lags may lose a tap, which makes a difference of one.
        (hold, tap) if tap.frames.0 + 1 < hold.frames.0 || tap.frames.0 == 1 && tap < hold => {
            held.remarks.push(Remark::ShorterIfReleased(tap.frames))
        }
        _ => {}
    }
    held
}

/// A jump off a ledge falls for longer, which a long buffer needs.
fn run_to_the_edge(jumper: Jumper, foothold: &Foothold, direction: Buttons) -> Option<Console> {
    let mut take = jumper.take(&foothold.console);
    let first_drop = (0..LONGEST_RUN).find(|&frame| {
        take.play(direction);
        jumper.height.falls(&take, frame)
    })?;
    let press = first_drop.saturating_sub(foothold.takeoff + SHORT_OF_THE_EDGE);
    Some(take.before(press).clone())
}

impl<'a> Flight<'a> {
    fn new(
        jumper: Jumper<'a>,
        start: &Console,
        takeoff: usize,
        [on_the_way_up, direction]: [Buttons; 2],
    ) -> Option<Self> {
        let (height, mut take) = (jumper.height, jumper.take(start));
        let mut jumps_in_the_air = 0;
        loop {
            let press = take.len();
            take.hold(takeoff + 1, on_the_way_up | jumper.button);
            while take.len() < press + LONGEST_PRESS && height.rises(&take, take.len() - 1) {
                take.play(on_the_way_up | jumper.button);
            }
            take.hold(RELEASE, direction);
            let earliest = take.len();
            let first_drop = (0..LONGEST_FALL).find_map(|_| {
                let frame = take.play(direction);
                height.falls(&take, frame).then_some(frame)
            })?;
            let last_drop = jumper.fall(&mut take, direction);
            // A double jump would take the press that is meant for the landing, so it is used up.
            let patience = takeoff + 2;
            let jumps_again = first_drop + 1 + patience < last_drop
                && (jumper.takeoff(take.after(first_drop), patience, |_| direction)).is_some();
            if jumps_again && jumps_in_the_air < MOST_JUMPS_IN_THE_AIR {
                take.truncate(first_drop + 1);
                jumps_in_the_air += 1;
                continue;
            }
            // A landing may sink into the ground, and be pushed out.
            let rest = last_drop + 2..last_drop + 2 + REST + takeoff;
            take.hold(rest.end.saturating_sub(take.len()), direction);
            let is_calm = height.is_level(&take, rest) && !jumper.is_hit(&take, 0..take.len());
            return is_calm.then_some(Self {
                take,
                direction,
                earliest,
                first_drop,
                last_drop,
                takeoff,
                can_fly: jumps_again,
            });
        }
    }

    /// Presses earlier and earlier, from a frame that is surely on the ground.
    fn try_each_press(&self, jumper: Jumper, is_held: bool) -> Option<Event> {
        if self.can_fly {
            let width = Width::new(self.last_drop - self.first_drop, Bound::AtLeast);
            return Some(self.event(width, self.last_drop, self.takeoff, is_held));
        }
        let latest = self.last_drop + RECOVERY;
        let wait = |press| match self.press(jumper, press, is_held)? {
            Outcome::Jumps { wait } => Some(wait),
            Outcome::Lands { .. } => None,
        };
        // A game that steps on every other frame keeps every other press waiting, even on the ground.
        let waits = [wait(latest)?, wait(latest - 1)?];
        let (takeoff, slowest) = (waits[0].min(waits[1]), waits[0].max(waits[1]));
        let (mut on_time, mut longest, mut bound) = (latest, takeoff, Bound::AtLeast);
        for press in (self.earliest..latest).rev() {
            match self.press(jumper, press, is_held)? {
                Outcome::Jumps { wait } => {
                    longest = longest.max(wait);
                    if longest <= slowest && wait <= takeoff {
                        on_time = press;
                    }
                }
                // The press put the landing off, so a wait between the two has not been tried.
                Outcome::Lands { late } if on_time + late > press + 1 + longest - takeoff => {
                    return None;
                }
                Outcome::Lands { .. } => {
                    bound = Bound::Exact;
                    break;
                }
            }
        }
        // A jump that came well before the landing was one off a wall.
        let is_from_the_ground = on_time + takeoff + RECOVERY >= self.last_drop;
        let width = Width::new(longest - takeoff + 1, bound);
        is_from_the_ground.then(|| self.event(width, on_time, takeoff, is_held))
    }

    fn event(&self, width: Width, on_time: usize, takeoff: usize, is_held: bool) -> Event {
        Event {
            width,
            start: self.take.before(self.earliest).clone(),
            inputs: vec![self.direction; self.end() - self.earliest],
            method: Method::JumpBuffer {
                on_time: Frames((on_time - self.earliest) as u32),
                takeoff: Frames(takeoff as u32),
                is_held,
                can_fly: self.can_fly,
            },
        }
    }

    /// There is no outcome if a hit spoils the try.
    fn press(&self, jumper: Jumper, press: usize, is_held: bool) -> Option<Outcome> {
        let (height, mut take) = (jumper.height, self.take.branch(press));
        let mut last_drop = (press > self.first_drop).then_some(self.first_drop);
        let wait = (0..self.end() - press).find(|&frame| {
            take.play(match is_held || frame == 0 {
                true => self.direction | jumper.button,
                false => self.direction,
            });
            if height.falls(&take, frame) {
                last_drop = Some(press + frame);
            }
            last_drop.is_some() && height.climb(&take, frame) > self.push_out(jumper, press + frame)
        });
        let late = last_drop.unwrap_or(0).saturating_sub(self.last_drop);
        let outcome = wait.map_or(Outcome::Lands { late }, |wait| Outcome::Jumps { wait });
        (!jumper.is_hit(&take, 0..take.len())).then_some(outcome)
    }

    /// How far the player rises on this frame with no press.
    fn push_out(&self, jumper: Jumper, frame: usize) -> i32 {
        match frame == self.last_drop + 1 {
            true => jumper.height.climb(&self.take, frame).max(0),
            false => 0,
        }
    }

    fn end(&self) -> usize {
        self.last_drop + REST + self.takeoff
    }
}
