//! Which scene has led to which, and so where the way on is likely to be.
//!
//! A scene is all that looks alike on screen. It is a room if the player can move about in it, and
//! otherwise a menu, a dialogue or the like. Each hangs from the room that play came to it from.

use std::{cmp::Reverse, ops::Index};

use super::backdrops::Backdrops;
use crate::machines::machine::View;

const CELLS_OF_A_ROOM: u32 = 6;
/// So many cells beyond a room make it twice as dull.
const CELLS_TO_DOUBLE: f64 = 4.0;
const MOST_CELLS_BEYOND: u32 = 400;
/// A room that play has left behind may have led nowhere itself. So the cells of all deeper rooms
/// count as beyond it too, though for less, since they may be in a dead end.
const DEEPER_CELLS_TO_ONE: u32 = 8;
const MOST_FOR_DEEPER_CELLS: u32 = 60;
/// How many times as dull as its room any other scene is.
const DULLNESS_OF_AN_ASIDE: f64 = 1.5;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::analyses::hunt) struct SceneNumber(pub(super) usize);

#[derive(Default)]
pub(super) struct Scenes {
    backdrops: Backdrops,
    all: Vec<Scene>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Scene {
    /// Those in which the pad moves the player.
    pub(super) cells: u32,
    /// It stays one if its cells are forgotten.
    pub(super) is_a_room: bool,
    parent: Option<SceneNumber>,
    /// The rooms on the way to it.
    pub(super) depth: u32,
}

impl Scenes {
    /// `likely` is tried first.
    pub(super) fn recognise(&mut self, view: View, likely: Option<SceneNumber>) -> SceneNumber {
        let number = self.backdrops.recognise(view, likely);
        if number.0 == self.all.len() {
            self.all.push(Scene::default());
        }
        number
    }

    /// A room's parent is settled. Any other scene takes a new one when it is played in.
    pub(super) fn enter(
        &mut self,
        number: SceneNumber,
        from: Option<SceneNumber>,
        is_played: bool,
    ) {
        let depth = from.map_or(0, |room| self[room].depth + 1);
        let scene = &mut self.all[number.0];
        if !scene.is_a_room && (is_played || scene.parent.is_none()) {
            (scene.parent, scene.depth) = (from, depth);
        }
    }

    pub(super) fn add_cell(&mut self, number: SceneNumber) {
        let scene = &mut self.all[number.0];
        scene.cells += 1;
        scene.is_a_room |= scene.cells >= CELLS_OF_A_ROOM;
    }

    pub(super) fn remove_all_cells(&mut self) {
        self.all.iter_mut().for_each(|scene| scene.cells = 0);
    }

    /// For each scene, how little it is likely to lead to, from 1 up.
    pub(super) fn dullness(&self) -> Vec<f64> {
        let mut rooms = Vec::from_iter(self.all.iter().enumerate().filter(|(_, it)| it.is_a_room));
        rooms.sort_by_key(|(_, room)| Reverse(room.depth));
        let (mut beyond, mut deeper) = (vec![0; self.all.len()], 0);
        let mut of_rooms = vec![1.0; self.all.len()];
        for level in rooms.chunk_by(|(_, one), (_, other)| one.depth == other.depth) {
            let for_deeper = MOST_FOR_DEEPER_CELLS.min(deeper / DEEPER_CELLS_TO_ONE);
            for &(index, room) in level {
                let cells = MOST_CELLS_BEYOND.min(beyond[index] + for_deeper);
                of_rooms[index] += f64::from(cells) / CELLS_TO_DOUBLE;
                if let Some(SceneNumber(parent)) = room.parent {
                    beyond[parent] += room.cells + beyond[index];
                }
                deeper += room.cells;
            }
        }
        let of_scene = |(index, scene): (usize, &Scene)| match scene.parent {
            Some(SceneNumber(room)) if !scene.is_a_room => of_rooms[room] * DULLNESS_OF_AN_ASIDE,
            _ => of_rooms[index],
        };
        self.all.iter().enumerate().map(of_scene).collect()
    }
}

impl Index<SceneNumber> for Scenes {
    type Output = Scene;

    fn index(&self, SceneNumber(index): SceneNumber) -> &Scene {
        &self.all[index]
    }
}
