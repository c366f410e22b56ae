//! Turns a room's text into its picture and the things that stand in it.

mod grid;
mod scenery;
mod things;

pub(crate) use grid::{COLUMNS, Grid, NAME_LENGTH, ROWS, TOP_ROW};
pub(crate) use scenery::Scenery;
pub(crate) use things::{MAX_COINS, MAX_HAZARDS, Things};
