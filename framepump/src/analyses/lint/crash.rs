//! `crash`: the CPU has left the program. What it does next is only an echo of that.

use std::ops::Range;

use super::{Check, findings::Findings, rules::Rule};
use crate::{
    analyses::calls::CallStack,
    formats::place::CodePlace,
    machines::machine::{
        View,
        step::{Operation, Step},
    },
    memory_map::{RAM_MIRRORS_END, RESET_VECTOR},
    registers::STACK,
    units::{Address, Site},
};

/// The registers and the empty space after them. Some mappers have memory from $5000 on.
const NO_MEMORY: Range<Address> = Address(RAM_MIRRORS_END)..Address(0x5000);
/// A `brk` that is meant has code after its signature byte.
const ZEROS_THAT_ARE_DATA: u16 = 4;

/// What a byte of the stack was put there as.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Slot {
    /// A program may build a return address by itself, so this can stand for any of the others.
    Data,
    ReturnLow,
    ReturnHigh,
    Status,
}

pub(super) struct Crash {
    stack: [Slot; 256],
    calls: CallStack,
    last_jump: Option<Site>,
}

impl Default for Crash {
    fn default() -> Self {
        Self {
            stack: [Slot::Data; 256],
            calls: CallStack::default(),
            last_jump: None,
        }
    }
}

impl Check for Crash {
    #[inline]
    fn step(&mut self, step: &Step, view: View, findings: &mut Findings) {
        use Operation::*;
        if let Some(byte) = step.written.filter(|at| at.0 & 0xFF00 == STACK.0) {
            self.stack[usize::from(byte.0 & 0xFF)] = Slot::Data;
        }
        if NO_MEMORY.contains(&step.site.address) {
            self.report_arrival("the CPU runs where there is no memory", step, findings);
        }
        if step.before.stack_pointer != step.after.stack_pointer || step.interrupt.is_some() {
            self.check_stack(step, view, findings);
            self.follow_stack(step, view);
        }
        if matches!(step.operation, JMP | JSR | RTS) {
            self.last_jump = Some(step.site);
        }
    }
}

impl Crash {
    fn check_stack(&self, step: &Step, view: View, findings: &mut Findings) {
        use {Operation::*, Slot::*};
        let restarts = || {
            let reset = [RESET_VECTOR, RESET_VECTOR + 1].map(|at| view.peek(at));
            step.next == Address(u16::from_le_bytes(reset))
        };
        let is_in_zeros =
            || (0..ZEROS_THAT_ARE_DATA).all(|offset| view.peek(step.site.address + offset) == 0);
        let is_an_irq = step.interrupt.is_some_and(|interrupt| !interrupt.is_nmi);
        let cause = match step.operation {
            BRK if is_in_zeros() => {
                let cause = "the CPU runs into zeros, and takes them for `brk`";
                return self.report_arrival(cause, step, findings);
            }
            BRK if restarts() => {
                return self.report_arrival("a `brk` restarts the game", step, findings);
            }
            RTS if !self.holds(step, &[ReturnLow, ReturnHigh]) => {
                "`rts` returns to where nothing called, as the pushes and pulls before it do not pair up"
            }
            RTI if !self.holds(step, &[Status, ReturnLow, ReturnHigh]) => {
                "`rti` returns to where nothing was interrupted, as the pushes and pulls before it do not pair up"
            }
            _ if is_an_irq && restarts() => "an IRQ restarts the game, as both have one vector",
            _ => return,
        };
        findings.add(Rule::Crash, step.site, |symbols| {
            let routines = self.calls.routines(step.site, symbols).join(" < ");
            format!("{cause}; in {routines}")
        });
    }

    /// For a fault that lies in the way here, and not in this instruction.
    fn report_arrival(&self, cause: &str, step: &Step, findings: &mut Findings) {
        findings.add(Rule::Crash, step.site, |symbols| {
            let Some(jump) = self.last_jump else {
                return cause.to_owned();
            };
            format!(
                "{cause}; the last jump was at {}; in {}",
                CodePlace::new(jump, symbols),
                self.calls.routines(step.site, symbols).join(" < ")
            )
        });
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
