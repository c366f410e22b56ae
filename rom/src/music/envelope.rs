//! How a sound changes from tick to tick: the lists under an instrument, a drum or an effect.

use std::iter;

use super::{
    Voice,
    pitch::{KEY_COUNT, Note},
    steps::{Envelope, SQUARE, Tick},
    syntax::{Fault, Statement, Word, one_of},
};

const MOST_TICKS: usize = 255;
const LOUDEST: i32 = 15;
const HIGHEST_NOISE: i32 = 15;
/// In a step's pitch: vibrato on a note, and the short sequence on the noise.
const PITCH_FLAG: i32 = 0x80;

/// The statements under one heading.
pub(super) struct Block<'a> {
    pub(super) heading: &'a Statement<'a>,
    fields: &'a [Statement<'a>],
}

/// An instrument's two envelopes, and the notes that it reaches, in semitones from the one written.
pub(super) struct Articulation {
    pub(super) held: Envelope,
    pub(super) released: Envelope,
    pub(super) reach: [i32; 2],
}

/// A value for each tick. Without a `loop`, the last one stays.
struct List {
    values: Vec<i32>,
    again: usize,
}

/// Groups the statements under headings that begin with one of `kinds`.
pub(super) fn blocks<'a>(
    statements: &'a [Statement<'a>],
    kinds: &[&str],
) -> Result<Vec<Block<'a>>, Fault> {
    let is_heading = |line: &Statement| kinds.iter().any(|kind| line.key.is(kind));
    let block = |lines: &'a [Statement<'a>]| match &lines[0] {
        heading if is_heading(heading) => Ok(Block {
            heading,
            fields: &lines[1..],
        }),
        stray => Err((stray.key).fault(format!("expected {}", one_of(kinds)))),
    };
    (statements.chunk_by(|_, next| !is_heading(next)))
        .map(block)
        .collect()
}

impl<'a> Block<'a> {
    pub(super) fn instrument(&self) -> Result<Articulation, Fault> {
        self.allow(&["volume", "duty", "pitch", "vibrato", "release"])?;
        let volume = List::read(self.required("volume")?, read_volume)?;
        let duty = self.list("duty", SQUARE, read_duty)?;
        let pitch = self.list("pitch", 0, |word| {
            word.number("an instrument's pitch in semitones", -24..=24)
        })?;
        let vibrato = match self.field("vibrato") {
            Some(field) => (field.value()?).number("the ticks before vibrato", 0..=255)?,
            None => -1,
        };
        let lists = [&volume, &duty, &pitch];
        let again = (lists.iter().map(|list| list.again)).fold(vibrato.max(0) as usize, usize::max);
        let comes_round =
            |ticks: &usize| lists.iter().all(|list| ticks.is_multiple_of(list.cycle()));
        let cycle = (1..=MOST_TICKS).find(comes_round).ok_or_else(|| {
            let cause = format!("these loops take over {MOST_TICKS} ticks to come round together");
            self.heading.key.fault(cause)
        })?;
        let tick = |at: usize| {
            let wavers = (0..=at as i32).contains(&vibrato);
            let semitones = pitch.at(at).rem_euclid(KEY_COUNT.into());
            let pitch = semitones + i32::from(wavers) * PITCH_FLAG;
            Tick::new(volume.at(at), duty.at(at), pitch)
        };
        let released = match self.field("release") {
            Some(field) => List::read_once(field, read_volume)?,
            None => Vec::new(),
        };
        let fading = |&volume: &i32| Tick::new(volume, duty.at(again), 0);
        let extreme = |pick: fn(i32, i32) -> i32| pitch.values.iter().copied().fold(0, pick);
        Ok(Articulation {
            held: Envelope {
                ticks: (0..again + cycle).map(tick).collect(),
                again: Some(again),
            },
            released: Envelope {
                ticks: released.iter().map(fading).collect(),
                again: None,
            },
            reach: [extreme(i32::min), extreme(i32::max)],
        })
    }

    /// A drum or an effect, which lasts as long as its volumes.
    pub(super) fn one_shot(&self, voice: Voice) -> Result<Envelope, Fault> {
        self.allow(match voice {
            Voice::Pulse1 | Voice::Pulse2 => &["volume", "pitch", "duty"],
            Voice::Triangle => &["volume", "pitch"],
            Voice::Noise => &["volume", "pitch", "timbre"],
        })?;
        let volumes = List::read_once(self.required("volume")?, read_volume)?;
        let pitch = List::read(self.required("pitch")?, |word| read_pitch(word, voice))?;
        let duty = self.list("duty", SQUARE, read_duty)?;
        let timbre = self.list("timbre", 0, read_timbre)?;
        for (name, list) in [("pitch", &pitch), ("duty", &duty), ("timbre", &timbre)] {
            let (ticks, heard) = (list.values.len(), volumes.len());
            if ticks > heard {
                let cause = format!("this lasts {ticks} ticks, but the volume only {heard}");
                return Err(self.required(name)?.key.fault(cause));
            }
        }
        let tick = |(at, &volume)| {
            let pitch = pitch.at(at) + timbre.at(at) * PITCH_FLAG;
            Tick::new(volume, duty.at(at), pitch)
        };
        Ok(Envelope {
            ticks: volumes.iter().enumerate().map(tick).collect(),
            again: None,
        })
    }

    fn allow(&self, keys: &[&str]) -> Result<(), Fault> {
        for (index, Statement { key, .. }) in self.fields.iter().enumerate() {
            if !keys.iter().any(|name| key.is(name)) {
                return Err(key.fault(format!("{key} has no place here; use {}", one_of(keys))));
            }
            if (self.fields[..index].iter()).any(|earlier| earlier.key.is(key.text)) {
                return Err(key.fault(format!("{key} is given twice")));
            }
        }
        Ok(())
    }

    fn field(&self, key: &str) -> Option<&'a Statement<'a>> {
        self.fields.iter().find(|field| field.key.is(key))
    }

    fn required(&self, key: &str) -> Result<&'a Statement<'a>, Fault> {
        let missing = || (self.heading.key).fault(format!("this needs a `{key}:` line"));
        self.field(key).ok_or_else(missing)
    }

    fn list(&self, key: &str, default: i32, value: impl Reader) -> Result<List, Fault> {
        match self.field(key) {
            Some(field) => List::read(field, value),
            None => Ok(List {
                values: vec![default],
                again: 0,
            }),
        }
    }
}

trait Reader: Fn(Word) -> Result<i32, Fault> {}
impl<T: Fn(Word) -> Result<i32, Fault>> Reader for T {}

fn read_volume(word: Word) -> Result<i32, Fault> {
    word.number("a volume", 0..=LOUDEST)
}

fn read_duty(word: Word) -> Result<i32, Fault> {
    read_choice(word, "a duty", &["12.5", "25", "50", "75"])
}

fn read_timbre(word: Word) -> Result<i32, Fault> {
    read_choice(word, "a timbre", &["hiss", "metal"])
}

fn read_choice(word: Word, what: &str, choices: &[&str]) -> Result<i32, Fault> {
    let choice = (0..).zip(choices).find(|(_, choice)| word.is(choice));
    let unknown = || word.fault(format!("{what} is {}, not {word}", one_of(choices)));
    Ok(choice.ok_or_else(unknown)?.0)
}

fn read_pitch(word: Word, voice: Voice) -> Result<i32, Fault> {
    if voice == Voice::Noise {
        // The console counts from the highest.
        return Ok(HIGHEST_NOISE - word.number("the pitch of a noise", 0..=HIGHEST_NOISE)?);
    }
    let unknown = || word.fault(format!("expected a note such as C4 or F#5, not {word}"));
    let note = Note::named(word).ok_or_else(unknown)?;
    Ok(note.key(voice, word)?.0.into())
}

impl List {
    /// Reads values such as `9`, `9*4`, `9..1` and `9..1*2`, and at most one `loop`.
    fn read(field: &Statement, value: impl Reader) -> Result<Self, Fault> {
        let (mut values, mut again) = (Vec::new(), None);
        for &word in field.list()? {
            if word.is("loop") {
                if again.replace((values.len(), word)).is_some() {
                    return Err(word.fault("a list has only one `loop`"));
                }
                continue;
            }
            let (run, ticks) = word.repeats()?;
            let (first, last) = run.split("..");
            let (first, last) = (value(first)?, value(last.unwrap_or(first))?);
            for passed in 0..=(last - first).abs() {
                let value = first + passed * (last - first).signum();
                values.extend(iter::repeat_n(value, ticks));
            }
            if values.len() > MOST_TICKS {
                return Err(word.fault(format!("a list lasts at most {MOST_TICKS} ticks")));
            }
        }
        let again = match again {
            Some((at, word)) if at == values.len() => {
                return Err(word.fault("`loop` goes before the values that repeat"));
            }
            Some((at, _)) => at,
            None => values.len() - 1,
        };
        Ok(Self { values, again })
    }

    fn read_once(field: &Statement, value: impl Reader) -> Result<Vec<i32>, Fault> {
        match field.values.iter().find(|word| word.is("loop")) {
            Some(word) => Err(word.fault("this sound must end, so its volume cannot loop")),
            None => Ok(Self::read(field, value)?.values),
        }
    }

    fn cycle(&self) -> usize {
        self.values.len() - self.again
    }

    fn at(&self, tick: usize) -> i32 {
        match tick.checked_sub(self.again) {
            Some(past) => self.values[self.again + past % self.cycle()],
            None => self.values[tick],
        }
    }
}
