//! The instruments and drums that all the scores share.

use std::ops::Range;

use super::{
    Voice,
    envelope::{self, Articulation},
    pack::DRUM_CODES,
    pitch::Note,
    steps::{Envelope, Steps},
    syntax::{Fault, Statement, Word, one_of},
};
use crate::assets::Source;

/// The driver keeps an instrument's number in one byte.
const MOST_INSTRUMENTS: usize = 256;

/// All that are defined.
pub(super) struct Instruments(Vec<Instrument>);

/// A place among the [`Instruments`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct InstrumentId(usize);

/// Those that some score plays, as the cartridge numbers them: drums first.
pub(super) struct UsedInstruments<'a> {
    instruments: &'a Instruments,
    members: Vec<InstrumentId>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Drum,
    Pitched,
}

struct Instrument {
    name: String,
    place: Range<usize>,
    kind: Kind,
    sound: Articulation,
}

impl Instruments {
    pub(super) fn read(statements: &[Statement]) -> Result<Self, Fault> {
        let mut all = Self(Vec::new());
        for block in envelope::blocks(statements, &["instrument", "drum"])? {
            let key = block.heading.key;
            let [name] = block.heading.heading(&format!("{} NAME:", key.text))?;
            if (all.0.iter()).any(|earlier| earlier.name == name.folded()) {
                return Err(name.fault(format!("{name} is defined twice")));
            }
            let (kind, sound) = if key.is("drum") {
                if Note::named(name).is_some() {
                    return Err(name.fault(format!("{name} is a note, so it cannot be a drum")));
                }
                let sound = Articulation {
                    held: block.one_shot(Voice::Noise)?,
                    released: Envelope::default(),
                    reach: [0, 0],
                };
                (Kind::Drum, sound)
            } else {
                (Kind::Pitched, block.instrument()?)
            };
            all.0.push(Instrument {
                name: name.new_name()?,
                place: name.span(),
                kind,
                sound,
            });
            if all.names(Kind::Drum).count() > DRUM_CODES || all.0.len() > MOST_INSTRUMENTS {
                return Err(name.fault(format!(
                    "there is room for {DRUM_CODES} drums, and {MOST_INSTRUMENTS} with the instruments"
                )));
            }
        }
        Ok(all)
    }

    pub(super) fn find(&self, kind: Kind, name: Word) -> Option<InstrumentId> {
        let name = name.folded();
        let position = (self.0.iter()).position(|each| each.kind == kind && each.name == name);
        position.map(InstrumentId)
    }

    /// The end of a complaint about an unknown name.
    pub(super) fn choices(&self, kind: Kind) -> String {
        match one_of(self.names(kind)) {
            none if none.is_empty() => "instruments.txt has none".to_owned(),
            names => format!("instruments.txt has {names}"),
        }
    }

    pub(super) fn reach(&self, id: InstrumentId) -> [i32; 2] {
        self.0[id.0].sound.reach
    }

    fn names(&self, kind: Kind) -> impl Iterator<Item = &str> {
        let of_kind = self.0.iter().filter(move |each| each.kind == kind);
        of_kind.map(|each| each.name.as_str())
    }
}

impl<'a> UsedInstruments<'a> {
    pub(super) fn of(
        instruments: &'a Instruments,
        played: impl Iterator<Item = InstrumentId>,
    ) -> Self {
        let mut members = Vec::new();
        for id in played {
            if !members.contains(&id) {
                members.push(id);
            }
        }
        members.sort_by_key(|id| (instruments.0[id.0].kind, id.0));
        Self {
            instruments,
            members,
        }
    }

    pub(super) fn number(&self, id: InstrumentId) -> u8 {
        let before = self.members.iter().take_while(|&&member| member != id);
        before.count() as u8
    }

    pub(super) fn write(&self, source: &mut Source) -> Result<(), Fault> {
        let mut steps = Steps::new();
        let (mut attacks, mut releases) = (Vec::new(), Vec::new());
        for id in &self.members {
            let Instrument { place, sound, .. } = &self.instruments.0[id.0];
            let mut add = |part| steps.add(part, "instruments and drums in use", place.clone());
            attacks.push(add(&sound.held)?);
            releases.push(add(&sound.released)?);
        }
        source.data("instrument_attacks", attacks);
        source.data("instrument_releases", releases);
        steps.write("instrument", source);
        Ok(())
    }
}
