//! A whole console on either of the two emulators. Only this module calls either.

mod call;
mod insides;
mod own;
pub(crate) mod state;
// Lint asks more of a step than the library does.
#[cfg_attr(not(feature = "command"), expect(dead_code))]
pub(crate) mod step;
mod tetanes;
#[cfg(feature = "command")]
mod tiles;
pub(crate) mod tracer;

use std::{fmt, ops::ControlFlow, str::FromStr};

use framepump_nes::{MAPPERS, Nes};

#[cfg(feature = "command")]
pub(crate) use self::tiles::TileRow;
use self::{own::Own, tetanes::Tetanes};
use crate::{
    buttons::Buttons,
    error::{Error, Result},
    files::quote,
    formats::{
        movie::{Input, Restart},
        power_on_ram::PowerOnRam,
        rom::Rom,
    },
    memory_map::RAM_SIZE,
    units::{Address, PrgOffset, Region, Site},
};

/// What runs a [`Console`](crate::Console).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Emulator {
    /// framepump's own, which is the faster and the more exact.
    Framepump,
    /// The crate tetanes, which has more mappers and gives a second opinion.
    Tetanes,
}

#[derive(Clone)]
pub(crate) enum Machine {
    Own(Box<Own>),
    Tetanes(Box<Tetanes>),
}

/// A machine to look at, even in the middle of a frame.
#[derive(Clone, Copy)]
pub(crate) enum View<'a> {
    Own(&'a Nes),
    Tetanes(&'a Tetanes),
}

/// The CPU has halted for good here.
pub(crate) struct Jam(pub(crate) Site);

impl Emulator {
    /// framepump's own if it has the ROM's mapper.
    pub(crate) fn best_for(rom: &Rom) -> Self {
        if MAPPERS.contains(&rom.header().mapper()) {
            Self::Framepump
        } else {
            Self::Tetanes
        }
    }
}

impl fmt::Display for Emulator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Framepump => "framepump",
            Self::Tetanes => "tetanes",
        })
    }
}

impl FromStr for Emulator {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_named = |emulator: &Self| emulator.to_string().eq_ignore_ascii_case(text.trim());
        [Self::Framepump, Self::Tetanes]
            .into_iter()
            .find(is_named)
            .ok_or_else(|| {
                Error::input(format!(
                    "{} is not an emulator; use framepump or tetanes",
                    quote(text)
                ))
            })
    }
}

impl Machine {
    pub(crate) fn new(
        emulator: Emulator,
        rom: &Rom,
        region: Region,
        ram: PowerOnRam,
    ) -> Result<Self> {
        let mapper = rom.header().mapper();
        let mappers: &[u16] = match emulator {
            Emulator::Framepump => &MAPPERS,
            Emulator::Tetanes => &tetanes::MAPPERS,
        };
        let machine = match emulator {
            _ if !mappers.contains(&mapper) => Err(lacks(emulator, mapper)),
            Emulator::Framepump => Own::new(rom, region, ram).map(|own| Self::Own(own.into())),
            Emulator::Tetanes => {
                Tetanes::new(rom, region, ram).map(|deck| Self::Tetanes(deck.into()))
            }
        };
        machine.map_err(|cause| Error::input(format!("{}: {cause}", rom.name())))
    }

    pub(crate) fn run_frame(&mut self, input: Input) -> Result<(), Jam> {
        self.begin_frame(input.restart);
        self.run_to_the_end(input.pads);
        self.view().check_for_a_jam()
    }

    pub(crate) fn begin_frame(&mut self, restart: Option<Restart>) {
        match self {
            Self::Own(own) => own.begin_frame(restart),
            Self::Tetanes(tetanes) => tetanes.begin_frame(restart),
        }
    }

    /// Runs the rest of the frame.
    pub(crate) fn run_to_the_end(&mut self, pads: [Buttons; 2]) {
        match self {
            Self::Own(own) => own.run(pads, None),
            Self::Tetanes(tetanes) => tetanes.run(pads, |tetanes| {
                tetanes.run_instruction();
                ControlFlow::Continue(())
            }),
        };
    }

    /// Leaves the rest of the frame out.
    pub(crate) fn cut_frame(&mut self) {
        if let Self::Own(own) = self {
            own.cut_frame();
        }
    }

    #[inline]
    pub(crate) fn view(&self) -> View<'_> {
        match self {
            Self::Own(own) => View::Own(own.nes()),
            Self::Tetanes(tetanes) => View::Tetanes(tetanes),
        }
    }

    pub(crate) fn ram_mut(&mut self) -> &mut [u8; RAM_SIZE] {
        match self {
            Self::Own(own) => own.tamper().ram_mut(),
            Self::Tetanes(tetanes) => tetanes.ram_mut(),
        }
    }

    /// Of the last frame: a colour in bits 0 to 5 of each pixel, and the emphasis bits above it.
    pub(crate) fn pixels(&self) -> &[u16] {
        match self {
            Self::Own(own) => &own.picture().pixels,
            Self::Tetanes(tetanes) => tetanes.pixels(),
        }
    }

    pub(crate) fn sound(&self) -> &[f32] {
        match self {
            Self::Own(own) => own.sound(),
            Self::Tetanes(tetanes) => tetanes.sound(),
        }
    }
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn ram(self) -> &'a [u8; RAM_SIZE] {
        match self {
            Self::Own(nes) => nes.ram(),
            Self::Tetanes(tetanes) => tetanes.ram(),
        }
    }

    /// It reads the cartridge's RAM even while the game has that switched off. Where there is no
    /// memory, it is the address's high byte, as a program would mostly read.
    #[inline]
    pub(crate) fn peek(self, address: Address) -> u8 {
        match self {
            Self::Own(nes) => nes.peek(address.0).unwrap_or_else(|| {
                let (cartridge, [high, _]) = (nes.cartridge(), address.0.to_be_bytes());
                cartridge
                    .work_ram_offset(address.0)
                    .map_or(high, |offset| cartridge.work_ram()[offset])
            }),
            Self::Tetanes(tetanes) => tetanes.peek(address),
        }
    }

    /// An address, with the bank that is switched in there.
    #[inline]
    pub(crate) fn site(self, address: Address) -> Site {
        let offset = match self {
            Self::Own(nes) => nes.cartridge().prg_offset(address.0),
            Self::Tetanes(tetanes) => tetanes.prg_offset(address),
        };
        Site {
            offset: offset.map(PrgOffset),
            address,
        }
    }

    /// The next instruction.
    #[inline]
    pub(crate) fn next_site(self) -> Site {
        self.site(self.next_address())
    }

    #[inline]
    pub(crate) fn next_address(self) -> Address {
        match self {
            Self::Own(nes) => Address(nes.cpu().pc),
            Self::Tetanes(tetanes) => tetanes.next_address(),
        }
    }

    pub(crate) fn oam(self) -> &'a [u8; 256] {
        match self {
            Self::Own(nes) => nes.oam(),
            Self::Tetanes(tetanes) => tetanes.oam(),
        }
    }

    pub(crate) fn check_for_a_jam(self) -> Result<(), Jam> {
        let is_jammed = match self {
            Self::Own(nes) => nes.cpu().is_jammed,
            Self::Tetanes(tetanes) => tetanes.is_jammed(),
        };
        if is_jammed {
            Err(Jam(self.next_site()))
        } else {
            Ok(())
        }
    }
}

/// The file, with any junk in its header wiped.
fn clean_file(rom: &Rom) -> Vec<u8> {
    let header = rom.header().cleaned();
    [&header, &rom.bytes()[header.len()..]].concat()
}

fn lacks(emulator: Emulator, mapper: u16) -> String {
    let list = |mappers: Vec<u16>| Vec::from_iter(mappers.iter().map(u16::to_string)).join(", ");
    let others = tetanes::MAPPERS
        .into_iter()
        .filter(|mapper| !MAPPERS.contains(mapper));
    let is_in_the_other = MAPPERS.contains(&mapper) || tetanes::MAPPERS.contains(&mapper);
    let by = if is_in_the_other {
        format!(" by the emulator {emulator}")
    } else {
        String::new()
    };
    format!(
        "mapper {mapper} is not supported{by}; framepump's own emulator runs {}, and tetanes also runs {}",
        list(MAPPERS.into()),
        list(others.collect()),
    )
}
