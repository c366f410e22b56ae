//! Plays on from a moment, to learn whether the game is waiting for what never comes.

use rustc_hash::FxHashMap;

use super::calls::CallStack;
use crate::{
    buttons::Buttons,
    error::Result,
    machines::{
        console::Console,
        machine::{
            Machine, View,
            step::{Mode, Step},
        },
        memory::Memory,
    },
    units::{Address, Frames, Site},
};

/// A loop goes round at least once in this time.
pub(crate) const LONGEST_LAP: Frames = Frames(20);
/// How long a game may wait for a timer or a tune.
pub(crate) const PATIENCE: Frames = Frames(3600);
/// Long enough to tap each button once.
pub(crate) const A_GLANCE: Frames = Frames(2 * PRESS.0 * u8::BITS);
/// Each button is held for so long, and then let go for as long.
const PRESS: Frames = Frames(8);
/// A handler may go on blinking a sprite or cycling a colour. More pictures than this are a scene.
const MOST_PICTURES: usize = 8;
const BRANCH_SIZE: u16 = 2;

pub(crate) struct Hang {
    /// When the game came to the loop for the last time.
    pub(crate) frame: Frames,
    pub(crate) site: Site,
    /// With its call stack.
    pub(crate) cause: String,
}

/// A branch that could leave the game's outermost loop, and never does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Exit {
    site: Site,
    /// Which way it goes to stay in the loop.
    is_taken: bool,
}

impl Hang {
    pub(crate) fn at_the_end_of(played: &Console) -> Result<Option<Self>> {
        match shut_exit(played.view(), PATIENCE) {
            Some(exit) => arrival(played, exit),
            None => Ok(None),
        }
    }
}

/// The exit that stays shut for so long from this moment, whatever is tapped.
pub(crate) fn shut_exit(start: View, patience: Frames) -> Option<Exit> {
    let (mut machine, mut thread) = Thread::settled(start)?;
    let exit = thread.exit()?;

    let size = thread.visits.len();
    let mut pictures: Vec<Vec<u16>> = Vec::new();
    for frame in 0..patience.0 {
        thread.play(&mut machine, each_button(Frames(frame)))?;
        if frame % PRESS.0 == 0 && !pictures.iter().any(|seen| seen == machine.pixels()) {
            pictures.push(machine.pixels().to_vec());
        }
        let has_left = thread.frame - thread.visits[&exit.site].last_frame > LONGEST_LAP;
        if has_left || thread.visits.len() > size || pictures.len() > MOST_PICTURES {
            return None;
        }
    }
    Some(exit)
}

/// A loop that reads nothing, that nothing interrupts, and that shows nothing, so that it is no ending.
pub(crate) fn false_start(start: View) -> Option<Site> {
    let (machine, thread) = Thread::settled(start)?;
    let is_idle = |Visit { step, .. }: &Visit| step.read.is_none() && !step.beam[1].is_rendering;
    let is_dead = !thread.has_been_interrupted && thread.visits.values().all(is_idle);
    is_dead.then(|| machine.view().next_site())
}

/// Taps the buttons in turn, on both pads.
fn each_button(frame: Frames) -> [Buttons; 2] {
    let turn = frame.0 / PRESS.0;
    let is_held = turn.is_multiple_of(2);
    [Buttons::from_bits(u8::from(is_held) << (turn / 2 % u8::BITS)); 2]
}

/// The code that runs outside the interrupts that come while it is watched.
#[derive(Default)]
struct Thread {
    visits: FxHashMap<Site, Visit>,
    /// The stack pointer to which the handler that is running will return.
    interrupted_at: Option<u8>,
    has_been_interrupted: bool,
    /// How long it has been watched.
    frame: Frames,
}

struct Visit {
    step: Step,
    last_frame: Frames,
}

impl Thread {
    /// Lets what is under way finish, and then watches a lap.
    fn settled(start: View) -> Option<(Machine, Self)> {
        let (mut machine, mut thread) = (start.to_machine(), Self::default());
        (0..LONGEST_LAP.0).try_for_each(|_| machine.run_frame(Buttons::NONE.into()).ok())?;
        (0..LONGEST_LAP.0).try_for_each(|_| thread.play(&mut machine, [Buttons::NONE; 2]))?;
        Some((machine, thread))
    }

    /// Gives nothing if the CPU jams.
    fn play(&mut self, machine: &mut Machine, pads: [Buttons; 2]) -> Option<()> {
        machine.trace_frame(pads, |step, _| self.hear(step));
        self.frame.0 += 1;
        machine.view().check_for_a_jam().ok()
    }

    fn hear(&mut self, step: &Step) {
        let last_frame = self.frame;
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
            self.has_been_interrupted = true;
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
fn arrival(played: &Console, exit: Exit) -> Result<Option<Hang>> {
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
                    arrival = Some((frame, calls.clone()));
                }
            }
            calls.follow(step, view);
        });
    }
    Ok(arrival.filter(|_| is_waiting).map(|(frame, calls)| Hang {
        frame,
        site: exit.site,
        cause: format!(
            "the game waits in a loop that neither a button nor a minute's play ends; in {}",
            calls.routines(exit.site, played.symbols()).join(" < ")
        ),
    }))
}
