//! Counts what each instruction costs, and keeps the worst frame.

use rustc_hash::FxHashMap;

use crate::{
    analyses::{
        game::Game,
        pilot::{self, Pilot},
        waits::{Activity, Waits},
    },
    error::Result,
    formats::movie::{Input, Movie},
    machines::{
        console::Console,
        failure::Failure,
        machine::{
            View,
            step::{Interrupt, Mode, Operation, Step},
        },
    },
    registers::OAM_DMA,
    units::{Address, Cycles, Frames, Region, Site},
};

const JSR: u8 = 0x20;
const JSR_SIZE: u16 = 3;
const MIDDLE_LINE: u16 = 120;

#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) frames: Frames,
    pub(crate) sites: FxHashMap<Site, Counts>,
    /// Where routines were entered, and how often.
    pub(crate) calls: FxHashMap<Site, u64>,
    pub(crate) worst: Option<WorstFrame>,
    waits: Waits,
    this_frame: Vec<(Site, Cycles)>,
    /// The store that began a DMA, whose cycles the next instruction shows.
    dma: Option<Site>,
}

#[derive(Default)]
pub(crate) struct Counts {
    pub(crate) runs: u64,
    work: Cycles,
}

pub(crate) struct WorstFrame {
    pub(crate) frame: Frames,
    pub(crate) movie: Option<String>,
    pub(crate) region: Region,
    pub(crate) work: Cycles,
    pub(crate) sites: Vec<(Site, Cycles)>,
}

impl Tally {
    /// Plays a movie from power-on, and on from there. Gives the jam, if one ends the run.
    pub(crate) fn play_run(
        &mut self,
        game: &Game,
        movie: &Movie,
        name: Option<&str>,
        frames: Option<u32>,
    ) -> Result<Option<Failure>> {
        let mut console = game.power_on(Some(movie))?;
        let mut pilot = Pilot::new(game.random(), movie.frames());
        *self.calls.entry(console.view().next_site()).or_default() += 1;
        let outcome = (0..pilot::length(frames, Some(movie)).0).try_for_each(|_| {
            let input = pilot.next(&console);
            self.play(&mut console, input, name)
        });
        Ok(outcome.err())
    }

    fn play(
        &mut self,
        console: &mut Console,
        input: Input,
        movie: Option<&str>,
    ) -> Result<(), Failure> {
        // With the screen off, a game may take as long as it likes. It may switch it off in vblank.
        let mut is_judged = true;
        let outcome = console.play_traced(input, |step, view| {
            let activity = self.observe(step, view);
            let [before, beam] = step.beam;
            is_judged &= activity != Activity::FoundWaiting;
            is_judged &= beam.is_rendering || !(before.line..=beam.line).contains(&MIDDLE_LINE);
        });
        self.frames.0 += 1;
        let work = Cycles(self.this_frame.iter().map(|part| part.1.0).sum());
        if is_judged && self.worst.as_ref().is_none_or(|worst| work > worst.work) {
            self.worst = Some(WorstFrame {
                frame: console.frame(),
                movie: movie.map(str::to_owned),
                region: console.region(),
                work,
                sites: self.this_frame.clone(),
            });
        }
        for (site, cycles) in self.this_frame.drain(..) {
            self.sites.entry(site).or_default().work.0 += cycles.0;
        }
        outcome
    }

    /// The cycles at each site, but for waiting.
    pub(crate) fn work(&self) -> impl Iterator<Item = (Site, Cycles)> {
        self.sites.iter().map(|(&site, counts)| (site, counts.work))
    }

    fn observe(&mut self, step: &Step, view: View) -> Activity {
        let activity = self.waits.observe(step, view);
        self.sites.entry(step.site).or_default().runs += u64::from(step.runs());
        match self.dma.take() {
            Some(store) => self.this_frame.push((store, step.cycles)),
            None if activity == Activity::Working => self.this_frame.push((step.site, step.cycles)),
            None => {}
        }
        if step.written == Some(OAM_DMA) {
            self.dma = Some(step.site);
        }
        if let Some(interrupt) = step.interrupt {
            self.this_frame.push((interrupt.handler, Interrupt::CYCLES));
            *self.calls.entry(interrupt.handler).or_default() += 1;
        }
        if let Some(entry) = entered(step, view) {
            *self.calls.entry(entry).or_default() += u64::from(step.runs());
        }
        activity
    }
}

/// The routine that an instruction called, directly or through a table.
fn entered(step: &Step, view: View) -> Option<Site> {
    let next = step.next;
    let follows_a_call = || view.peek(Address(next.0.wrapping_sub(JSR_SIZE))) == JSR;
    match step.operation {
        Operation::JSR => Some(view.site(Address(step.operand))),
        _ if step.interrupt.is_some() => None,
        Operation::JMP if step.mode == Mode::Indirect => Some(view.site(next)),
        Operation::RTS if !follows_a_call() => Some(view.site(next)),
        _ => None,
    }
}
