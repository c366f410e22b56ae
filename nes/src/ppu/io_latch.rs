//! The PPU's side of the CPU's data bus, which holds its last value until the charge leaks away.
//! <https://www.nesdev.org/wiki/Open_bus_behavior>

/// About 600 ms.
const FRAMES_TO_DECAY: u8 = 36;

#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct IoLatch {
    value: u8,
    /// The bits that have been driven in this frame.
    fresh: u8,
    /// For each bit, how much longer it will hold.
    frames_left: [u8; 8],
}

impl IoLatch {
    /// Puts the `driven` bits of a value on the bus, and returns all eight.
    pub(super) fn drive(&mut self, value: u8, driven: u8) -> u8 {
        self.value = self.value & !driven | value & driven;
        self.fresh |= driven;
        self.value
    }

    /// Call it once a frame.
    pub(super) fn decay(&mut self) {
        let fresh = std::mem::take(&mut self.fresh);
        for (bit, frames) in self.frames_left.iter_mut().enumerate() {
            if fresh >> bit & 1 == 1 {
                *frames = FRAMES_TO_DECAY;
            }
            *frames = frames.saturating_sub(1);
            if *frames == 0 {
                self.value &= !(1 << bit);
            }
        }
    }
}
