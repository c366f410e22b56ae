//! All that the CPU knows of the machine around it.

use super::Cpu;

/// Each read or write is one cycle. A bus needs only [`read`](Self::read) and
/// [`write`](Self::write). The other accesses are those two by default, and tell a bus what it may
/// leave out.
pub trait Bus {
    /// Why the bus would not go on with an instruction.
    type Stop;

    /// A byte of data.
    fn read(&mut self, address: u16) -> Result<u8, Self::Stop>;

    /// A byte of data.
    fn write(&mut self, address: u16, value: u8) -> Result<(), Self::Stop>;

    /// The first cycle of an instruction, which reads at `cpu.pc`.
    #[inline(always)]
    fn fetch_opcode(&mut self, cpu: &Cpu) -> Result<u8, Self::Stop> {
        self.read(cpu.pc)
    }

    /// The first or, after that, the second byte past the opcode.
    #[inline(always)]
    fn fetch_next(&mut self, address: u16) -> Result<u8, Self::Stop> {
        self.read(address)
    }

    /// A read that is the last cycle of its instruction.
    #[inline(always)]
    fn last_read(&mut self, address: u16) -> Result<u8, Self::Stop> {
        self.read(address)
    }

    /// A read whose byte is thrown away.
    #[inline(always)]
    fn dummy_read(&mut self, address: u16) -> Result<(), Self::Stop> {
        self.read(address).map(drop)
    }

    /// Puts back the byte that was just read. A write of the new one follows.
    #[inline(always)]
    fn dummy_write(&mut self, address: u16, value: u8) -> Result<(), Self::Stop> {
        self.write(address, value)
    }

    /// A write to the top of the stack.
    #[inline(always)]
    fn push(&mut self, address: u16, value: u8) -> Result<(), Self::Stop> {
        self.write(address, value)
    }

    /// Hears what the instruction is about to do, in time to stop it. This takes no cycle.
    #[inline(always)]
    fn notice(&mut self, _notice: Notice) -> Result<(), Self::Stop> {
        Ok(())
    }

    /// What was asking at the end of the cycle before the last, which is when the CPU looks.
    #[inline(always)]
    fn interrupts(&self) -> Interrupts {
        Interrupts::default()
    }

    /// The CPU has chosen the NMI's vector.
    #[inline(always)]
    fn acknowledge_nmi(&mut self) {}

    /// Whether DMA held up the last read.
    #[inline(always)]
    fn was_halted(&self) -> bool {
        false
    }
}

/// What an instruction can do that its reads and writes do not show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notice {
    /// It goes on at this address, and not at the next instruction.
    Jump(u16),
    /// It may clear the flag that masks IRQs.
    Unmask,
    /// It is `brk`.
    Break,
    /// It halts the CPU.
    Jam,
    /// Its result differs from one console to another.
    Unstable,
}

/// Which of the two lines are asking.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Interrupts {
    /// The PPU's, at vblank.
    pub nmi: bool,
    /// The APU's and the cartridge's.
    pub irq: bool,
}

/// The handler that the CPU went to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interrupt {
    /// By the vector at $FFFA.
    Nmi,
    /// By the vector at $FFFE.
    Irq,
}
