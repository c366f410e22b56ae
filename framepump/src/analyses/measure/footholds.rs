//! Finds states in which the player stands, and can jump.

use std::{collections::HashMap, ops::Range};

use super::{budget::Budget, height::Height, hits, take::Take};
use crate::{buttons::Buttons, formats::place::Place, machines::console::Console};

const ALLOWANCE: u64 = 7_000;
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

impl<'a> Jumper<'a> {
    pub(super) fn footholds(self, sample: &[&Console]) -> Vec<Foothold> {
        let allowance = self.budget.allow(ALLOWANCE);
        let sample = sample.iter().take_while(|_| allowance.lasts());
        sample.filter_map(|it| self.foothold(it)).collect()
    }

    /// Puts one of each height first, then a second of each, and so on.
    pub(super) fn vary(self, mut footholds: Vec<Foothold>) -> Vec<Foothold> {
        let mut seen: HashMap<u16, usize> = HashMap::new();
        footholds.sort_by_cached_key(|foothold| {
            let y = self.height.position.read(&foothold.console);
            *seen.entry(y).and_modify(|count| *count += 1).or_default()
        });
        footholds
    }

    fn foothold(self, console: &Console) -> Option<Foothold> {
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
