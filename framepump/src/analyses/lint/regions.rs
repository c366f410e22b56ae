//! `region-hang`, which plays the same input in the other regions.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{
    findings::{Findings, Occurrence},
    rules::Rule,
};
use crate::{
    error::Result,
    formats::movie::{Input, Movie},
    machines::console::Console,
    registers::FIRST_PAD,
    units::{Frames, Region, Site},
};

const LONGEST_REGION_RUN: usize = 600;
/// The end of a run, by which it is judged.
const LAST_FRAMES: usize = 90;
const MOST_SITES_IN_A_HANG: usize = 12;
/// In bytes.
const LONGEST_LOOP: u16 = 32;

/// `played` has had the main run.
pub(super) fn check(played: &Console, findings: &mut Findings) -> Result<()> {
    let movie = played.movie();
    let power_on = |region| {
        Console::on(played.view().emulator(), played.rom(), region, movie.ram)?.set_up_as(&movie)
    };
    let others = Region::ALL
        .into_iter()
        .filter(|&region| region != played.region());
    let mut others = others.map(power_on).collect::<Result<Vec<_>>>()?;
    let home = power_on(played.region())?;

    // A game that is plainly alive needs no more. Any other gets time, and is compared.
    let length = movie.inputs().len().min(LONGEST_REGION_RUN);
    let is_doubtful = |console: &Console| !Ending::of(console.clone(), &movie, length).is_alive();
    others = others.into_par_iter().filter(is_doubtful).collect();
    if others.is_empty() {
        return Ok(());
    }
    let ending = |console| Ending::of(console, &movie, length.max(2 * LAST_FRAMES));
    let usual = ending(home);
    let hangs = others
        .into_par_iter()
        .map(ending)
        .filter_map(|ending| ending.hang(&usual));
    let hangs = Vec::from_par_iter(hangs);
    let is_one_loop = |one: &Hang, other: &Hang| {
        let [one, other] = [one, other].map(|hang| hang.start.site.address.0);
        one.abs_diff(other) < LONGEST_LOOP
    };
    for here in hangs.chunk_by(is_one_loop) {
        let regions = Vec::from_iter(here.iter().map(|hang| hang.region.to_string())).join(" and ");
        let cause = format!(
            "on {regions} the game stops here, and on {} it goes on",
            played.region()
        );
        findings.add_past(Rule::RegionHang, here[0].start, cause);
    }
    Ok(())
}

/// A loop that the game does not leave in this region.
struct Hang {
    region: Region,
    start: Occurrence,
}

/// What a game was doing at the end of a run.
struct Ending {
    region: Region,
    /// Where each frame ended.
    stops: Vec<Site>,
    is_jammed: bool,
    sites: FxHashSet<Site>,
    reads_the_pad: bool,
    is_rendering: bool,
}

impl Ending {
    fn of(mut console: Console, movie: &Movie, length: usize) -> Self {
        let inputs = movie
            .frames()
            .chain(std::iter::repeat(Input::default()))
            .take(length);
        let mut ending = Self {
            region: console.region(),
            stops: Vec::new(),
            is_jammed: false,
            sites: FxHashSet::default(),
            reads_the_pad: false,
            is_rendering: false,
        };
        for (index, input) in inputs.enumerate() {
            let outcome = if index + LAST_FRAMES.min(length / 2) < length {
                console.play(input)
            } else {
                console.play_traced(input, |step, _| {
                    ending.sites.insert(step.site);
                    ending.reads_the_pad |= step.read == Some(FIRST_PAD);
                    ending.is_rendering |= step.beam[1].is_rendering;
                })
            };
            ending.stops.push(console.view().next_site());
            if outcome.is_err() {
                ending.is_jammed = true;
                break;
            }
        }
        ending
    }

    fn is_alive(&self) -> bool {
        self.reads_the_pad && self.is_rendering && !self.is_jammed
    }

    /// Since when and where it has been stuck, in a loop that the usual run has left behind.
    fn hang(&self, usual: &Self) -> Option<Hang> {
        let last = if self.is_jammed { 1 } else { LAST_FRAMES };
        let lap: FxHashSet<_> = self.stops.iter().rev().take(last).copied().collect();
        let is_stuck =
            !self.is_alive() && lap.len() <= MOST_SITES_IN_A_HANG && lap.is_disjoint(&usual.sites);
        let before = self.stops.iter().rposition(|site| !lap.contains(site));
        let start = Occurrence {
            frame: Frames(before.map_or(1, |index| index as u32 + 2)),
            site: lap.into_iter().min()?,
        };
        let region = self.region;
        ((self.is_jammed || is_stuck) && !usual.is_jammed).then_some(Hang { region, start })
    }
}
