//! The background shows the room as the sim has it.
