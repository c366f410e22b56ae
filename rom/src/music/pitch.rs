//! Notes, and the timer periods that sound them on each console.

use std::fmt;

use super::{
    Voice,
    syntax::{Fault, Word},
};
use crate::assets::Source;

/// The notes of a voice. A lower one overflows the timer, and a higher one could be over 20 cents
/// out of tune.
pub(super) const KEY_COUNT: u8 = 64;
const LOWEST_ON_A_PULSE: Note = Note(33);
const CONCERT_A: Note = Note(69);
const OCTAVE: i32 = 12;
const PULSE_CYCLES_PER_PERIOD: f64 = 16.0;

/// In the order of the cartridge's `REGION_` constants.
#[derive(Clone, Copy)]
pub(super) enum Region {
    Ntsc,
    Pal,
    Dendy,
}

/// A pitch by its MIDI number: middle C, C4, is 60.
#[derive(Clone, Copy)]
pub(super) struct Note(pub(super) i32);

/// A note's place among those that its voice can play.
#[derive(Clone, Copy, Default)]
pub(super) struct Key(pub(super) u8);

/// The triangle reads the same table, and sounds an octave lower.
pub(super) fn write_periods(source: &mut Source) {
    let mut periods = Vec::new();
    for region in Region::ALL {
        for key in 0..KEY_COUNT {
            let hertz = LOWEST_ON_A_PULSE.up(key.into()).hertz();
            periods.push((region.cpu_hertz() / PULSE_CYCLES_PER_PERIOD / hertz).round() as u16 - 1);
        }
    }
    source.constant("KEY_COUNT", KEY_COUNT);
    source.words("periods", periods.iter().copied());
}

impl Region {
    pub(super) const ALL: [Self; 3] = [Self::Ntsc, Self::Pal, Self::Dendy];

    pub(super) fn frames_per_second(self) -> f64 {
        match self {
            Self::Ntsc => 60.0988,
            Self::Pal | Self::Dendy => 50.0070,
        }
    }

    fn cpu_hertz(self) -> f64 {
        match self {
            Self::Ntsc => 1_789_773.0,
            Self::Pal => 1_662_607.0,
            Self::Dendy => 1_773_448.0,
        }
    }
}

impl Note {
    /// Reads `C4`, `F#3` or `Bb5`.
    pub(super) fn named(word: Word) -> Option<Self> {
        let name = Vec::from_iter(word.folded().chars());
        let (letter, accidental, octave) = match name[..] {
            [letter, octave] => (letter, 0, octave),
            [letter, '#' | '♯', octave] => (letter, 1, octave),
            [letter, 'b' | '♭', octave] => (letter, -1, octave),
            _ => return None,
        };
        let degree = [0, 2, 4, 5, 7, 9, 11]["cdefgab".find(letter)?];
        let octave = octave.to_digit(10)? as i32;
        Some(Self((octave + 1) * OCTAVE + degree + accidental))
    }

    pub(super) fn up(self, semitones: i32) -> Self {
        Self(self.0.saturating_add(semitones))
    }

    /// Blames `place` if the voice cannot play this.
    pub(super) fn key(self, voice: Voice, place: Word) -> Result<Key, Fault> {
        let lowest = LOWEST_ON_A_PULSE.up(if voice == Voice::Triangle { -OCTAVE } else { 0 });
        let key = u8::try_from(self.up(-lowest.0).0).ok();
        key.filter(|&key| key < KEY_COUNT).map(Key).ok_or_else(|| {
            let (voice, highest) = (voice.name(), lowest.up(i32::from(KEY_COUNT) - 1));
            place.fault(format!(
                "this reaches {self}, but {voice} plays from {lowest} to {highest}"
            ))
        })
    }

    fn hertz(self) -> f64 {
        440.0 * (f64::from(self.0 - CONCERT_A.0) / f64::from(OCTAVE)).exp2()
    }
}

impl fmt::Display for Note {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = [
            "C", "C#", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B",
        ];
        let name = names[self.0.rem_euclid(OCTAVE) as usize];
        write!(formatter, "{name}{}", self.0.div_euclid(OCTAVE) - 1)
    }
}
