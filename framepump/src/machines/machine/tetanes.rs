//! The crate tetanes, whose API moves between minor versions.

mod insides;
#[cfg(feature = "command")]
mod scrolls;

use std::ops::ControlFlow;

use framepump_nes::{Operation, decode};
use tetanes_core::{
    bus::Bus,
    common::ResetKind,
    input::JoypadBtnState,
    memory::{PAGE_SIZE, Src},
    prelude::{Config, ControlDeck, NesRegion, Player, RamState},
};

use super::clean_file;
use crate::{
    buttons::Buttons,
    formats::{movie::Restart, power_on_ram::PowerOnRam, rom::Rom},
    machines::console::SAMPLE_RATE,
    memory_map::RAM_SIZE,
    units::{Address, Region},
};

pub(super) const MAPPERS: [u16; 41] = [
    0, 1, 2, 3, 4, 5, 7, 9, 10, 11, 16, 18, 19, 21, 22, 23, 24, 25, 26, 33, 34, 48, 66, 69, 71, 76,
    79, 88, 95, 105, 113, 144, 146, 153, 154, 155, 157, 159, 176, 206, 210,
];

#[derive(Clone)]
pub(crate) struct Tetanes {
    deck: ControlDeck,
    power_on_ram: PowerOnRam,
    has_battery: bool,
    #[cfg(feature = "command")]
    pub(super) scrolls: scrolls::Scrolls,
}

impl Tetanes {
    pub(super) fn new(rom: &Rom, region: Region, power_on_ram: PowerOnRam) -> Result<Self, String> {
        let config = Config::default()
            .with_region(match region {
                Region::Ntsc => NesRegion::Ntsc,
                Region::Pal => NesRegion::Pal,
                Region::Dendy => NesRegion::Dendy,
            })
            .with_ram_state(RamState::AllZeros)
            .with_concurrent_dpad(true)
            .with_sram_dir(None);
        let mut deck = ControlDeck::with_config(config);
        deck.set_sample_rate(SAMPLE_RATE as f32);
        deck.load_rom(rom.name(), &mut &clean_file(rom)[..])
            .map_err(|cause| cause.to_string())?;
        let mut tetanes = Self {
            deck,
            power_on_ram,
            has_battery: rom.header().has_battery(),
            #[cfg(feature = "command")]
            scrolls: scrolls::Scrolls::default(),
        };
        tetanes.come_up(Restart::Power);
        Ok(tetanes)
    }

    pub(super) fn begin_frame(&mut self, restart: Option<Restart>) {
        if let Some(restart) = restart {
            let saved = self.cartridge_ram().to_vec();
            self.deck.reset(match restart {
                Restart::Reset => ResetKind::Soft,
                Restart::Power => ResetKind::Hard,
            });
            if self.has_battery {
                self.cartridge_ram_mut().copy_from_slice(&saved);
            }
            self.come_up(restart);
        }
        self.deck.clear_audio_samples();
    }

    /// Calls `instruction`, which must run one, until it breaks off or the picture is over. Says
    /// whether the picture is.
    pub(super) fn run(
        &mut self,
        pads: [Buttons; 2],
        mut instruction: impl FnMut(&mut Self) -> ControlFlow<()>,
    ) -> bool {
        for (player, buttons) in [Player::One, Player::Two].into_iter().zip(pads) {
            // tetanes keeps the buttons in the order that the pad sends them, A in bit 0.
            self.deck.joypad_mut(player).buttons =
                JoypadBtnState::from_bits_truncate(buttons.bits().reverse_bits().into());
        }
        let (frame, mut flow) = (self.deck.frame_number(), ControlFlow::Continue(()));
        while self.deck.frame_number() == frame && flow.is_continue() {
            flow = instruction(self);
            #[cfg(feature = "command")]
            self.scrolls.sample(&self.deck.bus().ppu);
        }
        let is_finished = self.deck.frame_number() != frame;
        if is_finished {
            self.deck.bus_mut().clock_sync();
        }
        is_finished
    }

    pub(super) fn run_instruction(&mut self) {
        self.deck.clock();
    }

    pub(super) fn ram(&self) -> &[u8; RAM_SIZE] {
        self.deck.wram()
    }

    pub(super) fn ram_mut(&mut self) -> &mut [u8; RAM_SIZE] {
        self.deck.wram_mut()
    }

    pub(super) fn peek(&self, address: Address) -> u8 {
        self.bus().peek(address.0)
    }

    pub(super) fn prg_offset(&self, address: Address) -> Option<usize> {
        let memory = &self.bus().memory;
        // PRG ROM comes first in tetanes' memory, after one empty page.
        let offset = memory.prg_offset(address.0)? - PAGE_SIZE;
        (offset < memory.region_ref(Src::PrgRom).len()).then_some(offset)
    }

    pub(super) fn next_address(&self) -> Address {
        Address(self.bus().cpu.pc)
    }

    pub(super) fn oam(&self) -> &[u8; 256] {
        &self.bus().ppu.oamdata
    }

    pub(super) fn pixels(&self) -> &[u16] {
        self.deck.frame_buffer_raw()
    }

    pub(super) fn sound(&self) -> &[f32] {
        self.deck.audio_samples()
    }

    /// tetanes reports no jam: it runs the halting opcode for ever.
    pub(super) fn is_jammed(&self) -> bool {
        decode(self.peek(self.next_address())).0 == Operation::JAM
    }

    fn bus(&self) -> &Bus {
        self.deck.bus()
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
