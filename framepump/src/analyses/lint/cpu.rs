//! `cpu-jam`, `unofficial-opcode` and `decimal-mode`.

use super::{Check, findings::Findings, rules::Rule};
use crate::{
    cpu_registers::CpuRegisters,
    formats::place::CodePlace,
    machines::machine::{
        View,
        step::{Operation, Step},
    },
    units::Site,
};

const OFFICIAL_NOP: u8 = 0xEA;
const UNOFFICIAL_SBC: u8 = 0xEB;

#[derive(Default)]
pub(super) struct Opcodes {
    last_jump: Option<Site>,
    /// Until it has, no sum needs a look at the flags.
    has_set_decimal: bool,
}

impl Check for Opcodes {
    fn step(&mut self, step: &Step, view: View, findings: &mut Findings) {
        use Operation::*;
        let opcode = step.opcode;
        self.has_set_decimal |= step.operation == SED;
        if self.has_set_decimal
            && matches!(step.operation, ADC | SBC)
            && view.registers().status & CpuRegisters::DECIMAL != 0
        {
            findings.add(Rule::DecimalMode, step.site, |_| {
                "a sum is made after `sed`, and the NES has no decimal mode, so it is binary".into()
            });
        }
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
