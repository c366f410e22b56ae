//! The state of the 6502 between two instructions.

use crate::{registers::STACK, units::Address};

/// All of the CPU's registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CpuRegisters {
    /// The next instruction.
    pub pc: Address,
    /// The accumulator.
    pub a: u8,
    /// The X register.
    pub x: u8,
    /// The Y register.
    pub y: u8,
    /// The low byte of the address that the next push writes.
    pub stack_pointer: u8,
    /// The flags, as an interrupt pushes them: N, V, 1, 0, D, I, Z and C from bit 7 down.
    pub status: u8,
}

impl CpuRegisters {
    pub(crate) const CARRY: u8 = 0x01;
    #[cfg(feature = "command")]
    pub(crate) const ZERO: u8 = 0x02;
    pub(crate) const IRQ_MASK: u8 = 0x04;
    #[cfg(feature = "command")]
    pub(crate) const DECIMAL: u8 = 0x08;
    #[cfg(feature = "command")]
    pub(crate) const NEGATIVE: u8 = 0x80;

    /// Moves the stack pointer as `jsr` would, and gives the writes that go with that.
    pub(crate) fn push_return_to(&mut self, address: Address) -> [(Address, u8); 2] {
        // `rts` adds one to the address that it pulls.
        address.0.wrapping_sub(1).to_be_bytes().map(|byte| {
            let top = STACK + self.stack_pointer.into();
            self.stack_pointer = self.stack_pointer.wrapping_sub(1);
            (top, byte)
        })
    }
}
