//! The boards, by their mapper numbers. <https://www.nesdev.org/wiki/Mapper>

mod action_53;
mod axrom;
mod bnrom;
mod camerica;
mod cnrom;
mod color_dreams;
mod gtrom;
mod gxrom;
mod magic_floor;
mod mmc1;
mod mmc3;
mod nrom;
mod nsf_banks;
mod unrom_512;
mod unrom_reversed;
mod uxrom;

pub(crate) use self::mmc3::LineCounter;
use crate::cartridge::{RomError, banks::Banks, flash::Flash, header::Header};

/// The logic on a cartridge. What a board leaves out, it does not have.
pub(crate) trait Board {
    /// Changes the banks from the first 32 KiB of PRG and 8 KiB of CHR.
    fn power_on(&self, _banks: &mut Banks) {}

    /// Any write from $4020 up that is not to flash memory.
    fn write(&mut self, _address: u16, _value: u8, _banks: &mut Banks) {}

    /// The same, on the cycle after another write to PRG, as `inc` makes.
    fn write_again(&mut self, address: u16, value: u8, banks: &mut Banks) {
        self.write(address, value, banks);
    }

    /// Takes note of a bank of PRG that a test has switched in. It is for a board that maps PRG
    /// again when some other register is written.
    fn choose_prg(&mut self, _address: u16, _bank: usize) {}

    /// The flash memory, if a write to this address of PRG goes to it.
    fn flash_at(&mut self, _address: u16) -> Option<&mut Flash> {
        None
    }
}

/// An enum and not a box, so that a console stays plain data.
macro_rules! boards {
    ($($number:literal $module:ident::$board:ident,)+) => {
        /// The numbers of the mappers that are emulated.
        pub const MAPPERS: [u16; [$($number),+].len()] = [$($number),+];

        #[derive(Clone, PartialEq, Eq)]
        pub(crate) enum AnyBoard {
            $($board($module::$board),)+
        }

        impl AnyBoard {
            pub(crate) fn new(header: &mut Header) -> Result<Self, RomError> {
                match header.mapper {
                    $($number => Ok(Self::$board($module::$board::new(header))),)+
                    number => Err(RomError::UnsupportedMapper(number)),
                }
            }

            pub(crate) fn get(&self) -> &dyn Board {
                match self {
                    $(Self::$board(board) => board,)+
                }
            }

            pub(crate) fn get_mut(&mut self) -> &mut dyn Board {
                match self {
                    $(Self::$board(board) => board,)+
                }
            }
        }
    };
}

boards! {
    0 nrom::Nrom,
    1 mmc1::Mmc1,
    2 uxrom::Uxrom,
    3 cnrom::Cnrom,
    4 mmc3::Mmc3,
    7 axrom::Axrom,
    11 color_dreams::ColorDreams,
    28 action_53::Action53,
    30 unrom_512::Unrom512,
    31 nsf_banks::NsfBanks,
    34 bnrom::Bnrom,
    66 gxrom::Gxrom,
    71 camerica::Camerica,
    111 gtrom::Gtrom,
    180 unrom_reversed::UnromReversed,
    218 magic_floor::MagicFloor,
}

impl AnyBoard {
    #[inline(always)]
    pub(crate) fn line_counter(&self) -> Option<&LineCounter> {
        match self {
            Self::Mmc3(board) => Some(&board.counter),
            _ => None,
        }
    }

    pub(crate) fn line_counter_mut(&mut self) -> Option<&mut LineCounter> {
        match self {
            Self::Mmc3(board) => Some(&mut board.counter),
            _ => None,
        }
    }
}
