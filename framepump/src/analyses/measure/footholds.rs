//! Finds states in which the player stands, and can jump.

use std::{collections::BTreeMap, ops::Range};

use fastrand::Rng;

use super::{budget::Budget, height::Height, hits, take::Take};
use crate::{buttons::Buttons, formats::place::Place, machines::console::Console};

const FRAMES_TO_SAMPLE: u64 = 5_000;
const FRAMES_TO_HOP: u64 = 22_000;
const LONGEST_HOLD: usize = 36;
/// The top of a jump is level for fewer frames.
pub(super) const REST: usize = 10;
const LONGEST_WAIT_FOR_REST: usize = 70;
/// A jump that has not begun so long after its press is not that press's.
const LONGEST_TAKEOFF: usize = 16;
/// The longest fall that is followed, in frames.
pub(super) const LONGEST_FALL: usize = 300;

/// What is known of how the player jumps.
#[derive(Clone, Copy)]
pub(super) struct Jumper<'a> {
    pub(super) height: Height,
    pub(super) button: Buttons,
    pub(super) health: Option<Place>,
    pub(super) budget: &'a Budget,
}

pub(super) struct Foothold {
    pub(super) console: Console,
    /// The frames from a press here to the first in which Y rises.
    pub(super) takeoff: usize,
}

/// The footholds at one height.
#[derive(Default)]
struct Floor {
    footholds: Vec<Foothold>,
    hops: usize,
}

/// By their Y.
type Floors = BTreeMap<i32, Floor>;

impl<'a> Jumper<'a> {
    /// One of each height comes first, then a second of each, and so on.
    pub(super) fn footholds(self, sample: &[&Console], random: Rng) -> Vec<Foothold> {
        let allowance = self.budget.allow(FRAMES_TO_SAMPLE);
        let mut floors = Floors::new();
        for console in sample.iter().take_while(|_| allowance.lasts()) {
            self.add(console, &mut floors);
        }
        self.hop_about(&mut floors, random);
        let ranked = (floors.into_values()).flat_map(|it| it.footholds.into_iter().enumerate());
        let mut ranked = Vec::from_iter(ranked);
        ranked.sort_by_key(|(rank, foothold)| (*rank, foothold.console.frame()));
        ranked.into_iter().map(|(_, foothold)| foothold).collect()
    }

    /// Jumps from the floors that it has tried least. That leads to high ones, and only a long fall
    /// can show the end of a long window.
    fn hop_about(self, floors: &mut Floors, mut random: Rng) {
        let allowance = self.budget.allow(FRAMES_TO_HOP);
        while let Some(floor) = floors.values_mut().min_by_key(|floor| floor.hops)
            && allowance.lasts()
        {
            floor.hops += 1;
            let from = &floor.footholds[random.usize(..floor.footholds.len())];
            let mut take = self.take(&from.console);
            let direction = [Buttons::LEFT, Buttons::RIGHT][random.usize(..2)];
            take.hold(random.usize(..LONGEST_HOLD), direction);
            take.hold(random.usize(..LONGEST_HOLD), direction | self.button);
            take.hold(random.usize(..LONGEST_HOLD / 2), direction);
            self.add(take.end(), floors);
        }
    }

    fn add(self, console: &Console, floors: &mut Floors) {
        if let Some(foothold) = self.foothold(console) {
            let y = i32::from(self.height.position.read(&foothold.console));
            let floor = floors.entry(y / self.height.unit).or_default();
            floor.footholds.push(foothold);
        }
    }

    /// Waits for the player to come to rest.
    pub(super) fn foothold(self, console: &Console) -> Option<Foothold> {
        let mut idle = self.take(console);
        while !self.height.ends_level(&idle, REST) {
            if idle.play(Buttons::NONE) == LONGEST_WAIT_FOR_REST {
                return None;
            }
        }
        let start = idle.len();
        let takeoff = self.takeoff(idle.before(start), LONGEST_TAKEOFF, |_| Buttons::NONE)?;
        // A lift or a demo would raise the player with no press.
        idle.hold(takeoff + REST, Buttons::NONE);
        (self.height.is_level(&idle, start..idle.len())).then(|| Foothold {
            console: idle.before(start).clone(),
            takeoff,
        })
    }

    pub(super) fn take(self, start: &Console) -> Take<'a> {
        Take::new(start, self.budget)
    }

    /// A hit may freeze the game, or throw the player, and so spoil what is being measured.
    pub(super) fn is_hit(self, take: &Take, mut frames: Range<usize>) -> bool {
        (self.health).is_some_and(|health| frames.any(|it| hits::loss(health, take, it) > 0))
    }

    /// Holds the button for up to so many frames, with what is `also` held on each. Gives the
    /// first frame in which the player rises.
    pub(super) fn takeoff(
        self,
        start: &Console,
        frames: usize,
        also: impl Fn(usize) -> Buttons,
    ) -> Option<usize> {
        let mut take = self.take(start);
        (0..frames).find(|&frame| {
            take.play(also(frame) | self.button);
            self.height.rises(&take, frame)
        })
    }

    /// Plays on to the end of a fall that has begun, and gives the last frame of it.
    pub(super) fn fall(self, take: &mut Take, held: Buttons) -> usize {
        let mut last = take.len() - 1;
        for _ in 0..LONGEST_FALL {
            let frame = take.play(held);
            if self.height.falls(take, frame) {
                last = frame;
            } else if self.height.climb(take, frame) != 0 || frame >= last + REST {
                break;
            }
        }
        last
    }
}
