//! The three consoles' frames. <https://www.nesdev.org/wiki/Cycle_reference_chart>

/// Which console it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    /// The NES of America and the Famicom, at 60 Hz.
    Ntsc,
    /// The NES of Europe, at 50 Hz.
    Pal,
    /// The famiclones of Russia, at 50 Hz with NTSC's APU.
    Dendy,
}

impl Region {
    pub(crate) fn cycles_a_second(self) -> u64 {
        match self {
            Self::Ntsc => 1_789_773,
            Self::Pal => 1_662_607,
            Self::Dendy => 1_773_448,
        }
    }

    /// Dendy idles for 50 lines first, so that its vblank is as long as NTSC's.
    pub(crate) fn vblank_line(self) -> u16 {
        match self {
            Self::Ntsc | Self::Pal => 241,
            Self::Dendy => 291,
        }
    }

    pub(crate) fn pre_render_line(self) -> u16 {
        match self {
            Self::Ntsc => 261,
            Self::Pal | Self::Dendy => 311,
        }
    }
}
