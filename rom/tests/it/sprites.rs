//! The sprite sheets.
