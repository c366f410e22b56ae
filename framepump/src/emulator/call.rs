//! Calls one routine on a whole console, with whatever banks are switched in.

use tetanes_core::{
    cpu::{IrqFlags, Status},
    memory::Src,
};

use super::{Emulator, Jam};
use crate::{Address, Cycles, Registers, Returned, registers::STACK};

/// Over 30 frames: no routine of a working game takes so long.
const CYCLE_LIMIT: u32 = 1_000_000;
/// No code can lie here, so reaching it means that the routine has returned.
const RETURN_ADDRESS: u16 = 0x4018;

impl Emulator {
    /// Runs a routine with interrupts and samples off. What it wrote to RAM stays; the rest of the
    /// console is as it was. An error gives the cause, and where the routine stopped.
    pub(crate) fn call(
        &mut self,
        routine: Address,
        registers: Registers,
    ) -> Result<Returned, (String, Address)> {
        let mut copy = self.clone();
        let bus = copy.deck.bus_mut();
        // `rts` adds one to the address that it pulls.
        for byte in (RETURN_ADDRESS - 1).to_be_bytes() {
            bus.poke(STACK.0 + u16::from(bus.cpu.sp), byte);
            bus.cpu.sp = bus.cpu.sp.wrapping_sub(1);
        }
        (bus.cpu.acc, bus.cpu.x, bus.cpu.y) = (registers.a, registers.x, registers.y);
        bus.cpu.status = Status::I;
        bus.cpu.status.set(Status::C, registers.carry);
        (bus.cpu.pc, bus.cpu.irq_flags, bus.cpu.dma_oam_addr) =
            (routine.0, IrqFlags::empty(), None);
        bus.apu.write_status(0);
        let start = bus.cpu.cycle;
        let cycles = loop {
            let bus = copy.deck.bus_mut();
            let (pc, cycles) = (bus.cpu.pc, bus.cpu.cycle.wrapping_sub(start));
            if pc == RETURN_ADDRESS {
                break cycles;
            } else if cycles > CYCLE_LIMIT {
                return Err((
                    format!("did not return within {CYCLE_LIMIT} cycles"),
                    Address(pc),
                ));
            }
            (bus.ppu.ctrl_nmi_enabled, bus.ppu.nmi_pending) = (false, false);
            if let Some(Jam(site)) = copy.jam() {
                return Err(("jammed the CPU".to_owned(), site.address));
            }
            copy.deck.clock();
        };

        *self.ram_mut() = *copy.ram();
        let cartridge_ram = self.deck.bus_mut().memory.region_mut(Src::PrgRam);
        cartridge_ram.copy_from_slice(copy.bus().memory.region_ref(Src::PrgRam));
        let cpu = &copy.bus().cpu;
        let (a, x, y, carry) = (cpu.acc, cpu.x, cpu.y, cpu.status.contains(Status::C));
        Ok(Returned {
            registers: Registers { a, x, y, carry },
            cycles: Cycles(cycles.into()),
        })
    }
}
