//! Plays on from a moment, to learn whether the game is waiting for what never comes.

mod thread;

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use self::thread::{LONGEST_LAP, Thread, Wait};
use super::calls::CallStack;
use crate::{
    buttons::Buttons,
    error::Result,
    formats::movie::Input,
    machines::{
        console::Console,
        machine::{Machine, View},
        memory::Memory,
    },
    units::{Frames, Site},
};

/// How long a game may wait for a timer or a tune.
pub(crate) const PATIENCE: Frames = Frames(3600);
/// Long enough to tap each button once.
pub(crate) const A_GLANCE: Frames = Frames(2 * TAP.0 * u8::BITS);
/// What was under way gets this long to finish.
const SETTLING: Frames = Frames(20);
/// A button is held for so long, and then let go for as long.
const TAP: Frames = Frames(8);
const LONG_PRESS: Frames = Frames(128);
/// A handler may go on scrolling or blinking. A picture that is new after this long is a scene.
const LONGEST_ANIMATION: Frames = Frames(2400);

pub(crate) struct Hang {
    /// When the game came to the loop for the last time. That may be just after the run's end.
    pub(crate) frame: Frames,
    pub(crate) site: Site,
    /// With its call stack.
    pub(crate) cause: String,
    /// A loop with no way out may be meant.
    pub(crate) may_be_meant: bool,
}

impl Hang {
    pub(crate) fn at_the_end_of(played: &Console) -> Result<Option<Self>> {
        if let Some(wait) = endless_wait(played.view(), PATIENCE) {
            return arrival(played, wait);
        }
        let Some((machine, thread)) = watch_a_lap(played.view(), SETTLING) else {
            return Ok(None);
        };
        let is_dark = !thread.has_been_interrupted && !thread.has_been_rendering;
        Ok((is_dark && thread.reads_nothing()).then(|| Self {
            frame: played.frame(),
            site: machine.view().next_site(),
            cause: "the game has stopped in a loop with no way out, with the screen off and no interrupt".to_owned(),
            may_be_meant: true,
        }))
    }
}

/// Whether the game waits for so long from this moment, whatever is pressed.
pub(crate) fn hangs(start: View, patience: Frames) -> bool {
    endless_wait(start, patience).is_some()
}

fn endless_wait(start: View, patience: Frames) -> Option<Wait> {
    // Most games fail this first, and it costs the least.
    is_unmoved(start, A_GLANCE).then_some(())?;
    let (mut machine, mut thread) = watch_a_lap(start, LONGEST_LAP)?;
    let (wait, size) = (thread.wait(start)?, thread.size());
    for pads in presses(patience) {
        thread.play(&mut machine, pads)?;
        (thread.size() == size && thread.is_still_in(wait)).then_some(())?;
    }
    (patience == A_GLANCE || is_unmoved(start, patience)).then_some(wait)
}

/// Whether the code outside the interrupts has no branch left to take, as at many an ending.
pub(crate) fn is_parked(start: View) -> bool {
    watch_a_lap(start, LONGEST_LAP).is_some_and(|(_, thread)| thread.has_no_choice())
}

/// Whether the pad changes nothing on screen, and nothing new comes there in the end. A game that
/// runs in its NMI is alive though the rest of its code waits.
fn is_unmoved(start: View, patience: Frames) -> bool {
    let (mut idle, mut pressed) = (start.to_machine(), start.to_machine());
    let mut seen = FxHashSet::default();
    (1..)
        .map(Frames)
        .zip(presses(patience))
        .all(|(frame, pads)| {
            idle.run_to_the_end([Buttons::NONE; 2]);
            pressed.run_to_the_end(pads);
            if !frame.0.is_multiple_of(TAP.0) {
                return true;
            }
            let is_new = seen.insert(FxBuildHasher.hash_one(idle.pixels()));
            idle.pixels() == pressed.pixels() && !(is_new && frame > LONGEST_ANIMATION)
        })
}

/// On both pads: each button, then each two together, and then each for long, over and over.
fn presses(length: Frames) -> impl Iterator<Item = [Buttons; 2]> {
    let button = |bit: u32| Buttons::from_bits(1 << bit);
    let singles = (0..u8::BITS).map(button);
    let pairs =
        (0..u8::BITS).flat_map(move |one| (0..one).map(move |other| button(one) | button(other)));
    let taps = singles.clone().chain(pairs).map(|buttons| (TAP, buttons));
    let holds = taps.chain(singles.map(|buttons| (LONG_PRESS, buttons)));
    let frames = holds.flat_map(|(Frames(held), buttons)| {
        (0..held + TAP.0).map(move |frame| [if frame < held { buttons } else { Buttons::NONE }; 2])
    });
    frames.cycle().take(length.0 as usize)
}

/// Gives nothing if the CPU jams.
fn watch_a_lap(start: View, lap: Frames) -> Option<(Machine, Thread)> {
    let (mut machine, mut thread) = (start.to_blind_machine(), Thread::default());
    (0..SETTLING.0).try_for_each(|_| machine.run_frame(Input::default()).ok())?;
    (0..lap.0).try_for_each(|_| thread.play(&mut machine, [Buttons::NONE; 2]))?;
    Some((machine, thread))
}

/// Plays the run again, to find when the game came to this wait for the last time.
fn arrival(played: &Console, wait: Wait) -> Result<Option<Hang>> {
    let (movie, mut console) = played.rewound()?;
    let (mut calls, mut arrival, mut is_waiting) = (CallStack::default(), None, false);
    let afterwards = (0..SETTLING.0 + LONGEST_LAP.0).map(|_| Input::default());
    for input in movie.frames().chain(afterwards) {
        let frame = Frames(console.frame().0 + 1);
        is_waiting &= input.restart.is_none();
        // The first run has reported any jam.
        let _ = console.play_traced(input, |step, view| {
            if let Some(goes_on) = wait.goes_on_at(step) {
                let was_waiting = std::mem::replace(&mut is_waiting, goes_on);
                if is_waiting && !was_waiting {
                    arrival = Some((frame, calls.clone()));
                }
            }
            calls.follow(step, view);
        });
    }
    let cause = match wait {
        Wait::Loop { .. } => {
            "the game waits in a loop that neither a button nor a minute's play ends"
        }
        Wait::Irq(_) => {
            "an IRQ is never acknowledged, so it comes again as soon as its handler returns"
        }
    };
    Ok(arrival.filter(|_| is_waiting).map(|(frame, calls)| Hang {
        frame,
        site: wait.site(),
        cause: format!(
            "{cause}; in {}",
            calls.routines(wait.site(), played.symbols()).join(" < ")
        ),
        may_be_meant: false,
    }))
}
