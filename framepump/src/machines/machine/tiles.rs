//! The background as tiles, for tests that read the screen.

use super::Machine;

pub(super) const ROWS: usize = 30;
pub(super) const TILE_SIZE: usize = 8;
const COLUMNS: u16 = 32;
const NEXT_NAMETABLE: u16 = 0x0400;

/// The tiles across the screen, or `None` where the background was off.
pub(crate) type TileRow = Option<[u8; COLUMNS as usize]>;

impl Machine {
    /// Which background tiles the last picture showed, through any scrolling and splits. Each row
    /// is taken as it was on its middle line.
    pub(crate) fn tiles(&self) -> [TileRow; ROWS] {
        let starts = match self {
            Self::Own(own) => std::array::from_fn(|row| {
                own.picture().first_tiles[row * TILE_SIZE + TILE_SIZE / 2]
            }),
            Self::Tetanes(tetanes) => tetanes.scrolls.starts,
        };
        let tile = |start: u16, column: usize| {
            let x = start % COLUMNS + column as u16;
            let address = (start - start % COLUMNS + x % COLUMNS) ^ (x / COLUMNS * NEXT_NAMETABLE);
            self.view().peek_video(address)
        };
        starts.map(|start| start.map(|start| std::array::from_fn(|column| tile(start, column))))
    }
}
