//! Moments, as the CPU and the PPU count them. Both divide one crystal.
//! <https://www.nesdev.org/wiki/Cycle_reference_chart>

use std::ops::{Add, AddAssign, Sub};

use crate::region::Region;

/// A cycle of the CPU, by its number since power-on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cycle(u64);

/// A dot of the PPU, by its number since power-on.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Dot(u64);

/// A moment within a cycle.
#[derive(Clone, Copy)]
pub(crate) enum Phase {
    Read,
    Write,
    End,
}

macro_rules! arithmetic {
    ($moment:ident) => {
        impl Add<u64> for $moment {
            type Output = Self;

            #[inline]
            fn add(self, steps: u64) -> Self {
                Self(self.0 + steps)
            }
        }

        impl AddAssign<u64> for $moment {
            #[inline]
            fn add_assign(&mut self, steps: u64) {
                self.0 += steps;
            }
        }

        /// The steps from an earlier moment, or 0 if it is not earlier.
        impl Sub for $moment {
            type Output = u64;

            #[inline]
            fn sub(self, earlier: Self) -> u64 {
                self.0.saturating_sub(earlier.0)
            }
        }
    };
}
arithmetic!(Cycle);
arithmetic!(Dot);

impl Cycle {
    /// DMA reads on "get" cycles and writes on "put" cycles, which alternate.
    /// <https://www.nesdev.org/wiki/DMA>
    pub(crate) fn is_get(self) -> bool {
        self.0 % 2 == 1
    }

    #[inline(always)]
    pub(crate) fn before(self, cycles: i32) -> Self {
        Self(self.0.wrapping_sub(cycles as u64))
    }

    /// How many of the cycles after this one, up to `last`, are get cycles.
    pub(crate) fn gets_until(self, last: Self) -> u64 {
        last.0.div_ceil(2) - self.0.div_ceil(2)
    }

    /// The next cycle after which both dividers, and the turns of get and put, stand as they did at
    /// power-on. With it comes the dot that counts as the last before then.
    pub(crate) fn next_fresh_start(self, region: Region) -> (Self, Dot) {
        const CYCLES_TO_REPEAT: u64 = 10;
        let cycle = self.0.next_multiple_of(CYCLES_TO_REPEAT);
        (
            Self(cycle),
            with_dividers(region, |cpu_divider, ppu_divider| {
                Dot(cycle * cpu_divider / ppu_divider)
            }),
        )
    }

    /// The last dot that has run by a moment of this cycle. The PPU is one tick of the crystal behind
    /// the CPU. That is one of the several ways in which the two dividers can start up, and the one
    /// that tetanes has, so that a game boots in the same number of frames on both.
    #[inline]
    pub(crate) fn dot_at(self, phase: Phase, region: Region) -> Dot {
        let dot = |cpu_divider: u64, ppu_divider: u64| {
            let ticks_to_come = match phase {
                Phase::Read => cpu_divider - (cpu_divider / 2 - 1),
                Phase::Write => cpu_divider - (cpu_divider / 2 + 1),
                Phase::End => 0,
            };
            Dot((self.0 * cpu_divider - ticks_to_come - 1) / ppu_divider)
        };
        with_dividers(region, dot)
    }
}

impl Dot {
    /// The cycle that it runs in.
    #[inline]
    pub(crate) fn cycle(self, region: Region) -> Cycle {
        with_dividers(region, |cpu_divider, ppu_divider| {
            Cycle(self.0 * ppu_divider / cpu_divider + 1)
        })
    }
}

/// Each arm gets constants to divide by, which is many times faster.
#[inline(always)]
fn with_dividers<T>(region: Region, work: impl FnOnce(u64, u64) -> T) -> T {
    match region {
        Region::Ntsc => work(12, 4),
        Region::Pal => work(16, 5),
        Region::Dendy => work(15, 5),
    }
}
