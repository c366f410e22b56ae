//! What a player sees and hears of a frame, to hold one console against another.

use std::ops::Range;

use crate::{
    formats::picture::Picture,
    machines::{console::Console, machine::state::SoundChannel},
};

/// A TV hides the rest.
const SEEN_LINES: Range<usize> = 8..Picture::HEIGHT - 8;
/// A sprite that moves by a pixel uncovers a few of what lay behind it.
const MOST_STRAY_PIXELS: usize = 7;

pub(super) struct Impression {
    pixels: Vec<u16>,
    /// The channels that can be heard. tetanes does not tell.
    notes: Option<[Option<SoundChannel>; 5]>,
}

impl Impression {
    pub(super) fn of(console: &Console) -> Self {
        let heard = |channel: SoundChannel| (channel.volume > 0).then_some(channel);
        Self {
            pixels: console.machine().pixels().to_vec(),
            notes: console.channels().ok().map(|channels| channels.map(heard)),
        }
    }

    pub(super) fn passes_for(&self, other: &Self) -> bool {
        self.notes == other.notes && self.looks_like(other)
    }

    /// Whether the pictures are the same, but for things that have moved by a pixel.
    pub(super) fn looks_like(&self, other: &Self) -> bool {
        let mut strays = seen_pixels().filter(|&index| {
            let [mine, theirs] = [self, other].map(|frame| frame.pixels[index]);
            mine != theirs && !(self.has_near(index, theirs) && other.has_near(index, mine))
        });
        strays.nth(MOST_STRAY_PIXELS).is_none()
    }

    fn has_near(&self, index: usize, color: u16) -> bool {
        let column = [index - Picture::WIDTH, index, index + Picture::WIDTH];
        (column.into_iter()).any(|middle| self.pixels[middle - 1..=middle + 1].contains(&color))
    }
}

pub(super) fn seen_pixels() -> Range<usize> {
    SEEN_LINES.start * Picture::WIDTH..SEEN_LINES.end * Picture::WIDTH
}
