//! The palette, and the bus to the rest of video memory. <https://www.nesdev.org/wiki/PPU_memory_map>

use super::Ppu;
use crate::{cartridge::Cartridge, clock::Dot, region::Region};

pub(super) const PALETTE_START: u16 = 0x3F00;
/// The line of the address that tells the two pattern tables apart.
const A12: u16 = 0x1000;

/// The address's low byte shares its pins with the data. So an access takes two dots: the first
/// puts that byte in a latch on the board, and the second reads.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct VideoBus {
    region: Region,
    /// Since when A12 has been low, if it is. It is followed only for a board that counts by it.
    low_since: Option<Dot>,
    address_latch: u8,
    /// The last byte that rendering fetched.
    data: u8,
    /// What the next read of $2007 will return.
    pub(super) read_buffer: u8,
    /// Dots until a write to $2006 takes effect.
    pub(super) address_in: u8,
    /// Dots until an access of $2007 during rendering does.
    pub(super) access_in: u8,
    pub(super) is_access_a_read: bool,
}

/// <https://www.nesdev.org/wiki/PPU_palettes>
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Palette([u8; 32]);

impl VideoBus {
    pub(super) fn new(region: Region) -> Self {
        Self {
            region,
            low_since: None,
            address_latch: 0,
            data: 0,
            read_buffer: 0,
            address_in: 0,
            access_in: 0,
            is_access_a_read: false,
        }
    }

    pub(super) fn reset(&mut self) {
        *self = Self {
            low_since: self.low_since,
            ..Self::new(self.region)
        };
    }

    /// Puts an address on the bus, where the board can see it. <https://www.nesdev.org/wiki/MMC3#IRQ_Specifics>
    #[inline(always)]
    pub(super) fn show(&mut self, address: u16, now: Dot, cartridge: &mut Cartridge) {
        if self.shows(address, cartridge) {
            return;
        }
        match self.low_since.take() {
            Some(fall) => cartridge.see_a12_rise(now.cycle(self.region) - fall.cycle(self.region)),
            None => self.low_since = Some(now),
        }
    }

    /// Whether the board would see no change if this address came next.
    #[inline(always)]
    pub(super) fn shows(&self, address: u16, cartridge: &Cartridge) -> bool {
        !cartridge.counts_lines() || self.low_since.is_some() == (address & A12 == 0)
    }

    /// Runs one dot of a fetch, and on the second returns the byte. An address that changes between
    /// the two gives the old low byte with the new high one.
    pub(super) fn fetch(
        &mut self,
        address: u16,
        (dot, now): (u16, Dot),
        cartridge: &mut Cartridge,
    ) -> Option<u8> {
        self.show(address, now, cartridge);
        if dot % 2 == 1 {
            // A read of $2007 that lands here keeps the data on the pins, and the latch takes that.
            let is_colliding = self.access_in == 1 && self.is_access_a_read;
            self.address_latch = if is_colliding {
                self.data
            } else {
                address as u8
            };
            return None;
        }
        self.data = cartridge.read_video(address & 0xFF00 | u16::from(self.address_latch));
        Some(self.data)
    }
}

/// Shortcuts.
impl VideoBus {
    /// As a whole fetch leaves it.
    pub(super) fn hold(&mut self, address: u16, byte: u8) {
        (self.address_latch, self.data) = (address as u8, byte);
    }

    /// Dots in which no delay runs out.
    pub(super) fn pass(&mut self, dots: u32) {
        for delay in [&mut self.address_in, &mut self.access_in] {
            *delay = u32::from(*delay).saturating_sub(dots) as u8;
        }
    }

    /// The dots for which A12 has been low, if it is.
    pub(super) fn time_low(&self, now: Dot) -> Option<u64> {
        self.low_since.map(|fall| now - fall)
    }

    /// If A12 is low, it fell on this dot.
    pub(super) fn forget_time_low(&mut self, now: Dot) {
        self.low_since = self.low_since.and(Some(now));
    }
}

impl Palette {
    pub(super) fn read(&self, address: u16) -> u8 {
        self.0[Self::index(address)]
    }

    pub(super) fn write(&mut self, address: u16, color: u8) {
        self.0[Self::index(address)] = color & 0x3F;
    }

    /// With rendering off, the screen shows the entry that the address points at, if it is one.
    pub(super) fn backdrop(&self, address: u16) -> u8 {
        self.read(if address >= PALETTE_START { address } else { 0 })
    }

    /// Each sprite palette shares its first entry with a background palette.
    fn index(address: u16) -> usize {
        usize::from(if address & 3 == 0 {
            address & 0x0F
        } else {
            address & 0x1F
        })
    }
}

impl Ppu {
    /// Runs a dot of the accesses that the CPU has begun.
    pub(super) fn finish_accesses(&mut self, cartridge: &mut Cartridge) {
        if count_down(&mut self.bus.address_in) {
            self.scroll.go_to_written_address();
        }
        if count_down(&mut self.bus.access_in) {
            self.finish_data_access(cartridge);
        }
        if !self.is_fetching() {
            self.bus.show(self.scroll.address(), self.now, cartridge);
        }
    }

    /// <https://www.nesdev.org/wiki/PPU_registers#PPUDATA>
    pub(super) fn finish_data_access(&mut self, cartridge: &mut Cartridge) {
        let is_fetching = self.is_fetching();
        if self.bus.is_access_a_read {
            // Under the palette lies a mirror of the nametables, and the buffer gets that.
            self.bus.read_buffer = if is_fetching {
                self.bus.data
            } else {
                cartridge.read_video(self.scroll.address())
            };
        }
        if is_fetching {
            self.scroll.next_tile();
            self.scroll.next_line();
        } else {
            self.scroll.step(self.control.address_step());
        }
    }
}

/// Whether this brought it to 0.
fn count_down(dots: &mut u8) -> bool {
    let is_due = *dots == 1;
    *dots = dots.saturating_sub(1);
    is_due
}
