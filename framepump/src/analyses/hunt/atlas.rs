//! A snapshot for each place where the player has been, after Go-Explore
//! (<https://arxiv.org/abs/1901.10995>).
//!
//! A scene is a room or a stretch of a level, and is divided into cells. Play goes on from the cells
//! that have been tried least, in the scenes that have led to least. With a quantity to head toward,
//! it also goes on from those where that is highest, after IJON.

mod odds;

use std::{collections::BTreeSet, sync::Arc};

use fastrand::Rng;
use rustc_hash::FxHashMap;

use self::odds::Odds;
use super::{
    axes,
    backdrops::Backdrops,
    condition::Expression,
    run::{Run, Snapshot},
};
use crate::units::Frames;

/// In pixels.
const CELL_SIZE: u8 = 16;
/// The range of the quantity that it heads toward is cut into at most so many rungs.
const MOST_RUNGS: usize = 128;
/// A route replaces a cell's own if it is shorter by this much.
const WORTH_SAVING: Frames = Frames(20);
/// A snapshot may be doomed, so after so many tries a cell takes a second one, or a new second one.
const TRIES_OF_A_SNAPSHOT: u32 = 4;
/// So many cells in the scenes that a scene has led to count as much against it as one try.
const CELLS_BEYOND_A_TRY: u32 = 4;
const MOST_CELLS_BEYOND: u32 = 400;
/// So many passes through a cell count as much against it as one try.
const PASSES_A_TRY: u32 = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct SceneNumber(pub(super) usize);

/// A scene, and a cell's column and row in it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Spot {
    pub(super) scene: SceneNumber,
    position: [u8; 2],
}

/// Each scene also has a cell with no position, for a menu or a cut scene.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    InPlay { spot: Spot, rung: i64 },
    Waiting(SceneNumber),
}

pub(super) struct Atlas<'a> {
    backdrops: Backdrops,
    scenes: Vec<Scene>,
    cells: Vec<Cell>,
    indices: FxHashMap<Key, usize>,
    /// How often play has passed each place that has no cell, because the pad did nothing there.
    refusals: FxHashMap<Key, u32>,
    /// The indices into RAM of the player's X and Y.
    axes: Option<[usize; 2]>,
    toward: Option<&'a Expression>,
    rung_height: i64,
    rungs: BTreeSet<i64>,
    by_novelty: Odds,
    by_height: Odds,
}

#[derive(Clone, Default)]
struct Scene {
    has_been_played: bool,
    /// The scene from which play first came to it.
    parent: Option<SceneNumber>,
    depth: u32,
    /// In its children, and in theirs.
    cells_beyond: u32,
}

struct Cell {
    key: Key,
    /// By the shortest route.
    best: Arc<Snapshot>,
    second: Option<Arc<Snapshot>>,
    tries: u32,
    /// The tries that it had when it last took a snapshot.
    tries_before: u32,
    passes: u32,
}

/// Where to play on from.
pub(super) struct Choice {
    pub(super) snapshot: Arc<Snapshot>,
    pub(super) is_in_play: bool,
}

impl Spot {
    /// The same for all in a square of four cells.
    pub(super) fn roughly(self) -> Self {
        Self {
            position: self.position.map(|cell| cell / 2),
            ..self
        }
    }
}

impl<'a> Atlas<'a> {
    pub(super) fn new(toward: Option<&'a Expression>) -> Self {
        Self {
            backdrops: Backdrops::default(),
            scenes: Vec::new(),
            cells: Vec::new(),
            indices: FxHashMap::default(),
            refusals: FxHashMap::default(),
            axes: None,
            toward,
            rung_height: 1,
            rungs: BTreeSet::new(),
            by_novelty: Odds::default(),
            by_height: Odds::default(),
        }
    }

    /// The snapshots that it holds.
    pub(super) fn len(&self) -> usize {
        let seconds = self.cells.iter().filter(|cell| cell.second.is_some());
        self.cells.len() + seconds.count()
    }

    /// In bytes, without the snapshots.
    pub(super) fn size(&self) -> usize {
        (self.indices.capacity() + self.refusals.capacity()) * size_of::<(Key, usize)>()
            + self.cells.capacity() * size_of::<Cell>()
    }

    /// `last` is the scene of the snapshot before, if that is known.
    pub(super) fn locate(&mut self, snapshot: &Snapshot, last: Option<SceneNumber>) -> Spot {
        let scene = self.backdrops.recognise(snapshot.view(), last);
        if scene.0 == self.scenes.len() {
            self.scenes.push(Scene::default());
        }
        self.spot(snapshot, scene)
    }

    /// The snapshot's `origin` is that of the one before it. `run` is for trying the pad.
    pub(super) fn observe(
        &mut self,
        mut snapshot: Snapshot,
        spot: Spot,
        run: &mut Run,
    ) -> Arc<Snapshot> {
        let key = self.key(&snapshot, spot.scene);
        let is_wanted = match self.indices.get(&key) {
            Some(&index) => self.cells[index].pass(&snapshot),
            None => {
                let refusals = self.refusals.entry(key).or_default();
                *refusals = refusals.saturating_add(1);
                refusals.is_power_of_two()
            }
        };
        let is_kept = is_wanted && axes::has_control(run, &snapshot, self.axes);
        if is_kept && !self.scenes[spot.scene.0].has_been_played {
            let parent = snapshot.origin;
            self.scenes[spot.scene.0] = Scene {
                has_been_played: true,
                parent,
                depth: parent.map_or(0, |parent| self.scenes[parent.0].depth + 1),
                cells_beyond: 0,
            };
        }
        let has_been_played = self.scenes[spot.scene.0].has_been_played;
        if has_been_played {
            snapshot.origin = Some(spot.scene);
        }

        let snapshot = Arc::new(snapshot);
        let waiting = Key::Waiting(spot.scene);
        match self.indices.get(&key) {
            Some(&index) if is_kept => self.cells[index].take(&snapshot),
            None if is_kept => self.add(Cell::new(key, &snapshot)),
            _ if has_been_played => {}
            _ => match self.indices.get(&waiting) {
                Some(&index) if self.cells[index].pass(&snapshot) => {
                    self.cells[index].take(&snapshot)
                }
                Some(_) => {}
                None => self.add(Cell::new(waiting, &snapshot)),
            },
        }
        snapshot
    }

    /// Call between rounds.
    pub(super) fn revise(&mut self, axes: Option<[usize; 2]>) {
        if std::mem::replace(&mut self.axes, axes) != axes {
            self.redraw();
        }
        while self.rungs.len() > MOST_RUNGS {
            self.rung_height = self.rung_height.saturating_mul(2);
            self.redraw();
        }
        let costs = self.cells.iter().map(|cell| {
            let beyond = self.scenes[cell.scene().0]
                .cells_beyond
                .min(MOST_CELLS_BEYOND);
            Some(cell.wear() * (1.0 + f64::from(beyond) / f64::from(CELLS_BEYOND_A_TRY)))
        });
        self.by_novelty = Odds::of(costs);

        let rungs = Vec::from_iter(self.rungs.iter().copied());
        let costs = self
            .cells
            .iter()
            .filter(|_| self.toward.is_some())
            .map(|cell| {
                let Key::InPlay { rung, .. } = cell.key else {
                    return None;
                };
                let above = rungs.len() - rungs.partition_point(|&other| other <= rung);
                Some(cell.wear() * (1.0 + above as f64 / 2.0))
            });
        self.by_height = Odds::of(costs);
    }

    pub(super) fn choose_by_novelty(&mut self, random: &mut Rng) -> Option<Choice> {
        let index = self.by_novelty.draw(random)?;
        Some(self.cells[index].choose(random))
    }

    pub(super) fn choose_by_height(&mut self, random: &mut Rng) -> Option<Choice> {
        let index = self.by_height.draw(random)?;
        Some(self.cells[index].choose(random))
    }

    /// Those in play, from the furthest back: by the quantity that it heads toward, then by the
    /// scenes on the way, and then by the time that it takes to get there.
    pub(super) fn furthest_first(&self) -> Vec<&Arc<Snapshot>> {
        let in_play = |cell: &&Cell| matches!(cell.key, Key::InPlay { .. });
        let mut cells = Vec::from_iter(self.cells.iter().filter(in_play));
        cells.sort_by_cached_key(|cell| {
            let depth = self.scenes[cell.scene().0].depth;
            std::cmp::Reverse((self.height(&cell.best), depth, cell.best.length))
        });
        cells.into_iter().map(|cell| &cell.best).collect()
    }

    pub(super) fn forget_half(&mut self, random: &mut Rng) {
        self.cells.retain(|_| random.bool());
        self.cells.shrink_to_fit();
        self.redraw();
    }

    fn spot(&self, snapshot: &Snapshot, scene: SceneNumber) -> Spot {
        let cell = |index: usize| snapshot.ram()[index] / CELL_SIZE;
        let position = self.axes.map_or([0; 2], |axes| axes.map(cell));
        Spot { scene, position }
    }

    fn height(&self, snapshot: &Snapshot) -> i64 {
        let view = snapshot.view();
        (self.toward).map_or(0, |toward| toward.value(&|place| view.byte_at(place)))
    }

    fn key(&self, snapshot: &Snapshot, scene: SceneNumber) -> Key {
        Key::InPlay {
            spot: self.spot(snapshot, scene),
            rung: self.height(snapshot).div_euclid(self.rung_height),
        }
    }

    fn add(&mut self, cell: Cell) {
        if let Key::InPlay { spot, rung } = cell.key {
            self.refusals.remove(&cell.key);
            self.rungs.insert(rung);
            let mut scene = spot.scene;
            while let Some(parent) = self.scenes[scene.0].parent {
                self.scenes[parent.0].cells_beyond += 1;
                scene = parent;
            }
        }
        self.indices.insert(cell.key, self.cells.len());
        self.cells.push(cell);
    }

    /// Works out every key again. Of the cells that then share one, the first stays.
    fn redraw(&mut self) {
        (self.indices, self.refusals, self.rungs) = Default::default();
        for scene in &mut self.scenes {
            scene.cells_beyond = 0;
        }
        for mut cell in std::mem::take(&mut self.cells) {
            if let Key::InPlay { spot, .. } = cell.key {
                cell.key = self.key(&cell.best, spot.scene);
            }
            if !self.indices.contains_key(&cell.key) {
                self.add(cell);
            }
        }
    }
}

impl Cell {
    fn new(key: Key, snapshot: &Arc<Snapshot>) -> Self {
        Self {
            key,
            best: Arc::clone(snapshot),
            second: None,
            tries: 0,
            tries_before: 0,
            passes: 0,
        }
    }

    fn scene(&self) -> SceneNumber {
        match self.key {
            Key::InPlay { spot, .. } => spot.scene,
            Key::Waiting(scene) => scene,
        }
    }

    /// How little there is left to learn from it, from 1 up.
    fn wear(&self) -> f64 {
        1.0 + f64::from(self.tries) + f64::from(self.passes) / f64::from(PASSES_A_TRY)
    }

    /// Says whether it would take this snapshot.
    fn pass(&mut self, snapshot: &Snapshot) -> bool {
        self.passes = self.passes.saturating_add(1);
        let is_due = self.tries - self.tries_before >= TRIES_OF_A_SNAPSHOT;
        if is_due {
            self.tries_before = self.tries;
        }
        is_due || self.is_beaten_by(snapshot)
    }

    fn is_beaten_by(&self, snapshot: &Snapshot) -> bool {
        snapshot.length.0 + WORTH_SAVING.0 <= self.best.length.0
    }

    fn take(&mut self, snapshot: &Arc<Snapshot>) {
        match self.is_beaten_by(snapshot) {
            true => self.best = Arc::clone(snapshot),
            false => self.second = Some(Arc::clone(snapshot)),
        }
    }

    fn choose(&mut self, random: &mut Rng) -> Choice {
        self.tries += 1;
        let second = self.second.as_ref().filter(|_| random.bool());
        Choice {
            snapshot: Arc::clone(second.unwrap_or(&self.best)),
            is_in_play: matches!(self.key, Key::InPlay { .. }),
        }
    }
}
