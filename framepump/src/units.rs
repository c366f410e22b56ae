//! Regions, addresses and the three measures of time.

use std::{
    fmt,
    ops::{Add, Sub},
    str::FromStr,
};

use crate::{error::Error, files::quote};

/// A kind of console, which sets the frame rate and the CPU's speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Region {
    /// The American NES and the Famicom.
    Ntsc,
    /// The European NES.
    Pal,
    /// A clone with PAL's frame rate and nearly NTSC's CPU speed.
    Dendy,
}

/// An address on the CPU's bus.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address(pub u16);

/// A byte's place in PRG ROM, which unlike its address tells its bank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PrgOffset(pub(crate) usize);

/// Where an instruction lies. It has no offset if it runs from RAM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Site {
    pub(crate) offset: Option<PrgOffset>,
    pub(crate) address: Address,
}

/// A number of video frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Frames(pub u32);

/// A number of the game's own steps, which need not be one to a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ticks(pub u32);

/// A number of CPU cycles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cycles(pub u64);

impl Region {
    /// Every region.
    pub const ALL: [Self; 3] = [Self::Ntsc, Self::Pal, Self::Dendy];

    /// The exact frame rate.
    pub fn frames_per_second(self) -> f64 {
        match self {
            Self::Ntsc => 60.0988,
            Self::Pal | Self::Dendy => 50.0070,
        }
    }

    /// The whole CPU cycles in a frame.
    pub fn frame_cycles(self) -> Cycles {
        Cycles((self.half_cycles() / 2).into())
    }

    /// The CPU cycles from the NMI until the PPU draws again.
    pub fn vblank_cycles(self) -> Cycles {
        match self {
            Self::Ntsc | Self::Dendy => Cycles(2_273),
            Self::Pal => Cycles(7_459),
        }
    }

    /// The exact length of a frame.
    pub(crate) fn half_cycles(self) -> u32 {
        match self {
            Self::Ntsc => 59_561,
            Self::Pal => 66_495,
            Self::Dendy => 70_928,
        }
    }
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Ntsc => "NTSC",
            Self::Pal => "PAL",
            Self::Dendy => "Dendy",
        })
    }
}

impl FromStr for Region {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let is_named = |region: &Self| region.to_string().eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(is_named).ok_or_else(|| {
            Error::input(format!(
                "{} is not a region; use ntsc, pal or dendy",
                quote(text)
            ))
        })
    }
}

/// Wraps at $FFFF, as the CPU does.
impl Add<u16> for Address {
    type Output = Self;

    #[inline]
    fn add(self, offset: u16) -> Self {
        Self(self.0.wrapping_add(offset))
    }
}

/// The frames from an earlier frame to this one.
impl Sub for Frames {
    type Output = Self;

    #[inline]
    fn sub(self, earlier: Self) -> Self {
        Self(self.0 - earlier.0)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("${:04X}", self.0))
    }
}

/// With its offset, which tells the bank.
impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.offset {
            Some(PrgOffset(offset)) => write!(f, "{} (PRG offset ${offset:05X})", self.address),
            None => write!(f, "{}", self.address),
        }
    }
}

impl fmt::Debug for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Frames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_count(f, self.0.into(), "frame")
    }
}

impl fmt::Display for Ticks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_count(f, self.0.into(), "tick")
    }
}

impl fmt::Display for Cycles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_count(f, self.0, "cycle")
    }
}

fn write_count(f: &mut fmt::Formatter<'_>, count: u64, unit: &str) -> fmt::Result {
    let plural = if count == 1 { "" } else { "s" };
    f.pad(&format!("{count} {unit}{plural}"))
}
