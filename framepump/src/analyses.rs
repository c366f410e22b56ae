//! Functions from a machine to a result. They print nothing, and write no file.

pub(crate) mod audit;
#[cfg(feature = "command")]
pub(crate) mod game;
#[cfg(feature = "command")]
pub(crate) mod hunt;
#[cfg(feature = "command")]
pub(crate) mod lint;
#[cfg(feature = "command")]
mod pilot;
#[cfg(feature = "command")]
pub(crate) mod profile;
pub(crate) mod search;
#[cfg(feature = "command")]
mod waits;
pub(crate) mod window;
