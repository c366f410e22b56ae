//! The whole machine, a frame at a time.

use crate::{
    bus::{Chips, SystemBus},
    cartridge::Cartridge,
    cpu::Cpu,
    pads::Pad,
    recording::Recording,
    region::Region,
};

/// A console with a cartridge in it.
#[derive(Clone, PartialEq, Eq)]
pub struct Nes {
    cpu: Cpu,
    chips: Chips,
}

impl Nes {
    /// Switches it on, with every RAM full of zeros.
    pub fn new(cartridge: Cartridge, region: Region) -> Self {
        let mut nes = Self {
            cpu: Cpu::default(),
            chips: Chips::new(cartridge, region),
        };
        nes.cpu.reset(&mut SystemBus::new(&mut nes.chips, None));
        nes
    }

    /// Presses the reset button.
    pub fn reset(&mut self) {
        self.chips.reset();
        self.cpu.reset(&mut SystemBus::new(&mut self.chips, None));
    }

    /// Runs until the first instruction that ends on the line before vblank.
    pub fn run_frame(&mut self, pads: [Pad; 2], mut recording: Option<&mut Recording>) {
        if let Some(recording) = &mut recording {
            recording.levels.clear();
        }
        self.chips.pads.hold(pads);
        let frame = self.chips.ppu.frame;
        let mut bus = SystemBus::new(&mut self.chips, recording);
        while bus.chips.ppu.frame == frame {
            self.cpu.step(&mut bus);
        }
    }

    /// Whether the CPU has run an opcode that halts it until the next reset.
    pub fn is_jammed(&self) -> bool {
        self.cpu.is_jammed
    }

    /// The console's 2 KiB of RAM.
    pub fn ram(&self) -> &[u8; 0x800] {
        &self.chips.ram
    }

    /// The byte of RAM or ROM at a CPU address, if there is one. It disturbs nothing.
    pub fn peek(&self, address: u16) -> Option<u8> {
        match address {
            ..0x2000 => Some(self.chips.ram[usize::from(address & 0x7FF)]),
            _ => self.chips.cartridge.read(address),
        }
    }

    /// The byte of CHR or of a nametable at a PPU address. It disturbs nothing.
    pub fn peek_video(&self, address: u16) -> u8 {
        self.chips.cartridge.read_video(address)
    }
}
