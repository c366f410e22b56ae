//! RAM and ROM, with a fault in place of everything else.

use std::sync::Arc;

use crate::{Address, RAM_SIZE, memory::RAM_MIRRORS_END};

pub(super) const PRG_START: u16 = 0x8000;
pub(super) const PRG_SIZE: usize = 0x8000;

#[derive(Clone)]
pub(super) struct Bus {
    pub(super) ram: [u8; RAM_SIZE],
    pub(super) prg: Arc<[u8; PRG_SIZE]>,
    /// The core's bus cannot return an error, so it leaves one here.
    pub(super) fault: Option<Fault>,
    /// While tracing: the address, old value and new value of each write.
    pub(super) writes: Option<Vec<(Address, u8, u8)>>,
}

#[derive(Clone, Copy)]
pub(super) enum Fault {
    Read(Address),
    Write(Address),
    Jam,
    Break,
    NeverReturns,
}

impl mos6502::memory::Bus for Bus {
    #[inline]
    fn get_byte(&mut self, address: u16) -> u8 {
        match address {
            PRG_START.. => self.prg[usize::from(address) % PRG_SIZE],
            ..RAM_MIRRORS_END => self.ram[usize::from(address) % RAM_SIZE],
            _ => {
                self.fault.get_or_insert(Fault::Read(Address(address)));
                0
            }
        }
    }

    #[inline]
    fn set_byte(&mut self, address: u16, value: u8) {
        if address >= RAM_MIRRORS_END {
            self.fault.get_or_insert(Fault::Write(Address(address)));
            return;
        }
        let address = address % RAM_SIZE as u16;
        let old = std::mem::replace(&mut self.ram[usize::from(address)], value);
        if let Some(writes) = &mut self.writes {
            writes.push((Address(address), old, value));
        }
    }
}
