//! What rooms hold: devices, hazards and bosses.

mod boss_fights;
mod boss_rules;
pub(crate) mod devices;
mod hazards;
mod room_design;
