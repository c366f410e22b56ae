//! Runs NES ROMs headless and measures their timing windows to the frame.
//!
//! A [`Rom`] runs on one of three machines: a whole [`Console`], a frame at a time; a
//! [`BareConsole`], which has no picture or sound and counts each frame's cycles; or a
//! [`BareCpu`], a routine at a time. All are read by label through [`Memory`].
//! A [`Search`] explores a game's input on the bare CPU.

// What every layer uses.
mod buttons;
mod cpu_registers;
mod error;
mod files;
mod memory_map;
// Most of them are for lint.
#[cfg_attr(not(feature = "command"), expect(dead_code))]
mod registers;
mod spelling;
mod units;

// Each layer uses only those before it.
mod formats;

mod machines;

mod analyses;

// It lives in the library so that it can use more than the library promises.
#[cfg(feature = "command")]
mod command;

#[cfg(feature = "command")]
pub use crate::command::run_command;
pub use crate::{
    analyses::{
        audit::{AuditLine, Grace, audit},
        search::{Action, Coverage, Miss, Outcome, Problem, Reached, Search, Verdict},
        why::{MemoryWrite, why},
        window::{WindowFault, WindowReport, measure_window, prove_window},
        work::{Workload, measure_work},
    },
    buttons::Buttons,
    cpu_registers::CpuRegisters,
    error::{Error, Result},
    formats::{
        gif::Gif,
        movie::Movie,
        picture::Picture,
        power_on_ram::{Battery, PowerOnRam},
        rom::{Board, Mirroring, Rom},
        script::Script,
        symbols::Symbols,
    },
    machines::{
        bare_cpu::{
            BareConsole, BareCpu, CallError, FrameWork, Instruction, RamWrite, Registers, Returned,
        },
        console::{
            Console, SAMPLE_RATE, Sprite,
            watchpoints::{Trigger, Watchpoint, WatchpointHit},
        },
        failure::Failure,
        machine::{
            Emulator,
            state::{PpuState, SoundChannel},
        },
        memory::{Location, Memory},
        stepper::Stepper,
    },
    memory_map::RAM_SIZE,
    units::{Address, Cycles, Frames, Region, Ticks},
};
