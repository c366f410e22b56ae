//! Drives the Dash cartridge on framepump.
