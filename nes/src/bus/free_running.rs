//! A bus of RAM, ROM and the pads alone, on which the CPU runs freely while no chip is due.
//!
//! A store to anything else is the last cycle of its instruction, and is handed to the whole bus.
//! Any other such access stops the instruction. Nothing of it has then happened that running it
//! again, on the whole bus, would not do too.

use super::{Chips, RAM_SIZE, SystemBus};
use crate::{
    cartridge::{WORK_RAM, shortcuts::Windows},
    clock::Cycle,
    cpu::{Bus, Cpu, Notice},
    pads::{FIRST_PORT, Pads, SECOND_PORT},
};

const LONGEST_INSTRUCTION: u64 = 8;

/// It holds only what nearly every instruction uses, so that all of it fits the host's registers.
struct MemoryBus<'a, 'b> {
    ram: &'a mut [u8; RAM_SIZE],
    rest: &'a mut Rest<'b>,
    /// The bytes after the opcode that are yet to be fetched.
    operand: u32,
    /// The byte of the last cycle, if that was a fetch. A pad leaves most of its bits as they are.
    open_bus: Option<u8>,
    /// The cycles of this instruction so far.
    cycles: i32,
    /// From its start until the run's end, which the last instruction may pass.
    cycles_left: i32,
}

struct Rest<'a> {
    cartridge: Windows<'a>,
    pads: &'a mut Pads,
    /// The bank that code last ran in, and its first address.
    code: &'a [u8],
    code_start: u16,
    end: Cycle,
    /// The address and the byte of a store that the whole bus must make.
    store: Option<(u16, u8)>,
    is_irq_waiting: bool,
}

struct Stop;

impl SystemBus<'_, '_> {
    /// Runs instructions until about the cycle `until`. Says whether it got so far: if not, the next
    /// one needs the whole bus.
    #[inline]
    pub(crate) fn run_freely(&mut self, cpu: &mut Cpu, until: Cycle) -> bool {
        while self.chips.now < until {
            let calm = self.chips.calm_cycles().saturating_sub(LONGEST_INSTRUCTION);
            let is_irq_due = self.chips.interrupts[0].irq && !cpu.flags.masks_irq();
            if calm == 0 || cpu.is_jammed || is_irq_due {
                return false;
            }
            let Some((address, value)) =
                run(cpu, self.chips, calm.min(until - self.chips.now) as i32)
            else {
                return self.chips.now >= until;
            };
            self.chips.internal_bus = value;
            self.write_cycle(address, value);
        }
        true
    }
}

/// Returns the store that it ended on, if it did.
#[inline(never)]
fn run(registers: &mut Cpu, chips: &mut Chips, cycles: i32) -> Option<(u16, u8)> {
    let mut rest = Rest {
        cartridge: chips.cartridge.windows(),
        pads: &mut chips.pads,
        code: &[],
        code_start: 0,
        end: chips.now + cycles as u64,
        store: None,
        is_irq_waiting: chips.interrupts[0].irq,
    };
    let mut bus = MemoryBus {
        ram: &mut chips.ram,
        // Otherwise the compiler takes it apart, and its fields crowd out the 6502's registers.
        rest: std::hint::black_box(&mut rest),
        operand: 0,
        open_bus: None,
        cycles: 0,
        cycles_left: cycles,
    };
    let mut cpu = *registers;
    while bus.cycles_left > 0 && cpu.run_instruction(&mut bus).is_ok() {
        bus.cycles_left -= bus.cycles;
    }
    *registers = cpu;
    chips.now = bus.rest.end.before(bus.cycles_left);
    bus.rest.store
}

/// The rare cases are kept out of line, so that the usual ones follow each other with no jump.
impl Rest<'_> {
    #[inline(always)]
    fn work_ram(&mut self, address: u16) -> Option<&mut u8> {
        self.cartridge
            .work_ram
            .get_mut(usize::from(address.wrapping_sub(WORK_RAM.start)))
    }

    #[inline(always)]
    fn code_in_bank(&self, address: u16) -> Option<[u8; 4]> {
        let offset = usize::from(address.wrapping_sub(self.code_start));
        self.code.get(offset..offset + 4)?.first_chunk().copied()
    }

    /// `jsr` can push over its own operand, so code near the stack is left to the whole bus.
    #[cold]
    #[inline(never)]
    fn code_elsewhere(&mut self, address: u16, ram: &[u8; RAM_SIZE]) -> Option<[u8; 4]> {
        let bytes = match address {
            ..0x00FE | 0x0200..0x0800 => &ram[usize::from(address)..],
            0x6000..0x8000 => self
                .cartridge
                .work_ram
                .get(usize::from(address - WORK_RAM.start)..)?,
            _ => {
                (self.code_start, self.code) = self.cartridge.bank_at(address)?;
                return self.code_in_bank(address);
            }
        };
        bytes.first_chunk().copied()
    }

    #[cold]
    #[inline(never)]
    fn is_work_ram(&mut self, address: u16) -> bool {
        self.work_ram(address).is_some()
    }

    #[cold]
    #[inline(never)]
    fn read_elsewhere(
        &mut self,
        address: u16,
        open_bus: Option<u8>,
        cycles_left: i32,
    ) -> Option<u8> {
        match address {
            FIRST_PORT | SECOND_PORT => Some(self.pads.read(
                address,
                open_bus?,
                self.end.before(cycles_left),
            )),
            _ => self.work_ram(address).copied(),
        }
    }

    /// Returns the cycles that are left after it.
    #[cold]
    #[inline(never)]
    fn write_elsewhere(&mut self, address: u16, value: u8, cycles_left: i32) -> i32 {
        let now = self.end.before(cycles_left);
        if let Some(byte) = self.work_ram(address) {
            *byte = value;
        } else if address == FIRST_PORT {
            self.pads.write_strobe(value, now);
        } else {
            (self.end, self.store) = (now.before(1), Some((address, value)));
            return 0;
        }
        cycles_left
    }
}

impl MemoryBus<'_, '_> {
    #[inline(always)]
    fn is_memory(&mut self, address: u16) -> bool {
        !(0x2000..0x8000).contains(&address) || self.rest.is_work_ram(address)
    }

    /// Without `open_bus`, it will not read a pad.
    #[inline(always)]
    fn read_with(&mut self, address: u16, open_bus: Option<u8>) -> Result<u8, Stop> {
        (self.cycles, self.open_bus) = (self.cycles + 1, None);
        if address < 0x2000 {
            return Ok(self.ram[usize::from(address) % RAM_SIZE]);
        }
        match self.rest.cartridge.read_rom(address) {
            Some(byte) => Ok(byte),
            None => self
                .rest
                .read_elsewhere(address, open_bus, self.cycles_left - self.cycles)
                .ok_or(Stop),
        }
    }
}

impl Bus for MemoryBus<'_, '_> {
    type Stop = Stop;

    #[inline(always)]
    fn read(&mut self, address: u16) -> Result<u8, Stop> {
        self.read_with(address, None)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) -> Result<(), Stop> {
        self.cycles += 1;
        if address < 0x2000 {
            self.ram[usize::from(address) % RAM_SIZE] = value;
        } else {
            self.cycles_left =
                self.rest
                    .write_elsewhere(address, value, self.cycles_left - self.cycles)
                    + self.cycles;
        }
        Ok(())
    }

    /// The whole instruction is fetched at once, with the byte after it. So the next one begins in
    /// memory too.
    #[inline(always)]
    fn fetch_opcode(&mut self, cpu: &Cpu) -> Result<u8, Stop> {
        self.cycles = 1;
        let bytes = u32::from_le_bytes(match self.rest.code_in_bank(cpu.pc) {
            Some(bytes) => bytes,
            None => self.rest.code_elsewhere(cpu.pc, self.ram).ok_or(Stop)?,
        });
        self.operand = bytes >> 8;
        Ok(bytes as u8)
    }

    #[inline(always)]
    fn fetch_next(&mut self, _: u16) -> Result<u8, Stop> {
        self.cycles += 1;
        let byte = self.operand as u8;
        (self.operand, self.open_bus) = (self.operand >> 8, Some(byte));
        Ok(byte)
    }

    #[inline(always)]
    fn last_read(&mut self, address: u16) -> Result<u8, Stop> {
        self.read_with(address, self.open_bus)
    }

    #[inline(always)]
    fn dummy_read(&mut self, address: u16) -> Result<(), Stop> {
        (self.cycles, self.open_bus) = (self.cycles + 1, None);
        if self.is_memory(address) {
            Ok(())
        } else {
            Err(Stop)
        }
    }

    #[inline(always)]
    fn dummy_write(&mut self, address: u16, _: u8) -> Result<(), Stop> {
        self.cycles += 1;
        if address < 0x8000 { Ok(()) } else { Err(Stop) }
    }

    #[inline(always)]
    fn notice(&mut self, notice: Notice) -> Result<(), Stop> {
        let may_go_on = match notice {
            // Code that runs in open bus reads the jump's last byte, which only the whole bus keeps.
            Notice::Jump(target) => self.is_memory(target),
            Notice::Unmask => !self.rest.is_irq_waiting,
            Notice::Unstable => true,
            Notice::Break | Notice::Jam => false,
        };
        if may_go_on { Ok(()) } else { Err(Stop) }
    }
}
