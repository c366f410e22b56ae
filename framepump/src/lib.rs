//! Runs any NES ROM headless and measures its timing windows to the frame.
//!
//! A [`Rom`] runs on one of three machines: a whole [`Console`], a frame at a time; a
//! [`BareConsole`], which has no picture or sound and counts each frame's cycles; or a
//! [`BareCpu`], a routine at a time. All are read by label through [`Memory`].
//! A [`Search`] explores a game's input on the bare CPU.

mod audit;
mod bare_cpu;
mod buttons;
mod console;
mod debug_info;
mod emulator;
mod error;
mod failure;
mod files;
mod gif;
mod memory;
mod movie;
mod picture;
mod rom;
mod script;
mod search;
mod stepper;
mod symbols;
mod units;
mod watch;
mod window;

pub use crate::{
    audit::{AuditLine, Grace, audit},
    bare_cpu::{
        BareConsole, BareCpu, CallError, FrameWork, Instruction, RamWrite, Registers, Returned,
    },
    buttons::Buttons,
    console::{Console, PowerOnRam, SAMPLE_RATE, Sprite},
    error::{Error, Result},
    failure::Failure,
    gif::Gif,
    memory::{Location, Memory, RAM_SIZE},
    movie::Movie,
    picture::Picture,
    rom::Rom,
    script::Script,
    search::{Action, Coverage, Miss, Outcome, Problem, Reached, Search, Verdict},
    stepper::Stepper,
    symbols::Symbols,
    units::{Address, Cycles, Frames, Region, Ticks},
    window::{WindowFault, WindowReport, prove_window},
};
