//! The background and the sprites.

mod scenery;
mod sprites;
