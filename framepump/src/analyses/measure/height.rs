//! Reads the player's Y as steps up and down, in pixels.

use std::ops::Range;

use super::take::Take;
use crate::{formats::place::Place, machines::console::Console};

/// A longer step is a respawn or a change of room. A Y that wraps at 240 adds 16 to a fall.
const LONGEST_STEP: i32 = 26;
/// No jump starts faster, in pixels a frame.
const FASTEST_JUMP: i32 = 15;
const UNITS: [i32; 3] = [1, 16, 256];
const LOWEST_JUMP: i32 = 4;
/// A timer leaps to its start, and a jump takes at least so many frames each way.
const LEAST_STEPS: usize = 3;

/// A number of one byte or two.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Position {
    pub(crate) low: Place,
    pub(crate) high: Option<Place>,
}

/// A position that is known to be the player's Y.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Height {
    pub(crate) position: Position,
    /// How much of the position makes a pixel.
    pub(crate) unit: i32,
    pub(crate) grows_upward: bool,
}

impl Position {
    pub(crate) fn read(self, console: &Console) -> u16 {
        let byte = |place| console.view().byte_at(place);
        u16::from_le_bytes([byte(self.low), self.high.map_or(0, byte)])
    }

    /// The short way round, since it wraps.
    fn change(self, take: &Take, frame: usize) -> i32 {
        let change = (self.read(take.after(frame))).wrapping_sub(self.read(take.before(frame)));
        match self.high {
            Some(_) => change.cast_signed().into(),
            None => (change as u8).cast_signed().into(),
        }
    }
}

impl Height {
    /// Learns the unit and the direction, if the position goes out and back in `jump`, and rests
    /// in `idle`.
    pub(super) fn of_a_jump(position: Position, jump: &Take, idle: &Take) -> Option<Self> {
        let changes = Vec::from_iter((0..jump.len()).map(|frame| position.change(jump, frame)));
        let fastest = changes.iter().map(|change| change.abs()).max()?;
        let unit = (UNITS.into_iter()).find(|unit| fastest <= FASTEST_JUMP * unit)?;
        let height = Self {
            position,
            unit,
            grows_upward: *changes.iter().find(|change| change.abs() >= unit)? > 0,
        };
        let mut steps = Vec::from_iter((0..jump.len()).map(|frame| height.climb(jump, frame)));
        steps.retain(|&step| step != 0);
        let (up, down) = steps.split_at(steps.iter().position(|&step| step < 0)?);
        let [risen, fallen] = [up, down].map(|steps| steps.iter().sum::<i32>().abs());
        let is_an_arc = up.len().min(down.len()) >= LEAST_STEPS
            // A landing may sink into the ground, and be pushed out.
            && down.iter().filter(|&&step| step > 0).count() <= 1
            && risen >= LOWEST_JUMP
            && (risen / 2..=risen * 3 / 2).contains(&fallen);
        (is_an_arc && height.is_level(idle, 0..idle.len())).then_some(height)
    }

    /// The pixels gained in a frame.
    pub(super) fn climb(self, take: &Take, frame: usize) -> i32 {
        let start = i32::from(self.position.read(take.before(frame)));
        let end = start + self.position.change(take, frame);
        let pixels = end.div_euclid(self.unit) - start.div_euclid(self.unit);
        if self.grows_upward { pixels } else { -pixels }
    }

    pub(super) fn gain(self, take: &Take, frames: Range<usize>) -> i32 {
        frames.map(|frame| self.climb(take, frame)).sum()
    }

    pub(super) fn rises(self, take: &Take, frame: usize) -> bool {
        (1..=LONGEST_STEP).contains(&self.climb(take, frame))
    }

    pub(super) fn falls(self, take: &Take, frame: usize) -> bool {
        (-LONGEST_STEP..0).contains(&self.climb(take, frame))
    }

    pub(super) fn is_level(self, take: &Take, mut frames: Range<usize>) -> bool {
        frames.all(|frame| self.climb(take, frame) == 0)
    }

    /// Whether it has been level for the take's last so many frames.
    pub(super) fn ends_level(self, take: &Take, frames: usize) -> bool {
        take.len() >= frames && self.is_level(take, take.len() - frames..take.len())
    }
}
