//! The PPU's flags and port, the pads and the cartridge, as a program reads and writes them.

use crate::{
    Address, Buttons, Picture,
    bare_cpu::bus::PRG_START,
    emulator::{Cartridge, Handover},
    registers::*,
};

const IN_VBLANK: u8 = 0x80;
const SPRITE_0_HIT: u8 = 0x40;
const FLIPPED_VERTICALLY: u8 = 0x80;
const FLIPPED_HORIZONTALLY: u8 = 0x40;
const VIDEO_ADDRESS_BITS: u16 = 0x3FFF;
const OPEN_BUS: u8 = 0x40;
const BUTTONS: u8 = 8;

#[derive(Clone)]
pub(super) struct Hardware {
    pub(super) latches: Latches,
    pub(super) cartridge: Cartridge,
    pub(super) buttons: Buttons,
    /// These two are for the console to take.
    pub(super) dma_page: Option<u8>,
    pub(super) may_have_switched: bool,
    loses_next_write: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Latches {
    pub(super) oam: [u8; 256],
    pub(super) wants_nmi: bool,
    pub(super) has_read_the_apu: bool,
    control: u8,
    mask: u8,
    status: u8,
    oam_address: u8,
    video_address: u16,
    high_byte: u8,
    video_buffer: u8,
    is_second_write: bool,
    is_strobing: bool,
    pad_reads: [u8; 2],
}

impl Hardware {
    pub(super) fn new(handover: Handover) -> Self {
        Self {
            latches: Latches {
                oam: handover.oam,
                wants_nmi: false,
                has_read_the_apu: false,
                control: handover.ppu_control,
                mask: handover.ppu_mask,
                status: handover.ppu_status,
                oam_address: 0,
                video_address: handover.vram_address,
                high_byte: 0,
                video_buffer: handover.vram_buffer,
                is_second_write: handover.is_second_write,
                is_strobing: handover.is_strobing,
                pad_reads: handover.pad_reads,
            },
            cartridge: handover.cartridge,
            buttons: Buttons::NONE,
            dma_page: None,
            may_have_switched: true,
            loses_next_write: false,
        }
    }

    /// The byte, and whether reading it changed anything.
    #[inline(never)]
    pub(super) fn read(&mut self, address: u16) -> (u8, bool) {
        let latches = &mut self.latches;
        match unmirrored(address) {
            PPU_STATUS => {
                let status = latches.status;
                (latches.status, latches.is_second_write) = (status & !IN_VBLANK, false);
                (status, status & IN_VBLANK != 0)
            }
            OAM_DATA => (latches.oam[usize::from(latches.oam_address)], false),
            PPU_DATA => {
                let fetched = self.cartridge.read_video(latches.next_video_address());
                (std::mem::replace(&mut latches.video_buffer, fetched), true)
            }
            FIRST_PAD => (latches.read_pad(0, self.buttons), true),
            SECOND_PAD => (latches.read_pad(1, Buttons::NONE), true),
            APU_STATUS => {
                latches.has_read_the_apu = true;
                (0, false)
            }
            register if register < REGISTERS_END => (0, false),
            _ => (
                self.cartridge.read(address),
                address < CARTRIDGE_RAM.start.0,
            ),
        }
    }

    /// Whether the console must see to something before the next instruction.
    #[inline(never)]
    pub(super) fn write(&mut self, address: u16, value: u8) -> bool {
        let latches = &mut self.latches;
        match unmirrored(address) {
            PPU_CONTROL => {
                let turned_on = value & !std::mem::replace(&mut latches.control, value);
                latches.wants_nmi |= turned_on & NMI_ON != 0 && latches.status & IN_VBLANK != 0;
                return latches.wants_nmi;
            }
            PPU_MASK => latches.mask = value,
            OAM_ADDRESS => latches.oam_address = value,
            OAM_DATA => {
                latches.oam[usize::from(latches.oam_address)] = value;
                latches.oam_address = latches.oam_address.wrapping_add(1);
            }
            PPU_SCROLL => latches.is_second_write ^= true,
            PPU_ADDRESS => {
                if latches.is_second_write {
                    latches.video_address = u16::from_le_bytes([value, latches.high_byte]);
                }
                (latches.high_byte, latches.is_second_write) = (value, !latches.is_second_write);
            }
            PPU_DATA => match latches.next_video_address() {
                PALETTE.. => {}
                address => self.cartridge.write_video(address, value),
            },
            OAM_DMA => {
                self.dma_page = Some(value);
                return true;
            }
            FIRST_PAD => {
                latches.is_strobing = value & 1 == 1;
                if latches.is_strobing {
                    latches.pad_reads = [0; 2];
                }
            }
            register if register < REGISTERS_END => {}
            Address(address) => {
                let is_ram = !std::mem::take(&mut self.loses_next_write)
                    && self.cartridge.write(address, value);
                // Some mappers have registers that lie under their RAM, at its very end.
                self.may_have_switched |= !is_ram || address >= PRG_START - 0x10;
                return self.may_have_switched;
            }
        }
        false
    }

    /// `inc` and its kin write the old byte, and then the new.
    #[inline(never)]
    pub(super) fn write_back(&mut self, address: u16, old: u8) {
        self.cartridge.write(address, old);
        self.loses_next_write = self.cartridge.ignores_a_second_write();
    }

    pub(super) fn begin_vblank(&mut self) {
        self.latches.status |= IN_VBLANK;
        self.latches.wants_nmi = self.latches.control & NMI_ON != 0;
    }

    pub(super) fn end_vblank(&mut self) {
        self.latches.status = 0;
    }

    pub(super) fn is_rendering(&self) -> bool {
        self.latches.mask & BOTH_LAYERS != 0
    }

    pub(super) fn hit_sprite_0(&mut self) {
        if self.latches.mask & BOTH_LAYERS == BOTH_LAYERS {
            self.latches.status |= SPRITE_0_HIT;
        }
    }

    pub(super) fn count_line(&mut self) {
        if self.is_rendering() {
            self.cartridge.count_line();
        }
    }

    /// The first pixel that sprite 0 draws. The background there is taken to be solid.
    pub(super) fn sprite_0_pixel(&self) -> Option<(u32, u32)> {
        let Latches {
            control,
            oam: [y, tile, attributes, x, ..],
            ..
        } = self.latches;
        let (height, table, tile) = match control & TALL_SPRITES {
            0 => (8, control & SECOND_SPRITE_TABLE != 0, tile),
            _ => (16, tile & 1 == 1, tile & !1),
        };
        (0..height).find_map(|line: u16| {
            let row = if attributes & FLIPPED_VERTICALLY == 0 {
                line
            } else {
                height - 1 - line
            };
            let address = u16::from(table) << 12 | (u16::from(tile) + row / 8) << 4 | (row % 8);
            let pixels =
                self.cartridge.read_video(address) | self.cartridge.read_video(address + 8);
            let blank = match attributes & FLIPPED_HORIZONTALLY {
                0 => pixels.leading_zeros(),
                _ => pixels.trailing_zeros(),
            };
            let pixel = (u32::from(x) + blank, u32::from(y) + 1 + u32::from(line));
            (pixels != 0 && pixel.1 < Picture::HEIGHT as u32).then_some(pixel)
        })
    }
}

impl Latches {
    fn next_video_address(&mut self) -> u16 {
        let step = if self.control & STEP_DOWN == 0 { 1 } else { 32 };
        let address = self.video_address;
        self.video_address = address.wrapping_add(step);
        address & VIDEO_ADDRESS_BITS
    }

    fn read_pad(&mut self, pad: usize, buttons: Buttons) -> u8 {
        let reads = self.pad_reads[pad];
        if reads >= BUTTONS {
            return OPEN_BUS | 1;
        }
        self.pad_reads[pad] += u8::from(!self.is_strobing);
        OPEN_BUS | buttons.bits() << reads >> 7
    }
}
