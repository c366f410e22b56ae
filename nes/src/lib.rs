//! An NES, exact to the CPU's cycle and the PPU's dot. It opens no file and starts no thread.
//!
//! [`Nes`] is plain data beside a shared ROM, so a clone is a snapshot. It holds no picture and no
//! sound: those go to the [`Outputs`] that the caller gives. [`Cpu`] also runs alone, on any [`Bus`].
//!
//! This is the inside of framepump, and any release may change it. Programs should use framepump's
//! `Console`.

#![forbid(unsafe_code)]

mod apu;
mod boards;
mod bus;
mod cartridge;
mod clock;
mod console;
mod cpu;
mod lockstep;
mod observer;
mod pads;
mod picture;
mod ppu;
mod region;
mod speaker;

pub use crate::{
    apu::Voice,
    boards::MAPPERS,
    bus::RAM_SIZE,
    cartridge::{Cartridge, RomError},
    clock::Cycle,
    console::{Nes, Outputs},
    cpu::{Bus, Cpu, Flags, Interrupt, Interrupts, Mode, Notice, Operation, decode},
    lockstep::Lockstep,
    observer::{Access, AccessKind, Beam, Executed, Observer, PpuEvent, SkippedLaps},
    pads::Pad,
    picture::Picture,
    ppu::PpuRegisters,
    region::Region,
    speaker::{SAMPLE_RATE, Speaker},
};
