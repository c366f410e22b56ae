//! The files that framepump reads and writes, and what they hold. Nothing here runs a game.

mod archive;
pub(crate) mod gif;
pub(crate) mod movie;
pub(crate) mod palette;
pub(crate) mod picture;
pub(crate) mod place;
pub(crate) mod power_on_ram;
pub(crate) mod rom;
pub(crate) mod script;
pub(crate) mod symbols;
