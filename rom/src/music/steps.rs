//! Envelopes as the steps that `sound/envelopes.s` walks, which describes them.

use std::ops::Range;

use super::syntax::Fault;
use crate::assets::Source;

/// The duty of 50%.
pub(super) const SQUARE: i32 = 2;
/// The driver keeps its place in one byte.
const MOST_STEPS: usize = 256;
const LONGEST_STEP: usize = 4;
/// A tone that no step has. The pitch beside it is the step to go on from.
const JUMP: u8 = 0;

/// A sound's ticks, after the last of which it goes back to `again`, or else falls silent.
#[derive(Default)]
pub(super) struct Envelope {
    pub(super) ticks: Vec<Tick>,
    pub(super) again: Option<usize>,
}

/// A table of envelopes as steps. Step 0 is silence.
pub(super) struct Steps {
    steps: Vec<[u8; 2]>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Tick {
    volume: u8,
    duty: u8,
    pitch: u8,
}

impl Tick {
    /// Its duty keeps a silent step from reading as a jump.
    const SILENT: Self = Self {
        volume: 0,
        duty: SQUARE as u8,
        pitch: 0,
    };

    pub(super) fn new(volume: i32, duty: i32, pitch: i32) -> Self {
        match [volume, duty, pitch].map(|value| value as u8) {
            [0, ..] => Self::SILENT,
            [volume, duty, pitch] => Self {
                volume,
                duty,
                pitch,
            },
        }
    }
}

impl Steps {
    pub(super) fn new() -> Self {
        let mut table = Self { steps: Vec::new() };
        table.push(&[Tick::SILENT; LONGEST_STEP]);
        table.steps.push([JUMP, 0]);
        table
    }

    /// Returns the envelope's first step. `place` is blamed if the table is full of `what`.
    pub(super) fn add(
        &mut self,
        envelope: &Envelope,
        what: &str,
        place: Range<usize>,
    ) -> Result<u8, Fault> {
        if envelope.ticks.is_empty() {
            return Ok(0);
        }
        let first = self.steps.len();
        let (once, cycle) =
            (envelope.ticks).split_at(envelope.again.unwrap_or(envelope.ticks.len()));
        self.push(once);
        let target = match cycle {
            [] | [Tick::SILENT] => 0,
            _ => self.steps.len(),
        };
        match cycle {
            [Tick::SILENT] => {}
            // The longer the step, the less often the driver has to take one.
            [steady] => self.push(&[*steady; LONGEST_STEP]),
            _ => self.push(cycle),
        }
        if self.steps.len() == first {
            return Ok(0);
        }
        self.steps.push([JUMP, target as u8]);
        if self.steps.len() > MOST_STEPS {
            let cause = format!(
                "with this, the {what} take {} steps, but there is room for {MOST_STEPS}; \
                 a step is up to {LONGEST_STEP} ticks in which nothing changes",
                self.steps.len()
            );
            return Err(Fault::at(place, cause));
        }
        Ok(first as u8)
    }

    pub(super) fn write(&self, table: &str, source: &mut Source) {
        for (index, column) in ["tones", "pitches"].into_iter().enumerate() {
            let bytes = self.steps.iter().map(|step| step[index]);
            source.data(&format!("{table}_{column}"), bytes);
        }
    }

    fn push(&mut self, ticks: &[Tick]) {
        for step in (ticks.chunk_by(Tick::eq)).flat_map(|run| run.chunks(LONGEST_STEP)) {
            let (tick, hold) = (step[0], step.len() as u8 - 1);
            (self.steps).push([tick.duty << 6 | hold << 4 | tick.volume, tick.pitch]);
        }
    }
}
