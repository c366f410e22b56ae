//! The commands, run as a user runs them. Those that need other programs are left to `crosscheck`.

mod framepump_on_dash;
mod xtask;
