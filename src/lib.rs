//! Drives the Dash cartridge on framepump, a tick at a time, for this workspace's tests and xtask.
//! It is not published, and nothing outside the workspace should depend on it.

mod cart;
mod game;
mod places;
mod probe;
pub mod protection;
mod random_play;

pub use cart::{Cart, Machine, Mode};
pub use game::{Game, State};
pub use places::{Cell, Harm, Position};
pub use probe::{Probe, measure};
pub use random_play::RandomPlay;

/// The outcome of a check, or of a step of one.
pub type Check<T = ()> = Result<T, framepump::Failure>;
