//! What the pad does to the player.

mod chords;
mod dash;
mod edge_guard;
mod kept_presses;
mod movement;
mod upward_dash;
mod walls;
