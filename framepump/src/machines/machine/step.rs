//! An instruction as the analyses see it.

pub(crate) use framepump_nes::{Access, AccessKind, Beam, Mode, Operation, decode};

use crate::{
    machines::bare_cpu::Registers,
    units::{Address, Cycles, Site},
};

/// An instruction that has run.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub(crate) site: Site,
    pub(crate) opcode: u8,
    pub(crate) operation: Operation,
    pub(crate) mode: Mode,
    /// The bytes after the opcode.
    pub(crate) operand: u16,
    /// The byte that the operand names, with RAM's and the PPU's mirrors folded.
    pub(crate) target: Option<Address>,
    /// The same if it read from there, and if it wrote there.
    pub(crate) read: Option<Address>,
    pub(crate) written: Option<Address>,
    /// That byte before, or the immediate operand. For a hardware register it is 0.
    pub(crate) value: u8,
    pub(crate) before: CpuState,
    /// Without the effects of `interrupt`.
    pub(crate) after: CpuState,
    /// Where the CPU went on, which is the handler if there was an interrupt.
    pub(crate) next: Address,
    /// With those of a DMA that the instruction before began, and without an interrupt's.
    pub(crate) cycles: Cycles,
    /// If this is not 0, the step stands for its instruction in so many laps of an idle loop. Its
    /// cycles are then those of all the laps, and its beams are before and after them all.
    pub(crate) skipped_laps: u32,
    /// An interrupt that was taken straight after.
    pub(crate) interrupt: Option<Interrupt>,
    /// The PPU as the instruction found it, and as it left it.
    pub(crate) beam: [Beam; 2],
}

#[derive(Clone, Copy)]
pub(crate) struct CpuState {
    pub(crate) a: u8,
    pub(crate) x: u8,
    pub(crate) y: u8,
    pub(crate) stack_pointer: u8,
    pub(super) carry: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Register {
    A,
    X,
    Y,
}

#[derive(Clone, Copy)]
pub(crate) struct Interrupt {
    pub(crate) is_nmi: bool,
    pub(crate) handler: Site,
}

impl Interrupt {
    pub(crate) const CYCLES: Cycles = Cycles(7);
    pub(crate) const PUSHES: u8 = 3;

    pub(crate) fn name(self) -> &'static str {
        if self.is_nmi { "NMI" } else { "IRQ" }
    }
}

impl Register {
    pub(crate) const ALL: [Self; 3] = [Self::A, Self::X, Self::Y];
}

impl CpuState {
    pub(crate) fn registers(self) -> Registers {
        let Self { a, x, y, carry, .. } = self;
        Registers { a, x, y, carry }
    }

    pub(crate) fn get(self, register: Register) -> u8 {
        [self.a, self.x, self.y][register as usize]
    }
}

impl Step {
    /// How many times the instruction ran.
    pub(crate) fn runs(&self) -> u32 {
        self.skipped_laps.max(1)
    }

    /// With those of the entry to its interrupt.
    pub(crate) fn all_cycles(&self) -> Cycles {
        Cycles(self.cycles.0 + self.interrupt.map_or(0, |_| Interrupt::CYCLES.0))
    }

    /// Whether more has now been pulled than was pushed since the stack pointer was at `level`.
    pub(crate) fn leaves_stack_above(&self, level: u8) -> bool {
        // A stack that began near 0 has wrapped.
        self.after.stack_pointer.wrapping_sub(level).cast_signed() > 0
    }

    pub(crate) fn begins_vblank(&self) -> bool {
        !self.beam[0].is_in_vblank && self.beam[1].is_in_vblank
    }

    /// The register that its address depends on.
    pub(crate) fn index(&self) -> Option<Register> {
        use Mode::*;
        match self.mode {
            ZeroX | AbsoluteX | IndirectX => Some(Register::X),
            ZeroY | AbsoluteY | IndirectY => Some(Register::Y),
            _ => None,
        }
    }

    /// From which register to which, if it only copies one.
    pub(crate) fn transfer(&self) -> Option<[Register; 2]> {
        use {Operation::*, Register::*};
        match self.operation {
            TAX => Some([A, X]),
            TAY => Some([A, Y]),
            TXA => Some([X, A]),
            TYA => Some([Y, A]),
            _ => None,
        }
    }

    /// Whether its result depends on a register. Transfers and pushes are not counted.
    pub(crate) fn uses(&self, register: Register) -> bool {
        use {Operation::*, Register::*};
        let is_data = match self.operation {
            ASL | LSR | ROL | ROR => register == A && self.mode == Mode::Accumulator,
            STA | ADC | SBC | AND | ORA | EOR | CMP => register == A,
            SLO | RLA | SRE | RRA | DCP | ISC | ANC | ALR | ARR => register == A,
            STX | CPX | INX | DEX | TXS => register == X,
            STY | CPY | INY | DEY => register == Y,
            SAX | AXS => register != Y,
            // `bit` is left out: it mostly serves to test bits 7 and 6, which do not depend on A.
            _ => false,
        };
        is_data || self.index() == Some(register)
    }

    /// Whether it fills a register from memory.
    pub(crate) fn loads(&self, register: Register) -> bool {
        use {Operation::*, Register::*};
        matches!(
            (self.operation, register),
            (LDA | LAX, A) | (LDX | LAX | TSX, X) | (LDY, Y)
        )
    }

    /// The byte that it wrote to its operand, if it is a plain store.
    #[inline]
    pub(crate) fn stored(&self) -> Option<u8> {
        self.written?;
        match self.operation {
            Operation::STA => Some(self.before.a),
            Operation::STX => Some(self.before.x),
            Operation::STY => Some(self.before.y),
            Operation::SAX => Some(self.before.a & self.before.x),
            _ => None,
        }
    }
}

pub(crate) fn instruction_size(opcode: u8) -> usize {
    decode(opcode).1.size()
}
