//! UNROM 512: UxROM with banks of CHR RAM, and with flash memory if the header has a battery.
//! <https://www.nesdev.org/wiki/UNROM_512>

use super::Board;
use crate::cartridge::{
    banks::{Banks, KIB, Mirroring},
    flash::Flash,
    header::Header,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Nametables {
    Soldered,
    OneScreen,
    EitherWay,
    InChrRam,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Unrom512 {
    nametables: Nametables,
    flash: Option<Flash>,
}

impl Unrom512 {
    pub(super) fn new(header: &mut Header) -> Self {
        header.default_chr_ram(32 * KIB);
        header.has_bus_conflicts = match header.submapper {
            Some(0) => !header.has_battery,
            submapper => submapper == Some(2),
        };
        let nametables = match (
            std::mem::take(&mut header.is_four_screen),
            header.is_vertical,
        ) {
            _ if header.submapper == Some(3) => Nametables::EitherWay,
            (false, _) => Nametables::Soldered,
            (true, false) => Nametables::OneScreen,
            (true, true) => Nametables::InChrRam,
        };
        Self {
            nametables,
            flash: header.has_battery.then(Flash::default),
        }
    }

    fn map(&self, value: u8, banks: &mut Banks) {
        banks.map_prg(0x8000, 16 * KIB, value & 0x1F);
        banks.map_chr(0x0000, 8 * KIB, value >> 5 & 3);
        match (self.nametables, value & 0x80 != 0) {
            (Nametables::OneScreen, is_second) => banks.mirror(Mirroring::one_screen(is_second)),
            (Nametables::EitherWay, true) => banks.mirror(Mirroring::VERTICAL),
            (Nametables::EitherWay, false) => banks.mirror(Mirroring::HORIZONTAL),
            _ => {}
        }
    }
}

impl Board for Unrom512 {
    fn power_on(&self, banks: &mut Banks) {
        banks.map_prg(0xC000, 16 * KIB, banks.last_prg_bank(16 * KIB));
        if self.nametables == Nametables::InChrRam {
            banks.map_chr(0x2000, 8 * KIB, 3);
        }
        self.map(0, banks);
    }

    fn write(&mut self, address: u16, value: u8, banks: &mut Banks) {
        if address >= 0x8000 {
            self.map(value, banks);
        }
    }

    fn flash_at(&mut self, address: u16) -> Option<&mut Flash> {
        self.flash.as_mut().filter(|_| address < 0xC000)
    }
}
