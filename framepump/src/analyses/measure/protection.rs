//! Measures the frames from a hit to the earliest next.

use fastrand::Rng;

use super::{
    figure::{Bound, Event, Figure, Other, Remark, Source, Unmet, Width},
    footholds::Jumper,
    hits::{self, Hit},
    rehit::{self, Chase, LONGEST_WAIT, Search},
    scenes::{self, Scene},
};
use crate::{buttons::Buttons, units::Frames};

const MOST_HITS: usize = 20;
const FRAMES_TO_FIND: u64 = 4_000;
const FRAMES_TO_BEGIN: u64 = 16_000;
const FRAMES_TO_CHASE: u64 = 56_000;
const TRIES_IN_A_ROUND: usize = 10;
/// A chase is given up after so many rounds that did no better, or later if it is in the lead.
const PATIENCE: usize = 3;
const PATIENCE_IN_THE_LEAD: usize = 12;
/// Two losses in a row are more likely a protection that begins late.
const FEWEST_STEPS_OF_A_DRAIN: u8 = 3;

pub(super) fn measure(search: Search, scenes: &[Scene], mut random: Rng) -> Result<Figure, Unmet> {
    let (health, budget) = (search.health, search.budget);
    let hits = hits::find(health, scenes, FRAMES_TO_FIND, budget).into_iter();
    let hits = Vec::from_iter(hits.filter(|hit| is_in_play(search, hit)).take(MOST_HITS));
    if hits.is_empty() {
        return Err(Unmet::NoEvent);
    }
    let drain = drain(search, &hits);
    let allowance = budget.allow(FRAMES_TO_BEGIN);
    let mut chases: Vec<Chase> = Vec::new();
    for hit in hits.into_iter().take_while(|_| allowance.lasts()) {
        let frames = match drain {
            0 => 0,
            _ => rehit::run_of_losses(search, &hit, Buttons::NONE).0,
        };
        chases.push(Chase::begin(search, hit, frames, horizon(&chases)));
    }
    pursue(search, &mut chases, &mut random);
    let mut figure = conclude(search, &chases)?;
    if drain > 0 {
        let frames = Frames(drain as u32 + 1);
        figure.remarks.push(Remark::Drains(frames));
    }
    Ok(figure)
}

/// A demo gets hit too.
fn is_in_play(search: Search, hit: &Hit) -> bool {
    let can_jump = |jumper: Jumper| jumper.foothold(&hit.earlier).is_some();
    scenes::has_control(&hit.earlier, search.budget) || search.jumper.is_some_and(can_jump)
}

/// For how long after a hit the health goes on draining, in a game that does that.
///
/// A drain is as long whatever is pressed, and leaves the player in play. With no protection, the
/// losses go on until the player gets clear or has nothing left.
fn drain(search: Search, hits: &[Hit]) -> usize {
    let (mut drains, mut cascades) = (Vec::new(), 0);
    for hit in hits {
        let [(length, end), (left, _), (right, _)] = [Buttons::NONE, Buttons::LEFT, Buttons::RIGHT]
            .map(|held| rehit::run_of_losses(search, hit, held));
        let steps = hits::lost(search.health, &hit.before, &end) / hit.amount;
        let is_alive = hits::left(search.health, &end) > 0;
        if length != left || length != right {
            cascades += 1;
        } else if steps >= FEWEST_STEPS_OF_A_DRAIN && is_alive && length < LONGEST_WAIT / 2 {
            drains.push(length);
        }
    }
    match drains.len() > cascades {
        true => drains[0],
        false => 0,
    }
}

fn quickest(chases: &[Chase]) -> Option<Width> {
    chases.iter().filter_map(Chase::width).min()
}

/// How long a try may last. It leaves room for another source's longer window.
fn horizon(chases: &[Chase]) -> usize {
    const MARGIN: usize = 150;
    quickest(chases).map_or(LONGEST_WAIT, |width| {
        LONGEST_WAIT.min(width.frames.0 as usize + MARGIN)
    })
}

fn pursue(search: Search, chases: &mut [Chase], random: &mut Rng) {
    let allowance = search.budget.allow(FRAMES_TO_CHASE);
    while allowance.lasts() {
        let (lead, frames) = (quickest(chases), horizon(chases));
        let priority = |chase: &Chase| {
            let width = chase.width();
            let is_pinned = lead.is_some_and(|lead| lead.bound == Bound::Exact);
            let patience = match width == lead && !is_pinned {
                true => PATIENCE_IN_THE_LEAD,
                false => PATIENCE,
            };
            // The nearer that a chase is to the lead, the more rounds it gets.
            let length = width.map_or(2 * frames, |width| width.frames.0 as usize);
            (chase.idle_rounds < patience).then_some((chase.idle_rounds + 1) * length)
        };
        let next = (chases.iter_mut()).filter_map(|chase| Some((priority(chase)?, chase)));
        match next.min_by_key(|(priority, _)| *priority) {
            Some((_, chase)) => chase.round(search, TRIES_IN_A_ROUND, frames, random),
            None => return,
        }
    }
}

/// The figure is that of plain hits, if there are any.
fn conclude(search: Search, chases: &[Chase]) -> Result<Figure, Unmet> {
    let left = |chase: &Chase| hits::left(search.health, &chase.hit.after);
    let ordinary = |is_wanted: &dyn Fn(&Chase) -> bool| -> Vec<Event> {
        let wanted = || chases.iter().filter(|chase| is_wanted(chase));
        let lead = wanted().filter_map(Chase::width).min();
        // One that was cut short could yet have caught up.
        let ended = wanted().filter(|it| it.idle_rounds >= PATIENCE || it.width() == lead);
        (ended.filter_map(|chase| Some(chase.event(chase.quickest.as_ref()?)))).collect()
    };
    // With health for only one more hit, a crusher's cannot be told from any other.
    let plain = ordinary(&|chase| left(chase) > chase.hit.amount);
    let last_but_one = ordinary(&|chase| (1..=chase.hit.amount).contains(&left(chase)));
    let fatal = ordinary(&|chase| left(chase) == 0);
    let piercing = (chases.iter()).filter_map(|it| Some(it.event(it.piercing.as_ref()?)));
    let piercing = Vec::from_iter(piercing);

    let kinds = [&plain, &last_but_one, &fatal, &piercing];
    let is_pinned = |events: &&Vec<Event>| events.iter().any(|it| it.width.bound == Bound::Exact);
    let events = (kinds[..2].iter().copied().find(is_pinned))
        .or(kinds.into_iter().find(|events| !events.is_empty()));
    let events = events.ok_or(match chases.iter().all(|chase| left(chase) == 0) {
        true => Unmet::OnlyFatalHits(chases.len()),
        false => Unmet::NoSecondHit {
            hits: chases.len(),
            waited: Frames(LONGEST_WAIT as u32),
        },
    })?;
    let width = widths(events).min().expect("there are events");
    let mut figure = Figure::new(width, events);
    figure.events = chases.len();

    let longer = widths(&fatal).filter(|it| it.bound == Bound::Exact && it.frames != width.frames);
    figure.others.extend(Other::list(longer, Source::Respawn));
    let sooner = widths(&piercing).filter(|it| it.frames < width.frames);
    figure.others.extend(Other::list(sooner, Source::Piercing));
    // One alone may be an enemy that walked into a player who stood and waited.
    (figure.others).retain(|other| other.events > 1 || other.width.frames < width.frames);
    Ok(figure)
}

fn widths(events: &[Event]) -> impl Iterator<Item = Width> {
    events.iter().map(|event| event.width)
}
