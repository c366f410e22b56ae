//! One watched byte, through a whole run.

use std::ops::RangeInclusive;

use crate::{formats::place::Place, machines::console::Console, units::Frames};

pub(crate) struct Plot {
    pub(crate) name: String,
    pub(crate) place: Place,
    /// At power-on, and after each frame.
    values: Vec<u8>,
}

/// Where to look for a change, from a frame.
#[derive(Clone, Copy, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Look {
    Nearest,
    Before,
    After,
}

impl Plot {
    pub(super) fn new(name: String, place: Place, values: Vec<u8>) -> Self {
        Self {
            name,
            place,
            values,
        }
    }

    pub(super) fn push(&mut self, console: &Console) {
        self.values.push(console.view().byte_at(self.place));
    }

    pub(super) fn truncate(&mut self, length: Frames) {
        self.values.truncate(length.0 as usize + 1);
    }

    /// The values in each of so many equal parts of the run. Each part has the value before it too,
    /// so that a change always shows as a range.
    pub(crate) fn columns(&self, count: usize) -> Vec<RangeInclusive<u8>> {
        let length = self.values.len() as u64 - 1;
        let edge = |column: usize| (column as u64 * length / count as u64) as usize;
        let range = |column| {
            let values = self
                .values
                .get(edge(column)..=edge(column + 1).max(edge(column) + 1))?;
            Some(*values.iter().min()?..=*values.iter().max()?)
        };
        (0..count).filter_map(range).collect()
    }

    /// A frame that ended with another value than the one before.
    pub(crate) fn change(&self, from: Frames, look: Look) -> Option<Frames> {
        let pairs = (1..).map(Frames).zip(self.values.windows(2));
        let mut changes = pairs.filter_map(|(frame, pair)| (pair[0] != pair[1]).then_some(frame));
        match look {
            Look::Nearest => changes.min_by_key(|frame| frame.0.abs_diff(from.0)),
            Look::Before => changes.take_while(|&frame| frame < from).last(),
            Look::After => changes.find(|&frame| frame > from),
        }
    }
}
