//! The forgiveness windows, and the 6502 library that other games can use.

pub(crate) mod library;
mod overlapping_windows;
pub(crate) mod window_sizes;
