//! The bare CPU with a pad and a vblank, for running whole frames.

use std::{fmt, mem};

use framepump_nes::Cpu;

use super::{
    BareCpu, Registers,
    bus::{Bus, Stop},
    chips::{Chips, Wired},
};
use crate::{
    buttons::Buttons,
    error::Result,
    formats::{
        movie::{Movie, tape::Tape},
        power_on_ram::PowerOnRam,
        rom::Rom,
        symbols::Symbols,
    },
    machines::{failure::Failure, memory::Memory},
    memory_map::{RAM_SIZE, RESET_VECTOR},
    units::{Address, Cycles, Frames, Region},
};

/// The longer of the two lengths that the sprites' DMA can have.
const DMA_CYCLES: u32 = 514;
const CNROM: u16 = 3;

/// A console without picture or sound, which counts the cycles of each frame. It runs a ROM from
/// power-on, and fails where the program depends on more of the hardware.
///
/// It has a pad, the vblank flag, the NMI and the DMA's delay, and takes any other write to the
/// PPU or APU without effect. It lets a program read CHR ROM through the PPU, and choose its bank
/// on mapper 3. It has no sprite 0 hit and no IRQ, and any other read of hardware
/// fails. It may boot a frame sooner or later than a `Console`.
#[derive(Clone)]
pub struct BareConsole {
    cpu: BareCpu,
    chips: Chips,
    registers: Cpu,
    /// The cycles by which the last instruction of a frame ran into the next.
    overrun: u32,
    tape: Tape,
}

/// How a frame's time was spent. Both measures count from the start of vblank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameWork {
    /// Until the CPU was seen to wait, in a loop that only an interrupt can end. `None` if the
    /// next vblank came first: in a game that waits so, that is a lag frame.
    pub busy: Option<Cycles>,
    /// Until the end of the last write to the PPU or DMA.
    pub video: Cycles,
}

/// An instruction that has run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Instruction {
    /// Its address.
    pub pc: Address,
    /// The stack pointer before it ran.
    pub stack_pointer: u8,
    /// Its time, with that of an interrupt which led to it or a DMA which it began.
    pub cycles: Cycles,
}

impl BareConsole {
    /// Powers on. Refuses a ROM whose PRG is banked.
    pub fn new(rom: &Rom, region: Region, ram: PowerOnRam) -> Result<Self> {
        let mut cpu = BareCpu::new(rom)?;
        ram.fill(cpu.ram_mut());
        let registers = Registers::default().at(Address(cpu.peek_word(RESET_VECTOR)));
        Ok(Self {
            cpu,
            chips: Chips::default(),
            registers,
            overrun: 0,
            tape: Tape::new(rom, region, ram),
        })
    }

    /// Runs one frame with `buttons` held, up to just before vblank. Fails where a call on a
    /// [`BareCpu`] would, but for the hardware that this machine has.
    pub fn step(&mut self, buttons: Buttons) -> Result<FrameWork, Failure> {
        self.run_frame(buttons, |_| {})
    }

    /// The same as [`step`](Self::step), and reports each instruction until the CPU waits.
    pub fn step_traced(
        &mut self,
        buttons: Buttons,
        on_instruction: &mut dyn FnMut(Instruction),
    ) -> Result<FrameWork, Failure> {
        self.run_frame(buttons, on_instruction)
    }

    /// The frames run since power-on.
    pub fn frame(&self) -> Frames {
        self.tape.length()
    }

    /// The region that the console was made for.
    pub fn region(&self) -> Region {
        self.tape.region()
    }

    /// The input since power-on.
    pub fn movie(&self) -> Movie {
        self.tape.to_movie()
    }

    /// A CPU with a copy of RAM, for calling one routine.
    pub fn cpu(&self) -> BareCpu {
        self.cpu.clone()
    }

    fn run_frame(
        &mut self,
        buttons: Buttons,
        on_instruction: impl FnMut(Instruction),
    ) -> Result<FrameWork, Failure> {
        let (region, Frames(frame)) = (self.region(), self.frame());
        self.tape.record(buttons.into());
        self.chips.buttons = buttons;
        // Power comes on at the top of the picture, so the first frame has no vblank.
        let mut vblank_end = u32::MAX;
        if frame > 0 {
            self.chips.begin_vblank();
            vblank_end = region.vblank_cycles().0 as u32;
        }
        let end = (region.half_cycles() + frame % 2) / 2;
        self.run_until(vblank_end, end, on_instruction)
            .map_err(|pc| {
                let fault = self.cpu.last_fault(pc);
                Failure::new(format!("on frame {}, the program {fault}", frame + 1))
            })
    }

    /// An error gives the address of the instruction.
    #[inline(always)]
    fn run_until(
        &mut self,
        mut vblank_end: u32,
        end: u32,
        mut on_instruction: impl FnMut(Instruction),
    ) -> Result<FrameWork, Address> {
        let wired = Wired {
            chips: self.chips,
            chr: self.cpu.rom.chr(),
            is_chr_banked: self.cpu.rom.header().mapper() == CNROM,
        };
        let mut bus = Bus::new(&mut self.cpu.board, &self.cpu.prg, wired);
        let mut cpu = self.registers;
        bus.cycles = self.overrun;
        let (mut busy, mut video, mut counted) = (None, 0, 0);
        // The registers and the time at the last jump backwards, if nothing has changed since.
        let mut last_lap = None;
        while bus.cycles < end {
            if bus.cycles >= vblank_end {
                bus.wiring.chips.end_vblank();
                vblank_end = u32::MAX;
            }
            let (mut pc, mut stack_pointer) = (Address(cpu.pc), cpu.stack_pointer);
            if mem::take(&mut bus.wiring.chips.wants_nmi) {
                cpu.enter_interrupt(&mut bus).map_err(|Stop| pc)?;
                (pc, stack_pointer) = (Address(cpu.pc), cpu.stack_pointer);
            }
            cpu.run_instruction(&mut bus).map_err(|Stop| pc)?;
            if mem::take(&mut bus.wiring.chips.has_written_video) {
                bus.cycles +=
                    DMA_CYCLES * u32::from(mem::take(&mut bus.wiring.chips.has_begun_dma));
                video = bus.cycles;
            }
            if busy.is_some() {
                continue;
            }
            let cycles = Cycles((bus.cycles - mem::replace(&mut counted, bus.cycles)).into());
            on_instruction(Instruction {
                pc,
                stack_pointer,
                cycles,
            });

            if cpu.pc > pc.0 {
                continue;
            }
            let has_changed = mem::take(&mut bus.wiring.chips.has_changed);
            if let Some((registers, began)) = last_lap.replace((cpu, bus.cycles))
                && !has_changed
                && registers == cpu
                && bus.cycles < end
            {
                // A lap that changes nothing is the same until the next vblank.
                busy = Some(Cycles(bus.cycles.into()));
                let lap = bus.cycles - began;
                bus.cycles += (end - bus.cycles - 1) / lap * lap;
            }
        }
        (self.registers, self.overrun, self.chips) = (cpu, bus.cycles - end, bus.wiring.chips);
        let video = Cycles(video.into());
        Ok(FrameWork { busy, video })
    }
}

impl Memory for BareConsole {
    #[inline]
    fn ram(&self) -> &[u8; RAM_SIZE] {
        self.cpu.ram()
    }

    fn ram_mut(&mut self) -> &mut [u8; RAM_SIZE] {
        self.tape.lose_an_edit();
        self.cpu.ram_mut()
    }

    #[inline]
    fn symbols(&self) -> &Symbols {
        self.cpu.symbols()
    }

    fn cartridge_byte(&self, address: Address) -> Option<u8> {
        self.cpu.cartridge_byte(address)
    }
}

impl fmt::Debug for BareConsole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, region, Frames(frame)) = (self.cpu.rom.name(), self.region(), self.frame());
        write!(f, "BareConsole({name}, {region}, frame {frame})")
    }
}
