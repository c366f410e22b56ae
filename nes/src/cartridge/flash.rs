//! An SST39SF040 in the place of PRG ROM, which a game can write its saves to.
//! <https://www.nesdev.org/wiki/UNROM_512>

use std::sync::Arc;

use super::banks::KIB;

const SECTOR: usize = 4 * KIB;
const MAKER: u8 = 0xBF;

/// Every command follows two writes that unlock it. Writing and erasing take no time here.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Flash {
    state: State,
    /// Whether the last command was the first half of an erase.
    is_erasing: bool,
    pub(super) shows_identity: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Locked,
    HalfUnlocked,
    Unlocked,
    Programming,
}

impl Flash {
    /// What the chip answers in place of its contents, once it has been asked what it is.
    pub(super) fn identity(offset: usize, size: usize) -> u8 {
        let device = match size / KIB {
            ..=128 => 0xB5,
            129..=256 => 0xB6,
            _ => 0xB7,
        };
        [MAKER, device][offset % 2]
    }

    pub(super) fn write(&mut self, offset: usize, value: u8, memory: &mut Arc<Vec<u8>>) {
        let state = std::mem::take(&mut self.state);
        let was_erasing = std::mem::take(&mut self.is_erasing);
        match (state, offset & 0x7FFF, value) {
            // Only an erase can turn a 0 back into a 1.
            (State::Programming, ..) => Arc::make_mut(memory)[offset] &= value,
            (State::Locked, 0x5555, 0xAA) => {
                (self.state, self.is_erasing) = (State::HalfUnlocked, was_erasing)
            }
            (State::HalfUnlocked, 0x2AAA, 0x55) => {
                (self.state, self.is_erasing) = (State::Unlocked, was_erasing)
            }
            (State::Unlocked, _, 0x30) if was_erasing => {
                Arc::make_mut(memory)[offset - offset % SECTOR..][..SECTOR].fill(0xFF);
            }
            (State::Unlocked, 0x5555, 0x10) if was_erasing => Arc::make_mut(memory).fill(0xFF),
            (State::Unlocked, 0x5555, 0x80) => self.is_erasing = true,
            (State::Unlocked, 0x5555, 0xA0) => self.state = State::Programming,
            (State::Unlocked, 0x5555, 0x90) => self.shows_identity = true,
            (_, _, 0xF0) => self.shows_identity = false,
            _ => {}
        }
    }
}
