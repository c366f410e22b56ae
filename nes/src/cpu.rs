//! The 6502 of the NES, which has no decimal mode. Every cycle is one read or one write.
//!
//! All of it is inlined into its caller's loop, so that the registers stay in the host's own.

mod addressing;
mod bus;
mod control;
mod flags;
mod opcodes;
mod operations;

pub(crate) use self::control::RESET_VECTOR;
pub use self::{
    addressing::Mode,
    bus::{Bus, Interrupt, Interrupts, Notice},
    flags::Flags,
    opcodes::{Operation, decode},
};

/// The registers, which are all of the CPU's state between two instructions.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Cpu {
    /// The accumulator.
    pub a: u8,
    /// The X register.
    pub x: u8,
    /// The Y register.
    pub y: u8,
    /// The low byte of the address that the next push writes.
    pub stack_pointer: u8,
    /// The address of the next instruction.
    pub pc: u16,
    /// The status register.
    pub flags: Flags,
    /// Whether the opcode at `pc` has halted it until the next reset.
    pub is_jammed: bool,
}

/// The CPU on a bus, for the length of one instruction.
struct Execution<'a, B> {
    cpu: &'a mut Cpu,
    bus: &'a mut B,
    /// Set by an instruction that looks for interrupts in a way of its own.
    polled: Option<bool>,
}

type Outcome<B, T = ()> = Result<T, <B as Bus>::Stop>;

impl Cpu {
    /// Runs one instruction, and says whether it let an interrupt in. If the bus stops it, the
    /// program counter and the stack pointer go back, so that it can be run again.
    #[inline(always)]
    pub fn run_instruction<B: Bus>(&mut self, bus: &mut B) -> Result<bool, B::Stop> {
        let opcode = bus.fetch_opcode(self)?;
        let (pc, stack_pointer) = (self.pc, self.stack_pointer);
        self.pc = pc.wrapping_add(1);
        let mut execution = Execution::new(self, bus);
        match execution.execute(opcode) {
            Ok(()) => Ok(execution.polled.unwrap_or(execution.poll())),
            Err(stop) => {
                (self.pc, self.stack_pointer) = (pc, stack_pointer);
                Err(stop)
            }
        }
    }

    /// Goes to the handler of whichever interrupt the bus asks for.
    #[inline(always)]
    pub fn enter_interrupt<B: Bus>(&mut self, bus: &mut B) -> Result<Interrupt, B::Stop> {
        Execution::new(self, bus).interrupt()
    }

    pub(crate) fn reset<B: Bus>(&mut self, bus: &mut B) -> Outcome<B> {
        self.is_jammed = false;
        Execution::new(self, bus).reset()
    }
}

impl<'a, B: Bus> Execution<'a, B> {
    #[inline(always)]
    fn new(cpu: &'a mut Cpu, bus: &'a mut B) -> Self {
        Self {
            cpu,
            bus,
            polled: None,
        }
    }

    #[inline(always)]
    fn poll(&self) -> bool {
        let Interrupts { nmi, irq } = self.bus.interrupts();
        nmi || irq && !self.cpu.flags.masks_irq()
    }

    #[inline(always)]
    fn fetch(&mut self) -> Outcome<B, u8> {
        let byte = self.bus.fetch_next(self.cpu.pc)?;
        self.cpu.pc = self.cpu.pc.wrapping_add(1);
        Ok(byte)
    }

    #[inline(always)]
    fn fetch_word(&mut self) -> Outcome<B, u16> {
        Ok(u16::from_le_bytes([self.fetch()?, self.fetch()?]))
    }

    /// A cycle with nothing to fetch still reads the next byte of code.
    #[inline(always)]
    fn idle(&mut self) -> Outcome<B> {
        self.bus.fetch_next(self.cpu.pc).map(drop)
    }
}
