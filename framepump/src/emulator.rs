//! The only module that names tetanes, whose API moves between minor versions.

use tetanes_core::{
    input::JoypadBtnState,
    prelude::{Config, ControlDeck, NesRegion, Player, Ppu, RamState},
};

use crate::{Address, Buttons, Error, RAM_SIZE, Region, Result, Rom, SAMPLE_RATE};

#[derive(Clone)]
pub(crate) struct Emulator(Box<ControlDeck>);

/// The CPU has halted for good at this address.
pub(crate) struct Jam(pub(crate) Address);

impl Emulator {
    /// Powers on with RAM full of zeros.
    pub(crate) fn new(rom: &Rom, region: Region) -> Result<Self> {
        let config = Config::default()
            .with_region(match region {
                Region::Ntsc => NesRegion::Ntsc,
                Region::Pal => NesRegion::Pal,
                Region::Dendy => NesRegion::Dendy,
            })
            .with_ram_state(RamState::AllZeros)
            .with_concurrent_dpad(true)
            .with_sram_dir(None);
        let mut deck = Box::new(ControlDeck::with_config(config));
        deck.set_sample_rate(SAMPLE_RATE as f32);
        deck.load_rom(rom.name(), &mut rom.bytes())
            .map_err(|cause| Error::input(format!("{}: {cause}", rom.name())))?;
        // A real PPU ignores writes for its first frame. tetanes raises this signal only on a
        // soft reset, and lowers it by itself at the right moment.
        deck.bus_mut().ppu.reset_signal = true;
        Ok(Self(deck))
    }

    pub(crate) fn run_frame(&mut self, buttons: Buttons) -> Result<(), Jam> {
        // tetanes keeps the buttons in the order that the pad sends them, A in bit 0.
        self.0.joypad_mut(Player::One).buttons =
            JoypadBtnState::from_bits_truncate(buttons.bits().reverse_bits().into());
        let has_stopped = self.0.clock_frame().is_err();
        // tetanes reports no jam: it runs the halting opcode for ever, so a frame ends on it.
        let pc = Address(self.0.bus().cpu.pc);
        if has_stopped || is_halting_opcode(self.peek(pc)) {
            Err(Jam(pc))
        } else {
            Ok(())
        }
    }

    pub(crate) fn ram(&self) -> &[u8; RAM_SIZE] {
        self.0.wram()
    }

    pub(crate) fn ram_mut(&mut self) -> &mut [u8; RAM_SIZE] {
        self.0.wram_mut()
    }

    pub(crate) fn peek(&self, address: Address) -> u8 {
        self.0.bus().peek(address.0)
    }

    pub(crate) fn oam(&self) -> &[u8; 256] {
        &self.0.bus().ppu.oamdata
    }

    /// A colour in bits 0 to 5 of each pixel, and the emphasis bits above it.
    pub(crate) fn pixels(&self) -> &[u16] {
        self.0.frame_buffer_raw()
    }

    pub(crate) fn sound(&self) -> &[f32] {
        self.0.audio_samples()
    }
}

/// How many different values a pixel can hold.
pub(crate) const PIXEL_VALUES: usize = 512;

pub(crate) fn rgb(pixel: u16) -> [u8; 3] {
    Ppu::NTSC_PALETTE.as_chunks().0[usize::from(pixel)]
}

/// Every opcode that ends in 2 halts the CPU, but for `ldx #` and three `nop`s.
fn is_halting_opcode(opcode: u8) -> bool {
    opcode & 0x0F == 0x02 && !matches!(opcode, 0x82 | 0xA2 | 0xC2 | 0xE2)
}
