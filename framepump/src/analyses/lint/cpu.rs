//! `cpu-jam`, `unofficial-opcode`, `stack-overflow` and `undeclared-ram`.

use rustc_hash::FxHashSet;

use super::{
    Check,
    findings::{Findings, Occurrence},
    header::declares_ram,
    rules::Rule,
};
use crate::{
    formats::{place::CodePlace, rom::Header},
    machines::{
        console::Console,
        machine::{
            View,
            step::{Interrupt, Operation, Step},
        },
    },
    registers::CARTRIDGE_RAM,
    units::{Address, Site},
};

const OFFICIAL_NOP: u8 = 0xEA;
const UNOFFICIAL_SBC: u8 = 0xEB;

#[derive(Default)]
pub(super) struct Opcodes {
    last_jump: Option<Site>,
}

impl Check for Opcodes {
    fn step(&mut self, step: &Step, _: View, findings: &mut Findings) {
        use Operation::*;
        let opcode = step.opcode;
        let is_unofficial = match step.operation {
            JAM => {
                findings.add(Rule::CpuJam, step.site, |symbols| {
                    let jump = self.last_jump.map(|site| CodePlace::new(site, symbols));
                    let jump = jump.map(|place| format!("; the last jump was at {place}"));
                    format!(
                        "opcode ${opcode:02X} halts the CPU until a reset{}",
                        jump.unwrap_or_default()
                    )
                });
                false
            }
            JMP | JSR | RTS | RTI | BRK => {
                self.last_jump = Some(step.site);
                false
            }
            NOP => opcode != OFFICIAL_NOP,
            SBC => opcode == UNOFFICIAL_SBC,
            ALR | ANC | ANE | ARR | AXS | DCP | ISC | LAS | LAX | RLA | RRA | SAX | SHA | SHX
            | SHY | SLO | SRE | TAS => true,
            _ => false,
        };
        if is_unofficial {
            let name = || format!("{:?}", step.operation).to_lowercase();
            findings.add(Rule::UnofficialOpcode, step.site, |_| {
                format!("opcode ${opcode:02X} (`{}`) is unofficial, and some clones and emulators lack it", name())
            });
        }
    }
}

#[derive(Default)]
pub(super) struct Stack {
    is_newly_set: bool,
    /// Fast uploads set the pointer to $FF, pull a buffer from $0100 on, and set it back.
    /// So a `pla` that wraps it straight after a `txs` is a fault only if no other `txs` comes.
    suspect: Option<Occurrence>,
}

impl Stack {
    const EMPTY: &str = "the stack pointer wraps from $FF to $00: more was pulled than pushed";
    const FULL: &str = "the stack pointer wraps from $00 to $FF: the stack is full";
}

impl Check for Stack {
    fn step(&mut self, step: &Step, _: View, findings: &mut Findings) {
        use Operation::*;
        let (before, after) = (step.before.stack_pointer, step.after.stack_pointer);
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
        // Once it has wrapped, the pulls that follow wrap it back.
        let is_an_echo = cause == Some(Self::EMPTY) && findings.has(Rule::StackOverflow);
        if let Some(cause) = cause.filter(|_| !is_an_echo) {
            findings.add(Rule::StackOverflow, step.site, |_| cause.to_owned());
        }
        if let Some(interrupt) = step.interrupt.filter(|_| after < Interrupt::PUSHES) {
            findings.add(Rule::StackOverflow, interrupt.handler, |_| {
                Self::FULL.to_owned()
            });
        }
    }

    fn end_frame(&mut self, _: &Console, findings: &mut Findings) {
        if let Some(pull) = self.suspect.take_if(|pull| pull.frame < findings.frame) {
            findings.add_past(Rule::StackOverflow, pull, Self::EMPTY.to_owned());
        }
    }
}

/// A write alone may be to a mapper or a debugger. Reading it back takes RAM.
pub(super) struct UndeclaredRam {
    is_declared: bool,
    written: FxHashSet<Address>,
}

impl UndeclaredRam {
    pub(super) fn new(header: &Header) -> Self {
        Self {
            is_declared: declares_ram(header),
            written: FxHashSet::default(),
        }
    }
}

impl Check for UndeclaredRam {
    fn step(&mut self, step: &Step, view: View, findings: &mut Findings) {
        if self.is_declared {
            return;
        }
        self.written.extend(
            step.written
                .filter(|address| CARTRIDGE_RAM.contains(address)),
        );
        let is_called = step.site.offset.is_some() && step.interrupt.is_none();
        let used = [step.read, Some(step.next).filter(|_| is_called)];
        for address in used
            .into_iter()
            .flatten()
            .filter(|address| CARTRIDGE_RAM.contains(address))
        {
            if self.written.contains(&address) && view.site(address).offset.is_none() {
                let finding = findings.add(Rule::UndeclaredRam, step.site, |symbols| {
                    let byte = symbols.describe(address);
                    format!("{byte} is written and read back, and the header declares no RAM there")
                });
                finding
                    .into_iter()
                    .for_each(|finding| finding.variable = Some(address));
            }
        }
    }
}
