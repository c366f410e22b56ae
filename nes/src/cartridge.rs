//! A cartridge: its memories, and the board that maps them.

pub(crate) mod banks;
pub(crate) mod flash;
pub(crate) mod header;
pub(crate) mod shortcuts;

use std::sync::Arc;

use self::{
    banks::{Banks, RamAccess, wrap},
    flash::Flash,
    header::{HEADER_SIZE, Header, TRAINER_SIZE},
};
use crate::{
    boards::{AnyBoard, MAPPERS},
    clock::Cycle,
};

pub(crate) const WORK_RAM: std::ops::Range<u16> = 0x6000..0x8000;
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
    #[error("mapper {0} is not supported; these are: {list}", list = MAPPERS.map(|number| number.to_string()).join(", "))]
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
    /// As the board has corrected it, and the board as it comes up.
    power_on: Arc<(Header, AnyBoard)>,
    last_prg_write: Cycle,
    shows_flash_identity: bool,
    has_been_flashed: bool,
}

impl Cartridge {
    /// Reads the bytes of an iNES or NES 2.0 file.
    pub fn new(file: &[u8]) -> Result<Self, RomError> {
        let mut header = Header::parse(file)?;
        let board = AnyBoard::new(&mut header)?;
        let trainer_size = if header.has_trainer { TRAINER_SIZE } else { 0 };
        let (trainer, rest) = file[HEADER_SIZE..].split_at(trainer_size);
        let (prg, rest) = rest.split_at(header.prg_size);
        let chr_rom = rest[..header.chr_rom_size].into();
        let mut cartridge =
            Self::switch_on(Arc::new((header, board)), Arc::new(prg.to_vec()), chr_rom);
        if let Some(place) = cartridge
            .work_ram
            .get_mut(TRAINER_OFFSET..TRAINER_OFFSET + trainer_size)
        {
            place.copy_from_slice(trainer);
        }
        Ok(cartridge)
    }

    /// The byte of PRG ROM that is switched in at a CPU address, if one is.
    #[inline]
    pub fn prg_offset(&self, address: u16) -> Option<usize> {
        (address >= WORK_RAM.end).then(|| self.banks.prg_offset(address))
    }

    /// The byte of the cartridge's RAM that lies at a CPU address, even if the board has switched it off.
    #[inline]
    pub fn work_ram_offset(&self, address: u16) -> Option<usize> {
        let is_there = WORK_RAM.contains(&address) && !self.work_ram.is_empty();
        let offset =
            self.banks.work_ram_bank * WORK_RAM.len() + usize::from(address) % WORK_RAM.len();
        is_there.then(|| wrap(offset, self.work_ram.len()))
    }

    /// All of the RAM that can lie at $6000.
    pub fn work_ram(&self) -> &[u8] {
        &self.work_ram
    }

    /// The same, to change.
    pub fn work_ram_mut(&mut self) -> &mut [u8] {
        &mut self.work_ram
    }

    /// All of PRG, with whatever the game has written to flash memory.
    pub fn prg(&self) -> &[u8] {
        &self.prg
    }

    /// Whether the game can write to PRG.
    pub fn has_flash(&self) -> bool {
        self.board
            .clone()
            .get_mut()
            .flash_at(WORK_RAM.end)
            .is_some()
    }

    /// All of PRG, to change, as if the game had written it to flash memory.
    pub fn flash_mut(&mut self) -> &mut [u8] {
        self.has_been_flashed = true;
        Arc::make_mut(&mut self.prg).as_mut_slice()
    }

    /// Switches in the bank that puts this byte of PRG at an address. Says whether there is one.
    pub fn switch_in(&mut self, address: u16, offset: usize) -> bool {
        let size = self.banks.prg_bank_size;
        let is_in_step = offset % size == usize::from(address) % size;
        let is_possible = is_in_step && address >= WORK_RAM.end && offset < self.prg.len();
        if is_possible {
            let start = address & !(size - 1) as u16;
            self.board.get_mut().choose_prg(start, offset / size);
            self.banks.map_prg(start, size, offset / size);
        }
        is_possible
    }

    /// Gives the board a byte as a program would, but in no time and with no bus conflict.
    pub fn write_to_board(&mut self, address: u16, value: u8) {
        self.board.get_mut().write(address, value, &mut self.banks);
    }

    /// The nametables, and then any CHR RAM. A console's hold noise at power-on, and these zeros.
    pub fn video_ram_mut(&mut self) -> &mut [u8] {
        &mut self.video_ram
    }

    /// The byte of CHR or of a nametable at a PPU address.
    #[inline(always)]
    pub fn read_video(&self, address: u16) -> u8 {
        self.video_from(address)[0]
    }

    /// `None` where the cartridge does not drive the bus.
    #[inline(always)]
    pub(crate) fn read(&self, address: u16) -> Option<u8> {
        match self.prg_offset(address) {
            Some(offset) if self.shows_flash_identity => {
                Some(Flash::identity(offset, self.prg.len()))
            }
            Some(offset) => Some(self.prg[offset]),
            None if self.banks.work_ram == RamAccess::Off => None,
            None => self
                .work_ram_offset(address)
                .map(|offset| self.work_ram[offset]),
        }
    }

    pub(crate) fn write(&mut self, address: u16, mut value: u8, now: Cycle) {
        let Some(offset) = self.prg_offset(address) else {
            if let Some(offset) = self.work_ram_offset(address)
                && self.banks.work_ram == RamAccess::ReadWrite
            {
                self.work_ram[offset] = value;
            }
            self.write_to_board(address, value);
            return;
        };
        let board = self.board.get_mut();
        if let Some(flash) = board.flash_at(address) {
            flash.write(offset, value, &mut self.prg);
            self.shows_flash_identity = flash.shows_identity;
            self.has_been_flashed = true;
            return;
        }
        // The ROM drives the bus too, and a 0 wins. <https://www.nesdev.org/wiki/Bus_conflict>
        if self.power_on.0.has_bus_conflicts {
            value &= self.prg[offset];
        }
        if now - std::mem::replace(&mut self.last_prg_write, now) == 1 {
            board.write_again(address, value, &mut self.banks);
        } else {
            board.write(address, value, &mut self.banks);
        }
    }

    pub(crate) fn write_video(&mut self, address: u16, value: u8) {
        if let Some(byte) = self.video_ram.get_mut(self.banks.video_offset(address)) {
            *byte = value;
        }
    }

    pub(crate) fn see_a12_rise(&mut self, cycles_low: u64) {
        if let Some(counter) = self.board.line_counter_mut() {
            counter.see_rise(cycles_low);
        }
    }

    #[inline(always)]
    pub(crate) fn counts_lines(&self) -> bool {
        self.board.line_counter().is_some()
    }

    pub(crate) fn irq_line(&self) -> bool {
        self.board.line_counter().is_some_and(|counter| counter.irq)
    }

    pub(crate) fn after_power_cycle(&self) -> Self {
        let mut cartridge = Self::switch_on(
            self.power_on.clone(),
            self.prg.clone(),
            self.chr_rom.clone(),
        );
        cartridge.has_been_flashed = self.has_been_flashed;
        if self.power_on.0.has_battery {
            cartridge.work_ram.clone_from(&self.work_ram);
        }
        cartridge
    }

    /// The most bytes that a clone can come to have for itself.
    pub(crate) fn own_size(&self) -> usize {
        let flash = if self.has_been_flashed {
            self.prg.len()
        } else {
            0
        };
        self.work_ram.len() + self.video_ram.len() + flash
    }

    fn switch_on(power_on: Arc<(Header, AnyBoard)>, prg: Arc<Vec<u8>>, chr_rom: Arc<[u8]>) -> Self {
        let (header, board) = &*power_on;
        let mut banks = Banks::new(header);
        board.get().power_on(&mut banks);
        Self {
            prg,
            chr_rom,
            work_ram: vec![0; header.work_ram_size],
            video_ram: vec![0; banks.video_ram_size()],
            banks,
            board: board.clone(),
            power_on,
            last_prg_write: Cycle::default(),
            shows_flash_identity: false,
            has_been_flashed: false,
        }
    }

    #[inline(always)]
    fn video_from(&self, address: u16) -> &[u8] {
        let offset = self.banks.video_offset(address);
        match offset.checked_sub(self.video_ram.len()) {
            Some(in_rom) => &self.chr_rom[in_rom..],
            None => &self.video_ram[offset..],
        }
    }
}
