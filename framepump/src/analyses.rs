//! Functions from a machine to a result. They print nothing, and write no file.

pub(crate) mod audit;
#[cfg(feature = "command")]
pub(crate) mod breakdown;
pub(crate) mod calls;
#[cfg(feature = "command")]
mod crash;
#[cfg(feature = "command")]
pub(crate) mod game;
#[cfg(feature = "command")]
mod hang;
#[cfg(feature = "command")]
pub(crate) mod history;
#[cfg(feature = "command")]
pub(crate) mod hunt;
#[cfg(feature = "command")]
pub(crate) mod lint;
pub(crate) mod listing;
#[cfg(feature = "command")]
pub(crate) mod marks;
#[cfg(feature = "command")]
pub(crate) mod measure;
#[cfg(feature = "command")]
pub(crate) mod pilot;
#[cfg(feature = "command")]
pub(crate) mod profile;
pub(crate) mod search;
#[cfg(feature = "command")]
pub(crate) mod timeline;
#[cfg(feature = "command")]
pub(crate) mod trace;
mod waits;
pub(crate) mod why;
pub(crate) mod window;
pub(crate) mod work;
