//! `hang`: plays on from a moment, to learn whether the game is waiting for what never comes.

use rustc_hash::FxHashMap;

use super::{
    findings::{Findings, Occurrence},
    rules::Rule,
};
use crate::{
    analyses::calls::CallStack,
    buttons::Buttons,
    error::Result,
    formats::{movie::Input, picture::Picture},
    machines::{
        console::Console,
        machine::step::{Mode, Step},
    },
    units::{Address, Frames, Site},
};

/// A loop goes round at least once in this time.
const LONGEST_LAP: Frames = Frames(20);
/// How long a game may wait for a timer or a tune.
const PATIENCE: Frames = Frames(3600);
/// Each button is held for so long, and then let go for as long.
const PRESS: Frames = Frames(8);
/// A handler may go on blinking a sprite or cycling a colour. More pictures than this are a scene.
const MOST_PICTURES: usize = 8;
const BRANCH_SIZE: u16 = 2;

/// `played` is left as it is.
pub(super) fn check(played: &Console, findings: &mut Findings) -> Result<()> {
    let Some(exit) = shut_exit(played.clone()) else {
        return Ok(());
    };
    if let Some((start, calls)) = arrival(played, exit)? {
        let routines = calls.routines(start.site, played.rom().symbols());
        let cause = format!(
            "the game waits in a loop that neither a button nor a minute's play ends; in {}",
            routines.join(" < ")
        );
        findings.add_past(Rule::Hang, start, cause);
    }
    Ok(())
}

/// A branch that could leave the game's outermost loop, and never does.
#[derive(Clone, Copy)]
struct Exit {
    site: Site,
    /// Which way it goes to stay in the loop.
    is_taken: bool,
}

fn shut_exit(mut console: Console) -> Option<Exit> {
    // What was under way gets time to finish.
    (0..LONGEST_LAP.0).try_for_each(|_| console.play(Input::default()).ok())?;
    let mut thread = Thread::default();
    (0..LONGEST_LAP.0).try_for_each(|_| thread.play(&mut console, Input::default()))?;
    let exit = thread.exit()?;

    let size = thread.visits.len();
    let mut pictures: Vec<Picture> = Vec::new();
    for frame in 0..PATIENCE.0 {
        thread.play(&mut console, each_button(Frames(frame)))?;
        if frame % PRESS.0 == 0 {
            let picture = console.picture();
            if !pictures.contains(&picture) {
                pictures.push(picture);
            }
        }
        let has_left = console.frame() - thread.visits[&exit.site].last_frame > LONGEST_LAP;
        if has_left || thread.visits.len() > size || pictures.len() > MOST_PICTURES {
            return None;
        }
    }
    Some(exit)
}

/// Taps the buttons in turn, on both pads.
fn each_button(frame: Frames) -> Input {
    let turn = frame.0 / PRESS.0;
    let is_held = turn.is_multiple_of(2);
    let buttons = Buttons::from_bits(u8::from(is_held) << (turn / 2 % u8::BITS));
    Input::from([buttons; 2])
}

/// The code that runs outside the interrupts that come while it is watched.
#[derive(Default)]
struct Thread {
    visits: FxHashMap<Site, Visit>,
    /// The stack pointer to which the handler that is running will return.
    interrupted_at: Option<u8>,
}

struct Visit {
    step: Step,
    last_frame: Frames,
}

impl Thread {
    /// Gives nothing if the CPU jams.
    fn play(&mut self, console: &mut Console, input: Input) -> Option<()> {
        let frame = console.frame();
        let outcome = console.play_traced(input, |step, _| self.hear(step, frame));
        outcome.ok()
    }

    fn hear(&mut self, step: &Step, last_frame: Frames) {
        match self.interrupted_at {
            Some(level) if step.leaves_stack_above(level.wrapping_sub(1)) => {
                self.interrupted_at = None;
            }
            Some(_) => return,
            None => {
                self.visits
                    .entry(step.site)
                    .and_modify(|visit| visit.last_frame = last_frame)
                    .or_insert(Visit {
                        step: *step,
                        last_frame,
                    });
            }
        }
        if step.interrupt.is_some() {
            self.interrupted_at = Some(step.after.stack_pointer);
        }
    }

    fn exit(&self) -> Option<Exit> {
        let steps = || self.visits.values().map(|visit| &visit.step);
        // A loop that reads nothing has no condition, even if a branch closes it.
        steps().find(|step| step.read.is_some())?;
        // Counted so that a stack that began at 0 is at its top there.
        let height = |step: &Step| step.before.stack_pointer.wrapping_sub(1);
        let top = steps().map(height).max()?;
        let outermost = || steps().filter(|step| height(step) == top);
        let addresses = || outermost().map(|step| step.site.address);
        let span = addresses().min()?..=addresses().max()?;
        let is_in_the_loop = |address| steps().any(|step| step.site.address == address);
        let exits = outermost().filter_map(|step| {
            let [on, away] = ways(step)?;
            let is_taken = is_in_the_loop(away);
            let other = if is_taken { on } else { away };
            let site = step.site;
            (!span.contains(&other)).then_some(Exit { site, is_taken })
        });
        exits.min_by_key(|exit| exit.site)
    }
}

/// Where a branch goes if it is not taken, and if it is.
fn ways(step: &Step) -> Option<[Address; 2]> {
    let on = step.site.address + BRANCH_SIZE;
    let distance = i16::from((step.operand as u8).cast_signed());
    (step.mode == Mode::Relative).then(|| [on, Address(on.0.wrapping_add_signed(distance))])
}

/// Plays the run again, to find when the game came to this loop for the last time.
fn arrival(played: &Console, exit: Exit) -> Result<Option<(Occurrence, CallStack)>> {
    let (movie, mut console) = played.rewound()?;
    let (mut calls, mut arrival, mut is_waiting) = (CallStack::default(), None, false);
    for input in movie.frames() {
        let frame = Frames(console.frame().0 + 1);
        is_waiting &= input.restart.is_none();
        // The first run has reported any jam.
        let _ = console.play_traced(input, |step, view| {
            if step.site == exit.site && step.interrupt.is_none() {
                let is_taken = step.next != step.site.address + BRANCH_SIZE;
                let was_waiting = std::mem::replace(&mut is_waiting, is_taken == exit.is_taken);
                if is_waiting && !was_waiting {
                    let site = step.site;
                    arrival = Some((Occurrence { frame, site }, calls.clone()));
                }
            }
            calls.follow(step, view);
        });
    }
    Ok(arrival.filter(|_| is_waiting))
}
