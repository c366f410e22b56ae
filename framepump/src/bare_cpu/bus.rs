//! RAM and ROM, with a fault in place of everything else.

use crate::{Address, RAM_SIZE, memory::RAM_MIRRORS_END};

pub(super) const STACK: usize = 0x0100;
pub(super) const PRG_START: u16 = 0x8000;
pub(super) const PRG_SIZE: usize = 0x8000;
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

pub(super) struct Bus<'a, T> {
    pub(super) board: &'a mut Board,
    pub(super) prg: &'a Prg,
    pub(super) wiring: T,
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

    /// Hears a read-modify-write instruction put a byte of ROM back, before it writes the new one.
    #[inline(always)]
    fn write_back(&mut self, _address: u16, _old: u8) {}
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

impl<T: Wiring> Bus<'_, T> {
    #[inline(always)]
    pub(super) fn stop(&mut self, fault: Fault) -> Stop {
        cold();
        self.board.fault = fault;
        Stop
    }

    /// The opcode in the low byte, and what follows it above.
    #[inline(always)]
    pub(super) fn fetch(&self, pc: u16) -> Option<u32> {
        let offset = usize::from(pc.checked_sub(PRG_START)?);
        Some(u32::from_le_bytes(*self.prg[offset..].first_chunk()?))
    }

    #[inline(always)]
    pub(super) fn fetch_from_ram(&mut self, pc: u16) -> Result<u32, Stop> {
        cold();
        let opcode = self.read(pc)?;
        let [low, high] = [pc + 1, pc + 2].map(|address| match address {
            ..RAM_MIRRORS_END | PRG_START.. => self.read(address).unwrap_or(0),
            _ => self.wiring.read(address).unwrap_or(0),
        });
        Ok(u32::from_le_bytes([opcode, low, high, 0]))
    }

    #[inline(always)]
    pub(super) fn read(&mut self, address: u16) -> Result<u8, Stop> {
        match address {
            ..RAM_MIRRORS_END => Ok(self.board.ram[usize::from(address) % RAM_SIZE]),
            PRG_START.. => Ok(self.prg[usize::from(address) % PRG_SIZE]),
            _ => {
                (self.wiring.read(address)).ok_or_else(|| self.stop(Fault::Read(Address(address))))
            }
        }
    }

    /// What has been pushed may always be written, whatever `writable` says.
    #[inline(always)]
    pub(super) fn write(
        &mut self,
        pc: u16,
        stack_pointer: u8,
        address: u16,
        value: u8,
    ) -> Result<(), Stop> {
        if address >= RAM_MIRRORS_END {
            if self.wiring.write(address, value) {
                return Ok(());
            }
            return Err(self.stop(Fault::Write(Address(address))));
        }
        let index = usize::from(address) % RAM_SIZE;
        if !self.board.writable[index] {
            cold();
            if !(STACK + usize::from(stack_pointer) + 1..STACK + 0x100).contains(&index) {
                return Err(self.stop(Fault::Trespass(Address(index as u16))));
            }
        }
        self.store(pc, index, value);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn store(&mut self, pc: u16, index: usize, value: u8) {
        let old = std::mem::replace(&mut self.board.ram[index], value);
        self.wiring.hear_store(pc, index as u16, old, value);
    }

    /// The 6502 takes the high byte from the same page.
    #[inline(always)]
    pub(super) fn read_pointer(&mut self, address: u16) -> Result<u16, Stop> {
        let next = address & 0xFF00 | address.wrapping_add(1) & 0x00FF;
        Ok(u16::from_le_bytes([self.read(address)?, self.read(next)?]))
    }
}

/// Marks a path as unlikely.
#[cold]
fn cold() {}
