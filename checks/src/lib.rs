//! Drives the Dash cartridge on framepump, a tick at a time, for this workspace's tests and commands.
//! It is not published, and nothing outside the workspace should depend on it.

mod cart;
pub mod determinism;
pub mod frames;
mod game;
pub mod null_strategies;
mod places;
mod probe;
pub mod probe_rooms;
mod random_play;
pub mod search;
pub mod windows;

pub use cart::{Cart, Machine, Mode, Room, load};
pub use game::{Game, State};
pub use places::{Cell, Harm, Position};
pub use probe::{Measurement, Probe, Size, measure};
pub use random_play::RandomPlay;

/// The outcome of a check, or of a step of one.
pub type Check<T = ()> = Result<T, framepump::Failure>;
