//! Searches Dash's rooms with framepump's engine: for a way through, and for anything unfair.

mod fight;
mod figures;
mod heuristic;
mod jitter;
mod prove;
mod reader;
mod routes;
mod solve;
mod stage;
mod terrain;

pub use figures::{Brawls, Corner, Figures, Flicker, Foes, Need, Summary};
pub use prove::{Promise, Prover};
pub use routes::{RouteFile, replay};
pub use solve::{Solution, solve, solve_showing};
pub use stage::{Progress, Stage};
