//! Finds the frames on which the player is hit.

use super::{
    budget::Budget,
    scenes::{self, Scene},
    take::Take,
};
use crate::{buttons::Buttons, formats::place::Place, machines::console::Console};

const ALLOWANCE: u64 = 10_000;

pub(super) struct Hit {
    /// The start of its scene.
    pub(super) earlier: Console,
    /// On either side of its frame.
    pub(super) before: Console,
    pub(super) after: Console,
    pub(super) held: Buttons,
    pub(super) amount: u8,
}

/// Up to so many drops of `health` in play. Each is the first for a while.
pub(super) fn find(health: Place, scenes: &[Scene], most: usize, budget: &Budget) -> Vec<Hit> {
    let changes = |scene: &Scene| read(health, &scene.start) != read(health, &scene.end);
    let mut candidates = Vec::new();
    for (index, scene) in scenes.iter().enumerate().filter(|(_, it)| changes(it)) {
        let previous = index.checked_sub(1).map(|index| &scenes[index]);
        let previous = previous.filter(|it| it.end.frame() == scene.start.frame());
        candidates.push((previous.unwrap_or(scene), scene));
    }
    let allowance = budget.allow(ALLOWANCE);
    let candidates = scenes::spread(candidates).into_iter();
    let hits = (candidates.take_while(|_| allowance.lasts()))
        .filter_map(|(previous, scene)| first_in(health, previous, scene, budget));
    // A demo gets hit too.
    let in_play = hits.filter(|hit| scenes::has_control(&hit.earlier, budget));
    in_play.take(most).collect()
}

fn first_in(health: Place, previous: &Scene, scene: &Scene, budget: &Budget) -> Option<Hit> {
    let mut console = Console::clone(&scene.start);
    for &input in &scene.inputs {
        let before = console.clone();
        budget.play(&mut console, input);
        let amount = lost(health, &before, &console);
        if amount > 0 {
            // It could be the tail of a hit that the scene before has.
            let is_fresh = lost(health, &previous.start, &scene.start) == 0
                || (before.frame() - scene.start.frame()).0 as usize >= super::rehit::SLOWEST_DRAIN;
            return (is_fresh && input.restart.is_none()).then(|| Hit {
                earlier: Console::clone(&previous.start),
                before,
                after: console,
                held: input.pads[0],
                amount,
            });
        }
    }
    None
}

pub(super) fn read(health: Place, console: &Console) -> u8 {
    console.view().byte_at(health)
}

/// The health that is lost in a frame.
pub(super) fn loss(health: Place, take: &Take, frame: usize) -> u8 {
    lost(health, take.before(frame), take.after(frame))
}

/// From 0 to 255 is a loss of one, and from 0 to 200 a refill.
pub(super) fn lost(health: Place, before: &Console, after: &Console) -> u8 {
    match (read(health, before), read(health, after)) {
        (0, u8::MAX) => 1,
        (u8::MAX, 0..0x80) => 0,
        (before, after) => before.saturating_sub(after),
    }
}
