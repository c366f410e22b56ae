//! Tells one room, or one stretch of a scrolling level, from another by the tiles on screen.
//!
//! Those off screen are left over from wherever the player has been, and would make one place many.

use super::scenes::SceneNumber;
use crate::machines::machine::View;

const NAMETABLES: u16 = 0x2000;
const NAMETABLE_SIZE: u16 = 0x400;
/// These and the next are in tiles.
const COLUMNS: u16 = 32;
const ROWS: u16 = 30;
/// The scroll is rounded down to a multiple of this, and only what shows at any such scroll counts.
const STRETCH: u16 = 8;
const TILES: usize = ((COLUMNS - STRETCH) * (ROWS - STRETCH)) as usize;
/// A score or a few coins change fewer tiles than this.
const LEAST_DIFFERENCE: usize = 20;
const TILE_SIZE: u16 = 8;
const MOST_BACKDROPS: usize = 2_048;

struct Backdrop {
    /// The column and the row of the first tile.
    corner: [u16; 2],
    tiles: [u8; TILES],
}

#[derive(Default)]
pub(super) struct Backdrops(Vec<Backdrop>);

impl Backdrops {
    /// Numbers them from 0, in the order in which they are met. `likely` is tried first.
    pub(super) fn recognise(&mut self, view: View, likely: Option<SceneNumber>) -> SceneNumber {
        let backdrop = Backdrop::of(view);
        let difference = |&index: &usize| self.0[index].difference_from(&backdrop);
        let is_alike = |index: &usize| difference(index) < LEAST_DIFFERENCE;
        let known = (likely.map(|SceneNumber(index)| index).filter(is_alike)).or_else(|| {
            let nearest = (0..self.0.len()).min_by_key(difference);
            nearest.filter(|index| is_alike(index) || self.0.len() == MOST_BACKDROPS)
        });
        SceneNumber(known.unwrap_or_else(|| {
            self.0.push(backdrop);
            self.0.len() - 1
        }))
    }
}

impl Backdrop {
    fn of(view: View) -> Self {
        let ppu = view.ppu();
        let corner =
            [ppu.scroll_x, ppu.scroll_y].map(|pixels| (pixels / TILE_SIZE / STRETCH + 1) * STRETCH);
        let tiles = std::array::from_fn(|tile| {
            let column = corner[0] + tile as u16 % (COLUMNS - STRETCH);
            let row = corner[1] + tile as u16 / (COLUMNS - STRETCH);
            let nametable = column / COLUMNS % 2 + row / ROWS % 2 * 2;
            view.peek_video(
                NAMETABLES + nametable * NAMETABLE_SIZE + row % ROWS * COLUMNS + column % COLUMNS,
            )
        });
        Self { corner, tiles }
    }

    fn difference_from(&self, other: &Self) -> usize {
        if self.corner != other.corner {
            return TILES;
        }
        let pairs = self.tiles.iter().zip(&other.tiles);
        pairs.filter(|(one, other)| one != other).count()
    }
}
