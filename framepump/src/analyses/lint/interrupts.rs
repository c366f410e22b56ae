//! `nmi-clobber`: follows a register that a handler changed until it is used or replaced.

use super::{Check, findings::Findings, rules::Rule};
use crate::{
    formats::place::CodePlace,
    machines::machine::{
        View,
        step::{CpuState, Interrupt, Operation, Register, Step},
    },
    registers::STACK,
};

#[derive(Clone, Copy)]
struct Clobber {
    interrupt: Interrupt,
    register: Register,
    values: [u8; 2],
}

/// An interrupt that has not returned.
struct ActiveInterrupt {
    interrupt: Interrupt,
    state: CpuState,
    return_address: [u8; 2],
    registers: [Option<Clobber>; 3],
}

/// To move or push a value is not to use it: a routine may save a register that nobody needs.
pub(super) struct Clobbers {
    active: Vec<ActiveInterrupt>,
    registers: [Option<Clobber>; 3],
    stack: [Option<Clobber>; 256],
}

impl Default for Clobbers {
    fn default() -> Self {
        Self {
            active: Vec::new(),
            registers: [None; 3],
            stack: [None; 256],
        }
    }
}

impl Check for Clobbers {
    fn step(&mut self, step: &Step, view: View, findings: &mut Findings) {
        let top = usize::from(step.after.stack_pointer.max(step.before.stack_pointer));
        match (step.operation, step.transfer()) {
            (_, Some([from, to])) => self.registers[to as usize] = self.registers[from as usize],
            (Operation::PHA, _) => self.stack[top] = self.registers[Register::A as usize],
            (Operation::PLA, _) => self.registers[Register::A as usize] = self.stack[top].take(),
            (Operation::RTI, _) => self.return_from_interrupt(step, view),
            _ if self.registers.iter().any(Option::is_some) => self.check_uses(step, findings),
            _ => {}
        }
        if let Some(interrupt) = step.interrupt {
            // A handler that never returned has lost its place on the stack.
            self.active
                .retain(|active| active.state.stack_pointer > step.after.stack_pointer);
            self.active.push(ActiveInterrupt {
                interrupt,
                state: step.after,
                return_address: return_address(step.after, view),
                registers: std::mem::take(&mut self.registers),
            });
        }
    }
}

impl Clobbers {
    fn check_uses(&mut self, step: &Step, findings: &mut Findings) {
        for register in Register::ALL {
            let slot = &mut self.registers[register as usize];
            if let Some(Clobber {
                interrupt,
                register: changed,
                values: [old, new],
            }) = *slot
                && step.uses(register)
            {
                findings.add(Rule::NmiClobber, interrupt.handler, |symbols| {
                    format!(
                        "the {} handler returns with {changed:?} changed from ${old:02X} to ${new:02X}, \
                         and the interrupted code uses it at {}",
                        interrupt.name(),
                        CodePlace::new(step.site, symbols),
                    )
                });
                *slot = None;
            } else if step.loads(register) {
                *slot = None;
            }
        }
    }

    fn return_from_interrupt(&mut self, step: &Step, view: View) {
        let is_this =
            |active: &ActiveInterrupt| active.state.stack_pointer == step.after.stack_pointer;
        let Some(index) = self.active.iter().position(is_this) else {
            return;
        };
        let active = self
            .active
            .drain(index..)
            .next()
            .expect("it was just found");
        // One that returns to other code is switching tasks.
        let is_switch = active.return_address != return_address(step.after, view);
        self.registers = Register::ALL.map(|register| {
            let values = [active.state, step.after].map(|state| state.get(register));
            let interrupt = active.interrupt;
            let clobber = (values[0] != values[1]).then_some(Clobber {
                interrupt,
                register,
                values,
            });
            clobber
                .or(active.registers[register as usize])
                .filter(|_| !is_switch)
        });
    }
}

fn return_address(interrupted: CpuState, view: View) -> [u8; 2] {
    let at =
        |depth| usize::from(STACK.0) + usize::from(interrupted.stack_pointer.wrapping_sub(depth));
    [0, 1].map(|depth| view.ram()[at(depth)])
}
