//! The three consoles' clocks. <https://www.nesdev.org/wiki/Cycle_reference_chart>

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

/// A count of the CPU's cycles since power-on.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Cycle(u64);

/// A length of time, in ticks of the crystal that the CPU and the PPU both divide.
pub(crate) type MasterClocks = u8;

impl Region {
    pub(crate) fn cpu_divider(self) -> MasterClocks {
        match self {
            Self::Ntsc => 12,
            Self::Pal => 16,
            Self::Dendy => 15,
        }
    }

    pub(crate) fn ppu_divider(self) -> MasterClocks {
        match self {
            Self::Ntsc => 4,
            Self::Pal | Self::Dendy => 5,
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

impl Cycle {
    pub(crate) fn advance(&mut self) {
        self.0 += 1;
    }

    pub(crate) fn since(self, earlier: Self) -> u64 {
        self.0 - earlier.0
    }

    /// DMA reads on "get" cycles and writes on "put" cycles, which alternate.
    /// <https://www.nesdev.org/wiki/DMA>
    pub(crate) fn is_get(self) -> bool {
        self.0 % 2 == 1
    }
}
