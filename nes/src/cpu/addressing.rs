//! The addressing modes, with the reads and writes that each makes and throws away.
//! <https://www.nesdev.org/wiki/CPU_addressing_modes>

use super::{Bus, Cpu, Execution, Notice, Outcome};

/// How an instruction finds its operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// `clc`
    Implied,
    /// `asl a`
    Accumulator,
    /// `lda #1`
    Immediate,
    /// `bne label`
    Relative,
    /// `lda $12`
    Zero,
    /// `lda $12,x`
    ZeroX,
    /// `ldx $12,y`
    ZeroY,
    /// `lda $1234`
    Absolute,
    /// `lda $1234,x`
    AbsoluteX,
    /// `lda $1234,y`
    AbsoluteY,
    /// `jmp ($1234)`
    Indirect,
    /// `lda ($12,x)`
    IndirectX,
    /// `lda ($12),y`
    IndirectY,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    Read,
    Write,
}

impl Mode {
    /// The bytes of an instruction, with its opcode.
    pub fn size(self) -> usize {
        match self {
            Self::Implied | Self::Accumulator => 1,
            Self::Absolute | Self::AbsoluteX | Self::AbsoluteY | Self::Indirect => 3,
            _ => 2,
        }
    }
}

/// The method that finds the address in a mode. It is chosen here, and not by a `match` that is
/// inlined into every opcode, which an unoptimised build takes gigabytes to compile.
macro_rules! method_of {
    (Zero) => {
        Self::zero
    };
    (ZeroX) => {
        Self::zero_x
    };
    (ZeroY) => {
        Self::zero_y
    };
    (Absolute) => {
        Self::absolute
    };
    (AbsoluteX) => {
        Self::absolute_x
    };
    (AbsoluteY) => {
        Self::absolute_y
    };
    (IndirectX) => {
        Self::indirect_x
    };
    (IndirectY) => {
        Self::indirect_y
    };
}
pub(super) use method_of;

/// One of those methods.
type Locate<E, B> = fn(&mut E, Access) -> Outcome<B, u16>;

impl<B: Bus> Execution<'_, B> {
    #[inline(always)]
    pub(super) fn load(
        &mut self,
        locate: Locate<Self, B>,
        operation: fn(&mut Cpu, u8),
    ) -> Outcome<B> {
        let address = locate(self, Access::Read)?;
        operation(self.cpu, self.bus.last_read(address)?);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn load_immediate(&mut self, operation: fn(&mut Cpu, u8)) -> Outcome<B> {
        let value = self.fetch()?;
        operation(self.cpu, value);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn store(&mut self, locate: Locate<Self, B>, value: u8) -> Outcome<B> {
        let address = locate(self, Access::Write)?;
        self.bus.write(address, value)
    }

    /// The old value is written back before the new one.
    #[inline(always)]
    pub(super) fn modify(
        &mut self,
        locate: Locate<Self, B>,
        operation: fn(&mut Cpu, u8) -> u8,
    ) -> Outcome<B> {
        let address = locate(self, Access::Write)?;
        let value = self.bus.read(address)?;
        self.bus.dummy_write(address, value)?;
        self.bus.write(address, operation(self.cpu, value))
    }

    #[inline(always)]
    pub(super) fn implied(&mut self, operation: impl FnOnce(&mut Cpu)) -> Outcome<B> {
        operation(self.cpu);
        self.idle()
    }

    /// For the opcodes whose result differs from one console to another.
    #[inline(always)]
    pub(super) fn unstable(&mut self) -> Outcome<B, &mut Self> {
        self.bus.notice(Notice::Unstable)?;
        Ok(self)
    }

    /// `sha`, `shx`, `shy` and `tas`. The value meets the address's high byte on its way out,
    /// unless DMA comes between, and takes that byte's place if the index crosses a page.
    /// <https://www.nesdev.org/wiki/CPU_unofficial_opcodes>
    #[inline(always)]
    pub(super) fn store_masked(
        &mut self,
        locate: Locate<Self, B>,
        index: u8,
        value: u8,
    ) -> Outcome<B> {
        let address = locate(self, Access::Write)?;
        let [_, base_high] = address.wrapping_sub(index.into()).to_le_bytes();
        let [low, high] = address.to_le_bytes();
        let masked = value & base_high.wrapping_add(1);
        let high = if high == base_high { high } else { masked };
        let value = if self.bus.was_halted() { value } else { masked };
        self.bus.write(u16::from_le_bytes([low, high]), value)
    }

    #[inline(always)]
    pub(super) fn zero(&mut self, _: Access) -> Outcome<B, u16> {
        Ok(self.fetch()?.into())
    }

    #[inline(always)]
    pub(super) fn zero_x(&mut self, _: Access) -> Outcome<B, u16> {
        self.index_zero_page(self.cpu.x)
    }

    #[inline(always)]
    pub(super) fn zero_y(&mut self, _: Access) -> Outcome<B, u16> {
        self.index_zero_page(self.cpu.y)
    }

    #[inline(always)]
    pub(super) fn absolute(&mut self, _: Access) -> Outcome<B, u16> {
        self.fetch_word()
    }

    #[inline(always)]
    pub(super) fn absolute_x(&mut self, access: Access) -> Outcome<B, u16> {
        let base = self.fetch_word()?;
        self.index(base, self.cpu.x, access)
    }

    #[inline(always)]
    pub(super) fn absolute_y(&mut self, access: Access) -> Outcome<B, u16> {
        let base = self.fetch_word()?;
        self.index(base, self.cpu.y, access)
    }

    #[inline(always)]
    pub(super) fn indirect_x(&mut self, _: Access) -> Outcome<B, u16> {
        let pointer = self.index_zero_page(self.cpu.x)?;
        self.read_pointer(pointer)
    }

    #[inline(always)]
    pub(super) fn indirect_y(&mut self, access: Access) -> Outcome<B, u16> {
        let pointer = self.fetch()?;
        let base = self.read_pointer(pointer.into())?;
        self.index(base, self.cpu.y, access)
    }

    #[inline(always)]
    fn index_zero_page(&mut self, index: u8) -> Outcome<B, u16> {
        let base = self.fetch()?;
        self.bus.dummy_read(base.into())?;
        Ok(base.wrapping_add(index).into())
    }

    /// The CPU reads before it has carried into the high byte. If that was wrong, or if it must
    /// write, it takes another cycle.
    #[inline(always)]
    fn index(&mut self, base: u16, index: u8, access: Access) -> Outcome<B, u16> {
        let address = base.wrapping_add(index.into());
        let uncarried = base & 0xFF00 | address & 0x00FF;
        if uncarried != address || access == Access::Write {
            self.bus.dummy_read(uncarried)?;
        }
        Ok(address)
    }

    /// A pointer's second byte comes from the same page as its first.
    #[inline(always)]
    pub(super) fn read_pointer(&mut self, address: u16) -> Outcome<B, u16> {
        let next = address & 0xFF00 | address.wrapping_add(1) & 0x00FF;
        let bytes = [self.bus.read(address)?, self.bus.read(next)?];
        Ok(u16::from_le_bytes(bytes))
    }
}
