//! What the shortcuts need of a cartridge: its memories as plain slices, and its count of lines.

use super::{
    Cartridge, WORK_RAM,
    banks::{Banks, KIB, RamAccess, VideoPages},
};
use crate::boards::LineCounter;

/// NINA-001 has its registers under the last bytes of RAM.
const PLAIN_WORK_RAM: usize = 0x1FFD;

/// The memories that the CPU can use with no board taking notice.
pub(crate) struct Windows<'a> {
    rom: &'a [u8],
    banks: &'a Banks,
    /// From $6000 on.
    pub(crate) work_ram: &'a mut [u8],
}

impl Cartridge {
    /// The byte at an address, if that is ROM which reads as it is.
    #[inline(always)]
    pub(crate) fn read_plain_rom(&self, address: u16) -> Option<u8> {
        self.prg
            .get(self.banks.prg_offset(address))
            .copied()
            .filter(|_| !self.shows_flash_identity)
    }

    #[inline(always)]
    pub(crate) fn windows(&mut self) -> Windows<'_> {
        let start = self
            .work_ram_offset(WORK_RAM.start)
            .filter(|_| self.banks.work_ram == RamAccess::ReadWrite);
        Windows {
            rom: if self.shows_flash_identity {
                &[]
            } else {
                &self.prg
            },
            banks: &self.banks,
            work_ram: start
                .and_then(|start| self.work_ram.get_mut(start..start + PLAIN_WORK_RAM))
                .unwrap_or_default(),
        }
    }

    pub(crate) fn video_memory(&self) -> VideoMemory<'_> {
        VideoMemory(std::array::from_fn(|page| {
            self.video_from((page * KIB) as u16)
                .first_chunk()
                .expect("a page is whole")
        }))
    }

    /// Both planes of one line of a pattern.
    #[inline(always)]
    pub(crate) fn read_planes(&self, address: u16) -> [u8; 2] {
        let bytes = self.video_from(address);
        let high = bytes[8];
        [bytes[0], high]
    }

    pub(crate) fn video_pages(&self) -> VideoPages {
        self.banks.video_pages
    }

    pub(crate) fn set_video_pages(&mut self, pages: VideoPages) {
        self.banks.video_pages = pages;
    }

    pub(crate) fn changes_count_at(&self, address: u16) -> bool {
        self.counts_lines() && address >= LineCounter::START
    }

    pub(crate) fn counts_until_irq(&self) -> Option<u16> {
        self.board.line_counter()?.counts_until_irq()
    }

    pub(crate) fn count_lines(&mut self, lines: u16) {
        if let Some(counter) = self.board.line_counter_mut() {
            (0..lines).for_each(|_| counter.count_line());
        }
    }
}

impl<'a> Windows<'a> {
    #[inline(always)]
    pub(crate) fn read_rom(&self, address: u16) -> Option<u8> {
        self.rom.get(self.banks.prg_offset(address)).copied()
    }

    /// The first address and the bytes of the bank of ROM around an address.
    #[inline(always)]
    pub(crate) fn bank_at(&self, address: u16) -> Option<(u16, &'a [u8])> {
        let size = self.banks.prg_bank_size;
        let start = address & !(size - 1) as u16;
        let offset = self.banks.prg_offset(start);
        Some((start, self.rom.get(offset..offset + size)?))
    }
}

/// All that the PPU can address, as it is switched now. It pays for itself over a line of tiles.
pub(crate) struct VideoMemory<'a>([&'a [u8; KIB]; 16]);

impl VideoMemory<'_> {
    #[inline(always)]
    pub(crate) fn read(&self, address: u16) -> u8 {
        self.0[usize::from(address) / KIB % 16][usize::from(address) % KIB]
    }
}
