//! The score format.
