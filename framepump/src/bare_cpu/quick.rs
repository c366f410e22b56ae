//! As much of a console as a game's logic sees, on the bare CPU, for any mapper.
//!
//! It takes over from a whole console that has booted. It has no picture and no APU, and times
//! the PPU to an instruction, so what it finds must be confirmed.

mod banks;
mod hardware;
mod schedule;

use self::{
    banks::Banks,
    hardware::{Hardware, Latches},
    schedule::{Event, MasterClocks, Schedule},
};
use super::{
    bus::{Board, Bus, Fault, Prg, Stop, Wiring},
    core::{BREAK, INTERRUPTS_OFF},
    program::{AllRegisters, IRQ_VECTOR, NMI_VECTOR},
};
use crate::{
    Address, Buttons, RAM_SIZE, Region,
    emulator::{CartridgeState, Handover},
    memory::RAM_MIRRORS_END,
};

const DMA_CYCLES: u32 = 513;
/// How often a masked IRQ is looked at again.
const MASKED_IRQ_CYCLES: u32 = 8;

#[derive(Clone)]
pub(crate) struct QuickConsole {
    memory: Board,
    hardware: Hardware,
    banks: Banks,
    schedule: Schedule,
    cpu: Cpu,
}

#[derive(Clone)]
pub(crate) struct QuickState {
    ram: [u8; RAM_SIZE],
    latches: Latches,
    cartridge: CartridgeState,
    cpu: Cpu,
}

#[derive(Clone, Copy)]
struct Cpu {
    registers: AllRegisters,
    /// Since the frame began.
    clock: MasterClocks,
    is_odd_cycle: bool,
    is_odd_frame: bool,
}

/// The CPU has met a halting opcode, or an unstable one.
pub(crate) struct Halted;

/// What the inner loop keeps in the host's registers.
struct Wires<'a> {
    hardware: &'a mut Hardware,
    has_changed: bool,
    /// The cycle at which the loop stops. Hardware that needs seeing to makes it 0.
    limit: u32,
}

impl QuickConsole {
    pub(crate) fn new(handover: Handover, region: Region) -> Self {
        let [a, x, y, stack_pointer, status] = handover.registers;
        let pc = handover.pc;
        let cpu = Cpu {
            registers: AllRegisters {
                a,
                x,
                y,
                stack_pointer,
                status,
                pc,
            },
            clock: MasterClocks(handover.clock),
            is_odd_cycle: handover.is_odd_cycle,
            is_odd_frame: handover.is_odd_frame,
        };
        Self {
            memory: Board {
                ram: handover.ram,
                writable: [true; RAM_SIZE],
                fault: Fault::Jam,
            },
            schedule: Schedule::new(region, handover.cartridge.counts_lines()),
            hardware: Hardware::new(handover),
            banks: Banks::default(),
            cpu,
        }
    }

    pub(crate) fn run_frame(&mut self, buttons: Buttons) -> Result<(), Halted> {
        self.hardware.buttons = buttons;
        self.schedule.begin_frame();
        loop {
            let (time, event) = self.schedule.next();
            while self.cpu.clock < time {
                self.run_towards(time)?;
            }
            match event {
                Event::VblankBegins => self.hardware.begin_vblank(),
                Event::VblankEnds => {
                    self.hardware.end_vblank();
                    let skips_a_dot = self.cpu.is_odd_frame && self.hardware.is_rendering();
                    self.schedule
                        .plan_picture(self.hardware.sprite_0_pixel(), skips_a_dot);
                }
                Event::Sprite0 => self.hardware.hit_sprite_0(),
                Event::Line => self.hardware.count_line(),
                Event::FrameEnds => {
                    self.cpu.clock.0 -= time.0;
                    self.cpu.is_odd_frame ^= true;
                    return Ok(());
                }
            }
        }
    }

    pub(crate) fn ram(&self) -> &[u8; RAM_SIZE] {
        &self.memory.ram
    }

    pub(crate) fn peek(&self, address: Address) -> u8 {
        match address.0 {
            ..RAM_MIRRORS_END => self.memory.ram[usize::from(address.0) % RAM_SIZE],
            _ => self.hardware.cartridge.peek(address.0),
        }
    }

    /// If so, it was given a wrong answer, which may or may not matter.
    pub(crate) fn has_read_the_apu(&self) -> bool {
        self.hardware.latches.has_read_the_apu
    }

    pub(crate) fn oam(&self) -> &[u8; 256] {
        &self.hardware.latches.oam
    }

    pub(crate) fn save(&mut self) -> QuickState {
        QuickState {
            ram: self.memory.ram,
            latches: self.hardware.latches,
            cartridge: self.hardware.cartridge.save(),
            cpu: self.cpu,
        }
    }

    pub(crate) fn load(&mut self, state: &QuickState) {
        (self.memory.ram, self.hardware.latches, self.cpu) = (state.ram, state.latches, state.cpu);
        self.hardware.cartridge.load(&state.cartridge);
        self.hardware.may_have_switched = true;
    }

    /// Runs until `time`, or until the hardware needs seeing to.
    fn run_towards(&mut self, time: MasterClocks) -> Result<(), Halted> {
        if std::mem::take(&mut self.hardware.may_have_switched) {
            self.banks.update(&self.hardware.cartridge);
        }
        let mut limit = self.schedule.cycles_between(self.cpu.clock, time);
        let mut vector = std::mem::take(&mut self.hardware.latches.wants_nmi).then_some(NMI_VECTOR);
        if self.hardware.cartridge.wants_irq() {
            if self.cpu.registers.status & INTERRUPTS_OFF == 0 {
                vector = vector.or(Some(IRQ_VECTOR));
            }
            limit = limit.min(MASKED_IRQ_CYCLES);
        }
        let wires = Wires {
            hardware: &mut self.hardware,
            has_changed: true,
            limit,
        };
        let mut cycles = run(
            &mut self.cpu.registers,
            &mut self.memory,
            self.banks.prg(),
            wires,
            vector,
        )?;

        if let Some(page) = self.hardware.dma_page.take() {
            self.hardware.latches.oam = std::array::from_fn(|low| {
                self.peek(Address(u16::from_le_bytes([low as u8, page])))
            });
            cycles += DMA_CYCLES + u32::from(self.cpu.is_odd_cycle ^ (cycles % 2 == 1));
        }
        self.cpu.is_odd_cycle ^= cycles % 2 == 1;
        self.cpu.clock.0 += self.schedule.clocks_of(cycles).0;
        Ok(())
    }
}

impl QuickState {
    pub(crate) fn ram(&self) -> &[u8; RAM_SIZE] {
        &self.ram
    }

    /// The most bytes that it holds.
    pub(crate) fn size(&self) -> usize {
        size_of::<Self>() + self.cartridge.size()
    }
}

/// The inner loop. It returns the cycles that it ran.
#[inline(never)]
fn run(
    registers: &mut AllRegisters,
    board: &mut Board,
    prg: &Prg,
    wiring: Wires,
    vector: Option<u16>,
) -> Result<u32, Halted> {
    let mut core = registers.on(Bus { board, prg, wiring }, 0);
    if let Some(vector) = vector {
        core.interrupt(vector, 0).map_err(|Stop| Halted)?;
    }
    let mut last_lap = None;
    while core.cycles < core.bus.wiring.limit {
        let pc = core.pc;
        if core.run_instruction().is_err() {
            let Fault::Break = core.bus.board.fault else {
                return Err(Halted);
            };
            core.pc = pc.wrapping_add(2);
            core.interrupt(IRQ_VECTOR, BREAK).map_err(|Stop| Halted)?;
        }
        if core.pc <= pc {
            if std::mem::take(&mut core.bus.wiring.has_changed) {
                last_lap = None;
            } else {
                core.skip_idle_laps(&mut last_lap, core.bus.wiring.limit);
            }
        }
    }
    *registers = AllRegisters::of(&core);
    Ok(core.cycles)
}

impl Wiring for Wires<'_> {
    #[inline(always)]
    fn hear_store(&mut self, _: u16, _: u16, old: u8, new: u8) {
        self.has_changed |= old != new;
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> Option<u8> {
        let (value, has_changed) = self.hardware.read(address);
        self.has_changed |= has_changed;
        Some(value)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) -> bool {
        self.has_changed = true;
        if self.hardware.write(address, value) {
            self.limit = 0;
        }
        true
    }

    #[inline(always)]
    fn write_back(&mut self, address: u16, old: u8) {
        self.hardware.write_back(address, old);
    }
}
