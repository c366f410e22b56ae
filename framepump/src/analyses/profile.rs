//! Where the cycles go, and which lines never run.

pub(crate) mod coverage;
pub(crate) mod routines;
pub(crate) mod tally;
