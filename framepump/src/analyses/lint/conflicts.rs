//! `bus-conflict`: on some boards the ROM answers a write too, and where the two differ a 0 wins.

use super::{
    Check,
    findings::Findings,
    rules::{Rule, Severity},
};
use crate::{
    formats::rom::{Board, CHR_BANK_SIZE, PRG_BANK_SIZE},
    machines::machine::{View, step::Step},
    memory_map::PRG_START,
};

/// The submapper by which a NES 2.0 header says that a discrete board has conflicts.
const WITH_CONFLICTS: u8 = 2;
const AXROM_NAMETABLE: u8 = 0x10;

pub(super) struct BusConflicts {
    /// The bits of the register that do something. A board without conflicts has none.
    bits: u8,
    /// It is only a warning where the header leaves open which kind the board is.
    severity: Severity,
}

impl BusConflicts {
    pub(super) fn new(board: Board) -> Self {
        let bank_bits = |size: usize, bank: usize| ((size / bank).next_power_of_two() - 1) as u8;
        let (prg, chr) = (board.prg_size, board.chr_size);
        let is_declared = board.submapper == Some(WITH_CONFLICTS);
        let is_likely = is_declared || board.submapper.unwrap_or(0) == 0;
        let bits = match board.mapper {
            2 | 180 if is_likely => bank_bits(prg, PRG_BANK_SIZE),
            3 if is_likely => bank_bits(chr, CHR_BANK_SIZE),
            7 if is_declared => bank_bits(prg, 2 * PRG_BANK_SIZE) | AXROM_NAMETABLE,
            11 => bank_bits(prg, 2 * PRG_BANK_SIZE) | bank_bits(chr, CHR_BANK_SIZE) << 4,
            30 if is_declared => u8::MAX,
            34 if is_likely && chr <= CHR_BANK_SIZE => bank_bits(prg, 2 * PRG_BANK_SIZE),
            66 => bank_bits(prg, 2 * PRG_BANK_SIZE) << 4 | bank_bits(chr, CHR_BANK_SIZE),
            _ => 0,
        };
        let severity = if is_declared {
            Severity::Error
        } else {
            Severity::Warning
        };
        Self { bits, severity }
    }
}

impl Check for BusConflicts {
    #[inline]
    fn step(&mut self, step: &Step, _: View, findings: &mut Findings) {
        let Some(address) = step.written.filter(|&at| at >= PRG_START) else {
            return;
        };
        let in_rom = step.value;
        let Some(value) = step
            .stored()
            .filter(|value| value & !in_rom & self.bits != 0)
        else {
            return;
        };
        let finding = findings.add(Rule::BusConflict, step.site, |_| {
            format!(
                "${value:02X} is written to {address}, where the ROM holds ${in_rom:02X}; \
                 a board with bus conflicts gets ${:02X}",
                value & in_rom
            )
        });
        if let Some(finding) = finding {
            finding.severity = self.severity;
        }
    }
}
