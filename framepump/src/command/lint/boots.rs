//! `power-on-bank` and `region-hang`, which start the game again on other consoles.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{findings::Findings, rules::Rule};
use crate::{
    Address, Console, Frames, Movie, Picture, Region, Result,
    movie::Input,
    registers::FIRST_PAD,
    rom::{Header, PRG_BANK_SIZE},
    units::Site,
};

const LONGEST_REGION_RUN: usize = 600;
/// The end of a run, by which it is judged.
const LAST_FRAMES: usize = 90;
const MOST_SITES_IN_A_HANG: usize = 12;
/// In bytes.
const LONGEST_LOOP: u16 = 32;
const BANK_RUN: usize = 60;
/// Another bank's reset stub may take a little longer.
const FRAMES_OF_SLACK: usize = 3;
const MMC1: u16 = 1;
const MMC3: u16 = 4;
/// Boards on which any write to ROM sets all the banks.
const LATCHES: [u16; 10] = [2, 3, 7, 11, 30, 34, 66, 71, 94, 180];

/// `played` has had the main run.
pub(super) fn check(played: &Console, findings: &mut Findings) -> Result<()> {
    let movie = played.movie();
    let power_on = |region| Console::new(played.rom(), region, movie.power_on_ram());
    let others = Region::ALL
        .into_iter()
        .filter(|&region| region != played.region());
    let mut others = others.map(power_on).collect::<Result<Vec<_>>>()?;
    let home = power_on(played.region())?;
    if let Some(cause) = bank_fault(&home) {
        findings.add_past(
            Rule::PowerOnBank,
            (Frames(1), home.emulator().next_site()),
            cause,
        );
    }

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
        .filter_map(|ending| Some((ending.hang(&usual)?, ending.region)));
    let hangs = Vec::from_par_iter(hangs);
    let is_one_loop = |one: &((_, Site), _), other: &((_, Site), _)| {
        one.0.1.address.0.abs_diff(other.0.1.address.0) < LONGEST_LOOP
    };
    for here in hangs.chunk_by(is_one_loop) {
        let regions =
            Vec::from_iter(here.iter().map(|(_, region)| region.to_string())).join(" and ");
        let cause = format!(
            "on {regions} the game stops here, and on {} it goes on",
            played.region()
        );
        findings.add_past(Rule::RegionHang, here[0].0, cause);
    }
    Ok(())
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
                console.play_traced(input, &mut |step, _| {
                    ending.sites.insert(step.site);
                    ending.reads_the_pad |= step.read() == Some(FIRST_PAD);
                    ending.is_rendering |= step.beam[1].is_rendering;
                })
            };
            ending.stops.push(console.emulator().next_site());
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
    fn hang(&self, usual: &Self) -> Option<(Frames, Site)> {
        let last = if self.is_jammed { 1 } else { LAST_FRAMES };
        let lap: FxHashSet<_> = self.stops.iter().rev().take(last).copied().collect();
        let is_stuck =
            !self.is_alive() && lap.len() <= MOST_SITES_IN_A_HANG && lap.is_disjoint(&usual.sites);
        let before = self.stops.iter().rposition(|site| !lap.contains(site));
        let since = Frames(before.map_or(1, |index| index as u32 + 2));
        Some((since, lap.into_iter().min()?))
            .filter(|_| (self.is_jammed || is_stuck) && !usual.is_jammed)
    }
}

/// Boots with other banks switched in, as a mapper may come up, and compares the pictures.
fn bank_fault(fresh: &Console) -> Option<String> {
    let starts = other_starts(fresh.rom().header());
    if starts.is_empty() {
        return None;
    }
    let usual = boot(fresh.clone(), BANK_RUN + FRAMES_OF_SLACK)?;
    starts.into_par_iter().find_map_first(|(name, writes)| {
        let mut console = fresh.clone();
        for (address, value) in writes {
            console.tamper().write_to_mapper(address, value);
        }
        console.tamper().take_reset_vector();
        let effect = match boot(console, BANK_RUN).and_then(|mut pictures| pictures.pop()) {
            None => "the CPU jams",
            Some(last) if !usual[BANK_RUN - 1 - FRAMES_OF_SLACK..].contains(&last) => {
                "the game shows another picture"
            }
            Some(_) => return None,
        };
        Some(format!("if the mapper comes up with {name}, {effect}"))
    })
}

/// Each frame's picture, unless the CPU jams.
fn boot(mut console: Console, frames: usize) -> Option<Vec<Picture>> {
    (0..frames)
        .map(|_| {
            console
                .play(Input::default())
                .ok()
                .map(|()| console.picture())
        })
        .collect()
}

/// What each is called, and the writes that lead to it.
fn other_starts(header: &Header) -> Vec<(String, Vec<(Address, u8)>)> {
    let last = (header.prg_size() / PRG_BANK_SIZE - 1).min(15) as u8;
    let mut banks = vec![0, 1, last / 2, last];
    banks.sort();
    banks.dedup();
    let serial = |address, value: u8| (0..5).map(move |bit| (Address(address), value >> bit & 1));
    let start = |bank: u8| match header.mapper() {
        MMC1 => {
            let writes = serial(0x8000, 0).chain(serial(0xE000, bank)).collect();
            Some((
                format!("32 KiB of PRG from bank {} switched in", bank & !1),
                writes,
            ))
        }
        MMC3 => {
            let writes = [(0, 6), (1, bank), (0, 7), (1, bank), (0, bank << 6 & 0x40)];
            let writes = writes.map(|(register, value)| (Address(0x8000 + register), value));
            Some((
                format!("PRG bank {bank} in both of its windows"),
                writes.to_vec(),
            ))
        }
        mapper if LATCHES.contains(&mapper) => {
            // GxROM has its PRG bank in the upper four bits.
            let value = if mapper == 66 { bank * 0x11 } else { bank };
            Some((
                format!("${value:02X} in its register"),
                vec![(Address(0xC000), value)],
            ))
        }
        _ => None,
    };
    banks.into_iter().filter_map(start).collect()
}
