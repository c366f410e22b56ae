//! An NES, exact to the CPU's cycle and the PPU's dot. It opens no file and starts no thread.
//!
//! [`Nes`] is plain data beside a shared ROM, so a clone is a snapshot. It holds no picture and no
//! sound: those go to a [`Recording`] if the caller gives one.

#![forbid(unsafe_code)]

mod apu;
mod boards;
mod bus;
mod cartridge;
mod console;
mod cpu;
mod dma;
mod pads;
mod ppu;
mod recording;
mod region;

pub use crate::{
    cartridge::{Cartridge, RomError},
    console::Nes,
    pads::Pad,
    recording::Recording,
    region::Region,
};
