//! What tests and analyses need of a machine beyond playing it: pokes, banks and copies.

use framepump_nes::{Cpu, Flags};

use super::{Emulator, Machine, Own, View};
use crate::{
    cpu_registers::CpuRegisters,
    memory_map::{RAM_MIRRORS_END, RAM_SIZE},
    units::{Address, PrgOffset},
};

impl Machine {
    /// Whether there was RAM there to take it.
    pub(crate) fn poke(&mut self, address: Address, value: u8) -> bool {
        let nes = match self {
            Self::Own(own) => own.tamper(),
            Self::Tetanes(tetanes) => return tetanes.poke(address, value),
        };
        let byte = match nes.cartridge().work_ram_offset(address.0) {
            Some(offset) => &mut nes.cartridge_mut().work_ram_mut()[offset],
            None if address.0 < RAM_MIRRORS_END => {
                &mut nes.ram_mut()[usize::from(address.0) % RAM_SIZE]
            }
            None => return false,
        };
        *byte = value;
        true
    }

    /// Writes to the mapper, as the program would, but in no time.
    pub(crate) fn write_to_mapper(&mut self, address: Address, value: u8) {
        match self {
            Self::Own(own) => own
                .tamper()
                .cartridge_mut()
                .write_to_board(address.0, value),
            Self::Tetanes(tetanes) => tetanes.write_to_mapper(address, value),
        }
    }

    /// Switches in the bank that puts this byte of PRG at an address. An error gives the cause.
    pub(crate) fn switch_in(&mut self, address: Address, offset: PrgOffset) -> Result<(), String> {
        if self.view().site(address).offset == Some(offset) {
            return Ok(());
        }
        let Self::Own(own) = self else {
            return Err(
                "is in a bank that is not switched in, and on tetanes only the game can switch one"
                    .into(),
            );
        };
        let is_switched = own.tamper().cartridge_mut().switch_in(address.0, offset.0);
        is_switched
            .then_some(())
            .ok_or("is in a bank that the board cannot put there".into())
    }

    pub(crate) fn set_registers(&mut self, registers: CpuRegisters) {
        let CpuRegisters {
            pc,
            a,
            x,
            y,
            stack_pointer,
            status,
        } = registers;
        match self {
            Self::Own(own) => {
                let flags = Flags::from_byte(status);
                *own.tamper().cpu_mut() = Cpu {
                    a,
                    x,
                    y,
                    stack_pointer,
                    pc: pc.0,
                    flags,
                    is_jammed: false,
                };
            }
            Self::Tetanes(tetanes) => tetanes.set_registers(registers),
        }
    }

    /// tetanes cannot, and has a pad that is never pressed.
    pub(crate) fn unplug(&mut self, port: usize) {
        if let Self::Own(own) = self {
            own.tamper().unplug(port);
        }
    }

    /// The nametables, and then any CHR RAM. tetanes keeps them to itself.
    #[cfg(feature = "command")]
    pub(crate) fn video_ram_mut(&mut self) -> Option<&mut [u8]> {
        match self {
            Self::Own(own) => Some(own.tamper().cartridge_mut().video_ram_mut()),
            Self::Tetanes(_) => None,
        }
    }

    /// A copy that has a picture only once it has run a frame.
    #[cfg(feature = "command")]
    pub(crate) fn lightened(&self) -> Self {
        match self {
            Self::Own(own) => Self::Own(own.lightened().into()),
            Self::Tetanes(_) => self.clone(),
        }
    }

    /// What [`View::saved_memory`] gives, to change.
    pub(crate) fn saved_memory_mut(&mut self) -> &mut [u8] {
        match (self.view().has_flash(), self) {
            (true, Self::Own(own)) => own.tamper().cartridge_mut().flash_mut(),
            (_, machine) => machine.cartridge_ram_mut(),
        }
    }

    pub(super) fn cartridge_ram_mut(&mut self) -> &mut [u8] {
        match self {
            Self::Own(own) => own.tamper().cartridge_mut().work_ram_mut(),
            Self::Tetanes(tetanes) => tetanes.cartridge_ram_mut(),
        }
    }
}

impl View<'_> {
    pub(crate) fn emulator(self) -> Emulator {
        match self {
            Self::Own(_) => Emulator::Framepump,
            Self::Tetanes(_) => Emulator::Tetanes,
        }
    }

    /// A copy to play on, which is never asked for a picture or sound.
    pub(crate) fn to_blind_machine(self) -> Machine {
        match self {
            Self::Own(nes) => Machine::Own(Own::blind(nes.clone()).into()),
            Self::Tetanes(tetanes) => Machine::Tetanes(tetanes.clone().into()),
        }
    }

    /// The same, but it has a picture once it has run a frame.
    #[cfg(feature = "command")]
    pub(crate) fn to_machine(self) -> Machine {
        match self {
            Self::Own(nes) => Machine::Own(Own::sighted(nes.clone()).into()),
            Self::Tetanes(_) => self.to_blind_machine(),
        }
    }

    /// The address that is kept here, with its low byte first, as in a vector or an operand.
    #[cfg(feature = "command")]
    pub(crate) fn address_at(self, address: Address) -> Address {
        Address(u16::from_le_bytes([
            self.peek(address),
            self.peek(address + 1),
        ]))
    }

    /// Where the CPU last did what a crash mostly comes to. tetanes does not say.
    #[cfg(feature = "command")]
    pub(crate) fn last_detour(self) -> Option<Address> {
        match self {
            Self::Own(nes) => nes.last_detour().map(Address),
            Self::Tetanes(_) => None,
        }
    }

    /// About how many bytes such a copy takes.
    #[cfg(feature = "command")]
    pub(crate) fn size(self) -> usize {
        match self {
            Self::Own(nes) => nes.size(),
            Self::Tetanes(tetanes) => tetanes.size(),
        }
    }

    /// Which byte of the cartridge's RAM an address reaches, if it reaches any.
    #[cfg(feature = "command")]
    pub(crate) fn cartridge_ram_index(self, address: Address) -> Option<usize> {
        match self {
            Self::Own(nes) => nes.cartridge().work_ram_offset(address.0),
            Self::Tetanes(tetanes) => tetanes.cartridge_ram_index(address),
        }
    }

    /// Whether the CPU's last cycle was one of those, every other one, on which a DMA may read.
    #[cfg(feature = "command")]
    pub(crate) fn was_on_a_get_cycle(self) -> bool {
        match self {
            Self::Own(nes) => !(nes.now() - framepump_nes::Cycle::default()).is_multiple_of(2),
            Self::Tetanes(tetanes) => tetanes.was_on_a_get_cycle(),
        }
    }

    /// Whether the DPCM channel is fetching a sample.
    #[cfg(feature = "command")]
    pub(crate) fn is_playing_a_sample(self) -> bool {
        match self {
            Self::Own(nes) => nes.is_playing_a_sample(),
            Self::Tetanes(tetanes) => tetanes.is_playing_a_sample(),
        }
    }
}
