//! The addressing modes, with the reads and writes that each makes and throws away.
//! <https://www.nesdev.org/wiki/CPU_addressing_modes>

use super::{Bus, Cpu, Execution};

#[derive(Clone, Copy)]
pub(super) enum Mode {
    Immediate,
    Zero,
    ZeroX,
    ZeroY,
    Absolute,
    AbsoluteX,
    AbsoluteY,
    IndirectX,
    IndirectY,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    Read,
    Write,
}

impl<B: Bus> Execution<'_, B> {
    pub(super) fn load(&mut self, mode: Mode, operation: fn(&mut Cpu, u8)) {
        let address = self.address(mode, Access::Read);
        let value = self.bus.read(address);
        operation(self.cpu, value);
    }

    pub(super) fn store(&mut self, mode: Mode, value: u8) {
        let address = self.address(mode, Access::Write);
        self.bus.write(address, value);
    }

    /// The old value is written back before the new one.
    pub(super) fn modify(&mut self, mode: Mode, operation: fn(&mut Cpu, u8) -> u8) {
        let address = self.address(mode, Access::Write);
        let value = self.bus.read(address);
        self.bus.write(address, value);
        self.bus.write(address, operation(self.cpu, value));
    }

    pub(super) fn implied(&mut self, operation: impl FnOnce(&mut Cpu)) {
        self.idle();
        operation(self.cpu);
    }

    /// `sha`, `shx`, `shy` and `tas`. The value meets the address's high byte on its way out,
    /// unless DMA comes between, and takes that byte's place if the index crosses a page.
    /// <https://www.nesdev.org/wiki/CPU_unofficial_opcodes>
    pub(super) fn store_unstably(&mut self, mode: Mode, value: u8) {
        let (base, index) = self.base_and_index(mode);
        let address = self.index(base, index, Access::Write);
        let ([_, base_high], [low, high]) = (base.to_le_bytes(), address.to_le_bytes());
        let masked = value & base_high.wrapping_add(1);
        let high = if high == base_high { high } else { masked };
        let value = if self.bus.was_halted() { value } else { masked };
        self.bus.write(u16::from_le_bytes([low, high]), value);
    }

    fn address(&mut self, mode: Mode, access: Access) -> u16 {
        match mode {
            Mode::Immediate => {
                let address = self.cpu.pc;
                self.cpu.pc = address.wrapping_add(1);
                address
            }
            Mode::Zero => self.fetch().into(),
            Mode::ZeroX => self.index_zero_page(self.cpu.x).into(),
            Mode::ZeroY => self.index_zero_page(self.cpu.y).into(),
            Mode::Absolute => self.fetch_word(),
            Mode::IndirectX => {
                let pointer = self.index_zero_page(self.cpu.x);
                self.read_pointer(pointer.into())
            }
            Mode::AbsoluteX | Mode::AbsoluteY | Mode::IndirectY => {
                let (base, index) = self.base_and_index(mode);
                self.index(base, index, access)
            }
        }
    }

    /// For the three modes whose index can cross a page.
    fn base_and_index(&mut self, mode: Mode) -> (u16, u8) {
        match mode {
            Mode::AbsoluteX => (self.fetch_word(), self.cpu.x),
            Mode::AbsoluteY => (self.fetch_word(), self.cpu.y),
            _ => {
                let pointer = self.fetch();
                (self.read_pointer(pointer.into()), self.cpu.y)
            }
        }
    }

    fn index_zero_page(&mut self, index: u8) -> u8 {
        let base = self.fetch();
        self.bus.read(base.into());
        base.wrapping_add(index)
    }

    /// The CPU reads before it has carried into the high byte. If that was wrong, or if it must
    /// write, it takes another cycle.
    fn index(&mut self, base: u16, index: u8, access: Access) -> u16 {
        let address = base.wrapping_add(index.into());
        let uncarried = base & 0xFF00 | address & 0x00FF;
        if uncarried != address || access == Access::Write {
            self.bus.read(uncarried);
        }
        address
    }

    /// A pointer's second byte comes from the same page as its first.
    pub(super) fn read_pointer(&mut self, address: u16) -> u16 {
        let next = address & 0xFF00 | address.wrapping_add(1) & 0x00FF;
        u16::from_le_bytes([self.bus.read(address), self.bus.read(next)])
    }
}
