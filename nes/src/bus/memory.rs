//! A bus of RAM, ROM and the pads alone, on which the CPU runs freely while no chip is due.
//!
//! It stops an instruction that would touch anything else. Nothing of that instruction has then
//! happened that running it again, on the whole bus, would not do too.

use super::{Chips, RAM_SIZE};
use crate::{
    cartridge::{WORK_RAM, shortcuts::Windows},
    clock::Cycle,
    cpu::{Bus, Cpu, Notice},
    pads::{FIRST_PORT, Pads, SECOND_PORT},
};

const LONGEST_INSTRUCTION: u64 = 8;
const WORK_RAM_START: u16 = WORK_RAM.start;

struct MemoryBus<'a> {
    ram: &'a mut [u8; RAM_SIZE],
    cartridge: Windows<'a>,
    /// The bank that code last ran in, and its first address.
    code: &'a [u8],
    code_start: u16,
    /// The bytes after the opcode that are yet to be fetched.
    operand: u32,
    /// The byte of the last cycle, if that was a fetch. A pad leaves most of its bits as they are.
    open_bus: Option<u8>,
    /// The cycles until `end`, which the last instruction may pass.
    cycles_left: i32,
    end: Cycle,
    pads: &'a mut Pads,
    is_irq_waiting: bool,
}

struct Stop;

/// Runs instructions for about `most` cycles, or until one needs the whole bus.
#[inline(never)]
pub(crate) fn run_freely(registers: &mut Cpu, chips: &mut Chips, most: u64) {
    let allowed = chips
        .calm_cycles()
        .saturating_sub(LONGEST_INSTRUCTION)
        .min(most) as i32;
    let is_irq_waiting = chips.interrupts[0].irq;
    if allowed == 0 || registers.is_jammed || is_irq_waiting && !registers.flags.masks_irq() {
        return;
    }
    let mut bus = MemoryBus {
        ram: &mut chips.ram,
        cartridge: chips.cartridge.windows(),
        code: &[],
        code_start: 0,
        operand: 0,
        open_bus: None,
        cycles_left: allowed,
        end: chips.now + allowed as u64,
        pads: &mut chips.pads,
        is_irq_waiting,
    };
    let mut cpu = *registers;
    let mut cycles_left = allowed;
    while cycles_left > 0 && cpu.run_instruction(&mut bus).is_ok() {
        cycles_left = bus.cycles_left;
    }
    *registers = cpu;
    chips.now += (allowed - cycles_left) as u64;
}

#[cold]
fn stop<T>() -> Result<T, Stop> {
    Err(Stop)
}

impl MemoryBus<'_> {
    #[inline(always)]
    fn now(&self) -> Cycle {
        self.end.before(self.cycles_left)
    }

    #[inline(always)]
    fn code_in_bank(&self, address: u16) -> Option<[u8; 4]> {
        let offset = usize::from(address.wrapping_sub(self.code_start));
        self.code.get(offset..offset + 4)?.first_chunk().copied()
    }

    #[inline(always)]
    fn work_ram(&mut self, address: u16) -> Option<&mut u8> {
        self.cartridge
            .work_ram
            .get_mut(usize::from(address.wrapping_sub(WORK_RAM_START)))
    }

    #[inline(always)]
    fn is_memory(&mut self, address: u16) -> bool {
        !(0x2000..0x8000).contains(&address) || self.work_ram(address).is_some()
    }

    /// `jsr` can push over its own operand, so code near the stack is left to the whole bus.
    #[inline(always)]
    fn code_elsewhere(&mut self, address: u16) -> Option<[u8; 4]> {
        unlikely();
        let ram = match address {
            ..0x00FE | 0x0200..0x0800 => &self.ram[usize::from(address)..],
            WORK_RAM_START..0x8000 => self
                .cartridge
                .work_ram
                .get(usize::from(address - WORK_RAM_START)..)?,
            _ => {
                (self.code_start, self.code) = self.cartridge.bank_at(address)?;
                return self.code_in_bank(address);
            }
        };
        ram.first_chunk().copied()
    }
}

impl Bus for MemoryBus<'_> {
    type Stop = Stop;

    #[inline(always)]
    fn read(&mut self, address: u16) -> Result<u8, Stop> {
        (self.cycles_left, self.open_bus) = (self.cycles_left - 1, None);
        if address < 0x2000 {
            return Ok(self.ram[usize::from(address) % RAM_SIZE]);
        }
        match self.cartridge.read_rom(address) {
            Some(byte) => Ok(byte),
            None => self.work_ram(address).map_or_else(stop, |byte| Ok(*byte)),
        }
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) -> Result<(), Stop> {
        self.cycles_left -= 1;
        let byte = match address {
            ..0x2000 => &mut self.ram[usize::from(address) % RAM_SIZE],
            FIRST_PORT => {
                unlikely();
                self.pads.write_strobe(value, self.now());
                return Ok(());
            }
            _ => self.work_ram(address).map_or_else(stop, Ok)?,
        };
        *byte = value;
        Ok(())
    }

    /// The whole instruction is fetched at once, with the byte after it. So the next one begins in
    /// memory too.
    #[inline(always)]
    fn fetch_opcode(&mut self, cpu: &Cpu) -> Result<u8, Stop> {
        self.cycles_left -= 1;
        let bytes = u32::from_le_bytes(match self.code_in_bank(cpu.pc) {
            Some(bytes) => bytes,
            None => self.code_elsewhere(cpu.pc).ok_or(Stop)?,
        });
        self.operand = bytes >> 8;
        Ok(bytes as u8)
    }

    #[inline(always)]
    fn fetch_next(&mut self, _: u16) -> Result<u8, Stop> {
        self.cycles_left -= 1;
        let byte = self.operand as u8;
        (self.operand, self.open_bus) = (self.operand >> 8, Some(byte));
        Ok(byte)
    }

    #[inline(always)]
    fn last_read(&mut self, address: u16) -> Result<u8, Stop> {
        let open_bus = self.open_bus;
        match (self.read(address), address, open_bus) {
            (Err(Stop), FIRST_PORT | SECOND_PORT, Some(open_bus)) => {
                Ok(self.pads.read(address, open_bus, self.now()))
            }
            (outcome, ..) => outcome,
        }
    }

    #[inline(always)]
    fn dummy_read(&mut self, address: u16) -> Result<(), Stop> {
        (self.cycles_left, self.open_bus) = (self.cycles_left - 1, None);
        if self.is_memory(address) {
            Ok(())
        } else {
            stop()
        }
    }

    #[inline(always)]
    fn dummy_write(&mut self, _: u16, _: u8) -> Result<(), Stop> {
        self.cycles_left -= 1;
        Ok(())
    }

    #[inline(always)]
    fn notice(&mut self, notice: Notice) -> Result<(), Stop> {
        let may_go_on = match notice {
            // Code that runs in open bus reads the jump's last byte, which only the whole bus keeps.
            Notice::Jump(target) => self.is_memory(target),
            Notice::Unmask => !self.is_irq_waiting,
            Notice::Unstable => true,
            Notice::Break | Notice::Jam => false,
        };
        if may_go_on { Ok(()) } else { stop() }
    }
}

#[cold]
fn unlikely() {}
