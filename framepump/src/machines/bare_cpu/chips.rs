//! As much of the PPU, the APU and the pad as a game's timing depends on.

use super::bus::Wiring;
use crate::buttons::Buttons;

const PPU_START: u16 = 0x2000;
const APU_START: u16 = 0x4000;
/// The PPU's eight registers repeat up to the APU's.
const PPU_REGISTERS: u16 = 8;
const PPU_CONTROL: u16 = 0;
const PPU_STATUS: u16 = 2;
const SPRITE_DMA: u16 = 0x4014;
const FIRST_PAD: u16 = 0x4016;
const SECOND_PAD: u16 = 0x4017;
/// In the control register it turns the NMI on, and in the status it tells of vblank.
const VBLANK_BIT: u8 = 0x80;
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
}

impl Wiring for Chips {
    #[inline(always)]
    fn hear_store(&mut self, _: u16, _: u16, _: u8, _: u8) {
        self.has_changed = true;
    }

    fn read(&mut self, address: u16) -> Option<u8> {
        self.has_changed = true;
        match address {
            PPU_START..APU_START if address % PPU_REGISTERS == PPU_STATUS => {
                Some(u8::from(std::mem::take(&mut self.is_in_vblank)) * VBLANK_BIT)
            }
            FIRST_PAD => {
                if self.is_strobing {
                    self.unread_buttons = self.buttons.bits();
                }
                let bit = self.unread_buttons >> 7;
                self.unread_buttons = self.unread_buttons << 1 | 1;
                Some(OPEN_BUS | bit)
            }
            SECOND_PAD => Some(OPEN_BUS),
            _ => None,
        }
    }

    fn write(&mut self, address: u16, value: u8) -> bool {
        self.has_changed = true;
        match address {
            PPU_START..APU_START => {
                self.has_written_video = true;
                if address % PPU_REGISTERS == PPU_CONTROL && self.is_warm {
                    let was_on = std::mem::replace(&mut self.is_nmi_on, value & VBLANK_BIT != 0);
                    self.wants_nmi |= self.is_nmi_on && !was_on && self.is_in_vblank;
                }
            }
            SPRITE_DMA => (self.has_written_video, self.has_begun_dma) = (true, true),
            FIRST_PAD => {
                if self.is_strobing {
                    self.unread_buttons = self.buttons.bits();
                }
                self.is_strobing = value & 1 == 1;
            }
            APU_START..=SECOND_PAD => {}
            _ => return false,
        }
        true
    }
}
