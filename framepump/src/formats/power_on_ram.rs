//! What RAM holds when the console is switched on.

use crate::memory_map::RAM_SIZE;

/// What RAM holds at power-on. On real consoles it varies, so a game must not depend on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PowerOnRam {
    /// Every byte is zero.
    Zeros,
    /// Every byte is this one.
    Filled(u8),
    /// Noise, the same for the same seed.
    Seeded(u64),
}

impl PowerOnRam {
    pub(crate) fn fill(self, ram: &mut [u8; RAM_SIZE]) {
        match self {
            Self::Zeros => ram.fill(0),
            Self::Filled(byte) => ram.fill(byte),
            Self::Seeded(seed) => {
                // Whole words in a fixed byte order, so that a seed means the same on any host.
                let mut random = fastrand::Rng::with_seed(seed);
                let (words, _) = ram.as_chunks_mut();
                words.fill_with(|| random.u64(..).to_le_bytes());
            }
        }
    }
}
