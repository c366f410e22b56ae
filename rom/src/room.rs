//! Turns a room's text into its picture and the things that stand in it.

mod foes;
mod grid;
mod scenery;
mod tables;
mod things;

pub(crate) use grid::{COLUMNS, Grid, NAME_LENGTH, ROWS, TOP_ROW};
pub(crate) use scenery::Scenery;
pub(crate) use tables::table_list;
pub(crate) use things::{MAX_COINS, MAX_FLAGS, MAX_HAZARDS, MAX_SHOTS, Things};
