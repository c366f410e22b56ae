//! RAM and ROM, with a fault in place of everything else.

use framepump_nes::{Cpu, Interrupts, Notice};

use crate::{
    memory_map::{RAM_MIRRORS_END, RAM_SIZE},
    units::Address,
};

pub(super) const PRG_START: u16 = 0x8000;
pub(super) const PRG_SIZE: usize = 0x8000;
/// Over 30 frames: no routine of a working game takes so long.
pub(in crate::machines) const CYCLE_LIMIT: u32 = 1_000_000;
const STACK: usize = 0x0100;
/// An instruction is fetched as four bytes at once, so ROM has three to spare at its end.
pub(super) type Prg = [u8; PRG_SIZE + 3];

/// All that a call can change, behind one pointer.
#[derive(Clone)]
pub(super) struct Board {
    pub(super) ram: [u8; RAM_SIZE],
    pub(super) writable: [bool; RAM_SIZE],
    /// Why the last call stopped short. It is left here so that the loop need not carry it.
    pub(super) fault: Fault,
}

/// A call has met a fault.
pub(super) struct Stop;

/// It makes none of the reads and writes that the CPU throws away, and only counts them.
pub(super) struct Bus<'a, T> {
    board: &'a mut Board,
    prg: &'a Prg,
    pub(super) wiring: T,
    pub(super) cycles: u32,
    /// As the instruction began.
    pc: u16,
    stack_pointer: u8,
    /// The bytes after the opcode that are yet to be fetched.
    operand: u32,
}

/// What else is on the bus. By default nothing is, so that hardware is a fault.
pub(super) trait Wiring {
    /// Hears the instruction's address, the byte's, its old value and its new one.
    fn hear_store(&mut self, pc: u16, address: u16, old: u8, new: u8);

    #[inline(always)]
    fn read(&mut self, _address: u16) -> Option<u8> {
        None
    }

    /// Whether anything took the write.
    #[inline(always)]
    fn write(&mut self, _address: u16, _value: u8) -> bool {
        false
    }
}

impl<T: FnMut(u16, u16, u8, u8)> Wiring for T {
    #[inline(always)]
    fn hear_store(&mut self, pc: u16, address: u16, old: u8, new: u8) {
        self(pc, address, old, new);
    }
}

#[derive(Clone, Copy)]
pub(super) enum Fault {
    Read(Address),
    Write(Address),
    Trespass(Address),
    Jam,
    Break,
    Unstable,
    NeverReturns,
}

impl<'a, T: Wiring> Bus<'a, T> {
    #[inline(always)]
    pub(super) fn new(board: &'a mut Board, prg: &'a Prg, wiring: T) -> Self {
        Self {
            board,
            prg,
            wiring,
            cycles: 0,
            pc: 0,
            stack_pointer: 0,
            operand: 0,
        }
    }

    #[inline(always)]
    fn stop<R>(&mut self, fault: Fault) -> Result<R, Stop> {
        cold();
        self.board.fault = fault;
        Err(Stop)
    }

    #[inline(always)]
    fn byte_at(&mut self, address: u16) -> Result<u8, Stop> {
        match address {
            ..RAM_MIRRORS_END => Ok(self.board.ram[usize::from(address) % RAM_SIZE]),
            PRG_START.. => Ok(self.prg[usize::from(address) % PRG_SIZE]),
            _ => match self.wiring.read(address) {
                Some(byte) => Ok(byte),
                None => self.stop(Fault::Read(Address(address))),
            },
        }
    }

    /// The opcode in the low byte, and what follows it above.
    #[inline(always)]
    fn instruction_at(&mut self, pc: u16) -> Result<u32, Stop> {
        if let Some(offset) = pc.checked_sub(PRG_START)
            && let Some(&bytes) = self.prg[usize::from(offset)..].first_chunk()
        {
            return Ok(u32::from_le_bytes(bytes));
        }
        cold();
        let opcode = self.byte_at(pc)?;
        let (low, high) = (
            self.byte_at(pc + 1).unwrap_or(0),
            self.byte_at(pc + 2).unwrap_or(0),
        );
        Ok(u32::from_le_bytes([opcode, low, high, 0]))
    }

    #[inline(always)]
    fn store(&mut self, index: usize, value: u8) {
        let old = std::mem::replace(&mut self.board.ram[index], value);
        self.wiring.hear_store(self.pc, index as u16, old, value);
    }
}

impl<T: Wiring> framepump_nes::Bus for Bus<'_, T> {
    type Stop = Stop;

    #[inline(always)]
    fn read(&mut self, address: u16) -> Result<u8, Stop> {
        self.cycles += 1;
        self.byte_at(address)
    }

    /// What has been pushed may always be written, whatever `writable` says.
    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) -> Result<(), Stop> {
        self.cycles += 1;
        if address >= RAM_MIRRORS_END {
            if self.wiring.write(address, value) {
                return Ok(());
            }
            return self.stop(Fault::Write(Address(address)));
        }
        let index = usize::from(address) % RAM_SIZE;
        if !self.board.writable[index] {
            cold();
            if !(STACK + usize::from(self.stack_pointer) + 1..STACK + 0x100).contains(&index) {
                return self.stop(Fault::Trespass(Address(index as u16)));
            }
        }
        self.store(index, value);
        Ok(())
    }

    #[inline(always)]
    fn fetch_opcode(&mut self, cpu: &Cpu) -> Result<u8, Stop> {
        let bytes = self.instruction_at(cpu.pc)?;
        self.cycles += 1;
        (self.pc, self.stack_pointer, self.operand) = (cpu.pc, cpu.stack_pointer, bytes >> 8);
        Ok(bytes as u8)
    }

    #[inline(always)]
    fn fetch_next(&mut self, _: u16) -> Result<u8, Stop> {
        self.cycles += 1;
        let byte = self.operand as u8;
        self.operand >>= 8;
        Ok(byte)
    }

    #[inline(always)]
    fn dummy_read(&mut self, _: u16) -> Result<(), Stop> {
        self.cycles += 1;
        Ok(())
    }

    #[inline(always)]
    fn dummy_write(&mut self, address: u16, _: u8) -> Result<(), Stop> {
        self.dummy_read(address)
    }

    #[inline(always)]
    fn push(&mut self, address: u16, value: u8) -> Result<(), Stop> {
        self.cycles += 1;
        self.store(usize::from(address) % RAM_SIZE, value);
        Ok(())
    }

    #[inline(always)]
    fn notice(&mut self, notice: Notice) -> Result<(), Stop> {
        match notice {
            // No loop can do without a jump, so only here is the time checked.
            Notice::Jump(_) if self.cycles > CYCLE_LIMIT => self.stop(Fault::NeverReturns),
            Notice::Jump(_) | Notice::Unmask => Ok(()),
            Notice::Break => self.stop(Fault::Break),
            Notice::Jam => self.stop(Fault::Jam),
            Notice::Unstable => self.stop(Fault::Unstable),
        }
    }

    /// Its users say when an interrupt comes, and it is always the NMI.
    #[inline(always)]
    fn interrupts(&self) -> Interrupts {
        Interrupts {
            nmi: true,
            irq: false,
        }
    }
}

/// Marks a path as unlikely.
#[cold]
fn cold() {}
