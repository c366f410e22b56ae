//! All that is not play.

mod demo;
mod medal_code;
mod medals;
pub(crate) mod options;
mod passwords;
mod pause;
mod records;
mod screens;
