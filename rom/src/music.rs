//! Turns the scores, instruments and effects into data for the sound driver.

mod effects;
mod envelope;
mod instruments;
mod pack;
mod phrase;
mod pitch;
mod score;
mod steps;
mod syntax;

use std::path::{Path, PathBuf};

use self::{
    instruments::{Instruments, UsedInstruments},
    pitch::Region,
    score::Score,
    syntax::{Fault, Statement, Word, one_of},
};
use crate::{
    Error,
    assets::Source,
    sources::{MUSIC_DIR, Sources},
    text,
};

const INSTRUMENTS: &str = "instruments";
const EFFECTS: &str = "effects";
/// The driver waits for this one to end.
const VICTORY: &str = "victory";
/// The names of the scores' files, in the order of the `TUNE_` constants.
const TUNES: [&str; 11] = [
    "title",
    "world-1",
    "world-2",
    "world-3",
    "world-4",
    "boss",
    "ending",
    "game-over",
    VICTORY,
    "world-5",
    "last-boss",
];
/// Scores that a folder may lack, and the one that is played instead.
const STAND_INS: [(&str, &str); 2] = [("world-5", "world-4"), ("last-boss", "boss")];

/// One of the console's sound channels, and the line of a score that it plays.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Voice {
    Pulse1,
    Pulse2,
    Triangle,
    Noise,
}

struct File {
    path: PathBuf,
    text: String,
}

pub(crate) fn write(sources: &Sources) -> Result<Source, Error> {
    refuse_strays(sources)?;
    let mut source = Source::default();
    pitch::write_periods(&mut source);
    pack::write_format(&mut source);
    let events = effects::events(sources)?;
    File::open(sources, EFFECTS)?.read(|lines| effects::write(lines, &events, &mut source))?;

    let instruments_file = File::open(sources, INSTRUMENTS)?;
    let instruments = instruments_file.read(Instruments::read)?;
    let mut scores = Vec::new();
    for name in TUNES {
        let may_loop = name != VICTORY;
        let file = File::open(sources, name)?;
        scores.push(file.read(|lines| Score::read(lines, &instruments, may_loop))?);
    }
    let used = UsedInstruments::of(&instruments, scores.iter().flat_map(Score::instruments));
    (used.write(&mut source)).map_err(|fault| instruments_file.explain(fault))?;
    write_tunes(&scores, &used, &mut source);
    Ok(source)
}

fn write_tunes(scores: &[Score], used: &UsedInstruments, source: &mut Source) {
    for (number, name) in TUNES.iter().enumerate() {
        let name = name.to_uppercase().replace('-', "_");
        source.constant(&format!("TUNE_{name}"), number);
    }
    source.constant("TUNE_COUNT", TUNES.len());

    let speeds = |region| scores.iter().map(move |score| score.speed(region));
    let speeds = Vec::from_iter(Region::ALL.into_iter().flat_map(speeds));
    source.words("tune_speeds", speeds.iter().copied());

    let parts = scores.iter().flat_map(|score| &score.parts);
    source.addresses("tune_part", parts.clone().count());
    for (number, part) in parts.enumerate() {
        source.data(&format!("tune_part_{number}"), pack::pack(part, used));
    }
}

/// A misnamed score would otherwise go unheard without a word.
fn refuse_strays(sources: &Sources) -> Result<(), Error> {
    let names = Vec::from_iter(TUNES.into_iter().chain([INSTRUMENTS, EFFECTS]));
    let mut files = sources.of_kind(Path::new(MUSIC_DIR), "txt");
    let stray = files.find(|(path, _)| !names.iter().any(|name| is_named(path, name)));
    stray.map_or(Ok(()), |(path, _)| {
        let names = one_of(names.iter().map(|name| format!("{name}.txt")));
        let cause = format!("the game has no use for this file; name it {names}");
        Err(Error::in_file(path, cause))
    })
}

fn is_named(path: &Path, name: &str) -> bool {
    path.parent() == Some(Path::new(MUSIC_DIR))
        && (path.file_stem()).is_some_and(|stem| stem.eq_ignore_ascii_case(name))
}

impl Voice {
    const ALL: [Self; 4] = [Self::Pulse1, Self::Pulse2, Self::Triangle, Self::Noise];

    fn name(self) -> &'static str {
        ["pulse1", "pulse2", "triangle", "noise"][self as usize]
    }

    fn named(word: Word) -> Option<Self> {
        Self::ALL.into_iter().find(|voice| word.is(voice.name()))
    }
}

impl File {
    fn open(sources: &Sources, name: &str) -> Result<Self, Error> {
        let find = |name| {
            let mut files = sources.of_kind(Path::new(MUSIC_DIR), "txt");
            files.find(|(path, _)| is_named(path, name))
        };
        let stand_in = STAND_INS.iter().find(|(lacking, _)| *lacking == name);
        let path = match find(name).or_else(|| find(stand_in?.1)) {
            Some((path, _)) => path.to_owned(),
            None => Path::new(MUSIC_DIR).join(format!("{name}.txt")),
        };
        let text = text::decode(sources.get(&path)?);
        Ok(Self { path, text })
    }

    fn read<T>(&self, reader: impl FnOnce(&[Statement]) -> Result<T, Fault>) -> Result<T, Error> {
        let outcome = syntax::statements(&self.text).and_then(|lines| reader(&lines));
        outcome.map_err(|fault| self.explain(fault))
    }

    fn explain(&self, fault: Fault) -> Error {
        match fault.span {
            Some(span) => Error::in_text(&self.path, &self.text, span, fault.cause),
            None => Error::in_file(&self.path, fault.cause),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Here, and not with the tests of a whole build, so that it can afford many cases.
    #[test]
    fn no_damage_to_a_file_makes_the_compiler_panic() {
        let scraps =
            "| * / . .. : ; @ ~ + - \n loop r 0 255 4294967296 é ♭ C0 B9 /32. *255 -48 +48";
        let scraps = Vec::from_iter(scraps.split(' '));
        let mut random = fastrand::Rng::with_seed(0);
        let mut sources = Sources::read_checkout().unwrap();
        let files = [EFFECTS, INSTRUMENTS, "title", "world-2", "boss"];
        let files = files.map(|name| File::open(&sources, name).unwrap());
        let mut accepted = 0;
        for file in files.iter().cycle().take(600) {
            let lines = file.text.lines().filter(|line| !line.starts_with(';'));
            let text = Vec::from_iter(lines).join(" \n ");
            let mut words = Vec::from_iter(text.split(' ').filter(|word| !word.is_empty()));
            // Another word of the file often parses, and so reaches the later checks.
            let at = random.usize(..words.len());
            let other = words[random.usize(..words.len())];
            let scrap = scraps[random.usize(..scraps.len())];
            let choices = [other.into(), scrap.into(), words[at].to_owned() + scrap];
            words[at] = &choices[random.usize(..choices.len())];
            sources.insert(&file.path, words.join(" ").into_bytes());
            match write(&sources) {
                Ok(_) => accepted += 1,
                Err(error) => {
                    let is_named = error.to_string().contains(".txt");
                    assert!(error.is_source_fault() && is_named, "{error}");
                }
            }
            sources.insert(&file.path, file.text.clone().into_bytes());
        }
        assert!((20..300).contains(&accepted), "{accepted} were accepted");
    }
}
