//! Harm, protection, and a new life.

mod checkpoints;
mod flicker;
mod hit_timing;
mod hurt_routine;
mod knockback;
mod protection;
mod rules;
