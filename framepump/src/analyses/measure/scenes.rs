//! Finds varied moments of a game, among which are the events to measure.

use std::rc::Rc;

use fastrand::Rng;

use super::budget::Budget;
use crate::{
    analyses::hunt::wander,
    buttons::Buttons,
    formats::{movie::Input, place::Place},
    machines::console::Console,
    memory_map::RAM_SIZE,
};

const FRAMES_TO_WANDER: u64 = 40_000;
const FRAMES_TO_REPLAY: u64 = 15_000;
const FRAMES_TO_BLUNDER: u64 = 20_000;
const FRAMES_TO_WAIT: usize = 320;
const MOST_TAPS: usize = 12;
const TAP_FRAMES: usize = 4;
const SCENE_FRAMES: usize = 32;
/// A longer route has longer scenes, which bounds the memory.
const MOST_SCENES_IN_A_ROUTE: usize = 1_000;
const SCENES_IN_A_BLUNDER: usize = 10;
const SAMPLE_SIZE: usize = 128;
/// Long enough for a slow start and for input lag.
const FRAMES_TO_STEER: usize = 20;

/// A short stretch of play.
pub(super) struct Scene {
    pub(super) start: Rc<Console>,
    pub(super) inputs: Vec<Input>,
    pub(super) end: Rc<Console>,
    /// The least that each byte of RAM held.
    lowest: Box<[u8; RAM_SIZE]>,
}

impl Scene {
    fn play(start: &Rc<Console>, inputs: &[Input], budget: &Budget) -> Self {
        let mut end = Console::clone(start);
        let mut lowest = Box::new(*end.view().ram());
        for &input in inputs {
            budget.play(&mut end, input);
            for (least, &now) in lowest.iter_mut().zip(end.view().ram()) {
                *least = now.min(*least);
            }
        }
        Self {
            start: start.clone(),
            inputs: inputs.to_vec(),
            end: Rc::new(end),
            lowest,
        }
    }

    /// All of the lives may go and come back within one scene.
    pub(super) fn changes(&self, place: Place) -> bool {
        let [start, end] = [&self.start, &self.end].map(|it| it.view().byte_at(place));
        let lowest = self.lowest.get(usize::from(place.address.0));
        start != end || lowest.is_some_and(|&lowest| lowest < start)
    }
}

/// The scenes of `opening`, and of routes that go on from its end.
pub(super) fn explore(
    console: &Console,
    opening: Vec<Input>,
    random: Rng,
    budget: &Budget,
) -> Vec<Scene> {
    let mut scenes = Vec::new();
    let length = SCENE_FRAMES.max(opening.len() / MOST_SCENES_IN_A_ROUTE);
    let mut start = Rc::new(console.clone());
    for inputs in opening.chunks(length) {
        let scene = Scene::play(&start, inputs, budget);
        start = scene.end.clone();
        scenes.push(scene);
    }
    if opening.is_empty() {
        scenes = press_start(&start, budget).unwrap_or_default();
        start = scenes.last().map_or(start, |scene| scene.end.clone());
    }
    let frames = budget.share(FRAMES_TO_WANDER);
    budget.charge(frames);
    let mut routes = wander(&start, random, frames);
    // There is none if nothing moves, and this one then shows why.
    routes.push(vec![Input::default(); FRAMES_TO_WAIT]);
    scenes.extend(replay(&start, &routes, budget));
    scenes
}

/// Taps Start until the pad has control. An explorer would try the options on its way, and the
/// game is to be measured as it comes.
fn press_start(start: &Rc<Console>, budget: &Budget) -> Option<Vec<Scene>> {
    let mut tap = [Input::default(); 3 * SCENE_FRAMES];
    tap[SCENE_FRAMES..][..TAP_FRAMES].fill(Buttons::START.into());
    let mut scenes: Vec<Scene> = Vec::new();
    for _ in 0..MOST_TAPS {
        let from = scenes.last().map_or(start, |scene| &scene.end);
        let scene = Scene::play(from, &tap, budget);
        let has_begun = has_control(&scene.end, budget);
        scenes.push(scene);
        if has_begun {
            return Some(scenes);
        }
    }
    None
}

/// Routes often begin alike, and such scenes are played only once.
fn replay(start: &Rc<Console>, routes: &[Vec<Input>], budget: &Budget) -> Vec<Scene> {
    let allowance = budget.allow(FRAMES_TO_REPLAY);
    let mut scenes: Vec<Scene> = Vec::new();
    let mut parents: Vec<Option<usize>> = Vec::new();
    for route in routes.iter().take_while(|_| allowance.lasts()) {
        let mut parent = None;
        for inputs in route.chunks(SCENE_FRAMES) {
            let known = (0..scenes.len())
                .find(|&index| parents[index] == parent && scenes[index].inputs == inputs);
            if known.is_none() {
                let from = parent.map_or(start, |index| &scenes[index].end);
                scenes.push(Scene::play(from, inputs, budget));
                parents.push(parent);
            }
            parent = known.or(Some(scenes.len() - 1));
        }
    }
    scenes
}

/// Plays carelessly from states in play, since an explorer keeps the routes that avoid harm.
pub(super) fn blunder(
    in_play: &[Console],
    jump: Buttons,
    mut random: Rng,
    budget: &Budget,
) -> Vec<Scene> {
    let allowance = budget.allow(FRAMES_TO_BLUNDER);
    let mut scenes = Vec::new();
    for start in in_play.iter().cycle().take_while(|_| allowance.lasts()) {
        let (mut console, mut held) = (Rc::new(start.clone()), direction(&mut random));
        for _ in 0..SCENES_IN_A_BLUNDER {
            if random.u8(..3) == 0 {
                held = direction(&mut random);
            }
            let mut inputs = [Input::from(held); SCENE_FRAMES];
            if random.u8(..3) == 0 {
                inputs[..random.usize(1..SCENE_FRAMES)].fill((held | jump).into());
            }
            let scene = Scene::play(&console, &inputs, budget);
            console = scene.end.clone();
            scenes.push(scene);
        }
    }
    scenes
}

pub(super) fn direction(random: &mut Rng) -> Buttons {
    [Buttons::LEFT, Buttons::RIGHT, Buttons::NONE][random.usize(..3)]
}

/// Some of the scenes' ends, in an order of which any first part is spread over them all.
pub(super) fn sample(scenes: &[Scene]) -> Vec<&Console> {
    let spread = spread(scenes.iter().map(|scene| &*scene.end).collect());
    spread.into_iter().take(SAMPLE_SIZE).collect()
}

/// Puts items in such an order: the first, the middle one, those at the quarters, and so on.
pub(super) fn spread<T>(items: Vec<T>) -> Vec<T> {
    let mut numbered = Vec::from_iter(items.into_iter().enumerate());
    numbered.sort_by_key(|(index, _)| index.reverse_bits());
    numbered.into_iter().map(|(_, item)| item).collect()
}

/// Whether Left and Right lead to different pictures. In a demo or a pause they do not.
pub(super) fn has_control(console: &Console, budget: &Budget) -> bool {
    let [mut left, mut right] = [console.clone(), console.clone()];
    // A player who flickers may be missing from any one picture.
    let moves_a_sprite = (0..FRAMES_TO_STEER).any(|_| {
        budget.play(&mut left, Buttons::LEFT);
        budget.play(&mut right, Buttons::RIGHT);
        left.view().oam() != right.view().oam()
    });
    moves_a_sprite || left.picture() != right.picture()
}
