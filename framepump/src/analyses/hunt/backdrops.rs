//! Tells one room, or one stretch of a scrolling level, from another by its nametables.

use super::atlas::SceneNumber;
use crate::machines::machine::View;

const NAMETABLES: u16 = 0x2000;
/// It shares no factor with a row's 32 tiles, so the samples cover every column of all four tables.
const STRIDE: u16 = 7;
const SAMPLES: usize = 576;
/// A score or a few coins change fewer samples than this.
const LEAST_DIFFERENCE: usize = SAMPLES / 25;
const MOST_BACKDROPS: usize = 2_048;

type Backdrop = [u8; SAMPLES];

#[derive(Default)]
pub(super) struct Backdrops(Vec<Backdrop>);

impl Backdrops {
    /// Numbers them from 0, in the order in which they are met. `likely` is tried first.
    pub(super) fn recognise(&mut self, view: View, likely: Option<SceneNumber>) -> SceneNumber {
        let backdrop: Backdrop =
            std::array::from_fn(|sample| view.peek_video(NAMETABLES + sample as u16 * STRIDE));
        let difference = |&index: &usize| {
            let pairs = self.0[index].iter().zip(&backdrop);
            pairs.filter(|(known, seen)| known != seen).count()
        };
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
