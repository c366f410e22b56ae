//! A part as the bytes that `sound/parts.s` reads, which describes them. A note is stored as an
//! interval from the one before, so a repeat is found in any key, however the score was written.

use super::{
    instruments::{InstrumentId, UsedInstruments},
    phrase::{Event, Length, Sound},
    pitch::Key,
    score::Part,
};
use crate::assets::Source;

/// In rows. Other lengths are made with ties.
const LENGTHS: [u32; 8] = [1, 2, 3, 4, 6, 8, 12, 16];
const WIDEST_INTERVAL: i8 = 12;
/// Drums use the codes of the intervals.
pub(super) const DRUM_CODES: usize = 2 * WIDEST_INTERVAL as usize + 1;
const CODE_REST: u8 = DRUM_CODES as u8;
const CODE_TIE: u8 = CODE_REST + 1;

const COMMAND_LEAP: u8 = (CODE_TIE + 1) << 3;
const COMMAND_INSTRUMENT: u8 = COMMAND_LEAP + 1;
const COMMAND_LOOP: u8 = COMMAND_LEAP + 2;
const COMMAND_END: u8 = COMMAND_LEAP + 3;
/// Plus the number of notes.
const COMMAND_REPLAY: u8 = COMMAND_LEAP + 4;
const LONGEST_REPLAY: usize = (u8::MAX - COMMAND_REPLAY) as usize;
const REPLAY_BYTES: usize = 2;
const FURTHEST_REPLAY: usize = 256;

/// The byte of a note, a drum, a rest or a tie, and the commands that must come before it.
#[derive(Clone, Copy, Default, PartialEq)]
struct Token {
    instrument: Option<u8>,
    leap: Option<i8>,
    byte: u8,
}

/// What the driver knows at some point of a part.
#[derive(Default)]
struct Cursor {
    key: Key,
    instrument: Option<InstrumentId>,
}

pub(super) fn write_format(source: &mut Source) {
    for (name, value) in [
        ("WIDEST_INTERVAL", WIDEST_INTERVAL as u8),
        ("CODE_REST", CODE_REST),
        ("CODE_TIE", CODE_TIE),
        ("COMMAND_LEAP", COMMAND_LEAP),
        ("COMMAND_INSTRUMENT", COMMAND_INSTRUMENT),
        ("COMMAND_LOOP", COMMAND_LOOP),
        ("COMMAND_END", COMMAND_END),
        ("COMMAND_REPLAY", COMMAND_REPLAY),
    ] {
        source.constant(name, value);
    }
    source.data("note_lengths", LENGTHS);
}

pub(super) fn pack(part: &Part, used: &UsedInstruments) -> Vec<u8> {
    let mut cursor = Cursor::default();
    let mut tokens = cursor.tokens(&part.once, part.row, used);
    let (loop_token, loop_key) = (tokens.len(), cursor.key);
    // The loop is also reached from the end, with whatever instrument played there.
    cursor.instrument = None;
    tokens.extend(cursor.tokens(&part.looped, part.row, used));

    // A replay cannot hold another, so taking short ones can spoil long ones.
    let attempts = [3, 5, 7, 11, 15].map(|shortest| compress(&tokens, loop_token, shortest));
    let best = attempts.into_iter().min_by_key(|(bytes, _)| bytes.len());
    let (mut bytes, loop_byte) = best.unwrap_or_default();
    if part.looped.is_empty() {
        bytes.push(COMMAND_END);
    } else {
        let back = (loop_byte as u16).wrapping_sub(bytes.len() as u16);
        bytes.extend([COMMAND_LOOP, loop_key.0]);
        bytes.extend(back.to_le_bytes());
    }
    bytes
}

/// Replaces each run of at least `shortest` tokens that stands in full not far before. Also
/// returns where `loop_token` begins.
fn compress(tokens: &[Token], loop_token: usize, shortest: usize) -> (Vec<u8>, usize) {
    let (mut bytes, mut loop_byte) = (Vec::new(), 0);
    // The tokens so far and where they begin, with a gap for each replay.
    let mut written: Vec<Option<(Token, usize)>> = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        if at == loop_token {
            loop_byte = bytes.len();
        }
        let end = if at < loop_token {
            loop_token
        } else {
            tokens.len()
        };
        let coming = &tokens[at..end.min(at + LONGEST_REPLAY)];
        let replay = |start: usize| {
            let (first, place) = written[start]?;
            let back = bytes.len() + REPLAY_BYTES - place;
            (first == coming[0] && back <= FURTHEST_REPLAY).then(|| {
                let pairs = written[start..].iter().zip(coming);
                let same = pairs.take_while(|(old, new)| old.is_some_and(|(old, _)| old == **new));
                (same.count(), back)
            })
        };
        let starts = written.len().saturating_sub(FURTHEST_REPLAY)..written.len();
        match starts.filter_map(replay).max() {
            Some((count, back)) if count >= shortest => {
                bytes.extend([COMMAND_REPLAY + count as u8, (FURTHEST_REPLAY - back) as u8]);
                written.push(None);
                at += count;
            }
            _ => {
                written.push(Some((tokens[at], bytes.len())));
                tokens[at].write(&mut bytes);
                at += 1;
            }
        }
    }
    (bytes, loop_byte)
}

impl Cursor {
    fn tokens(&mut self, events: &[Event], row: Length, used: &UsedInstruments) -> Vec<Token> {
        // A rest adds nothing to a rest, and lets a drum ring on.
        let runs_on = |event: &Event, next: &Event| {
            matches!(next.sound, Sound::Rest) && !matches!(event.sound, Sound::Note(..))
        };
        let mut tokens = Vec::new();
        for run in events.chunk_by(runs_on) {
            let mut rows: u32 = run.iter().map(|event| event.length.0 / row.0).sum();
            let (mut token, mut code) = self.begin(run[0].sound, used);
            while let Some(length) = LENGTHS.iter().rposition(|&length| length <= rows) {
                token.byte = code << 3 | length as u8;
                tokens.push(token);
                rows -= LENGTHS[length];
                (token, code) = (Token::default(), CODE_TIE);
            }
        }
        tokens
    }

    /// The commands that a sound needs, and its code.
    fn begin(&mut self, sound: Sound, used: &UsedInstruments) -> (Token, u8) {
        let mut token = Token::default();
        let code = match sound {
            Sound::Rest => CODE_REST,
            Sound::Drum(drum) => used.number(drum),
            Sound::Note(instrument, key) => {
                if self.instrument.replace(instrument) != Some(instrument) {
                    token.instrument = Some(used.number(instrument));
                }
                let mut interval = key.0 as i8 - self.key.0 as i8;
                self.key = key;
                if interval.abs() > WIDEST_INTERVAL {
                    (token.leap, interval) = (Some(interval), 0);
                }
                (interval + WIDEST_INTERVAL) as u8
            }
        };
        (token, code)
    }
}

impl Token {
    fn write(self, bytes: &mut Vec<u8>) {
        if let Some(instrument) = self.instrument {
            bytes.extend([COMMAND_INSTRUMENT, instrument]);
        }
        if let Some(leap) = self.leap {
            bytes.extend([COMMAND_LEAP, leap as u8]);
        }
        bytes.push(self.byte);
    }
}
