//! The eight registers that the CPU sees. <https://www.nesdev.org/wiki/PPU_registers>

use super::{Ppu, memory::PALETTE_START};
use crate::{cartridge::Cartridge, region::Region};

pub(crate) const PPUCTRL: u16 = 0;
const PPUMASK: u16 = 1;
pub(crate) const PPUSTATUS: u16 = 2;
const OAMADDR: u16 = 3;
const OAMDATA: u16 = 4;
const PPUSCROLL: u16 = 5;
const PPUADDR: u16 = 6;
pub(crate) const PPUDATA: u16 = 7;

/// The dots that a read of $2007 takes, and during rendering a write to $2006 or $2007, to get through.
const ADDRESS_DELAY: u8 = 3;
const READ_DELAY: u8 = 5;
const WRITE_DELAY: u8 = 3;

/// What the registers hold, most of which a program cannot read back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PpuRegisters {
    /// The last dot that was run, from 0 to 340.
    pub dot: u16,
    /// $2000.
    pub control: u8,
    /// $2001.
    pub mask: u8,
    /// The three flags of $2002.
    pub status: u8,
    /// The wiki's `t`, which holds the scroll.
    pub written_address: u16,
    /// The low three bits of the scroll across.
    pub fine_x: u8,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Control(u8);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Mask(u8);

impl Control {
    pub(super) fn raises_nmi(self) -> bool {
        self.0 & 0x80 != 0
    }

    pub(super) fn sprite_height(self) -> u8 {
        if self.0 & 0x20 != 0 { 16 } else { 8 }
    }

    pub(super) fn background_table(self) -> u16 {
        u16::from(self.0 & 0x10) << 8
    }

    pub(super) fn sprite_table(self) -> u16 {
        u16::from(self.0 & 0x08) << 9
    }

    pub(super) fn address_step(self) -> u16 {
        if self.0 & 0x04 != 0 { 32 } else { 1 }
    }
}

impl Mask {
    pub(super) fn is_rendering(self) -> bool {
        self.0 & 0x18 != 0
    }

    pub(super) fn shows_both_layers(self) -> bool {
        self.0 & 0x18 == 0x18
    }

    pub(super) fn shows_background_at(self, x: u16) -> bool {
        self.0 & 0x08 != 0 && (x >= 8 || self.0 & 0x02 != 0)
    }

    pub(super) fn shows_sprites_at(self, x: u16) -> bool {
        self.0 & 0x10 != 0 && (x >= 8 || self.0 & 0x04 != 0)
    }

    /// A colour as a recording holds it. The 50 Hz PPUs swap the bits for red and green.
    pub(super) fn tint(self, color: u8, region: Region) -> u16 {
        let emphasis = match (self.0 >> 5, region) {
            (bits, Region::Ntsc) => bits,
            (bits, _) => bits & 4 | bits >> 1 & 1 | (bits & 1) << 1,
        };
        u16::from(emphasis) << 6 | u16::from(self.grey(color))
    }

    fn grey(self, color: u8) -> u8 {
        if self.0 & 1 != 0 { color & 0x30 } else { color }
    }
}

impl Ppu {
    pub(crate) fn read(&mut self, address: u16) -> u8 {
        let (value, driven) = match address & 7 {
            PPUSTATUS => (self.read_status(), 0xE0),
            OAMDATA => (self.oam.read(self.is_fetching()), 0xFF),
            PPUDATA => self.read_data(),
            _ => (0, 0),
        };
        self.io_latch.drive(value, driven)
    }

    pub(crate) fn write(&mut self, address: u16, value: u8, cartridge: &mut Cartridge) {
        self.io_latch.drive(value, 0xFF);
        match address & 7 {
            // <https://www.nesdev.org/wiki/PPU_power_up_state>
            PPUCTRL | PPUMASK | PPUSCROLL | PPUADDR if self.is_warming_up => {}
            PPUCTRL => {
                self.control = Control(value);
                self.scroll.write_control(value);
            }
            PPUMASK => self.masks[0] = Mask(value),
            OAMADDR => self.oam.address = value,
            OAMDATA => self.oam.write(value, self.is_fetching()),
            PPUSCROLL => self.scroll.write_scroll(value),
            PPUADDR => {
                let is_whole = self.scroll.write_address(value);
                if is_whole {
                    self.bus.address_in = if self.is_fetching() { ADDRESS_DELAY } else { 1 };
                }
            }
            PPUDATA => self.write_data(value, cartridge),
            _ => {}
        }
    }

    /// As so many writes to $2004 do while it is not fetching.
    pub(crate) fn write_sprites(&mut self, bytes: &[u8]) {
        self.oam.write_all(bytes);
        if let Some(&last) = bytes.last() {
            self.io_latch.drive(last, 0xFF);
        }
    }

    /// A read on the dot before vblank keeps the flag down for that whole frame.
    /// <https://www.nesdev.org/wiki/PPU_frame_timing>
    fn read_status(&mut self) -> u8 {
        self.is_vblank_suppressed = (self.line, self.dot) == (self.region.vblank_line(), 0);
        self.scroll.is_second_write = false;
        let status = self.status();
        self.is_in_vblank = false;
        status
    }

    fn status(&self) -> u8 {
        u8::from(self.is_in_vblank) << 7
            | u8::from(self.has_sprite_zero_hit) << 6
            | u8::from(self.oam.has_overflowed) << 5
    }

    pub(crate) fn registers(&self) -> PpuRegisters {
        PpuRegisters {
            dot: self.dot,
            control: self.control.0,
            mask: self.masks[0].0,
            status: self.status(),
            written_address: self.scroll.written,
            fine_x: self.scroll.fine_x,
        }
    }

    /// The byte, and which of its bits are driven.
    fn read_data(&mut self) -> (u8, u8) {
        if self.bus.access_in == 0 {
            (self.bus.access_in, self.bus.is_access_a_read) = (READ_DELAY, true);
        }
        match self.scroll.address() {
            address @ PALETTE_START.. => (self.masks[0].grey(self.palette.read(address)), 0x3F),
            _ => (self.bus.read_buffer, 0xFF),
        }
    }

    fn write_data(&mut self, value: u8, cartridge: &mut Cartridge) {
        // An indexed store reads on the cycle before, and that read still counts.
        if std::mem::take(&mut self.bus.access_in) > 0 {
            self.finish_data_access(cartridge);
        }
        match self.scroll.address() {
            address @ PALETTE_START.. => self.palette.write(address, value),
            // During rendering a console writes wherever its fetch points. This is as good a guess.
            address => cartridge.write_video(address, value),
        }
        self.bus.is_access_a_read = false;
        if self.is_fetching() {
            self.bus.access_in = WRITE_DELAY;
        } else {
            self.finish_data_access(cartridge);
        }
    }
}
