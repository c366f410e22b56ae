//! All that the CPU can address, and the clock that moves it on with each of the CPU's cycles.
//! <https://www.nesdev.org/wiki/CPU_memory_map>
//!
//! The PPU and the APU each keep their own time. On the exact path both are due on every cycle.
//! With shortcuts, each is left behind until the CPU touches it or the [`Schedule`] says it is due.

mod dma;
mod free_running;
mod schedule;

use std::convert::Infallible;

use self::dma::OamDma;
pub(crate) use self::schedule::{Pace, Schedule};
use crate::{
    apu::Apu,
    cartridge::{Cartridge, WORK_RAM},
    clock::{Cycle, Phase},
    cpu::{Bus, Interrupts},
    observer::{Access, AccessKind},
    pads::{FIRST_PORT, Pads},
    picture::Picture,
    ppu::Ppu,
    region::Region,
    speaker::Speaker,
};

/// The bytes of RAM in a console.
pub const RAM_SIZE: usize = 0x800;

/// The registers inside the CPU's own chip.
const INTERNAL: std::ops::Range<u16> = 0x4000..0x4020;

/// The console without its 6502.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Chips {
    pub(crate) ram: [u8; RAM_SIZE],
    pub(crate) ppu: Ppu,
    pub(crate) apu: Apu,
    pub(crate) pads: Pads,
    pub(crate) cartridge: Cartridge,
    /// The cycle in progress, or the last one.
    pub(crate) now: Cycle,
    pub(crate) region: Region,
    pub(crate) schedule: Schedule,
    oam_dma: Option<OamDma>,
    /// What was last on the board's data bus, which is what an address with nothing behind it reads.
    /// <https://www.nesdev.org/wiki/Open_bus_behavior>
    open_bus: u8,
    /// The same inside the CPU's chip, where $4015 is. DMA does not change it.
    internal_bus: u8,
    nmi_line: bool,
    /// As at the end of the last cycle, and of the one before.
    interrupts: [Interrupts; 2],
    was_halted: bool,
}

/// Where the chips' output goes for the length of a frame, and how they are run.
#[derive(Default)]
pub(crate) struct Wiring<'a> {
    pub(crate) pace: Pace,
    pub(crate) picture: Option<&'a mut Picture>,
    pub(crate) speaker: Option<&'a mut Speaker>,
    /// Each cycle is added, if there is a list.
    pub(crate) accesses: Option<Vec<Access>>,
}

pub(crate) struct SystemBus<'a, 'b> {
    pub(crate) chips: &'a mut Chips,
    pub(crate) wiring: &'a mut Wiring<'b>,
}

impl Chips {
    pub(crate) fn new(cartridge: Cartridge, region: Region) -> Self {
        Self {
            ram: [0; RAM_SIZE],
            ppu: Ppu::new(region),
            apu: Apu::new(region),
            pads: Pads::default(),
            cartridge,
            now: Cycle::default(),
            region,
            schedule: Schedule::default(),
            oam_dma: None,
            open_bus: 0,
            internal_bus: 0,
            nmi_line: false,
            interrupts: Default::default(),
            was_halted: false,
        }
    }

    /// The cartridge has no reset line, so its banks stay.
    pub(crate) fn reset(&mut self) {
        (self.now, self.ppu.now) = self.now.next_fresh_start(self.region);
        self.apu.now = self.now;
        self.ppu.reset();
        self.apu.reset();
        self.oam_dma = None;
        self.interrupts = Default::default();
    }

    /// So that neither kind of DMA takes a cycle.
    pub(crate) fn stop_dma(&mut self) {
        self.oam_dma = None;
        self.apu.dmc.stop_at_once();
    }

    /// The byte of RAM or ROM at an address, if there is one.
    #[inline(always)]
    pub(crate) fn peek(&self, address: u16) -> Option<u8> {
        match address {
            ..0x2000 => Some(self.ram[usize::from(address) % RAM_SIZE]),
            _ => self.cartridge.read(address),
        }
    }

    /// The byte at an address, if a write there would do nothing but change it.
    #[inline(always)]
    fn plain_ram(&mut self, address: u16) -> Option<&mut u8> {
        match address {
            ..0x2000 => Some(&mut self.ram[usize::from(address) % RAM_SIZE]),
            _ => self
                .cartridge
                .windows()
                .work_ram
                .get_mut(usize::from(address.checked_sub(WORK_RAM.start)?)),
        }
    }
}

impl SystemBus<'_, '_> {
    /// One cycle that reads `address` while the 6502 asks for `cpu_address`. They differ in DMA.
    fn read_cycle(&mut self, address: u16, cpu_address: u16) -> u8 {
        self.begin_cycle();
        let driven = match address {
            0x2000..0x4000 => Some(self.read_ppu(address)),
            _ => self.chips.peek(address),
        };
        self.chips.open_bus = driven.unwrap_or(self.chips.open_bus);
        let value = match INTERNAL.contains(&cpu_address) {
            true => self.read_internal(address, cpu_address),
            false => self.chips.open_bus,
        };
        self.end_cycle();
        value
    }

    /// The 6502's address turns the internal registers on, but the bus's address chooses one.
    /// <https://www.nesdev.org/wiki/DMA#Register_conflicts>
    fn read_internal(&mut self, address: u16, cpu_address: u16) -> u8 {
        match address & 0x1F {
            0x15 => {
                let floating = if address == cpu_address {
                    self.chips.internal_bus
                } else {
                    self.chips.open_bus
                };
                self.touch_apu().read_status() | floating & 0x20
            }
            0x16 | 0x17 => {
                let chips = &mut *self.chips;
                chips.open_bus = chips.pads.read(address, chips.open_bus, chips.now);
                chips.schedule.is_disturbed = true;
                chips.open_bus
            }
            _ => self.chips.open_bus,
        }
    }

    fn write_cycle(&mut self, address: u16, value: u8) {
        self.begin_cycle();
        self.chips.open_bus = value;
        self.chips.schedule.is_disturbed = true;
        match address {
            ..0x2000 => self.chips.ram[usize::from(address) % RAM_SIZE] = value,
            0x2000..0x4000 => self.write_ppu(address, value),
            0x4014 => self.chips.oam_dma = Some(OamDma::of_page(value)),
            FIRST_PORT => self.chips.pads.write_strobe(value, self.chips.now),
            0x4000..0x4020 => self.touch_apu().write(address, value),
            _ => self.write_cartridge(address, value),
        }
        self.end_cycle();
    }

    fn begin_cycle(&mut self) {
        self.chips.now += 1;
        if self.chips.schedule.is_apu_due(self.chips.now) {
            self.touch_apu();
        }
    }

    /// <https://www.nesdev.org/wiki/CPU_interrupts>
    fn end_cycle(&mut self) {
        if self.chips.schedule.is_ppu_due(self.chips.now) {
            self.run_ppu(Phase::End);
        }
        let chips = &mut *self.chips;
        let (last, nmi_line) = (chips.interrupts[0], chips.ppu.nmi_line());
        let now = Interrupts {
            // NMI is an edge, and is remembered until it is taken.
            nmi: last.nmi || nmi_line && !chips.nmi_line,
            irq: chips.apu.irq_line() || chips.cartridge.irq_line(),
        };
        chips.interrupts = [now, last];
        chips.nmi_line = nmi_line;
        self.plan();
    }

    #[inline(never)]
    fn read_with_chips(&mut self, kind: AccessKind, address: u16) -> u8 {
        self.chips.was_halted = self.run_dma(address);
        let value = self.read_cycle(address, address);
        self.chips.internal_bus = value;
        self.log(kind, address, value);
        value
    }

    #[inline(always)]
    fn log(&mut self, kind: AccessKind, address: u16, value: u8) {
        if let Some(accesses) = &mut self.wiring.accesses {
            accesses.push(Access {
                kind,
                address,
                value,
            });
        }
    }

    #[inline]
    fn read_as(&mut self, kind: AccessKind, address: u16) -> u8 {
        let chips = &mut *self.chips;
        let plain = match address {
            ..0x2000 => Some(chips.ram[usize::from(address) % RAM_SIZE]),
            _ => chips.cartridge.read_plain_rom(address),
        };
        match plain {
            Some(value) if chips.schedule.is_calm(chips.now) && self.wiring.accesses.is_none() => {
                chips.now += 1;
                (chips.open_bus, chips.internal_bus, chips.was_halted) = (value, value, false);
                value
            }
            _ => self.read_with_chips(kind, address),
        }
    }

    fn write_as(&mut self, kind: AccessKind, address: u16, value: u8) {
        let chips = &mut *self.chips;
        chips.internal_bus = value;
        if chips.schedule.is_calm(chips.now)
            && let Some(byte) = chips.plain_ram(address)
        {
            let old = std::mem::replace(byte, value);
            chips.schedule.is_disturbed |= old != value;
            chips.now += 1;
            chips.open_bus = value;
        } else {
            self.write_cycle(address, value);
        }
        self.log(kind, address, value);
    }
}

impl Bus for SystemBus<'_, '_> {
    type Stop = Infallible;

    fn read(&mut self, address: u16) -> Result<u8, Infallible> {
        Ok(self.read_as(AccessKind::Read, address))
    }

    fn write(&mut self, address: u16, value: u8) -> Result<(), Infallible> {
        self.write_as(AccessKind::Write, address, value);
        Ok(())
    }

    #[inline(always)]
    fn fetch_opcode(&mut self, cpu: &crate::Cpu) -> Result<u8, Infallible> {
        self.fetch_next(cpu.pc)
    }

    #[inline(always)]
    fn fetch_next(&mut self, address: u16) -> Result<u8, Infallible> {
        Ok(self.read_as(AccessKind::Fetch, address))
    }

    fn dummy_read(&mut self, address: u16) -> Result<(), Infallible> {
        self.read_as(AccessKind::DummyRead, address);
        Ok(())
    }

    fn dummy_write(&mut self, address: u16, value: u8) -> Result<(), Infallible> {
        self.write_as(AccessKind::DummyWrite, address, value);
        Ok(())
    }

    fn interrupts(&self) -> Interrupts {
        self.chips.interrupts[1]
    }

    fn acknowledge_nmi(&mut self) {
        self.chips.interrupts[0].nmi = false;
        self.plan();
    }

    fn was_halted(&self) -> bool {
        self.chips.was_halted
    }
}
