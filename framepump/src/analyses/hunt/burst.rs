//! A second or a few of random play from one snapshot.

use std::sync::Arc;

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::{
    player::{Player, Repertoire},
    run::{Finding, Hold, Run, Snapshot},
};
use crate::units::{Address, Frames};

/// A player does not cross a cell of the atlas in much less.
const BETWEEN_SNAPSHOTS: Frames = Frames(10);

pub(super) struct Plan {
    pub(super) start: Arc<Snapshot>,
    pub(super) is_in_a_menu: bool,
    pub(super) is_traced: bool,
    pub(super) repertoire: Repertoire,
    pub(super) random: Rng,
}

pub(super) struct Burst {
    pub(super) start: Arc<Snapshot>,
    pub(super) snapshots: Vec<Snapshot>,
    pub(super) finding: Option<Finding>,
    pub(super) last_detour: Option<Address>,
}

impl Plan {
    /// Tracing is slow. So a burst is played without it, and again with it only if the CPU jams or
    /// makes a detour that is not known to be `harmless`.
    pub(super) fn play(self, run: &mut Run, harmless: &FxHashSet<Address>) -> Burst {
        let burst = self.play_once(run, self.is_traced);
        let is_suspect = burst.last_detour.is_some_and(|at| !harmless.contains(&at))
            || run.machine.view().check_for_a_jam().is_err();
        match is_suspect && !self.is_traced {
            true => self.play_once(run, true),
            false => burst,
        }
    }

    fn play_once(&self, run: &mut Run, is_traced: bool) -> Burst {
        run.watch_for_crashes(is_traced);
        run.restore(&self.start);
        let mut snapshots = Vec::new();
        let player = Player::new(self.random.clone(), self.is_in_a_menu, self.repertoire);
        let finding = play(run, player, &mut snapshots).err();
        run.watch_for_crashes(false);
        Burst {
            start: Arc::clone(&self.start),
            snapshots,
            finding,
            last_detour: run.machine.view().last_detour(),
        }
    }
}

fn play(run: &mut Run, mut player: Player, snapshots: &mut Vec<Snapshot>) -> Result<(), Finding> {
    let end = run.frames_played + u64::from(player.length_of_burst().0);
    while run.frames_played < end {
        let mut hold = player.next_hold();
        while hold.frames > Frames(0) {
            let frames = hold.frames.min(BETWEEN_SNAPSHOTS);
            run.play(Hold { frames, ..hold })?;
            snapshots.push(run.snapshot());
            hold.frames = hold.frames - frames;
        }
    }
    Ok(())
}
