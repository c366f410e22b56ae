//! The commands, run as a user runs them. Those that need other programs are left to `crosscheck`.

mod dash_checks;
mod framepump_on_dash;
mod measure_on_dash;
