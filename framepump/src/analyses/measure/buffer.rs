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

/// A hit has spoiled a try.
struct Disturbed;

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
        // A held button may slow the fall, so that no such press waits for just the last frame.
        held.extend(tap.iter().chain(&hold).max_by_key(|it| it.width).cloned());
        tapped.extend(tap);
        if Figure::is_settled(&held) {
            break;
        }
    }
    let mut held = Figure::by_vote(&held)?;
    let Ok(mut tapped) = Figure::by_vote(&tapped) else {
        return Ok(held);
    };
    match (held.width(), tapped.width()) {
        (_, tap) if tap.bound != Bound::Exact => {}

        (hold, _) if hold.bound == Bound::AtLeast => {
            tapped.remarks.push(Remark::HeldButtonJumps);
            return Ok(tapped);
        }
        // A frame that lags may lose a tap, which makes a difference of one.
        (hold, tap) if tap.frames.0 + 1 < hold.frames.0 || tap.frames.0 == 1 && tap < hold => {
            held.remarks.push(Remark::ShorterIfReleased(tap.frames))
        }
        _ => {}
    }
    Ok(held)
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
        let latest = self.last_drop + RECOVERY;
        let takeoff = self.wait(jumper, latest, is_held).ok()??;
        let (mut on_time, mut longest, mut bound) = (latest, takeoff, Bound::AtLeast);
        for press in (self.earliest..latest).rev() {
            let Some(wait) = self.wait(jumper, press, is_held).ok()? else {
                bound = Bound::Exact;
                break;
            };
            longest = longest.max(wait);
            if longest == takeoff && !self.can_fly {
                on_time = press;
            }
        }
        // A jump that came well before the landing was one off a wall.
        let is_from_the_ground = on_time + takeoff + RECOVERY >= self.last_drop;
        let width = match self.can_fly {
            true => Width::new(self.last_drop - self.first_drop, Bound::AtLeast),
            false => Width::new(longest - takeoff + 1, bound),
        };
        (self.can_fly || is_from_the_ground).then(|| Event {
            width,
            start: self.take.before(self.earliest).clone(),
            inputs: vec![self.direction; self.end() - self.earliest],
            method: Method::JumpBuffer {
                on_time: Frames((on_time - self.earliest) as u32),
                takeoff: Frames(takeoff as u32),
                is_held,
                can_fly: self.can_fly,
            },
        })
    }

    /// The frames from a press until the player rises, having fallen.
    fn wait(
        &self,
        jumper: Jumper,
        press: usize,
        is_held: bool,
    ) -> Result<Option<usize>, Disturbed> {
        let (height, mut take) = (jumper.height, self.take.branch(press));
        let mut has_fallen = press > self.first_drop;
        let wait = (0..self.end() - press).find(|&frame| {
            take.play(match is_held || frame == 0 {
                true => self.direction | jumper.button,
                false => self.direction,
            });
            has_fallen |= height.falls(&take, frame);
            has_fallen && height.climb(&take, frame) > self.push_out(jumper, press + frame)
        });
        match jumper.is_hit(&take, 0..take.len()) {
            true => Err(Disturbed),
            false => Ok(wait),
        }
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
