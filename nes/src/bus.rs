//! All that the CPU can address, and the clock that moves it on with each of the CPU's cycles.
//! <https://www.nesdev.org/wiki/CPU_memory_map>

use crate::{
    apu::Apu,
    cartridge::Cartridge,
    cpu::{Bus, Interrupts},
    dma::OamDma,
    pads::Pads,
    ppu::Ppu,
    recording::Recording,
    region::{Cycle, MasterClocks, Region},
};

/// The registers inside the CPU's own chip.
const INTERNAL: std::ops::Range<u16> = 0x4000..0x4020;

/// The console without its 6502.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Chips {
    pub(crate) ram: [u8; 0x800],
    pub(crate) ppu: Ppu,
    pub(crate) apu: Apu,
    pub(crate) pads: Pads,
    pub(crate) cartridge: Cartridge,
    pub(crate) oam_dma: Option<OamDma>,
    /// The cycle in progress, or the last one.
    pub(crate) now: Cycle,
    region: Region,
    /// Time that has passed and is not yet a whole dot.
    ppu_lag: MasterClocks,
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

pub(crate) struct SystemBus<'a> {
    pub(crate) chips: &'a mut Chips,
    recording: Option<&'a mut Recording>,
}

impl Chips {
    pub(crate) fn new(cartridge: Cartridge, region: Region) -> Self {
        Self {
            ram: [0; 0x800],
            ppu: Ppu::new(region),
            apu: Apu::new(region),
            pads: Pads::default(),
            cartridge,
            oam_dma: None,
            now: Cycle::default(),
            region,
            // This is one of the several ways in which the two dividers can start up.
            ppu_lag: region.ppu_divider() - 1,
            open_bus: 0,
            internal_bus: 0,
            nmi_line: false,
            interrupts: Default::default(),
            was_halted: false,
        }
    }

    /// The cartridge has no reset line, so its banks stay.
    pub(crate) fn reset(&mut self) {
        self.ppu.reset();
        self.apu.reset(self.now);
        self.oam_dma = None;
        self.interrupts = Default::default();
    }
}

impl<'a> SystemBus<'a> {
    pub(crate) fn new(chips: &'a mut Chips, recording: Option<&'a mut Recording>) -> Self {
        Self { chips, recording }
    }

    /// One cycle that reads `address` while the 6502 asks for `cpu_address`. They differ in DMA.
    pub(crate) fn read_cycle(&mut self, address: u16, cpu_address: u16) -> u8 {
        let before = self.chips.region.cpu_divider() / 2 - 1;
        self.begin_cycle(before);
        let chips = &mut *self.chips;
        let driven = match address {
            ..0x2000 => Some(chips.ram[usize::from(address & 0x7FF)]),
            0x2000..0x4000 => Some(chips.ppu.read(address)),
            _ => chips.cartridge.read(address),
        };
        chips.open_bus = driven.unwrap_or(chips.open_bus);

        // The 6502's address turns the internal registers on, but the bus's address chooses one.
        // <https://www.nesdev.org/wiki/DMA#Register_conflicts>
        let value = match address & 0x1F {
            _ if !INTERNAL.contains(&cpu_address) => chips.open_bus,
            0x15 => {
                let floating = if address == cpu_address {
                    chips.internal_bus
                } else {
                    chips.open_bus
                };
                chips.apu.read_status() | floating & 0x20
            }
            port @ (0x16 | 0x17) => {
                let button = chips.pads.read(usize::from(port - 0x16), chips.now);
                chips.open_bus = chips.open_bus & 0xE0 | button;
                chips.open_bus
            }
            _ => chips.open_bus,
        };
        self.end_cycle(before);
        value
    }

    pub(crate) fn write_cycle(&mut self, address: u16, value: u8) {
        let before = self.chips.region.cpu_divider() / 2 + 1;
        self.begin_cycle(before);
        let chips = &mut *self.chips;
        chips.open_bus = value;
        match address {
            ..0x2000 => chips.ram[usize::from(address & 0x7FF)] = value,
            0x2000..0x4000 => chips.ppu.write(address, value, &mut chips.cartridge),
            0x4014 => chips.oam_dma = Some(OamDma::of_page(value)),
            0x4016 => chips.pads.write_strobe(value),
            0x4000..0x4020 => chips.apu.write(address, value, chips.now),
            _ => chips.cartridge.write(address, value),
        }
        self.end_cycle(before);
    }

    /// Runs a cycle as far as its access, which comes `before` into it.
    fn begin_cycle(&mut self, before: MasterClocks) {
        let chips = &mut *self.chips;
        chips.now.advance();
        chips.cartridge.tick();
        chips.apu.tick(chips.now);
        chips.pads.tick(chips.now);
        if let Some(recording) = &mut self.recording {
            recording.levels.push(chips.apu.level());
        }
        self.run_ppu(before);
    }

    /// <https://www.nesdev.org/wiki/CPU_interrupts>
    fn end_cycle(&mut self, before: MasterClocks) {
        self.run_ppu(self.chips.region.cpu_divider() - before);
        let chips = &mut *self.chips;
        let (last, nmi_line) = (chips.interrupts[0], chips.ppu.nmi_line());
        let now = Interrupts {
            // NMI is an edge, and is remembered until it is taken.
            nmi: last.nmi || nmi_line && !chips.nmi_line,
            irq: chips.apu.irq_line() || chips.cartridge.irq_line(),
        };
        chips.interrupts = [now, last];
        chips.nmi_line = nmi_line;
    }

    fn run_ppu(&mut self, time: MasterClocks) {
        let chips = &mut *self.chips;
        let divider = chips.region.ppu_divider();
        chips.ppu_lag += time;
        while chips.ppu_lag >= divider {
            chips.ppu_lag -= divider;
            chips
                .ppu
                .tick(&mut chips.cartridge, self.recording.as_deref_mut());
        }
    }
}

impl Bus for SystemBus<'_> {
    fn read(&mut self, address: u16) -> u8 {
        self.chips.was_halted = self.run_dma(address);
        self.chips.internal_bus = self.read_cycle(address, address);
        self.chips.internal_bus
    }

    fn write(&mut self, address: u16, value: u8) {
        self.chips.internal_bus = value;
        self.write_cycle(address, value);
    }

    fn interrupts(&self) -> Interrupts {
        self.chips.interrupts[1]
    }

    fn acknowledge_nmi(&mut self) {
        self.chips.interrupts[0].nmi = false;
    }

    fn was_halted(&self) -> bool {
        self.chips.was_halted
    }
}
