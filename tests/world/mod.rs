//! What rooms hold: devices, hazards and bosses.

mod boss_fights;
mod boss_rules;
mod dash_targets;
pub(crate) mod devices;
mod hazards;
mod keys_and_chases;
mod room_design;
mod room_figures;
