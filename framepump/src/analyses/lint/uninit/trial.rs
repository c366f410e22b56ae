//! Plays a stretch of the run again with other values in some unwritten bytes, to see if it shows.

use std::{collections::BTreeSet, ops::RangeInclusive};

use crate::{
    analyses::lint::{glitches::LASTING, impression::Impression},
    error::Result,
    formats::{
        movie::{Input, edit::Edit},
        power_on_ram::PowerOnRam,
    },
    machines::console::{Console, frames::Listener},
    memory_map::RAM_SIZE,
    units::{Address, Frames},
};

const OTHER_RAMS: [PowerOnRam; 5] = [
    PowerOnRam::Filled(0xFF),
    PowerOnRam::Seeded(1),
    PowerOnRam::Seeded(2),
    PowerOnRam::Filled(1),
    PowerOnRam::Zeros,
];
/// What the bytes decided may show only once the screen is on.
pub(super) const TIME_TO_SHOW: Frames = Frames(120);
const LONGEST_TRIAL: Frames = Frames(600);

/// The first frame in which a player would see or hear that `bytes` had other values. They are
/// unwritten as the frames of `in_use` begin. `played` has had the main run.
pub(super) fn first_effect(
    played: &Console,
    bytes: &BTreeSet<Address>,
    in_use: RangeInclusive<Frames>,
) -> Result<Option<Frames>> {
    let (movie, mut start) = played.rewound()?;
    let length = (*in_use.end() - *in_use.start()).0 + TIME_TO_SHOW.0;
    let mut inputs = movie.frames().chain(std::iter::repeat(Input::default()));
    for input in inputs.by_ref().take(in_use.start().0 as usize - 1) {
        // A jam is the main run's to report.
        let _ = start.play(input);
    }
    // The frame may begin with the power switch, which fills RAM anew.
    let _ = start.begin_frame(inputs.next().unwrap_or_default());
    let inputs = Vec::from_iter(inputs.take(length.min(LONGEST_TRIAL.0) as usize));
    Ok(OTHER_RAMS.into_iter().find_map(|ram| {
        let other = with_other_values(&start, bytes, ram)?;
        first_lasting_difference([start.clone(), other], &inputs)
    }))
}

/// There is none if the bytes already have those values.
fn with_other_values(
    start: &Console,
    bytes: &BTreeSet<Address>,
    ram: PowerOnRam,
) -> Option<Console> {
    let mut values = [0; RAM_SIZE];
    ram.fill(&mut values);
    let (mut other, mut is_changed) = (start.clone(), false);
    for &byte in bytes {
        let value = values[usize::from(byte.0) % RAM_SIZE];
        is_changed |=
            other.view().peek(byte) != value && other.make_edit(Edit::Poke(byte, value)).is_ok();
    }
    is_changed.then_some(other)
}

/// Both consoles have begun a frame. Nobody can tell that a game is a frame early or late, so the
/// other console's frame is held against three of the usual one's.
fn first_lasting_difference(mut consoles: [Console; 2], inputs: &[Input]) -> Option<Frames> {
    for console in &mut consoles {
        let _ = console.run_on(None::<&mut dyn Listener>);
    }
    let [mut usual, mut other] = consoles;
    let (mut near, mut sample, mut differs_since) = (Vec::new(), None, None);
    for &input in inputs {
        usual.play(input).ok()?;
        if other.play(input).is_err() {
            return Some(other.frame());
        }
        let phase = usual.frame().0 % LASTING.0;
        if phase < 3 {
            near.push(Impression::of(&usual));
        }
        if phase == 1 {
            sample = Some((other.frame(), Impression::of(&other)));
        }
        if let Some((frame, sample)) = sample.take_if(|_| phase == 2) {
            if near.drain(..).any(|usual| usual.passes_for(&sample)) {
                differs_since = None;
            } else if let Some(since) = differs_since.replace(frame) {
                return Some(since);
            }
        }
    }
    None
}
