//! Searches Dash's rooms with framepump's engine: for a way through, and for anything unfair.

mod fight;
mod heuristic;
mod prove;
mod reader;
mod routes;
mod solve;
mod stage;
mod terrain;

pub use prove::{Promise, Prover};
pub use routes::{RouteFile, replay};
pub use solve::{Solution, solve};
pub use stage::{Progress, Stage};
