//! The 6502's registers, addressing modes and timing.
//!
//! Everything is inlined into one loop, so that the registers stay in the host's own.

use super::bus::{Bus, Fault, PRG_START, STACK, Stop, Wiring};
use crate::Registers;

/// Over 30 frames: no routine of a working game takes so long.
pub(super) const CYCLE_LIMIT: u32 = 1_000_000;
/// No code can lie here, so reaching it means that the routine has returned.
const RETURN_ADDRESS: u16 = 0x5FFF;

const CARRY: u8 = 0x01;
const ZERO: u8 = 0x02;
pub(super) const INTERRUPTS_OFF: u8 = 0x04;
pub(super) const DECIMAL: u8 = 0x08;
/// Set in the byte that `php` pushes.
const PUSHED: u8 = 0x30;
/// Of those two bits, the one that an interrupt leaves clear.
pub(super) const BREAK: u8 = 0x10;
pub(super) const OVERFLOW: u8 = 0x40;
const NEGATIVE: u8 = 0x80;

pub(super) struct Core<'a, T> {
    pub(super) bus: Bus<'a, T>,
    pub(super) a: u8,
    pub(super) x: u8,
    pub(super) y: u8,
    pub(super) stack_pointer: u8,
    /// The current instruction, until it is over.
    pub(super) pc: u16,
    /// The two bytes after its opcode.
    pub(super) operand: u16,
    pub(super) carry: bool,
    /// The last result. Z is set if its low byte is zero, and N if bit 7 of either byte is set.
    pub(super) result: u16,
    /// The overflow, decimal and interrupt flags.
    pub(super) flags: u8,
    pub(super) cycles: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Immediate,
    Accumulator,
    Zero,
    ZeroX,
    ZeroY,
    Absolute,
    AbsoluteX,
    AbsoluteY,
    IndirectX,
    IndirectY,
}

pub(super) type Done = Result<(), Stop>;

impl<'a, T: Wiring> Core<'a, T> {
    /// Runs a routine on an empty stack. An error gives the address of the instruction.
    #[inline(always)]
    pub(super) fn call(
        bus: Bus<'a, T>,
        routine: u16,
        registers: Registers,
    ) -> Result<(Registers, u32), u16> {
        // `rts` adds one to the address that it pulls.
        bus.board.ram[0x1FE..0x200].copy_from_slice(&(RETURN_ADDRESS - 1).to_le_bytes());
        let Registers { a, x, y, carry } = registers;
        let mut core = Self {
            bus,
            a,
            x,
            y,
            stack_pointer: 0xFD,
            pc: routine,
            operand: 0,
            carry,
            result: 1,
            flags: INTERRUPTS_OFF,
            cycles: 0,
        };
        loop {
            let bytes = match core.bus.fetch(core.pc) {
                Some(bytes) => bytes,
                None if core.pc == RETURN_ADDRESS => break,
                None => core.bus.fetch_from_ram(core.pc).map_err(|Stop| core.pc)?,
            };
            core.operand = (bytes >> 8) as u16;
            core.execute(bytes as u8).map_err(|Stop| core.pc)?;
        }
        let Self {
            a,
            x,
            y,
            carry,
            cycles,
            ..
        } = core;
        Ok((Registers { a, x, y, carry }, cycles))
    }

    /// An instruction of one byte and two cycles.
    #[inline(always)]
    pub(super) fn implied(&mut self, operation: impl FnOnce(&mut Self)) -> Done {
        operation(self);
        self.finish(1, 2)
    }

    #[inline(always)]
    pub(super) fn read(&mut self, mode: Mode, operation: impl FnOnce(&mut Self, u8)) -> Done {
        if mode == Mode::Immediate {
            operation(self, self.operand as u8);
            return self.finish(2, 2);
        }
        let (address, cycles, crosses_a_page) = self.locate(mode)?;
        let value = self.bus.read(address)?;
        operation(self, value);
        self.finish(mode.length(), cycles + u32::from(crosses_a_page))
    }

    #[inline(always)]
    pub(super) fn store(&mut self, mode: Mode, value: impl FnOnce(&Self) -> u8) -> Done {
        let (address, cycles, _) = self.locate(mode)?;
        self.bus
            .write(self.pc, self.stack_pointer, address, value(self))?;
        self.finish(mode.length(), cycles + u32::from(mode.may_cross_a_page()))
    }

    #[inline(always)]
    pub(super) fn modify(
        &mut self,
        mode: Mode,
        operation: impl FnOnce(&mut Self, u8) -> u8,
    ) -> Done {
        if mode == Mode::Accumulator {
            self.a = operation(self, self.a);
            return self.finish(1, 2);
        }
        let (address, cycles, _) = self.locate(mode)?;
        let value = self.bus.read(address)?;
        if address >= PRG_START {
            self.bus.wiring.write_back(address, value);
        }
        let value = operation(self, value);
        self.bus
            .write(self.pc, self.stack_pointer, address, value)?;
        self.finish(
            mode.length(),
            cycles + 2 + u32::from(mode.may_cross_a_page()),
        )
    }

    #[inline(always)]
    pub(super) fn branch(&mut self, is_taken: bool) -> Done {
        if !is_taken {
            return self.finish(2, 2);
        }
        let next = self.pc.wrapping_add(2);
        let target = next.wrapping_add_signed((self.operand as i8).into());
        self.jump(target, 3 + u32::from((target ^ next) > 0xFF))
    }

    /// No loop can do without a jump, so only here is the time checked.
    #[inline(always)]
    pub(super) fn jump(&mut self, target: u16, cycles: u32) -> Done {
        self.cycles += cycles;
        if self.cycles > CYCLE_LIMIT {
            return Err(self.bus.stop(Fault::NeverReturns));
        }
        self.pc = target;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn finish(&mut self, length: u16, cycles: u32) -> Done {
        self.pc = self.pc.wrapping_add(length);
        self.cycles += cycles;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn push(&mut self, value: u8) {
        self.bus
            .store(self.pc, STACK + usize::from(self.stack_pointer), value);
        self.stack_pointer = self.stack_pointer.wrapping_sub(1);
    }

    #[inline(always)]
    pub(super) fn pull(&mut self) -> u8 {
        self.stack_pointer = self.stack_pointer.wrapping_add(1);
        self.bus.board.ram[STACK + usize::from(self.stack_pointer)]
    }

    /// Sets N and Z from a value, and passes it on.
    #[inline(always)]
    pub(super) fn test(&mut self, value: u8) -> u8 {
        self.result = value.into();
        value
    }

    #[inline(always)]
    pub(super) fn is_zero(&self) -> bool {
        self.result as u8 == 0
    }

    #[inline(always)]
    pub(super) fn is_negative(&self) -> bool {
        self.result & 0x8080 != 0
    }

    #[inline(always)]
    pub(super) fn status(&self) -> u8 {
        let flag = |is_set, mask| if is_set { mask } else { 0 };
        self.flags
            | PUSHED
            | flag(self.carry, CARRY)
            | flag(self.is_zero(), ZERO)
            | flag(self.is_negative(), NEGATIVE)
    }

    #[inline(always)]
    pub(super) fn set_status(&mut self, status: u8) {
        self.flags = status & (OVERFLOW | DECIMAL | INTERRUPTS_OFF);
        self.carry = status & CARRY != 0;
        self.result = u16::from_le_bytes([!status & ZERO, status & NEGATIVE]);
    }

    /// The operand's address, the cycles of a read from it, and whether indexing crossed a page.
    #[inline(always)]
    fn locate(&mut self, mode: Mode) -> Result<(u16, u32, bool), Stop> {
        let operand = self.operand as u8;
        let zero_page = |index: u8| u16::from(operand.wrapping_add(index));
        let indexed = |base: u16, index: u8, cycles| {
            (
                base.wrapping_add(index.into()),
                cycles,
                (base as u8).checked_add(index).is_none(),
            )
        };
        Ok(match mode {
            Mode::Zero => (zero_page(0), 3, false),
            Mode::ZeroX => (zero_page(self.x), 4, false),
            Mode::ZeroY => (zero_page(self.y), 4, false),
            Mode::Absolute => (self.operand, 4, false),
            Mode::AbsoluteX => indexed(self.operand, self.x, 4),
            Mode::AbsoluteY => indexed(self.operand, self.y, 4),
            Mode::IndirectX => (self.bus.read_pointer(zero_page(self.x))?, 6, false),
            Mode::IndirectY => indexed(self.bus.read_pointer(zero_page(0))?, self.y, 5),
            Mode::Immediate | Mode::Accumulator => unreachable!("these have no address"),
        })
    }
}

impl Mode {
    #[inline(always)]
    fn length(self) -> u16 {
        if matches!(self, Self::Absolute | Self::AbsoluteX | Self::AbsoluteY) {
            3
        } else {
            2
        }
    }

    /// A write by such a mode always takes the cycle that a read takes only when it does.
    #[inline(always)]
    fn may_cross_a_page(self) -> bool {
        matches!(self, Self::AbsoluteX | Self::AbsoluteY | Self::IndirectY)
    }
}
