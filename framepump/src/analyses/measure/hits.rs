//! Finds the frames on which the player is hit.

use std::{collections::HashMap, rc::Rc};

use super::{
    budget::Budget,
    scenes::{self, Scene},
    take::Take,
    writes::writes,
};
use crate::{buttons::Buttons, formats::place::Place, machines::console::Console, units::Site};

/// A bar that drains loses some at least this often, in frames.
pub(super) const SLOWEST_DRAIN: usize = 6;

const STEPS_OF_A_SOURCE: usize = 24;

pub(super) struct Hit {
    /// The start of its scene.
    pub(super) earlier: Console,
    /// On either side of its frame.
    pub(super) before: Console,
    pub(super) after: Console,
    pub(super) held: Buttons,
    pub(super) amount: u8,
}

/// Drops of `health`, each the first for a while. One from each source comes first, then a second
/// from each, and so on.
pub(super) fn find(health: Place, scenes: &[Scene], allowance: u64, budget: &Budget) -> Vec<Hit> {
    let mut candidates = Vec::new();
    for (index, scene) in scenes.iter().enumerate() {
        let previous = scenes[..index].last();
        let previous = previous.filter(|it| Rc::ptr_eq(&it.end, &scene.start));
        candidates.extend(scene.changes(health).then_some((previous, scene)));
    }
    let allowance = budget.allow(allowance);
    let candidates = scenes::spread(candidates).into_iter();
    let mut hits = Vec::from_iter(
        (candidates.take_while(|_| allowance.lasts()))
            .filter_map(|(previous, scene)| first_in(health, previous, scene, budget)),
    );
    let mut seen: HashMap<Vec<Site>, usize> = HashMap::new();
    hits.sort_by_cached_key(|hit| {
        let count = seen.entry(way_to_the_loss(health, hit));
        *count.and_modify(|count| *count += 1).or_default()
    });
    hits
}

fn first_in(
    health: Place,
    previous: Option<&Scene>,
    scene: &Scene,
    budget: &Budget,
) -> Option<Hit> {
    let mut console = Console::clone(&scene.start);
    // A loss soon after another could be the tail of the same hit.
    let mut calm = match previous.is_some_and(|it| !it.changes(health)) {
        true => SLOWEST_DRAIN,
        false => 0,
    };
    for &input in &scene.inputs {
        let before = console.clone();
        budget.play(&mut console, input);
        let amount = lost(health, &before, &console);
        if amount > 0 && calm >= SLOWEST_DRAIN && input.restart.is_none() {
            return Some(Hit {
                earlier: Console::clone(&previous.unwrap_or(scene).start),
                before,
                after: console,
                held: input.pads[0],
                amount,
            });
        }
        calm = if amount > 0 { 0 } else { calm + 1 };
    }
    None
}

/// The last instructions before the write, which differ from one source of harm to another.
fn way_to_the_loss(health: Place, hit: &Hit) -> Vec<Site> {
    let (mut sites, mut has_written) = (Vec::new(), false);
    // A jam only cuts the list short.
    let _ = hit.before.clone().play_traced(hit.held.into(), |step, _| {
        sites.extend((!has_written).then_some(step.site));
        has_written |= step.written == Some(health.address);
    });
    sites.split_off(sites.len().saturating_sub(STEPS_OF_A_SOURCE))
}

pub(super) fn read(health: Place, console: &Console) -> u8 {
    console.view().byte_at(health)
}

/// The health that is lost in a frame.
pub(super) fn loss(health: Place, take: &Take, frame: usize) -> u8 {
    let (before, after) = (take.before(frame), take.after(frame));
    let had = read(health, before);
    if had == 0 || read(health, after) <= had {
        return lost(health, before, after);
    }
    // The last of it may have gone and been refilled in the one frame.
    let writes = writes(before, take.inputs()[frame]).into_iter();
    let values =
        writes.filter_map(|write| (write.address == health.address).then_some(write.value));
    values.min().map_or(0, |least| had.saturating_sub(least))
}

/// What is left, where a count that has gone below 0 has none.
pub(super) fn left(health: Place, console: &Console) -> u8 {
    Some(read(health, console))
        .filter(|&value| value != u8::MAX)
        .unwrap_or(0)
}

/// From 0 to 255 is a loss of one, and from 0 to 200 a refill.
pub(super) fn lost(health: Place, before: &Console, after: &Console) -> u8 {
    match (read(health, before), read(health, after)) {
        (0, u8::MAX) => 1,
        (u8::MAX, 0..0x80) => 0,
        (before, after) => before.saturating_sub(after),
    }
}
