//! A cartridge's mapper and memories apart from the console, for a faster CPU to use.

use std::sync::Arc;

use tetanes_core::{
    cpu::{Cpu, IrqFlags, Status},
    input::Joypad,
    mapper::{Mapper, MapperOps},
    memory::{Memory, Src},
    ppu::cycle,
};

use super::Emulator;
use crate::{
    Address, RAM_SIZE,
    registers::{NMI_ON, SECOND_SPRITE_TABLE, STEP_DOWN, TALL_SPRITES},
};

/// MMC1 ignores a write until this many cycles after the last, and MMC3 a line.
const SETTLING_CYCLES: usize = 4;
const PATTERN_TABLES: [u16; 2] = [0x0000, 0x1000];

#[derive(Clone)]
pub(crate) struct Cartridge {
    mapper: Mapper,
    memory: Memory,
    /// What was last saved or loaded. A part that has not changed since is shared with it.
    saved: [Arc<[u8]>; 3],
}

/// All of a [`Cartridge`] that can change.
#[derive(Clone)]
pub(crate) struct CartridgeState {
    mapper: Mapper,
    parts: [Arc<[u8]>; 3],
}

/// A console between two frames, as far as a game's logic can see it.
pub(crate) struct Handover {
    pub(crate) cartridge: Cartridge,
    pub(crate) ram: [u8; RAM_SIZE],
    pub(crate) oam: [u8; 256],
    /// A, X, Y, the stack pointer and the status.
    pub(crate) registers: [u8; 5],
    pub(crate) pc: u16,
    /// The master clocks since the frame began.
    pub(crate) clock: u32,
    pub(crate) is_odd_cycle: bool,
    pub(crate) is_odd_frame: bool,
    pub(crate) ppu_control: u8,
    pub(crate) ppu_mask: u8,
    pub(crate) ppu_status: u8,
    pub(crate) vram_address: u16,
    pub(crate) vram_buffer: u8,
    pub(crate) is_second_write: bool,
    pub(crate) is_strobing: bool,
    pub(crate) pad_reads: [u8; 2],
}

impl Emulator {
    /// Which byte of the cartridge's RAM an address reaches, if it reaches any.
    pub(crate) fn cartridge_ram_index(&self, address: Address) -> Option<usize> {
        let memory = &self.bus().memory;
        let offset = memory.prg_offset(address.0)?;
        offset.checked_sub(memory.len() - memory.ram().len())
    }

    /// Writes to the mapper, as the program would, but in no time.
    pub(crate) fn write_to_mapper(&mut self, address: Address, value: u8) {
        let bus = self.deck.bus_mut();
        write(&mut bus.mapper, &mut bus.memory, address.0, value);
    }

    /// Starts again from the reset vector of the bank that is switched in now.
    pub(crate) fn take_reset_vector(&mut self) {
        let bus = self.deck.bus_mut();
        bus.cpu.pc = bus.peek_word(Cpu::RESET_VECTOR);
    }

    /// `None` in the middle of a DMA or a warm-up.
    pub(crate) fn hand_over(&self) -> Option<Handover> {
        let bus = self.bus();
        let (cpu, ppu) = (&bus.cpu, &bus.ppu);
        let is_busy = cpu.irq_flags.contains(IrqFlags::DMA_HALT) || ppu.reset_signal;
        if is_busy || ppu.scanline != ppu.vblank_scanline - 1 || ppu.cycle >= cycle::END {
            return None;
        }
        let bit = |is_set: bool, mask: u8| if is_set { mask } else { 0 };
        let [first, second, ..]: [Joypad; 4] = bus.input.joypads;
        Some(Handover {
            cartridge: Cartridge {
                mapper: bus.mapper.clone(),
                memory: bus.memory.clone(),
                saved: Default::default(),
            },
            ram: *self.ram(),
            oam: *self.oam(),
            registers: [
                cpu.acc,
                cpu.x,
                cpu.y,
                cpu.sp,
                (cpu.status | Status::U).bits(),
            ],
            pc: cpu.pc,
            clock: u32::from(ppu.cycle) * u32::from(ppu.clock_divider) + cpu.master_clock,
            is_odd_cycle: cpu.cycle % 2 == 1,
            is_odd_frame: ppu.frame.is_odd(),
            ppu_control: bit(ppu.ctrl_nmi_enabled, NMI_ON)
                | bit(ppu.ctrl_spr_height == 16, TALL_SPRITES)
                | bit(ppu.ctrl_spr_select != 0, SECOND_SPRITE_TABLE)
                | bit(ppu.ctrl_vram_increment, STEP_DOWN),
            ppu_mask: ppu.mask_bits.bits(),
            ppu_status: ppu.peek_status() & 0xE0,
            vram_address: ppu.scroll.addr(),
            vram_buffer: ppu.vram_buffer,
            is_second_write: ppu.scroll.write_latch,
            is_strobing: first.strobe,
            pad_reads: [first.index, second.index],
        })
    }
}

impl Cartridge {
    pub(crate) fn read(&mut self, address: u16) -> u8 {
        (self.mapper.prg_read(address)).unwrap_or_else(|| self.memory.prg_peek(address))
    }

    pub(crate) fn peek(&self, address: u16) -> u8 {
        self.memory.prg_peek(address)
    }

    /// Whether RAM took the write.
    pub(crate) fn write(&mut self, address: u16, value: u8) -> bool {
        write(&mut self.mapper, &mut self.memory, address, value);
        self.memory.prg_writable(address)
    }

    /// Whether a second write, on the very next cycle, is lost.
    pub(crate) fn ignores_a_second_write(&self) -> bool {
        matches!(self.mapper, Mapper::Sxrom(_) | Mapper::NesEvent(_))
    }

    /// A number for the page at an address, which changes when another is switched in.
    pub(crate) fn page_id(&self, address: u16) -> usize {
        self.memory.prg_offset(address).unwrap_or(0)
    }

    pub(crate) fn read_video(&self, address: u16) -> u8 {
        self.memory.chr_peek(address)
    }

    pub(crate) fn write_video(&mut self, address: u16, value: u8) {
        self.memory.chr_write(address, value);
    }

    /// Whether it counts the picture's lines, as MMC3 does.
    pub(crate) fn counts_lines(&self) -> bool {
        (self.mapper.mapper_ops()).contains(MapperOps::WATCHES_PPU_BUS | MapperOps::IRQ)
    }

    /// Shows it the PPU going from one pattern table to the other, as on each line.
    pub(crate) fn count_line(&mut self) {
        for table in PATTERN_TABLES {
            (0..SETTLING_CYCLES).for_each(|_| self.mapper.clock());
            self.mapper.ppu_bus_addr(&mut self.memory, table);
        }
    }

    pub(crate) fn wants_irq(&self) -> bool {
        self.mapper.irq_pending()
    }

    pub(crate) fn save(&mut self) -> CartridgeState {
        for (saved, part) in self.saved.iter_mut().zip(PARTS) {
            let now = changeable(&self.memory, part);
            if **saved != *now {
                *saved = now.into();
            }
        }
        CartridgeState {
            mapper: self.mapper.clone(),
            parts: self.saved.clone(),
        }
    }

    pub(crate) fn load(&mut self, state: &CartridgeState) {
        for (saved, part) in state.parts.iter().zip(PARTS) {
            self.memory.region_mut(part)[..saved.len()].copy_from_slice(saved);
        }
        self.saved.clone_from(&state.parts);
        self.mapper.clone_from(&state.mapper);
        self.mapper.update_banks(&mut self.memory);
    }
}

impl CartridgeState {
    /// The most bytes that it holds.
    pub(crate) fn size(&self) -> usize {
        self.parts.iter().map(|part| part.len()).sum()
    }
}

const PARTS: [Src; 3] = [Src::PrgRam, Src::CiRam, Src::Chr];

fn changeable(memory: &Memory, part: Src) -> &[u8] {
    match part {
        Src::Chr if !memory.chr_pages()[0].is_writable() => &[],
        _ => memory.region_ref(part),
    }
}

fn write(mapper: &mut Mapper, memory: &mut Memory, address: u16, value: u8) {
    memory.prg_write(address, value);
    mapper.write_register(memory, address, value);
    (0..SETTLING_CYCLES).for_each(|_| mapper.clock());
}
