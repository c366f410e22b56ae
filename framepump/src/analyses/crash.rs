//! Tells when the CPU has left the program. What it does next is only an echo of that.

use std::ops::Range;

use super::calls::CallStack;
use crate::{
    error::{Error, Result},
    formats::{movie::Input, place::CodePlace, symbols::Symbols},
    machines::console::Console,
    machines::machine::{
        View,
        step::{Mode, Operation, Step, decode},
    },
    memory_map::{RAM_MIRRORS_END, RESET_VECTOR},
    registers::STACK,
    units::{Address, Site},
};

/// The registers and the empty space after them. Some mappers have memory from $5000 on.
const NO_MEMORY: Range<Address> = Address(RAM_MIRRORS_END)..Address(0x5000);
/// A `brk` that is meant has code after its signature byte.
const ZEROS_THAT_ARE_STRAY: u16 = 4;
/// A game can run through fewer, such as the padding before a routine, and be none the worse.
const ZEROS_THAT_ARE_DATA: u16 = 16;
/// Their return addresses fill the stack's page.
const CALLS_THAT_FILL_THE_STACK: u32 = 128;

/// What a byte of the stack was put there as.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Slot {
    /// A program may build a return address by itself, so this can stand for any of the others.
    Data,
    ReturnLow,
    ReturnHigh,
    Status,
}

/// It can begin at any instruction.
#[derive(Clone)]
pub(crate) struct CrashWatch {
    stack: [Slot; 256],
    calls: CallStack,
    last_jump: Option<Site>,
    calls_since_a_pull: u32,
}

#[derive(Clone)]
pub(crate) struct Crash {
    pub(crate) site: Site,
    /// A stray `brk` is not, if it returns to sound code.
    pub(crate) is_fatal: bool,
    cause: &'static str,
    /// If the fault lies in the way here, and not in this instruction.
    last_jump: Option<Site>,
    calls: CallStack,
}

impl Crash {
    /// The cause, with its call stack.
    pub(crate) fn describe(&self, symbols: &Symbols) -> String {
        let mut text = self.cause.to_owned();
        if let Some(jump) = self.last_jump {
            text += &format!("; the last jump was at {}", CodePlace::new(jump, symbols));
        }
        let mut routines = self.calls.routines(self.site, symbols);
        routines.dedup();
        format!("{text}; in {}", routines.join(" < "))
    }
}

impl Default for CrashWatch {
    fn default() -> Self {
        Self {
            stack: [Slot::Data; 256],
            calls: CallStack::default(),
            last_jump: None,
            calls_since_a_pull: 0,
        }
    }
}

impl CrashWatch {
    /// Plays a frame, and gives the first fatal crash in it. A jam is no error.
    pub(crate) fn play(&mut self, console: &mut Console, input: Input) -> Result<Option<Crash>> {
        if input.restart.is_some() {
            *self = Self::default();
        }
        let mut crash = None;
        let played = console.play_traced(input, |step, view| {
            if crash.is_none() {
                crash = self.follow(step, view).filter(|crash| crash.is_fatal);
            }
        });
        match played {
            Err(failure) if console.view().check_for_a_jam().is_ok() => {
                Err(Error::input(failure.message()))
            }
            _ => Ok(crash),
        }
    }

    #[inline]
    pub(crate) fn follow(&mut self, step: &Step, view: View) -> Option<Crash> {
        use Operation::*;
        if let Some(byte) = step.written.filter(|at| at.0 & 0xFF00 == STACK.0) {
            self.stack[usize::from(byte.0 & 0xFF)] = Slot::Data;
        }
        if NO_MEMORY.contains(&step.site.address) {
            return Some(self.arrival("the CPU runs where there is no memory", step));
        }
        let mut crash = None;
        if step.before.stack_pointer != step.after.stack_pointer || step.interrupt.is_some() {
            crash = self.check_stack(step, view);
            self.follow_stack(step, view);
        }
        if matches!(step.operation, JMP | JSR | RTS) {
            self.last_jump = Some(step.site);
        }
        crash
    }

    fn check_brk(&self, step: &Step, view: View) -> Option<Crash> {
        let is_in_zeros =
            |count| (0..count).all(|offset| view.peek(step.site.address + offset) == 0);
        let destination = view.address_at(step.next + 1);
        let cause = match decode(view.peek(step.next)) {
            _ if is_in_zeros(ZEROS_THAT_ARE_DATA) => {
                "the CPU runs into zeros, and takes them for `brk`"
            }
            _ if step.next == view.address_at(RESET_VECTOR) => "a `brk` restarts the game",
            (Operation::JMP, Mode::Absolute) if destination == step.next => {
                "a `brk` leads to a handler that never returns"
            }
            (first, _) if first == Operation::RTI || is_in_zeros(ZEROS_THAT_ARE_STRAY) => {
                return Some(Crash {
                    is_fatal: false,
                    ..self.arrival("a stray `brk` runs, and the game goes on", step)
                });
            }
            _ => return None,
        };
        Some(self.arrival(cause, step))
    }

    fn check_stack(&self, step: &Step, view: View) -> Option<Crash> {
        use {Operation::*, Slot::*};
        let is_an_irq = step.interrupt.is_some_and(|interrupt| !interrupt.is_nmi);
        let cause = match step.operation {
            BRK => return self.check_brk(step, view),
            JSR if self.calls_since_a_pull >= CALLS_THAT_FILL_THE_STACK => {
                "calls that never return have filled the stack"
            }
            RTS if !self.holds(step, &[ReturnLow, ReturnHigh]) => {
                "`rts` returns to where nothing called, as the pushes and pulls before it do not pair up"
            }
            RTI if !self.holds(step, &[Status, ReturnLow, ReturnHigh]) => {
                "`rti` returns to where nothing was interrupted, as the pushes and pulls before it do not pair up"
            }
            _ if is_an_irq && step.next == view.address_at(RESET_VECTOR) => {
                "an IRQ restarts the game, as both have one vector"
            }
            _ => return None,
        };
        Some(Crash {
            last_jump: None,
            ..self.arrival(cause, step)
        })
    }

    fn arrival(&self, cause: &'static str, step: &Step) -> Crash {
        Crash {
            site: step.site,
            is_fatal: true,
            cause,
            last_jump: self.last_jump,
            calls: self.calls.clone(),
        }
    }

    /// Whether the bytes that the instruction pulled could be these.
    fn holds(&self, step: &Step, wanted: &[Slot]) -> bool {
        (1..).zip(wanted).all(|(depth, &wanted)| {
            let slot = self.stack[usize::from(step.before.stack_pointer.wrapping_add(depth))];
            slot == wanted || slot == Slot::Data
        })
    }

    fn follow_stack(&mut self, step: &Step, view: View) {
        use {Operation::*, Slot::*};
        const INTERRUPT: &[Slot] = &[ReturnHigh, ReturnLow, Status];
        let pushed: &[Slot] = match step.operation {
            PHA | PHP => &[Data],
            JSR => &[ReturnHigh, ReturnLow],
            BRK => INTERRUPT,
            _ => &[],
        };
        match step.operation {
            JSR => self.calls_since_a_pull += 1,
            PLA | PLP | RTS | RTI | TXS => self.calls_since_a_pull = 0,
            _ => {}
        }
        self.push(step.before.stack_pointer, pushed);
        if step.interrupt.is_some() {
            self.push(step.after.stack_pointer, INTERRUPT);
        }
        self.calls.follow(step, view);
    }

    fn push(&mut self, stack_pointer: u8, slots: &[Slot]) {
        for (depth, &slot) in (0..).zip(slots) {
            self.stack[usize::from(stack_pointer.wrapping_sub(depth))] = slot;
        }
    }
}
