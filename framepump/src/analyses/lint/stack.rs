//! `stack-overflow`: the stack wraps, or grows into a buffer on its page.

use super::{
    Check,
    findings::{Findings, Occurrence},
    rules::Rule,
};
use crate::{
    formats::place::CodePlace,
    machines::{
        console::Console,
        machine::{
            View,
            step::{Interrupt, Operation, Step},
        },
    },
    registers::STACK,
    units::Site,
};

#[derive(Default)]
pub(super) struct Stack {
    is_newly_set: bool,
    /// Where the game began its stack. The bytes above are free, so a push may wrap into them and
    /// lose nothing. cc65's start-up begins it at 0.
    top: Option<u8>,
    /// Fast uploads set the pointer to $FF, pull a buffer from $0100 on, and set it back.
    /// So a `pla` that wraps it straight after a `txs` is a fault only if no other `txs` comes.
    suspect: Option<Occurrence>,
    has_wrapped: bool,
}

impl Stack {
    const EMPTY: &str = "the stack pointer wraps from $FF to $00: more was pulled than pushed";
    const FULL: &str = "the stack pointer wraps from $00 to $FF: the stack is full";

    /// Once a stack has begun in mid-page, a later `txs` is taken to aim at a buffer.
    fn is_begun_at(&self, pointer: u8) -> bool {
        let is_an_end = |pointer| matches!(pointer, 0 | u8::MAX);
        self.top
            .is_none_or(|top| is_an_end(top) && is_an_end(pointer))
    }

    fn report(&mut self, cause: &str, site: Site, findings: &mut Findings) {
        // The stack then lies across the page's end, and wraps at every call.
        if !std::mem::replace(&mut self.has_wrapped, true) {
            findings.add(Rule::StackOverflow, site, |_| cause.to_owned());
        }
    }
}

impl Check for Stack {
    fn step(&mut self, step: &Step, _: View, findings: &mut Findings) {
        use Operation::*;
        let pointer = step.after.stack_pointer;
        if step.operation == TXS && self.is_begun_at(pointer) {
            self.top = Some(pointer);
        }
        // How many bytes are free, less one.
        let above = u8::MAX - self.top.unwrap_or(u8::MAX);
        let [before, after] =
            [step.before, step.after].map(|cpu| cpu.stack_pointer.wrapping_add(above));
        let cause = match step.operation {
            TXS => {
                self.suspect = None;
                None
            }
            PLA if after < before && self.is_newly_set => {
                self.suspect = Some(findings.occurrence(step.site));
                None
            }
            PLA | PLP | RTS | RTI if after < before => Some(Self::EMPTY),
            PHA | PHP | JSR | BRK if after > before => Some(Self::FULL),
            _ => None,
        };
        self.is_newly_set = step.operation == TXS || self.is_newly_set && after == before;
        if let Some(cause) = cause {
            self.report(cause, step.site, findings);
        }
        if let Some(interrupt) = step.interrupt.filter(|_| after < Interrupt::PUSHES) {
            self.report(Self::FULL, interrupt.handler, findings);
        }
    }

    fn end_frame(&mut self, _: &Console, findings: &mut Findings) {
        if let Some(pull) = self.suspect.take_if(|pull| pull.frame < findings.frame) {
            findings.add_past(Rule::StackOverflow, pull, Self::EMPTY.to_owned());
        }
    }
}

/// Follows the bytes that the game keeps below the stack.
pub(super) struct Buffers {
    bytes: [Kept; 256],
    /// Since the last `txs`, nothing was called or returned from. Pushes then fill a buffer on purpose.
    is_aimed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kept {
    Nothing,
    Data,
    /// By a push there.
    Lost(Site),
}

impl Default for Buffers {
    fn default() -> Self {
        Self {
            bytes: [Kept::Nothing; 256],
            is_aimed: false,
        }
    }
}

impl Check for Buffers {
    #[inline]
    fn step(&mut self, step: &Step, _: View, findings: &mut Findings) {
        use Operation::*;
        let stack_pointer = step.before.stack_pointer;
        if let Some(address) = step.target.filter(|at| at.0 & 0xFF00 == STACK.0) {
            let [low, _] = address.0.to_le_bytes();
            let kept = &mut self.bytes[usize::from(low)];
            let is_below_the_stack = low <= stack_pointer;
            if let Kept::Lost(push) = *kept
                && step.read.is_some()
                && is_below_the_stack
            {
                let finding = findings.add(Rule::StackOverflow, push, |symbols| {
                    format!(
                        "the stack grows over {}, which is then read at {}",
                        symbols.describe(address),
                        CodePlace::new(step.site, symbols)
                    )
                });
                if let Some(finding) = finding {
                    finding.variable = Some(address);
                }
            }
            if step.written.is_some() {
                // Start-up code clears the whole page, and means to keep none of it.
                let is_data = is_below_the_stack && step.stored() != Some(0);
                *kept = if is_data { Kept::Data } else { Kept::Nothing };
            }
        }
        match step.operation {
            TXS => self.is_aimed = true,
            RTS | RTI => self.is_aimed = false,
            PHA | PHP if self.is_aimed => self.bytes[usize::from(stack_pointer)] = Kept::Nothing,
            PHA | PHP | JSR | BRK => {
                self.is_aimed = false;
                let pushes = stack_pointer.wrapping_sub(step.after.stack_pointer);
                self.push(stack_pointer, pushes, step.site);
            }
            _ => {}
        }
        if let Some(interrupt) = step.interrupt {
            self.push(
                step.after.stack_pointer,
                Interrupt::PUSHES,
                interrupt.handler,
            );
        }
    }
}

impl Buffers {
    fn push(&mut self, stack_pointer: u8, bytes: u8, site: Site) {
        for depth in 0..bytes {
            let kept = &mut self.bytes[usize::from(stack_pointer.wrapping_sub(depth))];
            if *kept == Kept::Data {
                *kept = Kept::Lost(site);
            }
        }
    }
}
