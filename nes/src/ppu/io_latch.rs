//! The PPU's side of the CPU's data bus, which holds its last value until the charge leaks away.
//! <https://www.nesdev.org/wiki/Open_bus_behavior>

/// About 600 ms.
const FRAMES_TO_DECAY: u8 = 36;

#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct IoLatch {
    /// For each bit, how much longer it will read as 1.
    frames_left: [u8; 8],
}

impl IoLatch {
    /// Puts the `driven` bits of a value on the bus, and returns all eight.
    pub(super) fn drive(&mut self, value: u8, driven: u8) -> u8 {
        let mut byte = 0;
        for (bit, frames) in self.frames_left.iter_mut().enumerate() {
            if driven >> bit & 1 == 1 {
                *frames = (value >> bit & 1) * FRAMES_TO_DECAY;
            }
            byte |= u8::from(*frames > 0) << bit;
        }
        byte
    }

    /// Call it once a frame.
    pub(super) fn decay(&mut self) {
        self.frames_left = self.frames_left.map(|frames| frames.saturating_sub(1));
    }
}
