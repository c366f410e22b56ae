//! Runs any NES ROM headless and measures its timing windows to the frame.
//!
//! A [`Rom`] runs on one of three machines: a whole [`Console`], a frame at a time; a
//! [`BareConsole`], which has no picture or sound and counts each frame's cycles; or a
//! [`BareCpu`], a routine at a time. All are read by label through [`Memory`].
//! A [`Search`] explores a game's input on the bare CPU.

// The command lives in the library so that it can use more than the library promises.
#![cfg_attr(not(feature = "command"), allow(dead_code))]

mod audit;
mod bare_cpu;
mod buttons;
#[cfg(feature = "command")]
mod command;
mod console;
mod emulator;
mod error;
mod failure;
mod files;
mod gif;
mod memory;
mod movie;
mod picture;
mod registers;
mod rom;
mod script;
mod search;
mod spelling;
mod stepper;
mod symbols;
mod units;
mod watch;
mod window;

#[cfg(feature = "command")]
pub use crate::command::run_command;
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
