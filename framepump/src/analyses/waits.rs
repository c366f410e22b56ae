//! Tells the loops in which a game waits from the work that it does.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::{
    formats::movie::Input,
    machines::machine::{
        View,
        step::{Operation, Step},
    },
    units::Site,
};

const LONGEST_STILL_LAP: usize = 12;
const STILL_LAPS: u8 = 3;
/// A spin is this many instructions in a row at no more than [`MOST_SITES_IN_A_SPIN`] sites.
const SPIN_LENGTH: usize = 256;
const MOST_SITES_IN_A_SPIN: usize = SPIN_LENGTH / 3;
const FRAMES_LOOKED_AHEAD: usize = 12;
/// Of those, how many may end elsewhere, and the spin still be a wait.
const FRAMES_EXCUSED: usize = 2;
const FRAMES_BETWEEN_LOOKS: u32 = 60;

/// A loop waits if a lap changes nothing. One that stirs a random number does change something,
/// and is known by being where vblank finds the CPU frame after frame.
#[derive(Default)]
pub(super) struct Waits {
    sites: FxHashSet<Site>,
    recent: VecDeque<Site>,
    lap: Option<Lap>,
    /// A site in the last spin that proved to be work, which is not looked at again for a while.
    refused: Option<Site>,
    frames_until_next_look: u32,
}

/// What has happened since the last jump backwards.
#[derive(Clone, Copy)]
struct Lap {
    end: Site,
    registers: [u8; 3],
    length: usize,
    repeats: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Activity {
    Working,
    Waiting,
    /// Waiting, in a loop that was taken for work until now.
    FoundWaiting,
}

impl Waits {
    pub(super) fn observe(&mut self, step: &Step, view: View) -> Activity {
        if step.begins_vblank() {
            self.frames_until_next_look = self.frames_until_next_look.saturating_sub(1);
        }
        if self.sites.contains(&step.site) {
            return Activity::Waiting;
        }
        if step.skipped_laps > 0 {
            self.sites.insert(step.site);
            return Activity::Waiting;
        }
        if self.recent.len() == SPIN_LENGTH {
            self.recent.pop_front();
        }
        self.recent.push_back(step.site);
        if let Some(length) = self.still_lap(step) {
            self.sites.extend(self.recent.iter().rev().take(length));
            Activity::Waiting
        } else if step.begins_vblank() && step.beam[1].is_rendering && self.learn_spin(view) {
            Activity::FoundWaiting
        } else {
            Activity::Working
        }
    }

    /// The length of a loop that has just gone round again to no effect.
    fn still_lap(&mut self, step: &Step) -> Option<usize> {
        use Operation::{JSR, PHA, PHP, PLA, PLP, RTI, RTS};
        let uses_stack = matches!(step.operation, JSR | RTS | RTI | PHA | PHP | PLA | PLP);
        if uses_stack || step.written.is_some() || step.interrupt.is_some() {
            self.lap = None;
            return None;
        }
        if let Some(lap) = &mut self.lap {
            lap.length += 1;
        }
        if step.next > step.site.address {
            return None;
        }
        let registers = [step.after.a, step.after.x, step.after.y];
        let same = self.lap.filter(|lap| {
            (lap.end, lap.registers) == (step.site, registers) && lap.length <= LONGEST_STILL_LAP
        });
        self.lap = Some(Lap {
            end: step.site,
            registers,
            length: 0,
            repeats: same.map_or(0, |lap| lap.repeats + 1),
        });
        same.filter(|lap| lap.repeats + 1 >= STILL_LAPS)
            .map(|lap| lap.length)
    }

    fn learn_spin(&mut self, view: View) -> bool {
        let spin: FxHashSet<Site> = self.recent.iter().copied().collect();
        let is_a_spin = self.recent.len() == SPIN_LENGTH && spin.len() <= MOST_SITES_IN_A_SPIN;
        let is_refused = self.refused.is_some_and(|site| spin.contains(&site));
        if !is_a_spin || is_refused && self.frames_until_next_look > 0 {
            return false;
        }
        let (mut ahead, mut ends_elsewhere) = (view.to_blind_machine(), 0);
        for _ in 0..FRAMES_LOOKED_AHEAD {
            let is_jammed = ahead.run_frame(Input::default()).is_err();
            ends_elsewhere += usize::from(is_jammed || !spin.contains(&ahead.view().next_site()));
            if ends_elsewhere > FRAMES_EXCUSED {
                self.refused = self.recent.back().copied();
                self.frames_until_next_look = FRAMES_BETWEEN_LOOKS;
                return false;
            }
        }
        self.sites.extend(spin);
        true
    }
}
