//! Builds the Dash cartridge.
