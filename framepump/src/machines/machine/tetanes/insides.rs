//! What the commands need of tetanes beyond playing it.

use framepump_nes::{Beam, Interrupt};
use tetanes_core::{
    cpu::{IrqFlags, Status},
    debug::FrameKind,
    memory::Src,
    ppu::scroll::Scroll,
    prelude::Ppu,
};

use super::Tetanes;
use crate::{
    machines::{
        bare_cpu::Registers,
        machine::{
            step::CpuState,
            tiles::{ROWS, TILE_SIZE},
        },
    },
    units::{Address, Cycles},
};

const NAMETABLES: u16 = 0x2000;
const HORIZONTAL_BITS: u16 = Scroll::COARSE_X_MASK | Scroll::NT_X_MASK;

/// For each row of the screen, the nametable address of its first tile.
#[derive(Clone, Default)]
pub(super) struct Scrolls {
    starts: [Option<u16>; ROWS],
    line: u16,
}

impl Scrolls {
    /// Call after each instruction. It takes each row as it is on its middle line.
    #[inline]
    pub(super) fn sample(&mut self, ppu: &Ppu) {
        let line = usize::from(ppu.scanline);
        if std::mem::replace(&mut self.line, ppu.scanline) != ppu.scanline
            && line % TILE_SIZE == TILE_SIZE / 2
            && let Some(start) = self.starts.get_mut(line / TILE_SIZE)
        {
            // The PPU's own address has moved on along the line, from where `t` still says.
            let Scroll { v, t, .. } = ppu.scroll;
            let address = v & !HORIZONTAL_BITS | t & HORIZONTAL_BITS;
            *start = ppu
                .show_bg()
                .then_some(NAMETABLES | address & !Scroll::FINE_Y_MASK);
        }
    }
}

impl Tetanes {
    /// Runs one instruction, and says how long it took and which interrupt it let in.
    pub(crate) fn run_timed_instruction(&mut self) -> (Cycles, Option<Interrupt>) {
        let start = self.bus().cpu.cycle;
        self.deck.bus_mut().interrupt_taken = None;
        self.run_instruction();
        let interrupt = self.bus().interrupt_taken.map(|kind| match kind {
            FrameKind::Nmi => Interrupt::Nmi,
            _ => Interrupt::Irq,
        });
        (
            Cycles(self.bus().cpu.cycle.wrapping_sub(start).into()),
            interrupt,
        )
    }

    /// Makes ready to run a routine, with no interrupt and no DMA to come.
    pub(crate) fn begin_call(&mut self, routine: Address, registers: Registers, stack_pointer: u8) {
        let bus = self.deck.bus_mut();
        (bus.cpu.acc, bus.cpu.x, bus.cpu.y) = (registers.a, registers.x, registers.y);
        bus.cpu.status = Status::I;
        bus.cpu.status.set(Status::C, registers.carry);
        (bus.cpu.pc, bus.cpu.sp) = (routine.0, stack_pointer);
        (bus.cpu.irq_flags, bus.cpu.dma_oam_addr) = (IrqFlags::empty(), None);
        bus.apu.write_status(0);
    }

    pub(crate) fn run_instruction_without_nmi(&mut self) -> Cycles {
        let ppu = &mut self.deck.bus_mut().ppu;
        (ppu.ctrl_nmi_enabled, ppu.nmi_pending) = (false, false);
        self.run_timed_instruction().0
    }

    pub(crate) fn cpu_state(&self) -> CpuState {
        let cpu = &self.bus().cpu;
        CpuState {
            a: cpu.acc,
            x: cpu.x,
            y: cpu.y,
            stack_pointer: cpu.sp,
            carry: cpu.status.contains(Status::C),
        }
    }

    pub(crate) fn jump(&mut self, address: Address) {
        self.deck.bus_mut().cpu.pc = address.0;
    }

    pub(crate) fn beam(&self) -> Beam {
        let ppu = &self.bus().ppu;
        Beam {
            line: ppu.scanline,
            is_on_drawn_line: ppu.is_render_scanline,
            is_in_vblank: (ppu.vblank_scanline..ppu.prerender_scanline).contains(&ppu.scanline),
            is_rendering: ppu.show_bg() || ppu.show_spr(),
            shows_sprites: ppu.show_spr(),
            sprite_height: ppu.ctrl_spr_height,
            is_warming_up: ppu.reset_signal,
            vram_address: ppu.scroll.addr(),
        }
    }

    pub(crate) fn first_tiles(&self) -> [Option<u16>; ROWS] {
        self.scrolls.starts
    }

    pub(crate) fn read_video(&self, address: u16) -> u8 {
        self.bus().chr_peek(address)
    }

    pub(crate) fn is_playing_a_sample(&self) -> bool {
        self.bus().apu.dmc.bytes_remaining > 0
    }

    pub(crate) fn poke(&mut self, address: Address, value: u8) -> bool {
        self.deck.bus_mut().poke(address.0, value)
    }

    pub(crate) fn cartridge_ram_index(&self, address: Address) -> Option<usize> {
        let memory = &self.bus().memory;
        let offset = memory.prg_offset(address.0)?;
        offset.checked_sub(memory.len() - memory.ram().len())
    }

    pub(crate) fn cartridge_ram_mut(&mut self) -> &mut [u8] {
        self.deck.bus_mut().memory.region_mut(Src::PrgRam)
    }

    pub(crate) fn write_to_mapper(&mut self, address: Address, value: u8) {
        // MMC1 ignores a write until some cycles after the last.
        const SETTLING_CYCLES: usize = 4;
        let bus = self.deck.bus_mut();
        bus.mapper.write_register(&mut bus.memory, address.0, value);
        (0..SETTLING_CYCLES).for_each(|_| bus.mapper.clock());
    }

    pub(crate) fn size(&self) -> usize {
        const PICTURES_AND_SOUND: usize = 400 << 10;
        PICTURES_AND_SOUND + self.bus().memory.len()
    }
}
