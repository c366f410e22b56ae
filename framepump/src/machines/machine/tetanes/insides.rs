//! What tests and analyses need of tetanes beyond playing it.

use framepump_nes::{Beam, Interrupt, PpuRegisters};
use tetanes_core::{
    cpu::{IrqFlags, Status},
    debug::FrameKind,
    memory::Src,
};

use super::Tetanes;
use crate::{
    cpu_registers::CpuRegisters,
    machines::machine::step::CpuState,
    units::{Address, Cycles},
};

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

    /// So that no interrupt and no DMA is to come.
    pub(crate) fn quieten(&mut self) {
        let bus = self.deck.bus_mut();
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

    pub(crate) fn status(&self) -> u8 {
        (self.bus().cpu.status | Status::U)
            .difference(Status::B)
            .bits()
    }

    pub(crate) fn set_registers(&mut self, registers: CpuRegisters) {
        let cpu = &mut self.deck.bus_mut().cpu;
        (cpu.acc, cpu.x, cpu.y) = (registers.a, registers.x, registers.y);
        (cpu.pc, cpu.sp) = (registers.pc.0, registers.stack_pointer);
        cpu.status = Status::from_bits_truncate(registers.status).difference(Status::B | Status::U);
    }

    pub(crate) fn ppu_registers(&self) -> PpuRegisters {
        let ppu = &self.bus().ppu;
        let byte = |bits: &[bool]| bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit));
        let control = byte(&[
            ppu.ctrl_nmi_enabled,
            ppu.ctrl_master_slave != 0,
            ppu.ctrl_spr_height > 8,
            ppu.ctrl_bg_select != 0,
            ppu.ctrl_spr_select != 0,
            ppu.ctrl_vram_increment,
        ]);
        PpuRegisters {
            dot: ppu.cycle,
            // It keeps the choice of nametable only in the scroll.
            control: control << 2 | (ppu.scroll.t >> 10 & 3) as u8,
            mask: ppu.mask_bits.bits(),
            status: byte(&[
                ppu.status_in_vblank,
                ppu.status_spr_zero_hit,
                ppu.status_spr_overflow,
            ]) << 5,
            written_address: ppu.scroll.t,
            fine_x: ppu.scroll.fine_x as u8,
        }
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

    pub(crate) fn read_video(&self, address: u16) -> u8 {
        self.bus().ppu_bus_peek(address)
    }

    #[cfg(feature = "command")]
    pub(crate) fn is_playing_a_sample(&self) -> bool {
        self.bus().apu.dmc.bytes_remaining > 0
    }

    #[cfg(feature = "command")]
    pub(crate) fn was_on_a_get_cycle(&self) -> bool {
        !self.bus().cpu.cycle.is_multiple_of(2)
    }

    pub(crate) fn poke(&mut self, address: Address, value: u8) -> bool {
        self.deck.bus_mut().poke(address.0, value)
    }

    #[cfg(feature = "command")]
    pub(crate) fn cartridge_ram_index(&self, address: Address) -> Option<usize> {
        let memory = &self.bus().memory;
        let offset = memory.prg_offset(address.0)?;
        offset.checked_sub(memory.len() - memory.ram().len())
    }

    pub(crate) fn prg(&self) -> &[u8] {
        self.bus().memory.region_ref(Src::PrgRom)
    }

    pub(crate) fn cartridge_ram(&self) -> &[u8] {
        self.bus().memory.region_ref(Src::PrgRam)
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

    #[cfg(feature = "command")]
    pub(crate) fn size(&self) -> usize {
        const PICTURES_AND_SOUND: usize = 400 << 10;
        PICTURES_AND_SOUND + self.bus().memory.len()
    }
}
