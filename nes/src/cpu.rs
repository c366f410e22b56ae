//! The 6502 of the NES, which has no decimal mode. Every cycle is one read or one write.

mod addressing;
mod control;
mod opcodes;
mod operations;

/// All that the CPU knows of the console.
pub(crate) trait Bus {
    /// One cycle, after any that DMA takes.
    fn read(&mut self, address: u16) -> u8;

    /// One cycle.
    fn write(&mut self, address: u16, value: u8);

    /// What was asking at the end of the cycle before the last, which is when the CPU looks.
    fn interrupts(&self) -> Interrupts;

    fn acknowledge_nmi(&mut self);

    /// Whether DMA held up the last read.
    fn was_halted(&self) -> bool;
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Interrupts {
    pub(crate) nmi: bool,
    pub(crate) irq: bool,
}

#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Cpu {
    a: u8,
    x: u8,
    y: u8,
    stack_pointer: u8,
    pc: u16,
    flags: Flags,
    pub(crate) is_jammed: bool,
}

/// <https://www.nesdev.org/wiki/Status_flags>
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Flags {
    carry: bool,
    zero: bool,
    interrupt_disable: bool,
    decimal: bool,
    overflow: bool,
    negative: bool,
}

/// The CPU on a bus, for the length of one instruction.
struct Execution<'a, B> {
    cpu: &'a mut Cpu,
    bus: &'a mut B,
    /// Set by an instruction that looks for interrupts in a way of its own.
    polled: Option<bool>,
}

impl Cpu {
    /// Runs one instruction, and then enters any interrupt that it let in.
    pub(crate) fn step(&mut self, bus: &mut impl Bus) {
        if self.is_jammed {
            bus.read(0xFFFF);
            return;
        }
        let mut execution = Execution::new(self, bus);
        let opcode = execution.fetch();
        execution.execute(opcode);
        if execution.polled.unwrap_or_else(|| execution.poll()) {
            execution.interrupt();
        }
    }

    pub(crate) fn reset(&mut self, bus: &mut impl Bus) {
        self.is_jammed = false;
        Execution::new(self, bus).reset();
    }
}

impl Flags {
    /// Bit 5 is always pushed as 1, and bit 4 tells `brk` and `php` from an interrupt.
    fn to_byte(self, is_instruction: bool) -> u8 {
        let bits = [
            self.negative,
            self.overflow,
            true,
            is_instruction,
            self.decimal,
            self.interrupt_disable,
            self.zero,
            self.carry,
        ];
        bits.into_iter()
            .fold(0, |byte, bit| byte << 1 | u8::from(bit))
    }

    fn from_byte(byte: u8) -> Self {
        let bit = |number: u8| byte >> number & 1 == 1;
        Self {
            carry: bit(0),
            zero: bit(1),
            interrupt_disable: bit(2),
            decimal: bit(3),
            overflow: bit(6),
            negative: bit(7),
        }
    }
}

impl<'a, B: Bus> Execution<'a, B> {
    fn new(cpu: &'a mut Cpu, bus: &'a mut B) -> Self {
        Self {
            cpu,
            bus,
            polled: None,
        }
    }

    fn poll(&self) -> bool {
        let Interrupts { nmi, irq } = self.bus.interrupts();
        nmi || irq && !self.cpu.flags.interrupt_disable
    }

    fn fetch(&mut self) -> u8 {
        let byte = self.bus.read(self.cpu.pc);
        self.cpu.pc = self.cpu.pc.wrapping_add(1);
        byte
    }

    fn fetch_word(&mut self) -> u16 {
        u16::from_le_bytes([self.fetch(), self.fetch()])
    }

    /// A cycle with nothing to fetch still reads the next byte of code.
    fn idle(&mut self) {
        self.bus.read(self.cpu.pc);
    }
}
