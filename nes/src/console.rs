//! The whole machine, a frame at a time.

mod frame;

use self::frame::Frame;
use crate::{
    apu::Voice,
    bus::{Chips, Pace, RAM_SIZE, SystemBus, Wiring},
    cartridge::Cartridge,
    clock::{Cycle, Phase},
    cpu::{Bus, Cpu, Interrupt, RESET_VECTOR},
    observer::{Beam, Observer},
    pads::Pad,
    picture::Picture,
    ppu::PpuRegisters,
    region::Region,
    speaker::Speaker,
};

const BRK: u8 = 0x00;

/// A console with a cartridge in it.
#[derive(Clone, PartialEq, Eq)]
pub struct Nes {
    cpu: Cpu,
    chips: Chips,
    last_detour: Option<u16>,
}

/// What is wanted of a frame besides its effect on the console. What is not wanted is not made.
#[derive(Default)]
pub struct Outputs<'a> {
    /// Every pixel of it is drawn.
    pub picture: Option<&'a mut Picture>,
    /// It is left with the frame's samples.
    pub speaker: Option<&'a mut Speaker>,
    /// It hears each instruction.
    pub observer: Option<&'a mut dyn Observer>,
}

impl Nes {
    /// Switches it on, with every RAM full of zeros.
    pub fn new(cartridge: Cartridge, region: Region) -> Self {
        let mut nes = Self {
            cpu: Cpu::default(),
            chips: Chips::new(cartridge, region),
            last_detour: None,
        };
        nes.reset_cpu();
        nes
    }

    /// Presses the reset button.
    pub fn reset(&mut self) {
        self.chips.reset();
        self.reset_cpu();
    }

    /// Switches it off and on again. Flash memory, RAM with a battery and the palette keep their contents.
    pub fn power_cycle(&mut self) {
        let mut fresh = Self::new(self.chips.cartridge.after_power_cycle(), self.chips.region);
        fresh.chips.ppu.take_palette_of(&self.chips.ppu);
        fresh.chips.pads.is_empty = self.chips.pads.is_empty;
        *self = fresh;
    }

    /// Takes the pad out of port 0 or 1. The port then reads 0 after the eighth button, and not 1.
    pub fn unplug(&mut self, port: usize) {
        self.chips.pads.is_empty[port] = true;
    }

    /// Runs until the first instruction that ends on the line before vblank. Returns `false` if the
    /// observer stopped it sooner.
    pub fn run_frame(&mut self, pads: [Pad; 2], mut outputs: Outputs<'_>) -> bool {
        self.begin_frame(&mut outputs);
        self.resume_frame(pads, outputs)
    }

    /// The same for the rest of a frame that was stopped, with the picture and the speaker that it had.
    pub fn resume_frame(&mut self, pads: [Pad; 2], outputs: Outputs<'_>) -> bool {
        let pace = if outputs.observer.is_some() {
            Pace::Observed
        } else {
            Pace::Shortcuts
        };
        Frame::run(self, pads, outputs, pace)
    }

    /// Runs a frame with no shortcut: every cycle and every dot is run in its turn. It is many times
    /// slower, and is what [`run_frame`](Self::run_frame) is held to.
    pub fn run_frame_exactly(&mut self, pads: [Pad; 2], mut outputs: Outputs<'_>) {
        self.begin_frame(&mut outputs);
        Frame::run(self, pads, outputs, Pace::Exact);
    }

    /// Runs instructions until `is_done`, with no interrupt taken and no sample playing.
    pub fn run_undisturbed(&mut self, is_done: &mut dyn FnMut(&Self) -> bool) {
        let wiring = &mut Wiring {
            pace: Pace::Shortcuts,
            ..Wiring::default()
        };
        self.chips.stop_dma();
        while !is_done(self) {
            self.run_instruction(wiring);
        }
        SystemBus {
            chips: &mut self.chips,
            wiring,
        }
        .settle();
    }

    /// The CPU's registers.
    #[inline]
    pub fn cpu(&self) -> &Cpu {
        &self.cpu
    }

    /// The same, to change.
    pub fn cpu_mut(&mut self) -> &mut Cpu {
        &mut self.cpu
    }

    /// The last cycle that has run.
    #[inline]
    pub fn now(&self) -> Cycle {
        self.chips.now
    }

    /// Where the CPU last ran a `brk`, ran with no memory to fetch from, or entered the reset code
    /// by an IRQ. Most crashes come to one of those, and this tells of it with no [`Observer`].
    #[inline]
    pub fn last_detour(&self) -> Option<u16> {
        self.last_detour
    }

    /// The console's RAM.
    #[inline]
    pub fn ram(&self) -> &[u8; RAM_SIZE] {
        &self.chips.ram
    }

    /// The same, to change.
    pub fn ram_mut(&mut self) -> &mut [u8; RAM_SIZE] {
        &mut self.chips.ram
    }

    /// The cartridge, with its banks as they are switched now.
    #[inline]
    pub fn cartridge(&self) -> &Cartridge {
        &self.chips.cartridge
    }

    /// The same, to change.
    pub fn cartridge_mut(&mut self) -> &mut Cartridge {
        &mut self.chips.cartridge
    }

    /// The byte of RAM or ROM at a CPU address, if there is one. It disturbs nothing.
    #[inline]
    pub fn peek(&self, address: u16) -> Option<u8> {
        self.chips.peek(address)
    }

    /// The PPU's own memory of sprites.
    pub fn oam(&self) -> &[u8; 256] {
        self.chips.ppu.oam()
    }

    /// The byte of CHR, of a nametable or of the palette at a PPU address.
    pub fn peek_video(&self, address: u16) -> u8 {
        self.chips.ppu.peek(address, &self.chips.cartridge)
    }

    /// The PPU's registers. They are up to date unless a frame is running.
    pub fn ppu_registers(&self) -> PpuRegisters {
        self.chips.ppu.registers()
    }

    /// The same for the two pulses, the triangle, the noise and the DMC.
    pub fn voices(&self) -> [Voice; 5] {
        self.chips.apu.voices(self.chips.region)
    }

    /// Where the PPU is.
    #[inline]
    pub fn beam(&self) -> Beam {
        self.chips
            .ppu
            .beam_at(self.chips.now.dot_at(Phase::End, self.chips.region))
    }

    /// Whether the DMC has bytes of a sample left to fetch.
    pub fn is_playing_a_sample(&self) -> bool {
        self.chips.apu.dmc.is_playing()
    }

    /// The bytes that a clone takes, which shares the ROM unless the game has written to that.
    pub fn size(&self) -> usize {
        size_of::<Self>() + self.chips.cartridge.own_size()
    }

    fn begin_frame(&self, outputs: &mut Outputs<'_>) {
        let chips = &self.chips;
        if let Some(picture) = &mut outputs.picture {
            chips.ppu.draw_missed_pixels(picture);
        }
        if let Some(speaker) = &mut outputs.speaker {
            speaker.begin_frame(chips.now, chips.apu.level(), chips.region);
        }
    }

    fn reset_cpu(&mut self) {
        let mut bus = SystemBus {
            chips: &mut self.chips,
            wiring: &mut Wiring::default(),
        };
        let Ok(()) = self.cpu.reset(&mut bus);
        bus.settle();
    }

    /// Runs one instruction, and then enters any interrupt that it let in.
    #[inline(always)]
    fn step(&mut self, wiring: &mut Wiring<'_>) -> Option<Interrupt> {
        self.run_instruction(wiring)
            .then(|| self.enter_interrupt(wiring))
    }

    #[inline(never)]
    fn enter_interrupt(&mut self, wiring: &mut Wiring<'_>) -> Interrupt {
        let Ok(interrupt) = self.cpu.enter_interrupt(&mut SystemBus {
            chips: &mut self.chips,
            wiring,
        });
        let reset = [RESET_VECTOR, RESET_VECTOR + 1].map(|address| self.peek(address));
        if interrupt == Interrupt::Irq && reset == self.cpu.pc.to_le_bytes().map(Some) {
            self.last_detour = Some(self.cpu.pc);
        }
        interrupt
    }

    #[inline(never)]
    fn run_instruction(&mut self, wiring: &mut Wiring<'_>) -> bool {
        if matches!(self.peek(self.cpu.pc), None | Some(BRK)) {
            self.last_detour = Some(self.cpu.pc);
        }
        let mut bus = SystemBus {
            chips: &mut self.chips,
            wiring,
        };
        let Ok(is_interrupted) = match self.cpu.is_jammed {
            true => bus.dummy_read(0xFFFF).map(|()| false),
            false => self.cpu.run_instruction(&mut bus),
        };
        is_interrupted
    }

    /// Whether each kind of [`PpuEvent`](crate::PpuEvent) has come, and not yet gone.
    fn ppu_signals(&self) -> [bool; 4] {
        self.chips.ppu.signals()
    }
}
