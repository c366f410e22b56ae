//! The only module that names tetanes, whose API moves between minor versions.

mod call;
mod cartridge;
mod screen;
mod trace;

use std::io::Read;

use tetanes_core::{
    bus::Bus,
    common::ResetKind,
    control_deck,
    input::JoypadBtnState,
    memory::Src,
    prelude::{Config, ControlDeck, NesRegion, Player, Ppu, RamState},
};

#[cfg(feature = "command")]
pub(crate) use self::{
    cartridge::{Cartridge, CartridgeState, Handover},
    screen::TileRow,
    trace::{Beam, CpuState, Interrupt, Mode, Operation, Register, Step, instruction_size},
};
use crate::{
    Address, Error, PowerOnRam, RAM_SIZE, Region, Result, Rom, SAMPLE_RATE,
    movie::{Input, Restart},
    rom::HEADER_SIZE,
    units::{PrgOffset, Site},
};

#[derive(Clone)]
pub(crate) struct Emulator {
    deck: Box<ControlDeck>,
    power_on_ram: PowerOnRam,
    scrolls: screen::Scrolls,
}

/// The CPU has halted for good here.
pub(crate) struct Jam(pub(crate) Site);

impl Emulator {
    pub(crate) fn new(rom: &Rom, region: Region, power_on_ram: PowerOnRam) -> Result<Self> {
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
        let header = rom.header().cleaned();
        let mut image = header.chain(&rom.bytes()[HEADER_SIZE..]);
        deck.load_rom(rom.name(), &mut image).map_err(|cause| {
            let cause = match cause {
                control_deck::Error::UnimplementedMapper(number) => {
                    format!("mapper {number} is not supported: the emulator, tetanes, lacks it")
                }
                cause => cause.to_string(),
            };
            Error::input(format!("{}: {cause}", rom.name()))
        })?;
        let mut emulator = Self {
            deck,
            power_on_ram,
            scrolls: screen::Scrolls::default(),
        };
        emulator.come_up(Restart::Power);
        Ok(emulator)
    }

    pub(crate) fn run_frame(&mut self, input: Input) -> Result<(), Jam> {
        self.run_frame_by(input, |emulator| emulator.deck.clock())
    }

    pub(crate) fn ram(&self) -> &[u8; RAM_SIZE] {
        self.deck.wram()
    }

    pub(crate) fn ram_mut(&mut self) -> &mut [u8; RAM_SIZE] {
        self.deck.wram_mut()
    }

    pub(crate) fn peek(&self, address: Address) -> u8 {
        self.bus().peek(address.0)
    }

    /// Whether there was RAM there to take it.
    pub(crate) fn poke(&mut self, address: Address, value: u8) -> bool {
        self.deck.bus_mut().poke(address.0, value)
    }

    /// An address, with the bank that is switched in there.
    pub(crate) fn site(&self, address: Address) -> Site {
        let memory = &self.bus().memory;
        // PRG ROM comes first in tetanes' memory, after one empty page.
        let offset = (memory.prg_offset(address.0))
            .map(|offset| offset - tetanes_core::memory::PAGE_SIZE)
            .filter(|&offset| offset < memory.region_ref(Src::PrgRom).len());
        let offset = offset.map(PrgOffset);
        Site { offset, address }
    }

    /// The next instruction.
    pub(crate) fn next_site(&self) -> Site {
        self.site(self.next_address())
    }

    pub(crate) fn next_address(&self) -> Address {
        Address(self.bus().cpu.pc)
    }

    pub(crate) fn oam(&self) -> &[u8; 256] {
        &self.bus().ppu.oamdata
    }

    /// A colour in bits 0 to 5 of each pixel, and the emphasis bits above it.
    pub(crate) fn pixels(&self) -> &[u16] {
        self.deck.frame_buffer_raw()
    }

    pub(crate) fn sound(&self) -> &[f32] {
        self.deck.audio_samples()
    }

    /// About how many bytes a clone takes.
    pub(crate) fn size(&self) -> usize {
        const PICTURES_AND_SOUND: usize = 400 << 10;
        PICTURES_AND_SOUND + self.bus().memory.len()
    }

    fn bus(&self) -> &Bus {
        self.deck.bus()
    }

    /// Calls `instruction`, which must run one, until the picture is over.
    fn run_frame_by(
        &mut self,
        input: Input,
        mut instruction: impl FnMut(&mut Self),
    ) -> Result<(), Jam> {
        if let Some(restart) = input.restart {
            self.restart(restart);
        }
        for (player, buttons) in [Player::One, Player::Two].into_iter().zip(input.pads) {
            // tetanes keeps the buttons in the order that the pad sends them, A in bit 0.
            self.deck.joypad_mut(player).buttons =
                JoypadBtnState::from_bits_truncate(buttons.bits().reverse_bits().into());
        }
        self.deck.clear_audio_samples();
        let frame = self.deck.frame_number();
        while self.deck.frame_number() == frame {
            instruction(self);
            self.scrolls.sample(&self.deck.bus().ppu);
        }
        self.deck.bus_mut().clock_sync();
        self.jam().map_or(Ok(()), Err)
    }

    /// tetanes reports no jam: it runs the halting opcode for ever.
    fn jam(&self) -> Option<Jam> {
        let site = self.next_site();
        is_halting_opcode(self.peek(site.address)).then_some(Jam(site))
    }

    pub(crate) fn restart(&mut self, restart: Restart) {
        self.deck.reset(match restart {
            Restart::Reset => ResetKind::Soft,
            Restart::Power => ResetKind::Hard,
        });
        self.come_up(restart);
    }

    fn come_up(&mut self, restart: Restart) {
        if restart == Restart::Power {
            self.power_on_ram.fill(self.deck.wram_mut());
        }
        // A real PPU ignores writes for its first frame. tetanes lowers this signal by itself at
        // the right moment, but does not raise it at power-on.
        self.deck.bus_mut().ppu.reset_signal = true;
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
