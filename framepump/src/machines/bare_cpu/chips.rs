//! As much of the PPU, the APU and the pad as a game's timing depends on, and CHR ROM for a game
//! that keeps data there.

use super::bus::{PRG_START, Wiring};
use crate::buttons::Buttons;

const PPU_START: u16 = 0x2000;
const APU_START: u16 = 0x4000;
/// The PPU's eight registers repeat up to the APU's.
const PPU_REGISTERS: u16 = 8;
const PPU_CONTROL: u16 = 0;
const PPU_STATUS: u16 = 2;
const PPU_ADDRESS: u16 = 6;
const PPU_DATA: u16 = 7;
const CHR_BANK_SIZE: usize = 0x2000;
const SPRITE_DMA: u16 = 0x4014;
const FIRST_PAD: u16 = 0x4016;
const SECOND_PAD: u16 = 0x4017;
/// In the control register it turns the NMI on, and in the status it tells of vblank.
const VBLANK_BIT: u8 = 0x80;
/// In the control register: the PPU's address moves on by a row of tiles, and not by a byte.
const DOWNWARDS_BIT: u8 = 0x04;
/// What the upper bits of a pad's port read: the last byte on the bus, from the address.
const OPEN_BUS: u8 = 0x40;

#[derive(Clone, Copy, Default)]
pub(super) struct Chips {
    pub(super) buttons: Buttons,
    /// The PPU ignores writes until its first vblank is over.
    pub(super) is_warm: bool,
    pub(super) wants_nmi: bool,
    /// These three gather what instructions do, for the console to take.
    pub(super) has_changed: bool,
    pub(super) has_written_video: bool,
    pub(super) has_begun_dma: bool,
    is_in_vblank: bool,
    is_nmi_on: bool,
    is_strobing: bool,
    unread_buttons: u8,
    chr_bank: u8,
    video_address: u16,
    goes_downwards: bool,
    /// What the next read of the PPU's data gives.
    fetched: u8,
}

/// The chips with the cartridge that they are wired to.
pub(super) struct Wired<'a> {
    pub(super) chips: Chips,
    pub(super) chr: &'a [u8],
    pub(super) is_chr_banked: bool,
}

impl Chips {
    pub(super) fn begin_vblank(&mut self) {
        self.is_in_vblank = true;
        self.wants_nmi = self.is_nmi_on;
    }

    pub(super) fn end_vblank(&mut self) {
        self.is_in_vblank = false;
        self.is_warm = true;
    }

    fn step_video_address(&mut self) {
        let step = if self.goes_downwards { 32 } else { 1 };
        self.video_address = self.video_address.wrapping_add(step) & 0x3FFF;
    }

    fn write_ppu(&mut self, register: u16, value: u8) {
        self.has_written_video = true;
        match register {
            PPU_CONTROL if self.is_warm => {
                let was_on = std::mem::replace(&mut self.is_nmi_on, value & VBLANK_BIT != 0);
                self.wants_nmi |= self.is_nmi_on && !was_on && self.is_in_vblank;
                self.goes_downwards = value & DOWNWARDS_BIT != 0;
            }
            PPU_ADDRESS => {
                // The byte before becomes the high one.
                self.video_address = (self.video_address << 8 | u16::from(value)) & 0x3FFF;
            }
            PPU_DATA => self.step_video_address(),
            _ => {}
        }
    }
}

impl Wiring for Wired<'_> {
    #[inline(always)]
    fn hear_store(&mut self, _: u16, _: u16, _: u8, _: u8) {
        self.chips.has_changed = true;
    }

    fn read(&mut self, address: u16) -> Option<u8> {
        let chips = &mut self.chips;
        chips.has_changed = true;
        match address {
            PPU_START..APU_START if address % PPU_REGISTERS == PPU_STATUS => {
                Some(u8::from(std::mem::take(&mut chips.is_in_vblank)) * VBLANK_BIT)
            }
            PPU_START..APU_START if address % PPU_REGISTERS == PPU_DATA => {
                let bank = usize::from(chips.chr_bank) * CHR_BANK_SIZE;
                let bank = self
                    .chr
                    .get(bank.checked_rem(self.chr.len())?..)?
                    .get(..CHR_BANK_SIZE)?;
                let next = *bank.get(usize::from(chips.video_address))?;
                chips.step_video_address();
                Some(std::mem::replace(&mut chips.fetched, next))
            }
            FIRST_PAD => {
                if chips.is_strobing {
                    chips.unread_buttons = chips.buttons.bits();
                }
                let bit = chips.unread_buttons >> 7;
                chips.unread_buttons = chips.unread_buttons << 1 | 1;
                Some(OPEN_BUS | bit)
            }
            SECOND_PAD => Some(OPEN_BUS),
            _ => None,
        }
    }

    fn write(&mut self, address: u16, value: u8) -> bool {
        let chips = &mut self.chips;
        chips.has_changed = true;
        match address {
            PPU_START..APU_START => chips.write_ppu(address % PPU_REGISTERS, value),
            SPRITE_DMA => (chips.has_written_video, chips.has_begun_dma) = (true, true),
            FIRST_PAD => {
                if chips.is_strobing {
                    chips.unread_buttons = chips.buttons.bits();
                }
                chips.is_strobing = value & 1 == 1;
            }
            APU_START..=SECOND_PAD => {}
            PRG_START.. if self.is_chr_banked => chips.chr_bank = value,
            _ => return false,
        }
        true
    }
}
