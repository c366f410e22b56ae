//! `nmi-clobber`: follows a register that a handler changed until it is used or replaced.

use rustc_hash::FxHashSet;

use super::{findings::Findings, rules::Rule};
use crate::{
    analyses::{listing::BRANCH_SIZE, waits::Activity},
    formats::{place::CodePlace, symbols::Symbols},
    machines::machine::{
        View,
        step::{CpuState, Interrupt, Operation, Register, Step},
    },
    memory_map::RESET_VECTOR,
    registers::STACK,
    units::Address,
};

#[derive(Clone, Copy)]
struct Clobber {
    interrupt: Interrupt,
    register: Register,
    values: [u8; 2],
    /// Whether a loop that waits had loaded the register, and so will again on its next lap.
    is_of_one_lap: bool,
}

/// An interrupt that has not returned.
struct ActiveInterrupt {
    interrupt: Interrupt,
    state: CpuState,
    return_address: [u8; 2],
    wait: Wait,
    registers: [Option<Clobber>; 3],
}

/// What a loop that waits has done since the game last worked.
#[derive(Default)]
struct Wait {
    has_begun: bool,
    has_loaded: [bool; 3],
    has_read: FxHashSet<Address>,
    /// Whether a handler writes what it reads. Any other small loop may be the game's whole work.
    is_for_the_handler: bool,
    /// A loop that stirs is known for a wait only as vblank begins, so its first lap went unseen.
    is_newly_found: bool,
}

impl Wait {
    #[inline]
    fn observe(&mut self, step: &Step, activity: Activity) {
        if activity != Activity::Working {
            self.has_begun = true;
            self.is_newly_found |= activity == Activity::FoundWaiting;
            self.has_read.extend(step.read);
            for register in Register::ALL {
                self.has_loaded[register as usize] |= step.loads(register);
            }
        } else if self.has_begun {
            *self = Self::default();
        }
    }

    fn reloads(&self, register: Register) -> bool {
        self.is_newly_found || self.is_for_the_handler && self.has_loaded[register as usize]
    }
}

/// To move or push a value is not to use it: a routine may save a register that nobody needs.
pub(super) struct Clobbers {
    active: Vec<ActiveInterrupt>,
    registers: [Option<Clobber>; 3],
    stack: [Option<Clobber>; 256],
    wait: Wait,
}

impl Default for Clobbers {
    fn default() -> Self {
        Self {
            active: Vec::new(),
            registers: [None; 3],
            stack: [None; 256],
            wait: Wait::default(),
        }
    }
}

impl Clobbers {
    #[inline]
    pub(super) fn step(
        &mut self,
        step: &Step,
        activity: Activity,
        view: View,
        findings: &mut Findings,
    ) {
        self.wait.observe(step, activity);
        if let Some((address, active)) = step.written.zip(self.active.last_mut()) {
            active.wait.is_for_the_handler |= active.wait.has_read.contains(&address);
        }
        let top = usize::from(step.after.stack_pointer.max(step.before.stack_pointer));
        match (step.operation, step.transfer()) {
            (_, Some([from, to])) => self.registers[to as usize] = self.registers[from as usize],
            (Operation::PHA, _) => self.stack[top] = self.registers[Register::A as usize],
            (Operation::PLA, _) => self.registers[Register::A as usize] = self.stack[top].take(),
            (Operation::RTI, _) => self.return_from_interrupt(step, view),
            _ if self.registers.iter().any(Option::is_some) => {
                self.check_uses(step, view, findings)
            }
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
                wait: std::mem::take(&mut self.wait),
                registers: std::mem::take(&mut self.registers),
            });
        }
    }

    fn check_uses(&mut self, step: &Step, view: View, findings: &mut Findings) {
        // Start-up code is written to take the registers as it finds them.
        if step.site.address == view.address_at(RESET_VECTOR) {
            self.registers = [None; 3];
        }
        for register in Register::ALL {
            let slot = &mut self.registers[register as usize];
            if let Some(Clobber {
                interrupt,
                register: changed,
                values: [old, new],
                is_of_one_lap,
            }) = *slot
                && step.uses(register)
            {
                let cause = |symbols: &Symbols| {
                    format!(
                        "the {} handler returns with {changed:?} changed from ${old:02X} to ${new:02X}, \
                         and the interrupted code uses it at {}",
                        interrupt.name(),
                        CodePlace::new(step.site, symbols),
                    )
                };
                if !is_of_one_lap && !is_a_wait_for_change(step, view) {
                    findings.add(Rule::NmiClobber, interrupt.handler, cause);
                    *slot = None;
                    continue;
                }
                let at = findings.occurrence(interrupt.handler);
                findings.add_warning(Rule::NmiClobber, at, |symbols| {
                    format!("{}, though only in a lap of a wait", cause(symbols))
                });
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
                is_of_one_lap: active.wait.reloads(register),
            });
            clobber
                .or(active.registers[register as usize])
                .filter(|_| !is_switch)
        });
        self.wait = Wait {
            is_newly_found: false,
            ..active.wait
        };
    }
}

/// Whether it is the `cmp` of `: cmp frames`, `beq :-`. Nearly any wrong value ends that loop just
/// as the right one does.
fn is_a_wait_for_change(step: &Step, view: View) -> bool {
    const BEQ: u8 = 0xF0;
    let size = step.mode.size() as u16;
    let back_to_it = (size + BRANCH_SIZE).wrapping_neg() as u8;
    let next = [size, size + 1].map(|offset| view.peek(step.site.address + offset));
    let compares = matches!(
        step.operation,
        Operation::CMP | Operation::CPX | Operation::CPY
    );
    compares && step.index().is_none() && next == [BEQ, back_to_it]
}

fn return_address(interrupted: CpuState, view: View) -> [u8; 2] {
    let at =
        |depth| usize::from(STACK.0) + usize::from(interrupted.stack_pointer.wrapping_sub(depth));
    [0, 1].map(|depth| view.ram()[at(depth)])
}
