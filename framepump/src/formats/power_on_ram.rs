//! What RAM and a saved game hold when the console is switched on.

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
    /// Four bytes of $00 and four of $FF in turn, as in FCEUX.
    Striped,
    /// The noise that FCEUX makes from a movie's `RAMInitSeed`.
    FceuxNoise(u32),
}

/// What a cartridge has kept while the power was off.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Battery {
    /// Noise, as in a cartridge that has never been played. It is the same for the same seed.
    Seeded(u64),
    /// All of the RAM that has the battery, or all of flash memory, as in an emulator's .sav file.
    Saved(Vec<u8>),
}

impl PowerOnRam {
    pub(crate) fn fill(self, ram: &mut [u8; RAM_SIZE]) {
        match self {
            Self::Zeros => ram.fill(0),
            Self::Filled(byte) => ram.fill(byte),
            Self::Seeded(seed) => fill_with_noise(ram, seed),
            Self::Striped => {
                for (stripe, bytes) in ram.chunks_mut(4).enumerate() {
                    bytes.fill([0x00, 0xFF][stripe % 2]);
                }
            }
            Self::FceuxNoise(seed) => fill_as_fceux(ram, seed),
        }
    }
}

/// Whole words in a fixed byte order, so that a seed means the same on any host.
pub(crate) fn fill_with_noise(bytes: &mut [u8], seed: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    let (words, _) = bytes.as_chunks_mut();
    words.fill_with(|| random.u64(..).to_le_bytes());
}

/// The low bytes of xoroshiro128+, seeded by SplitMix64. FCEUX has the first of its two published
/// sets of shifts, and the crates have the second. <https://prng.di.unimi.it>
fn fill_as_fceux(ram: &mut [u8], seed: u32) {
    let [mut first, mut second] = [1, 2].map(|step| {
        let word = u64::from(seed).wrapping_add(0x9E37_79B9_7F4A_7C15_u64.wrapping_mul(step));
        let word = (word ^ word >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        word ^ word >> 31
    });
    for byte in ram {
        *byte = first.wrapping_add(second) as u8;
        let mixed = first ^ second;
        (first, second) = (
            first.rotate_left(55) ^ mixed ^ mixed << 14,
            mixed.rotate_left(36),
        );
    }
}
