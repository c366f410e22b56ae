//! Which part of each memory is switched in where.

use super::header::{Header, MOST_ROM};

pub(crate) const KIB: usize = 1024;
const PRG_PAGE: usize = 4 * KIB;
const VIDEO_PAGE: usize = KIB;
/// A page that is not ROM has an offset past the end of any.
const NO_ROM: u32 = MOST_ROM as u32;
const FIRST_NAMETABLE_PAGE: usize = 8;

/// A bank's number wraps at the memory's size, as it does where address lines are not connected.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Banks {
    pub(crate) work_ram: RamAccess,
    pub(crate) work_ram_bank: usize,
    /// The offset in PRG of each 4 KiB that the CPU addresses.
    prg_pages: [u32; 16],
    pub(super) video_pages: VideoPages,
    /// The smallest piece of PRG that has been switched. Within one, addresses and offsets run together.
    pub(super) prg_bank_size: usize,
    prg_size: usize,
    chr_rom_size: usize,
    chr_ram_size: usize,
    is_four_screen: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RamAccess {
    Off,
    ReadOnly,
    ReadWrite,
}

/// The offset of each KiB that the PPU addresses, in the nametables, CHR RAM and CHR ROM end to end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct VideoPages([u32; 16]);

/// Which KiB of nametable RAM each of the four nametables is. <https://www.nesdev.org/wiki/Mirroring>
#[derive(Clone, Copy)]
pub(crate) struct Mirroring([usize; 4]);

impl Mirroring {
    pub(crate) const HORIZONTAL: Self = Self([0, 0, 1, 1]);
    pub(crate) const VERTICAL: Self = Self([0, 1, 0, 1]);
    const FOUR_SCREEN: Self = Self([0, 1, 2, 3]);

    pub(crate) fn one_screen(is_second: bool) -> Self {
        Self([usize::from(is_second); 4])
    }

    /// By two bits, as MMC1 and the boards that copy it have them.
    pub(crate) fn of_mmc1(bits: u8) -> Self {
        match bits & 3 {
            2 => Self::VERTICAL,
            3 => Self::HORIZONTAL,
            screen => Self::one_screen(screen == 1),
        }
    }
}

impl Banks {
    /// The first 32 KiB of PRG and 8 KiB of CHR, mirrored as the header says.
    pub(super) fn new(header: &Header) -> Self {
        let mut banks = Self {
            work_ram: RamAccess::ReadWrite,
            work_ram_bank: 0,
            prg_pages: [NO_ROM; 16],
            video_pages: VideoPages([0; 16]),
            prg_bank_size: 1 << header.prg_size.trailing_zeros(),
            prg_size: header.prg_size,
            chr_rom_size: header.chr_rom_size,
            chr_ram_size: header.chr_ram_size,
            is_four_screen: header.is_four_screen,
        };
        banks.map_prg(0x8000, 32 * KIB, 0_u8);
        banks.map_chr(0x0000, 8 * KIB, 0);
        banks.mirror(if header.is_vertical {
            Mirroring::VERTICAL
        } else {
            Mirroring::HORIZONTAL
        });
        banks
    }

    pub(crate) fn map_prg(&mut self, address: u16, size: usize, bank: impl Into<usize>) {
        let (first, start) = (usize::from(address) / PRG_PAGE, bank.into() * size);
        self.prg_bank_size = self.prg_bank_size.min(size);
        for page in 0..size / PRG_PAGE {
            self.prg_pages[first + page] = wrap(start + page * PRG_PAGE, self.prg_size) as u32;
        }
    }

    pub(crate) fn last_prg_bank(&self, size: usize) -> usize {
        self.prg_size.div_ceil(size) - 1
    }

    /// CHR ROM, or CHR RAM on a board that has none.
    pub(crate) fn map_chr(&mut self, address: u16, size: usize, bank: u8) {
        let (first, start) = (usize::from(address) / VIDEO_PAGE, usize::from(bank) * size);
        for page in 0..size / VIDEO_PAGE {
            let offset = start + page * VIDEO_PAGE;
            self.video_pages.0[first + page] = match self.chr_rom_size {
                0 => self.nametable_size() + wrap(offset, self.chr_ram_size),
                size => self.video_ram_size() + wrap(offset, size),
            } as u32;
        }
    }

    /// A board with four nametables of its own takes no notice.
    pub(crate) fn mirror(&mut self, mirroring: Mirroring) {
        let Mirroring(tables) = if self.is_four_screen {
            Mirroring::FOUR_SCREEN
        } else {
            mirroring
        };
        for page in 0..8 {
            self.map_nametable_ram(FIRST_NAMETABLE_PAGE + page, tables[page % 4]);
        }
    }

    /// Puts a KiB of nametable RAM in one of the PPU's sixteen.
    pub(crate) fn map_nametable_ram(&mut self, page: usize, table: usize) {
        self.video_pages.0[page] = (table * VIDEO_PAGE) as u32;
    }

    #[inline(always)]
    pub(super) fn prg_offset(&self, address: u16) -> usize {
        self.prg_pages[usize::from(address) / PRG_PAGE] as usize + usize::from(address) % PRG_PAGE
    }

    #[inline(always)]
    pub(super) fn video_offset(&self, address: u16) -> usize {
        self.video_pages.0[usize::from(address & 0x3FFF) / VIDEO_PAGE] as usize
            + usize::from(address) % VIDEO_PAGE
    }

    pub(super) fn video_ram_size(&self) -> usize {
        self.nametable_size() + self.chr_ram_size
    }

    fn nametable_size(&self) -> usize {
        if self.is_four_screen {
            4 * KIB
        } else {
            2 * KIB
        }
    }
}

/// Most sizes are powers of two, which need no division.
pub(super) fn wrap(offset: usize, size: usize) -> usize {
    if size.is_power_of_two() {
        offset & (size - 1)
    } else {
        offset % size
    }
}
