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
enum Access {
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

impl<B: Bus> Execution<'_, B> {
    #[inline(always)]
    pub(super) fn load(&mut self, mode: Mode, operation: fn(&mut Cpu, u8)) -> Outcome<B> {
        let value = if mode == Mode::Immediate {
            self.fetch()?
        } else {
            let address = self.address(mode, Access::Read)?;
            self.bus.last_read(address)?
        };
        operation(self.cpu, value);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn store(&mut self, mode: Mode, value: u8) -> Outcome<B> {
        let address = self.address(mode, Access::Write)?;
        self.bus.write(address, value)
    }

    /// The old value is written back before the new one.
    #[inline(always)]
    pub(super) fn modify(&mut self, mode: Mode, operation: fn(&mut Cpu, u8) -> u8) -> Outcome<B> {
        if mode == Mode::Accumulator {
            self.cpu.a = operation(self.cpu, self.cpu.a);
            return self.idle();
        }
        let address = self.address(mode, Access::Write)?;
        let value = self.bus.read(address)?;
        self.bus.dummy_write(address, value)?;
        self.bus.write(address, operation(self.cpu, value))
    }

    #[inline(always)]
    pub(super) fn implied(&mut self, operation: impl FnOnce(&mut Cpu)) -> Outcome<B> {
        operation(self.cpu);
        self.idle()
    }

    #[inline(always)]
    pub(super) fn load_unstably(&mut self, mode: Mode, operation: fn(&mut Cpu, u8)) -> Outcome<B> {
        self.bus.notice(Notice::Unstable)?;
        self.load(mode, operation)
    }

    /// `sha`, `shx`, `shy` and `tas`. The value meets the address's high byte on its way out,
    /// unless DMA comes between, and takes that byte's place if the index crosses a page.
    /// <https://www.nesdev.org/wiki/CPU_unofficial_opcodes>
    #[inline(always)]
    pub(super) fn store_unstably(&mut self, mode: Mode, value: u8) -> Outcome<B> {
        self.bus.notice(Notice::Unstable)?;
        let (base, index) = self.base_and_index(mode)?;
        let address = self.index(base, index, Access::Write)?;
        let ([_, base_high], [low, high]) = (base.to_le_bytes(), address.to_le_bytes());
        let masked = value & base_high.wrapping_add(1);
        let high = if high == base_high { high } else { masked };
        let value = if self.bus.was_halted() { value } else { masked };
        self.bus.write(u16::from_le_bytes([low, high]), value)
    }

    #[inline(always)]
    fn address(&mut self, mode: Mode, access: Access) -> Outcome<B, u16> {
        match mode {
            Mode::Zero => Ok(self.fetch()?.into()),
            Mode::ZeroX => self.index_zero_page(self.cpu.x),
            Mode::ZeroY => self.index_zero_page(self.cpu.y),
            Mode::Absolute => self.fetch_word(),
            Mode::IndirectX => {
                let pointer = self.index_zero_page(self.cpu.x)?;
                self.read_pointer(pointer)
            }
            _ => {
                let (base, index) = self.base_and_index(mode)?;
                self.index(base, index, access)
            }
        }
    }

    /// For the three modes whose index can cross a page.
    #[inline(always)]
    fn base_and_index(&mut self, mode: Mode) -> Outcome<B, (u16, u8)> {
        Ok(match mode {
            Mode::AbsoluteX => (self.fetch_word()?, self.cpu.x),
            Mode::AbsoluteY => (self.fetch_word()?, self.cpu.y),
            _ => {
                let pointer = self.fetch()?;
                (self.read_pointer(pointer.into())?, self.cpu.y)
            }
        })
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
