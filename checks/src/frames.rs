//! Plays whole frames of the cartridge on the bare console, and holds each to its time.

mod meter;
mod pilot;
mod profile;
mod run;
mod stress;

pub use meter::{Meter, Peak};
pub(crate) use pilot::follow_with;
pub use pilot::{follow, power_on};
pub use profile::{Profiler, Split};
pub use run::{Run, fresh_route};
pub use stress::{survey, tour};
