//! The state of each chip, in the same form from either emulator.

use super::View;
use crate::{
    cpu_registers::CpuRegisters,
    formats::place::{Bank, Place},
    memory_map::PRG_START,
    units::{Address, PrgOffset, Site},
};

/// The smallest bank of any board.
const PRG_PAGE: u16 = 0x1000;

/// Where the PPU is, and what its registers hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PpuState {
    /// From 0 at the top of the picture. The line before that has the highest number.
    pub scanline: u16,
    /// From 0 to 340.
    pub dot: u16,
    /// What was last written to $2000.
    pub control: u8,
    /// What was last written to $2001.
    pub mask: u8,
    /// The three flags of $2002.
    pub status: u8,
    /// Where $2007 reads and writes.
    pub address: u16,
    /// From 0 to 511, with the choice of nametable.
    pub scroll_x: u16,
    /// From 0, with 240 added for the lower nametables.
    pub scroll_y: u16,
}

/// What one of the APU's channels is playing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SoundChannel {
    /// From 0, for one that is silent, to 15. The triangle and the DMC have only those two.
    pub volume: u8,
    /// The pitch. For the noise it is shifts a second, and for the DMC bits a second.
    pub hertz: f64,
}

impl<'a> View<'a> {
    pub(crate) fn registers(self) -> CpuRegisters {
        let state = self.cpu_state();
        CpuRegisters {
            pc: self.next_address(),
            a: state.a,
            x: state.x,
            y: state.y,
            stack_pointer: state.stack_pointer,
            status: match self {
                Self::Own(nes) => nes.cpu().flags.as_byte(false),
                Self::Tetanes(tetanes) => tetanes.status(),
            },
        }
    }

    pub(crate) fn ppu(self) -> PpuState {
        let registers = match self {
            Self::Own(nes) => nes.ppu_registers(),
            Self::Tetanes(tetanes) => tetanes.ppu_registers(),
        };
        // <https://www.nesdev.org/wiki/PPU_scrolling#PPU_internal_registers>
        let bits = |first: u16, count: u16| registers.written_address >> first & ((1 << count) - 1);
        let beam = self.beam();
        PpuState {
            scanline: beam.line,
            dot: registers.dot,
            control: registers.control,
            mask: registers.mask,
            status: registers.status,
            address: beam.vram_address,
            scroll_x: bits(10, 1) * 256 + bits(0, 5) * 8 + u16::from(registers.fine_x),
            scroll_y: bits(11, 1) * 240 + bits(5, 5) * 8 + bits(12, 3),
        }
    }

    pub(crate) fn peek_video(self, address: u16) -> u8 {
        match self {
            Self::Own(nes) => nes.peek_video(address),
            Self::Tetanes(tetanes) => tetanes.read_video(address & 0x3FFF),
        }
    }

    /// `None` on tetanes, which keeps them to itself.
    pub(crate) fn channels(self) -> Option<[SoundChannel; 5]> {
        let Self::Own(nes) = self else {
            return None;
        };
        Some(nes.voices().map(|voice| SoundChannel {
            volume: voice.volume,
            hertz: voice.hertz,
        }))
    }

    pub(crate) fn has_flash(self) -> bool {
        matches!(self, Self::Own(nes) if nes.cartridge().has_flash())
    }

    /// The cartridge's flash memory, or else its RAM.
    pub(crate) fn saved_memory(self) -> &'a [u8] {
        match self {
            Self::Own(nes) if self.has_flash() => nes.cartridge().prg(),
            Self::Own(nes) => nes.cartridge().work_ram(),
            Self::Tetanes(tetanes) => tetanes.cartridge_ram(),
        }
    }

    /// From the place's own bank if that is known, whatever is switched in.
    #[inline]
    pub(crate) fn byte_at(self, place: Place) -> u8 {
        let in_prg = place.offset().and_then(|PrgOffset(offset)| match self {
            Self::Own(nes) => nes.cartridge().prg().get(offset),
            Self::Tetanes(tetanes) => tetanes.prg().get(offset),
        });
        in_prg.copied().unwrap_or_else(|| self.peek(place.address))
    }

    /// Where code at a place would run. It is `None` if that is known only while its bank is switched in.
    pub(crate) fn locate(self, place: Place) -> Option<Site> {
        let Place { address, bank } = place;
        let is_there = |site: &Site| place.distance_to(*site) == Some(0);
        match bank {
            Bank::Any => Some(Site {
                address,
                offset: None,
            }),
            Bank::Known(offset) => Some(Site {
                address,
                offset: Some(offset),
            }),
            Bank::Near(_) => Some(self.site(address)).filter(is_there),
            Bank::Floating(_) => {
                let pages = (PRG_START.0..=u16::MAX).step_by(PRG_PAGE.into());
                let addresses = pages.map(|page| Address(page + address.0 % PRG_PAGE));
                [address]
                    .into_iter()
                    .chain(addresses)
                    .map(|address| self.site(address))
                    .find(is_there)
            }
        }
    }
}
