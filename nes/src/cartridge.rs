//! A cartridge: its memories, and the board that maps them.

pub(crate) mod banks;
pub(crate) mod flash;
pub(crate) mod header;

use std::sync::Arc;

use self::{
    banks::{Banks, RamAccess, VideoPage},
    header::{HEADER_SIZE, Header, TRAINER_SIZE},
};
use crate::boards::{AnyBoard, SUPPORTED};

const WORK_RAM: std::ops::Range<u16> = 0x6000..0x8000;
const TRAINER_OFFSET: usize = 0x1000;

/// Why a file is not a cartridge that this console can run.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RomError {
    /// It has no header.
    #[error("it is not an NES ROM: it does not begin with an iNES header")]
    NotINes,
    /// The header's size of PRG ROM is 0, or a size is not a whole number of banks.
    #[error("its header gives {size} bytes of {memory}, which no board can map")]
    OddSize {
        /// Which memory.
        memory: &'static str,
        /// In bytes.
        size: u64,
    },
    /// It is shorter than its header says.
    #[error("it is cut off after {found} bytes, and its header accounts for {wanted}")]
    CutOff {
        /// The file's size.
        found: usize,
        /// The header's.
        wanted: u64,
    },
    /// Its board is not emulated.
    #[error("mapper {0} is not supported; these are: {list}", list = SUPPORTED.map(|number| number.to_string()).join(", "))]
    UnsupportedMapper(u16),
}

/// A cartridge as it is at power-on, or in a console. Clones share its ROM.
#[derive(Clone, PartialEq, Eq)]
pub struct Cartridge {
    /// A board with flash memory gets a copy of its own when it first writes there.
    prg: Arc<Vec<u8>>,
    chr_rom: Arc<[u8]>,
    work_ram: Vec<u8>,
    /// The nametables, and then any CHR RAM.
    video_ram: Vec<u8>,
    banks: Banks,
    board: AnyBoard,
    has_bus_conflicts: bool,
}

impl Cartridge {
    /// Reads the bytes of an iNES or NES 2.0 file.
    pub fn new(file: &[u8]) -> Result<Self, RomError> {
        let mut header = Header::parse(file)?;
        let board = AnyBoard::new(&mut header)?;
        let trainer_size = if header.has_trainer { TRAINER_SIZE } else { 0 };
        let (trainer, rest) = file[HEADER_SIZE..].split_at(trainer_size);
        let (prg, rest) = rest.split_at(header.prg_size);

        let mut work_ram = vec![0; header.work_ram_size];
        if let Some(place) = work_ram.get_mut(TRAINER_OFFSET..TRAINER_OFFSET + trainer_size) {
            place.copy_from_slice(trainer);
        }
        let mut banks = Banks::new(&header);
        board.get().power_on(&mut banks);
        Ok(Self {
            prg: Arc::new(prg.to_vec()),
            chr_rom: rest[..header.chr_rom_size].into(),
            work_ram,
            video_ram: vec![0; banks.video_ram_size()],
            banks,
            board,
            has_bus_conflicts: header.has_bus_conflicts,
        })
    }

    /// `None` where the cartridge does not drive the bus.
    pub(crate) fn read(&self, address: u16) -> Option<u8> {
        if address < WORK_RAM.end {
            return self
                .work_ram_offset(address)
                .map(|offset| self.work_ram[offset]);
        }
        let offset = self.banks.prg_offset(address);
        let identity = self
            .board
            .get()
            .flash()
            .and_then(|flash| flash.identity(offset, self.prg.len()));
        Some(identity.unwrap_or(self.prg[offset]))
    }

    pub(crate) fn write(&mut self, address: u16, mut value: u8) {
        if let Some(offset) = self.work_ram_offset(address)
            && self.banks.work_ram == RamAccess::ReadWrite
        {
            self.work_ram[offset] = value;
        }
        if address >= WORK_RAM.end {
            let offset = self.banks.prg_offset(address);
            if let Some(flash) = self.board.get_mut().flash_at(address) {
                flash.write(offset, value, &mut self.prg);
                return;
            }
            // The ROM drives the bus too, and a 0 wins. <https://www.nesdev.org/wiki/Bus_conflict>
            if self.has_bus_conflicts {
                value &= self.prg[offset];
            }
        }
        self.board.get_mut().write(address, value, &mut self.banks);
    }

    pub(crate) fn read_video(&self, address: u16) -> u8 {
        match self.banks.video_offset(address) {
            (VideoPage::Rom, offset) => self.chr_rom[offset],
            (VideoPage::Ram, offset) => self.video_ram[offset],
        }
    }

    pub(crate) fn write_video(&mut self, address: u16, value: u8) {
        if let (VideoPage::Ram, offset) = self.banks.video_offset(address) {
            self.video_ram[offset] = value;
        }
    }

    /// Call it as each CPU cycle begins.
    pub(crate) fn tick(&mut self) {
        self.board.get_mut().tick();
    }

    pub(crate) fn see_video_address(&mut self, address: u16) {
        self.board.get_mut().see_video_address(address);
    }

    pub(crate) fn irq_line(&self) -> bool {
        self.board.get().irq_line()
    }

    fn work_ram_offset(&self, address: u16) -> Option<usize> {
        let is_there = WORK_RAM.contains(&address) && self.banks.work_ram != RamAccess::Off;
        let offset =
            self.banks.work_ram_bank * WORK_RAM.len() + usize::from(address) % WORK_RAM.len();
        offset.checked_rem(self.work_ram.len()).filter(|_| is_there)
    }
}
