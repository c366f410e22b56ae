//! What the checks share. It has no tests of its own.

pub(crate) mod faults;
pub(crate) mod play;
pub(crate) mod screen;
