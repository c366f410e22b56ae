//! A tune: its tempo, its patterns, its sections and the order in which they play.

use std::collections::BTreeMap;

use super::{
    Voice,
    instruments::{InstrumentId, Instruments, Kind},
    phrase::{Event, Length, Patterns, Phrase, Sound},
    pitch::{Note, Region},
    syntax::{Fault, Statement, Word, one_of},
};

/// The driver needs three frames for a row, at 50 Hz too.
const MOST_ROWS_A_SECOND: f64 = 16.0;
const MOST_BARS: u32 = 256;
const QUARTER: Length = Length(Length::WHOLE.0 / 4);

pub(super) struct Score {
    rows_a_second: f64,
    pub(super) parts: [Part; Voice::ALL.len()],
}

/// All that one voice plays.
pub(super) struct Part {
    pub(super) once: Vec<Event>,
    /// Empty if the tune ends.
    pub(super) looped: Vec<Event>,
    /// The driver's unit of time, of which every length is a whole number.
    pub(super) row: Length,
}

/// A score as it is written.
#[derive(Default)]
struct Sheet<'a> {
    tempo: Option<&'a Statement<'a>>,
    meter: Option<&'a Statement<'a>>,
    play: Option<&'a Statement<'a>>,
    patterns: Patterns<'a>,
    sections: Vec<Section<'a>>,
}

struct Section<'a> {
    name: Word<'a>,
    lines: [Option<(Word<'a>, Phrase<'a>)>; Voice::ALL.len()],
}

impl Score {
    pub(super) fn read(
        statements: &[Statement],
        instruments: &Instruments,
        may_loop: bool,
    ) -> Result<Self, Fault> {
        let mut sheet = Sheet::default();
        for statement in statements {
            sheet.add(statement, instruments)?;
        }
        let missing = |example| Fault::in_file(format!("a score needs a line such as `{example}`"));
        let tempo = sheet.tempo.ok_or_else(|| missing("tempo: 120"))?.value()?;
        let tempo = tempo.number("a tempo in quarter notes a minute", 30..=400)?;
        let bar = sheet.meter.map_or(Ok(Length::WHOLE), read_meter)?;
        let order = sheet
            .play
            .ok_or_else(|| missing("play: loop A B"))?
            .list()?;

        let mut sections = BTreeMap::new();
        for section in &sheet.sections {
            sections.insert(section.name.folded(), (section, section.bars(bar)?));
        }
        let (row, rows_a_second) = sheet.row(tempo, bar)?;
        let mut parts = Voice::ALL.map(|_| Part {
            once: Vec::new(),
            looped: Vec::new(),
            row,
        });
        let (mut is_looped, mut total_bars) = (false, 0);
        for (index, &word) in order.iter().enumerate() {
            if word.is("loop") {
                if !may_loop {
                    return Err(word.fault("this tune must end, so it cannot loop"));
                } else if is_looped || index + 1 == order.len() {
                    return Err(word.fault("`loop` goes once, before the sections that repeat"));
                }
                is_looped = true;
                continue;
            }
            let (body, count) = word.repeats()?;
            let (name, semitones) = body.transposition()?;
            let unknown = || name.fault(format!("this score has no section {name}"));
            let &(section, bars) = sections.get(&name.folded()).ok_or_else(unknown)?;
            total_bars += bars * count as u32;
            if total_bars > MOST_BARS {
                return Err(word.fault(format!("a tune has at most {MOST_BARS} bars")));
            }
            for (voice, part) in Voice::ALL.into_iter().zip(&mut parts) {
                let events = match &section.lines[voice as usize] {
                    Some((_, phrase)) => phrase.play(voice, (semitones, word), instruments)?,
                    None => vec![Event {
                        sound: Sound::Rest,
                        length: Length(bar.0 * bars),
                    }],
                };
                let stretch = if is_looped {
                    &mut part.looped
                } else {
                    &mut part.once
                };
                stretch.extend(events.repeat(count));
            }
        }
        Ok(Self {
            rows_a_second,
            parts,
        })
    }

    /// In 65,536ths of a row a frame.
    pub(super) fn speed(&self, region: Region) -> u16 {
        (self.rows_a_second / region.frames_per_second() * 65_536.0).round() as u16
    }

    pub(super) fn instruments(&self) -> impl Iterator<Item = InstrumentId> {
        let events = (self.parts.iter()).flat_map(|part| part.once.iter().chain(&part.looped));
        events.filter_map(|event| match event.sound {
            Sound::Note(id, _) | Sound::Drum(id) => Some(id),
            Sound::Rest => None,
        })
    }
}

/// The length of a bar.
fn read_meter(statement: &Statement) -> Result<Length, Fault> {
    let word = statement.value()?;
    let (beats, unit) = word.split("/");
    match unit.and_then(|unit| unit.text.parse::<u32>().ok()) {
        Some(unit @ (2 | 4 | 8 | 16)) => {
            let beats = beats.number("a count of beats in a bar", 1..=16)?;
            Ok(Length(Length::WHOLE.0 / unit * beats as u32))
        }
        _ => Err(word.fault("write a meter as 3/4 or 6/8, with 2, 4, 8 or 16 below")),
    }
}

impl<'a> Sheet<'a> {
    fn add(&mut self, line: &'a Statement<'a>, instruments: &Instruments) -> Result<(), Fault> {
        let key = line.key;
        let is_repeated = match key.folded().as_str() {
            "tempo" => self.tempo.replace(line).is_some(),
            "meter" => self.meter.replace(line).is_some(),
            "play" => self.play.replace(line).is_some(),
            "pattern" => return self.add_pattern(line, instruments),
            "section" => return self.add_section(line),
            _ => {
                let voice = Voice::named(key).ok_or_else(|| {
                    let keys = ["tempo", "meter", "pattern", "section", "play"].into_iter();
                    let keys = one_of(keys.chain(Voice::ALL.map(Voice::name)));
                    key.fault(format!("{key} has no place in a score; use {keys}"))
                })?;
                let phrase = Phrase::read(line.list()?, &self.patterns, instruments)?;
                let stray = || key.fault("a voice belongs under a `section NAME:` line");
                let section = self.sections.last_mut().ok_or_else(stray)?;
                section.lines[voice as usize]
                    .replace((key, phrase))
                    .is_some()
            }
        };
        if is_repeated {
            return Err(key.fault(format!("{key} is given twice")));
        }
        Ok(())
    }

    fn add_pattern(
        &mut self,
        line: &Statement<'a>,
        instruments: &Instruments,
    ) -> Result<(), Fault> {
        let [name] = line.names("pattern NAME: NOTES")?;
        if Note::named(name).is_some() || instruments.find(Kind::Drum, name).is_some() {
            let cause = format!("{name} is a note or a drum, so it cannot be a pattern");
            return Err(name.fault(cause));
        }
        if line.values.is_empty() {
            return Err(name.fault("this pattern has no notes"));
        }
        let phrase = Phrase::read(&line.values, &self.patterns, instruments)?;
        match self.patterns.insert(name.new_name()?, phrase) {
            Some(_) => Err(name.fault(format!("{name} is defined twice"))),
            None => Ok(()),
        }
    }

    fn add_section(&mut self, line: &Statement<'a>) -> Result<(), Fault> {
        let [name] = line.heading("section NAME:")?;
        let folded = name.new_name()?;
        if (self.sections.iter()).any(|earlier| earlier.name.folded() == folded) {
            return Err(name.fault(format!("{name} is defined twice")));
        }
        let lines = Default::default();
        self.sections.push(Section { name, lines });
        Ok(())
    }

    /// The longest row on which every note starts, and how many pass in a second.
    fn row(&self, tempo: i32, bar: Length) -> Result<(Length, f64), Fault> {
        let rate = |row: Length| f64::from(tempo) * f64::from(QUARTER.0) / f64::from(60 * row.0);
        let lines = (self.sections.iter()).flat_map(|section| section.lines.iter().flatten());
        let mut row = bar.common_part(QUARTER);
        for (word, length) in lines.flat_map(|(_, phrase)| phrase.lengths()) {
            row = row.common_part(length);
            if rate(row) > MOST_ROWS_A_SECOND {
                return Err(word.fault(format!(
                    "with this length the tune moves in {row} notes, {:.1} to the second, but \
                     the most is {MOST_ROWS_A_SECOND}; slow the tempo or use plainer lengths",
                    rate(row)
                )));
            }
        }
        Ok((row, rate(row)))
    }
}

impl Section<'_> {
    /// Checks that all the voices have the same number of whole bars, and returns it.
    fn bars(&self, bar: Length) -> Result<u32, Fault> {
        let mut first = None;
        for (key, phrase) in self.lines.iter().flatten() {
            let bars = phrase.bars(bar)?;
            let (other, wanted) = *first.get_or_insert((key, bars));
            if bars != wanted {
                return Err(key.fault(format!(
                    "the voices of a section need as many bars: {key} has {bars}, {other} {wanted}"
                )));
            }
        }
        match first {
            Some((_, bars @ 1..)) => Ok(bars),
            _ => Err(self.name.fault("this section has no notes")),
        }
    }
}
