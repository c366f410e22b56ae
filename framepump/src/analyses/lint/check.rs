//! What watches each instruction for some rules, and how such checks are joined.

use super::findings::Findings;
use crate::{
    machines::{
        console::Console,
        machine::{
            View,
            step::{Operation, Step},
        },
    },
    memory_map::{PRG_START, RAM_MIRRORS_END},
    registers::STACK,
};

/// Some rules, and what they must remember.
pub(super) trait Check {
    fn step(&mut self, step: &Step, view: View, findings: &mut Findings);

    fn end_frame(&mut self, _console: &Console, _findings: &mut Findings) {}

    fn end_run(&mut self, _findings: &mut Findings) {}
}

/// Two checks, one after the other. Unlike a list of boxes, this compiles to one function.
impl<First: Check, Second: Check> Check for (First, Second) {
    #[inline(always)]
    fn step(&mut self, step: &Step, view: View, findings: &mut Findings) {
        self.0.step(step, view, findings);
        self.1.step(step, view, findings);
    }

    fn end_frame(&mut self, console: &Console, findings: &mut Findings) {
        self.0.end_frame(console, findings);
        self.1.end_frame(console, findings);
    }

    fn end_run(&mut self, findings: &mut Findings) {
        self.0.end_run(findings);
        self.1.end_run(findings);
    }
}

/// A check that is spared the instructions that only work things out, which are most of them.
pub(super) struct OnEvents<Inner>(pub(super) Inner);

impl<Inner: Check> Check for OnEvents<Inner> {
    #[inline(always)]
    fn step(&mut self, step: &Step, view: View, findings: &mut Findings) {
        if is_an_event(step) {
            self.0.step(step, view, findings);
        }
    }

    fn end_frame(&mut self, console: &Console, findings: &mut Findings) {
        self.0.end_frame(console, findings);
    }

    fn end_run(&mut self, findings: &mut Findings) {
        self.0.end_run(findings);
    }
}

/// Whether it uses the hardware or the stack, jumps, runs outside ROM, or sees the PPU move on.
#[inline(always)]
fn is_an_event(step: &Step) -> bool {
    let [before, after] = step.beam;
    let is_of_note = step.target.is_some_and(|at| {
        let is_a_read_of_rom = at >= PRG_START && step.written.is_none();
        at.0 & 0xFF00 == STACK.0 || at.0 >= RAM_MIRRORS_END && !is_a_read_of_rom
    });
    is_of_note
        || step.before.stack_pointer != step.after.stack_pointer
        || step.interrupt.is_some()
        || matches!(step.operation, Operation::JMP | Operation::TXS)
        || step.site.offset.is_none()
        || (before.line, before.is_rendering) != (after.line, after.is_rendering)
}
