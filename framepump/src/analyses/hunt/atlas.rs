//! A snapshot for each place where the player has been, after Go-Explore
//! (<https://arxiv.org/abs/1901.10995>).
//!
//! Each scene is divided into cells. Play goes on from the cells that have been tried least, in the
//! scenes that have led to least. With a quantity to head toward, it also goes on from those where
//! that is highest, after IJON.

mod backdrops;
mod cell;
mod odds;
pub(super) mod scenes;

use std::{cmp::Reverse, collections::BTreeSet, sync::Arc};

use fastrand::Rng;
use rustc_hash::FxHashMap;

use self::{
    cell::Cell,
    odds::Odds,
    scenes::{SceneNumber, Scenes},
};
use super::{
    axes::{self, Axis},
    condition::Expression,
    run::{Run, Snapshot},
};

/// The range of the quantity that it heads toward is cut into at most so many rungs.
const MOST_RUNGS: usize = 128;
/// So many rungs above a cell make it twice as costly to try.
const RUNGS_TO_DOUBLE: f64 = 2.0;
/// The wear at which a high cell is no longer favoured.
const WORN_OUT: f64 = 8.0;

/// A scene, and a cell's column and row in it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Spot {
    pub(super) scene: SceneNumber,
    position: [u8; 2],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    InPlay {
        spot: Spot,
        rung: i64,
    },
    /// The one cell of a scene in which the pad has not moved the player.
    Waiting(SceneNumber),
}

#[derive(Default)]
pub(super) struct Atlas<'a> {
    scenes: Scenes,
    cells: Vec<(Key, Cell)>,
    indices: FxHashMap<Key, usize>,
    /// How often play has passed each place that has no cell, because the pad did nothing there.
    refusals: FxHashMap<Key, u32>,
    axes: [Option<Axis>; 2],
    toward: Option<&'a Expression>,
    /// A rung is 2 to this power high.
    rung_bits: u32,
    rungs: BTreeSet<i64>,
    by_novelty: Odds,
    by_height: Odds,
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

impl Key {
    fn scene(self) -> SceneNumber {
        match self {
            Self::InPlay { spot, .. } => spot.scene,
            Self::Waiting(scene) => scene,
        }
    }

    fn rung(self) -> Option<i64> {
        match self {
            Self::InPlay { rung, .. } => Some(rung),
            Self::Waiting(_) => None,
        }
    }
}

impl<'a> Atlas<'a> {
    pub(super) fn new(toward: Option<&'a Expression>) -> Self {
        Self {
            toward,
            ..Self::default()
        }
    }

    /// The snapshots that it holds.
    pub(super) fn len(&self) -> usize {
        self.cells.iter().map(|(_, cell)| cell.snapshots()).sum()
    }

    /// In bytes, without the snapshots.
    pub(super) fn size(&self) -> usize {
        (self.indices.capacity() + self.refusals.capacity()) * size_of::<(Key, usize)>()
            + self.cells.capacity() * size_of::<(Key, Cell)>()
    }

    /// `last` is the scene of the snapshot before, if that is known.
    pub(super) fn locate(&mut self, snapshot: &Snapshot, last: Option<SceneNumber>) -> Spot {
        let scene = self.scenes.recognise(snapshot.view(), last);
        self.spot(snapshot, scene)
    }

    /// The snapshot comes with the `origin` of the one before it. `run` counts the frames that it
    /// takes to try the pad.
    pub(super) fn observe(
        &mut self,
        mut snapshot: Snapshot,
        spot: Spot,
        run: &mut Run,
    ) -> Arc<Snapshot> {
        let key = self.key(&snapshot, spot.scene);
        let is_kept = self.pass(key, &snapshot) && axes::has_control(run, &snapshot, self.axes);
        self.scenes.enter(spot.scene, snapshot.origin, is_kept);
        let scene = self.scenes[spot.scene];
        if scene.is_a_room && (is_kept || self.indices.contains_key(&key)) {
            snapshot.origin = Some(spot.scene);
        }

        let (snapshot, waiting) = (Arc::new(snapshot), Key::Waiting(spot.scene));
        if is_kept {
            self.keep(key, &snapshot);
        } else if scene.cells == 0 && self.pass(waiting, &snapshot) {
            self.keep(waiting, &snapshot);
        }
        snapshot
    }

    /// Call between rounds.
    pub(super) fn revise(&mut self, axes: [Option<Axis>; 2]) {
        if std::mem::replace(&mut self.axes, axes) != axes {
            self.redraw();
        }
        while self.rungs.len() > MOST_RUNGS {
            self.rung_bits += 1;
            self.redraw();
        }
        let dullness = self.scenes.dullness();
        let cost = |(key, cell): &(Key, Cell)| Some(cell.wear() * dullness[key.scene().0]);
        self.by_novelty = Odds::of(self.cells.iter().map(cost));
        if self.toward.is_some() {
            let rungs = Vec::from_iter(self.rungs.iter().copied());
            let cost = |(key, cell): &(Key, Cell)| {
                let rung = key.rung()?;
                let above = rungs.len() - rungs.partition_point(|&other| other <= rung);
                Some(cell.wear() * (1.0 + above as f64 / RUNGS_TO_DOUBLE))
            };
            self.by_height = Odds::of(self.cells.iter().map(cost));
        }
    }

    pub(super) fn choose_by_novelty(&mut self, random: &mut Rng) -> Option<Choice> {
        let index = self.by_novelty.draw(random)?;
        Some(self.choose(index, random))
    }

    /// Gives nothing once the highest cells are worn out, since the way on may begin with a step back.
    pub(super) fn choose_by_height(&mut self, random: &mut Rng) -> Option<Choice> {
        let index = self.by_height.draw(random)?;
        (self.cells[index].1.wear() < WORN_OUT).then(|| self.choose(index, random))
    }

    /// Those in play, from the furthest back: rooms first, by the quantity that it heads toward,
    /// then by the rooms on the way, and then by the time that it takes to get there.
    pub(super) fn furthest_first(&self) -> Vec<&Arc<Snapshot>> {
        let mut cells = Vec::from_iter(self.cells.iter().filter(|(key, _)| key.rung().is_some()));
        cells.sort_by_cached_key(|(key, Cell { best, .. })| {
            let scene = self.scenes[key.scene()];
            Reverse((scene.is_a_room, self.height(best), scene.depth, best.length))
        });
        cells.into_iter().map(|(_, cell)| &cell.best).collect()
    }

    pub(super) fn forget_half(&mut self, random: &mut Rng) {
        self.cells.retain(|_| random.bool());
        self.redraw();
    }

    fn spot(&self, snapshot: &Snapshot, scene: SceneNumber) -> Spot {
        let cell = |axis: Axis| axis.cell(snapshot.ram());
        let position = self.axes.map(|axis| axis.map_or(0, cell));
        Spot { scene, position }
    }

    fn height(&self, snapshot: &Snapshot) -> i64 {
        let view = snapshot.view();
        (self.toward).map_or(0, |toward| toward.value(&|place| view.byte_at(place)))
    }

    fn key(&self, snapshot: &Snapshot, scene: SceneNumber) -> Key {
        Key::InPlay {
            spot: self.spot(snapshot, scene),
            rung: self.height(snapshot) >> self.rung_bits,
        }
    }

    /// Says whether the snapshot is wanted. A place that has been refused is asked for ever more seldom.
    fn pass(&mut self, key: Key, snapshot: &Snapshot) -> bool {
        if let Some(&index) = self.indices.get(&key) {
            return self.cells[index].1.pass(snapshot);
        }
        let refusals = self.refusals.entry(key).or_default();
        *refusals = refusals.saturating_add(1);
        refusals.is_power_of_two()
    }

    fn keep(&mut self, key: Key, snapshot: &Arc<Snapshot>) {
        match self.indices.get(&key) {
            Some(&index) => self.cells[index].1.take(snapshot),
            None => self.add(key, Cell::new(snapshot)),
        }
    }

    fn add(&mut self, key: Key, cell: Cell) {
        if let Some(rung) = key.rung() {
            self.rungs.insert(rung);
            self.scenes.add_cell(key.scene());
        }
        self.refusals.remove(&key);
        self.indices.insert(key, self.cells.len());
        self.cells.push((key, cell));
    }

    fn choose(&mut self, index: usize, random: &mut Rng) -> Choice {
        let (key, cell) = &mut self.cells[index];
        Choice {
            snapshot: cell.choose(random),
            is_in_play: key.rung().is_some(),
        }
    }

    /// Works out every key again. Of the cells that then share one, the first stays.
    fn redraw(&mut self) {
        (self.indices, self.refusals, self.rungs) = Default::default();
        self.scenes.remove_all_cells();
        for (key, cell) in std::mem::take(&mut self.cells) {
            let key = match key {
                Key::InPlay { spot, .. } => self.key(&cell.best, spot.scene),
                Key::Waiting(_) => key,
            };
            if !self.indices.contains_key(&key) {
                self.add(key, cell);
            }
        }
    }
}
