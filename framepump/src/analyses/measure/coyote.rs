//! Measures for how long a jump still works after the player has walked off a ledge.

use super::{
    edge::{self, Walk},
    figure::{Bound, Event, Figure, Method, Unmet, Width},
    footholds::{Foothold, Jumper},
};
use crate::{buttons::Buttons, units::Frames};

const ALLOWANCE: u64 = 36_000;
/// Y may begin to change so long after the ground has ended.
const SLOW_START: usize = 2;
/// More from one height and in one direction are likely the same ledge.
const MOST_ALIKE: usize = 4;
const LONGEST_WALK: usize = 200;
/// The walk begins with a wait, so that there are frames on the ground before any edge.
const WAIT: usize = 12;
/// A hit may freeze or push the player for so long.
const AFTERMATH: usize = 20;
/// Walking down a slope or a stair is no fall.
const SHORTEST_DROP: i32 = 6;

pub(super) fn measure(jumper: Jumper, footholds: &[Foothold]) -> Result<Figure, Unmet> {
    let allowance = jumper.budget.allow(ALLOWANCE);
    let (mut events, mut ledges) = (Vec::new(), Vec::new());
    let walks = (footholds.iter()).flat_map(|it| [(it, Buttons::RIGHT), (it, Buttons::LEFT)]);
    for (foothold, direction) in walks.take_while(|_| allowance.lasts()) {
        let ledge = (jumper.height.position.read(&foothold.console), direction);
        if ledges.iter().filter(|&&known| known == ledge).count() == MOST_ALIKE {
            continue;
        }
        let Some(walk) = walk_off(jumper, foothold, direction) else {
            continue;
        };
        if Figure::outlasts(&events, walk.last_drop - walk.first_drop + SLOW_START) {
            continue;
        }
        if let Some(event) = try_each_delay(jumper, foothold, walk) {
            events.push(event);
            ledges.push(ledge);
        }
        if Figure::is_settled(&events) {
            break;
        }
    }
    Figure::by_vote(&events)
}

fn walk_off<'a>(jumper: Jumper<'a>, foothold: &Foothold, direction: Buttons) -> Option<Walk<'a>> {
    let (height, mut take) = (jumper.height, jumper.take(&foothold.console));
    take.hold(WAIT, Buttons::NONE);
    let first_drop = (0..LONGEST_WALK).find_map(|_| {
        let frame = take.play(direction);
        (height.climb(&take, frame) != 0).then_some(frame)
    })?;
    if !height.is_level(&take, 0..first_drop) || !height.falls(&take, first_drop) {
        return None;
    }
    // With the direction let go, the player stops on a slope, and keeps clear of the far wall.
    let last_drop = jumper.fall(&mut take, Buttons::NONE);
    let is_a_fall = -height.gain(&take, first_drop..last_drop + 1) >= SHORTEST_DROP;
    // A hit at the bottom, as in a pit, comes too late to matter.
    let is_hit = jumper.is_hit(&take, first_drop.saturating_sub(AFTERMATH)..last_drop);
    (is_a_fall && !is_hit).then_some(Walk {
        take,
        first_drop,
        last_drop,
    })
}

fn try_each_delay(jumper: Jumper, foothold: &Foothold, walk: Walk) -> Option<Event> {
    let opening = edge::first_press_without_ground(jumper, &walk)?;
    // One frame more, for a game that moves on every other frame.
    let patience = foothold.takeoff + 2;
    // A later jump could be one from the ground below.
    let delays = (walk.last_drop + 2).checked_sub(opening + patience)?;
    let inputs = &walk.take.inputs()[opening..=walk.last_drop];
    let refused = (0..delays).find(|&delay| {
        let start = walk.take.before(opening + delay);
        (jumper.takeoff(start, patience, |frame| inputs[delay + frame])).is_none()
    });
    let width = match refused {
        Some(delay) => Width::new(delay, Bound::Exact),
        None if delays == 0 => return None,
        None => Width::new(delays, Bound::AtLeast),
    };
    Some(Event {
        width,
        start: walk.take.before(opening).clone(),
        inputs: inputs.to_vec(),
        method: Method::Coyote {
            patience: Frames(patience as u32),
        },
    })
}
