//! A run of notes as it is written, and what it means on one voice.

use std::{collections::BTreeMap, fmt};

use super::{
    Voice,
    instruments::{InstrumentId, Instruments, Kind},
    pitch::{Key, Note},
    syntax::{Fault, Word, one_of},
};

/// Of a pattern, or of a voice in a section, with its patterns and repeats written out.
const MOST_MARKS: usize = 4096;
/// The notes that can be written, by how many make a whole note.
const NOTE_VALUES: [u32; 10] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32];

/// A time, in parts of a whole note so small that every note is a whole number of them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Length(pub(super) u32);

#[derive(Default)]
pub(super) struct Phrase<'a>(Vec<(Word<'a>, Mark)>);

pub(super) type Patterns<'a> = BTreeMap<String, Phrase<'a>>;

/// Something that a voice does, until the next.
#[derive(Clone, Copy)]
pub(super) struct Event {
    pub(super) sound: Sound,
    pub(super) length: Length,
}

#[derive(Clone, Copy)]
pub(super) enum Sound {
    Note(InstrumentId, Key),
    Drum(InstrumentId),
    Rest,
}

#[derive(Clone, Copy)]
enum Mark {
    Note(Note, Length),
    Drum(InstrumentId, Length),
    Rest(Length),
    Tie(Length),
    Instrument(InstrumentId),
    BarLine,
}

impl<'a> Phrase<'a> {
    pub(super) fn read(
        words: &[Word<'a>],
        patterns: &Patterns<'a>,
        instruments: &Instruments,
    ) -> Result<Self, Fault> {
        let mut marks = Vec::new();
        let mut last_length = None;
        for &word in words {
            let (body, count) = word.repeats()?;
            let (name, semitones) = body.transposition()?;
            let once = match patterns.get(&name.folded()) {
                Some(pattern) => pattern.transposed(semitones, word),
                None => vec![(word, Mark::read(body, &mut last_length, instruments)?)],
            };
            if marks.len() + once.len() * count > MOST_MARKS {
                let cause = format!("written out, this line has over {MOST_MARKS} notes and marks");
                return Err(word.fault(cause));
            }
            marks.extend(once.repeat(count));
        }
        Ok(Self(marks))
    }

    /// Checks the bars, and returns how many there are.
    pub(super) fn bars(&self, bar: Length) -> Result<u32, Fault> {
        let (mut bars, mut filled) = (0, Length(0));
        let end = self.0.last().map(|&(word, _)| (word, Mark::BarLine));
        for &(word, mark) in self.0.iter().chain(&end) {
            match mark {
                Mark::BarLine if filled == Length(0) => {}
                Mark::BarLine if filled == bar => (bars, filled) = (bars + 1, Length(0)),
                Mark::BarLine => {
                    let how = if filled < bar { "short" } else { "long" };
                    let (number, error) = (bars + 1, Length(filled.0.abs_diff(bar.0)));
                    return Err(word.fault(format!(
                        "bar {number} of this voice is too {how} by {error} of a whole note"
                    )));
                }
                _ => filled.0 += mark.length().map_or(0, |length| length.0),
            }
        }
        Ok(bars)
    }

    /// Each length, and where it is written.
    pub(super) fn lengths(&self) -> impl Iterator<Item = (Word<'a>, Length)> {
        (self.0.iter()).filter_map(|&(word, mark)| Some((word, mark.length()?)))
    }

    /// A note that the transposition puts out of range is blamed on `place`.
    fn transposed(&self, semitones: i32, place: Word<'a>) -> Vec<(Word<'a>, Mark)> {
        let transpose = |&(word, mark)| match mark {
            Mark::Note(note, length) if semitones != 0 => {
                (place, Mark::Note(note.up(semitones), length))
            }
            _ => (word, mark),
        };
        self.0.iter().map(transpose).collect()
    }

    pub(super) fn play(
        &self,
        voice: Voice,
        (semitones, place): (i32, Word<'a>),
        instruments: &Instruments,
    ) -> Result<Vec<Event>, Fault> {
        let mut events: Vec<Event> = Vec::new();
        let mut instrument = None;
        for (word, mark) in self.transposed(semitones, place) {
            let (sound, length) = match (mark, voice) {
                (Mark::BarLine, _) => continue,
                (Mark::Rest(length), _) => (Sound::Rest, length),
                (Mark::Tie(length), _) => {
                    let unheld = || word.fault("`~` holds the note before it, but there is none");
                    events.last_mut().ok_or_else(unheld)?.length.0 += length.0;
                    continue;
                }
                (Mark::Drum(drum, length), Voice::Noise) => (Sound::Drum(drum), length),
                (Mark::Drum(..), _) => return Err(word.fault("only the noise plays drums")),
                (_, Voice::Noise) => return Err(word.fault("the noise plays only drums")),
                (Mark::Instrument(id), _) => {
                    instrument = Some(id);
                    continue;
                }
                (Mark::Note(note, length), _) => {
                    let cause =
                        "name an instrument, as `@NAME`, before a voice's first note in a section";
                    let id = instrument.ok_or_else(|| word.fault(cause))?;
                    let key = note.key(voice, word)?;
                    for semitones in instruments.reach(id) {
                        note.up(semitones).key(voice, word)?;
                    }
                    (Sound::Note(id, key), length)
                }
            };
            events.push(Event { sound, length });
        }
        Ok(events)
    }
}

impl Mark {
    /// A note with no length of its own takes `last_length`.
    fn read(
        word: Word,
        last_length: &mut Option<Length>,
        instruments: &Instruments,
    ) -> Result<Self, Fault> {
        if word.is("|") {
            return Ok(Self::BarLine);
        }
        if let (Word { text: "", .. }, Some(name)) = word.split("@") {
            let id = instruments.find(Kind::Pitched, name).ok_or_else(|| {
                let choices = instruments.choices(Kind::Pitched);
                word.fault(format!("{name} is no instrument; {choices}"))
            })?;
            return Ok(Self::Instrument(id));
        }
        let (name, value) = word.split("/");
        let mut length = || {
            *last_length = value.map(Length::read).transpose()?.or(*last_length);
            last_length.ok_or_else(|| {
                let name = name.text;
                word.fault(format!("the first note needs a length, such as `{name}/4`"))
            })
        };
        if name.is("r") {
            Ok(Self::Rest(length()?))
        } else if name.is("~") {
            Ok(Self::Tie(length()?))
        } else if let Some(note) = Note::named(name) {
            Ok(Self::Note(note, length()?))
        } else if let Some(drum) = instruments.find(Kind::Drum, name) {
            Ok(Self::Drum(drum, length()?))
        } else {
            Err(word.fault(format!(
                "{word} is not a note with its octave (such as F#4/8), a rest (r), a tie (~), \
                 a drum, or a pattern defined above"
            )))
        }
    }

    fn length(self) -> Option<Length> {
        match self {
            Self::Note(_, length) | Self::Drum(_, length) => Some(length),
            Self::Rest(length) | Self::Tie(length) => Some(length),
            Self::Instrument(_) | Self::BarLine => None,
        }
    }
}

impl Length {
    pub(super) const WHOLE: Self = Self(192);

    /// The longest time of which both are a whole number.
    pub(super) fn common_part(self, other: Self) -> Self {
        match other {
            Self(0) => self,
            _ => other.common_part(Self(self.0 % other.0)),
        }
    }

    /// Reads `4` as a quarter note, and `4.` as a dotted one.
    fn read(word: Word) -> Result<Self, Fault> {
        let (digits, halves) = word
            .text
            .strip_suffix('.')
            .map_or((word.text, 2), |d| (d, 3));
        match digits.parse() {
            Ok(value) if NOTE_VALUES.contains(&value) => {
                Ok(Self(Self::WHOLE.0 / value * halves / 2))
            }
            _ => Err(word.fault(format!(
                "a length is {}, with or without a dot, not {word}",
                one_of(NOTE_VALUES)
            ))),
        }
    }
}

/// As a fraction of a whole note.
impl fmt::Display for Length {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = self.common_part(Self::WHOLE).0;
        write!(formatter, "{}/{}", self.0 / part, Self::WHOLE.0 / part)
    }
}
