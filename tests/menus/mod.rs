//! All that is not play.

mod demo;
pub(crate) mod options;
mod passwords;
mod pause;
mod records;
mod screens;
