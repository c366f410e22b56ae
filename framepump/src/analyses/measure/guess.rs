//! Tells which bytes are the player's Y and health, by how they behave.

use std::{
    cmp::Reverse,
    ops::{Range, RangeInclusive},
};

use super::{
    Hints,
    budget::Budget,
    height::{Height, Position},
    hits::{self, Hit},
    scenes::Scene,
    take::Take,
    writes::{is_scratch, writes},
};
use crate::{
    buttons::Buttons,
    formats::place::Place,
    machines::console::Console,
    memory_map::RAM_SIZE,
    units::{Address, Frames},
};

const FRAMES_FOR_HEIGHT: u64 = 12_000;
const FRAMES_TO_LAND: usize = 45;
const FRAMES_HELD: usize = 12;
const FRAMES_IN_THE_AIR: usize = 60;
const WOBBLE_COST: usize = 4;
const ENOUGH_JUMPS: usize = 12;
/// Most games build their sprites here, and a sprite's Y is only a copy.
const SPRITE_PAGE: Range<u16> = 0x0200..0x0300;

const HEALTH_WORDS: [&str; 6] = ["health", "hp", "energy", "hearts", "life", "lives"];
const FULL_HEALTH: RangeInclusive<u8> = 3..=128;
const EARLY: Frames = Frames(200);
const LEAST_DROPS: usize = 3;
const CANDIDATES_TRIED: usize = 8;
const FRAMES_TO_COME_BACK: usize = 60;
const FRAMES_TO_FIND_DROPS: u64 = 600;
const QUICKEST_SECOND_HIT: usize = 10;
const DROPS_TRIED: usize = 6;

/// A position that has followed some jumps.
struct Candidate {
    height: Height,
    jumps: usize,
    /// A coarse Y, or one that the camera follows, changes in fewer frames.
    steps: usize,
    /// The frames of a walk in which it changed, as a part of the player's picture may.
    wobbles: usize,
    is_a_copy: bool,
}

/// The Y that the user has named, or else any byte, that best follows a jump.
pub(super) fn height(sample: &[&Console], hints: &Hints, budget: &Budget) -> Option<Height> {
    let positions = match hints.y {
        Some(y) => vec![y],
        None => Vec::from_iter(bytes().map(|low| Position { low, high: None })),
    };
    let allowance = budget.allow(FRAMES_FOR_HEIGHT);
    let mut candidates: Vec<Candidate> = Vec::new();
    for console in sample.iter().take_while(|_| allowance.lasts()) {
        for seen in jumpers(console, &positions, hints.jump, budget) {
            match candidates.iter_mut().find(|it| it.height == seen.height) {
                Some(known) => {
                    known.jumps += 1;
                    known.steps += seen.steps;
                    known.wobbles += seen.wobbles;
                }
                None => candidates.push(seen),
            }
        }
        if candidates.iter().any(|it| it.jumps == ENOUGH_JUMPS) {
            break;
        }
    }
    let most = candidates.iter().map(|it| it.jumps).max()?;
    candidates.retain(|it| 2 * it.jumps > most);
    let best = candidates.into_iter().min_by_key(|it| {
        let address = it.height.position.low.address;
        (
            it.is_a_copy,
            Reverse(it.steps.saturating_sub(WOBBLE_COST * it.wobbles)),
            address,
        )
    });
    best.map(|it| it.height)
}

/// The positions that follow a jump from here.
fn jumpers(
    console: &Console,
    positions: &[Position],
    button: Buttons,
    budget: &Budget,
) -> Vec<Candidate> {
    let mut landing = Take::new(console, budget);
    landing.hold(FRAMES_TO_LAND, Buttons::NONE);
    let [mut jump, mut idle] = [(); 2].map(|()| landing.branch(landing.len()));
    jump.hold(FRAMES_HELD, button);
    idle.hold(FRAMES_HELD, Buttons::NONE);
    let differs = |position: &Position| position.read(jump.end()) != position.read(idle.end());
    let moved = Vec::from_iter(positions.iter().copied().filter(differs));
    if moved.is_empty() {
        return Vec::new();
    }
    let writes = writes(jump.end(), Buttons::NONE);
    jump.hold(FRAMES_IN_THE_AIR, Buttons::NONE);
    idle.hold(FRAMES_HELD, Buttons::NONE);
    let mut walk = idle.branch(0);
    walk.hold(FRAMES_HELD, Buttons::RIGHT);
    walk.hold(FRAMES_HELD, Buttons::LEFT);
    let learn = |position: Position| {
        let (height, address) = (
            Height::of_a_jump(position, &jump, &idle)?,
            position.low.address,
        );
        let steps = |take: &Take| {
            (0..take.len())
                .filter(|&it| height.climb(take, it) != 0)
                .count()
        };
        Some(Candidate {
            height,
            jumps: 1,
            steps: steps(&jump),
            wobbles: steps(&walk),
            is_a_copy: SPRITE_PAGE.contains(&address.0) || is_scratch(address, &writes),
        })
    };
    moved.into_iter().filter_map(learn).collect()
}

/// A byte that seldom changes in careless play, mostly downward, and by the player's fault. One
/// with a label such as `lives` is tried first, and needs less proof.
pub(super) fn health(blunders: &[Scene], budget: &Budget) -> Option<Place> {
    let symbols = blunders.first()?.start.rom().symbols();
    let word = |place: Place| {
        let name = symbols.name_of(place.address)?.to_lowercase();
        HEALTH_WORDS.iter().position(|word| name.contains(word))
    };
    let rank = |place: Place| {
        let drops = drops_like_health(place, blunders, word(place).is_some())?;
        Some((word(place).unwrap_or(HEALTH_WORDS.len()), Reverse(drops)))
    };
    let mut candidates = Vec::from_iter(bytes().filter_map(|place| Some((rank(place)?, place))));
    candidates.sort_by_key(|&(rank, _)| rank);
    candidates.truncate(CANDIDATES_TRIED);
    candidates
        .into_iter()
        .map(|(_, place)| place)
        .find(|&place| {
            let mut drops = hits::find(place, blunders, FRAMES_TO_FIND_DROPS, budget);
            // A player who is deep in harm already cannot avoid the next hit.
            let is_first =
                |hit: &Hit| hits::read(place, &hit.earlier) <= hits::read(place, &hit.before);
            if word(place).is_some() && drops.iter().any(is_first) {
                drops.retain(is_first);
            }
            drops.truncate(DROPS_TRIED);
            let harms = (drops.iter())
                .filter(|hit| is_harm(hit, place, budget))
                .filter(|hit| word(place).is_some() || !runs_on(hit, place, budget));
            harms.count() * 3 > drops.len() * 2
        })
}

/// Whether it drops again at once. With no label, that is far more often a timer than a cascade.
fn runs_on(hit: &Hit, place: Place, budget: &Budget) -> bool {
    let mut take = Take::new(&hit.after, budget);
    take.hold(QUICKEST_SECOND_HIT, hit.held);
    (0..take.len()).any(|frame| hits::loss(place, &take, frame) > 0)
}

/// In how many scenes it drops, if it could be health.
fn drops_like_health(place: Place, blunders: &[Scene], is_named: bool) -> Option<usize> {
    let read = |console: &Console| console.view().byte_at(place);
    let values = || blunders.iter().map(|it| (read(&it.start), read(&it.end)));
    let drops = values().filter(|(start, end)| end < start).count();
    let rises = values().filter(|(start, end)| end > start).count();
    // A game begins with full health, and with a camera that has gone nowhere.
    let start = blunders.iter().map(|it| it.start.frame()).min()?;
    let early = blunders
        .iter()
        .filter(|it| it.start.frame() - start <= EARLY);
    let full = early.map(|it| read(&it.start)).max()?;
    // A byte that says what state the game is in has no steady way down.
    let steps = |from: u8, by: u8| {
        values().any(|step| Some(step) == from.checked_sub(by).map(|to| (from, to)))
    };
    let counts_down = || (1..=full / 2).any(|by| steps(full, by) && steps(full - by, by));
    let is_plausible =
        || FULL_HEALTH.contains(&full) && !SPRITE_PAGE.contains(&place.address.0) && counts_down();
    let could_be = (is_named || is_plausible())
        && (LEAST_DROPS.max(rises * 3 / 2)..blunders.len() / 2).contains(&drops);
    could_be.then_some(drops)
}

/// A clock drops whatever is pressed, ammunition only at a press, and a position comes back.
fn is_harm(hit: &Hit, place: Place, budget: &Budget) -> bool {
    let comes_with = |start: &Console, frames: u32, buttons| {
        let mut take = Take::new(start, budget);
        take.hold(frames as usize, buttons);
        (0..take.len()).any(|frame| hits::loss(place, &take, frame) > 0)
    };
    let approach = (hit.after.frame() - hit.earlier.frame()).0;
    let is_avoidable = [Buttons::LEFT, Buttons::RIGHT, Buttons::NONE]
        .into_iter()
        .any(|buttons| !comes_with(&hit.earlier, approach, buttons));
    let comes_back = [Buttons::LEFT, Buttons::RIGHT].into_iter().any(|buttons| {
        let mut take = Take::new(&hit.after, budget);
        take.hold(FRAMES_TO_COME_BACK, buttons);
        let value = |frame| hits::read(place, take.before(frame));
        let mut values = (0..take.len()).map(value).take_while(|&value| value > 0);
        values.any(|later| later > value(0))
    });
    is_avoidable && !comes_back && comes_with(&hit.before, 1, hit.held - Buttons::A - Buttons::B)
}

fn bytes() -> impl Iterator<Item = Place> {
    (0..RAM_SIZE as u16).map(|address| Address(address).into())
}
