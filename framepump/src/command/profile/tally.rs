//! Counts what each instruction costs, and keeps the worst frame.

use rustc_hash::FxHashMap;

use crate::{
    Address, Console, Cycles, Failure, Frames, Region,
    command::waits::{Activity, Waits},
    emulator::{Emulator, Interrupt, Mode, Operation, Step},
    movie::Input,
    registers::OAM_DMA,
    units::Site,
};

const JSR: u8 = 0x20;
const JSR_SIZE: u16 = 3;
const MIDDLE_LINE: u16 = 120;

#[derive(Default)]
pub(super) struct Tally {
    pub(super) frames: Frames,
    pub(super) sites: FxHashMap<Site, Counts>,
    /// Where routines were entered, and how often.
    pub(super) calls: FxHashMap<Site, u64>,
    pub(super) worst: Option<WorstFrame>,
    waits: Waits,
    this_frame: Vec<(Site, Cycles)>,
    /// The store that began a DMA, whose cycles the next instruction shows.
    dma: Option<Site>,
}

#[derive(Default)]
pub(super) struct Counts {
    pub(super) runs: u64,
    work: Cycles,
}

pub(super) struct WorstFrame {
    pub(super) frame: Frames,
    pub(super) movie: Option<String>,
    pub(super) region: Region,
    pub(super) work: Cycles,
    pub(super) sites: Vec<(Site, Cycles)>,
}

impl Tally {
    pub(super) fn play(
        &mut self,
        console: &mut Console,
        input: Input,
        movie: Option<&str>,
    ) -> Result<(), Failure> {
        if console.frame() == Frames(0) {
            *self
                .calls
                .entry(console.emulator().next_site())
                .or_default() += 1;
        }
        // With the screen off, a game may take as long as it likes. It may switch it off in vblank.
        let mut is_judged = true;
        let outcome = console.play_traced(input, &mut |step, emulator| {
            let activity = self.observe(step, emulator);
            let [_, beam] = step.beam;
            is_judged &= activity != Activity::FoundWaiting;
            is_judged &= beam.is_rendering || beam.line != MIDDLE_LINE;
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
    pub(super) fn work(&self) -> impl Iterator<Item = (Site, Cycles)> {
        self.sites.iter().map(|(&site, counts)| (site, counts.work))
    }

    fn observe(&mut self, step: &Step, emulator: &Emulator) -> Activity {
        let activity = self.waits.observe(step, emulator);
        self.sites.entry(step.site).or_default().runs += 1;
        match self.dma.take() {
            Some(store) => self.this_frame.push((store, step.cycles)),
            None if activity == Activity::Working => self.this_frame.push((step.site, step.cycles)),
            None => {}
        }
        if step.written() == Some(OAM_DMA) {
            self.dma = Some(step.site);
        }
        if let Some(interrupt) = step.interrupt {
            self.this_frame.push((interrupt.handler, Interrupt::CYCLES));
            *self.calls.entry(interrupt.handler).or_default() += 1;
        }
        if let Some(entry) = entered(step, emulator) {
            *self.calls.entry(entry).or_default() += 1;
        }
        activity
    }
}

/// The routine that an instruction called, directly or through a table.
fn entered(step: &Step, emulator: &Emulator) -> Option<Site> {
    let next = emulator.next_address();
    let follows_a_call = || emulator.peek(Address(next.0.wrapping_sub(JSR_SIZE))) == JSR;
    match step.operation {
        Operation::JSR => Some(emulator.site(Address(step.operand))),
        _ if step.interrupt.is_some() => None,
        Operation::JMP if step.mode == Mode::IND => Some(emulator.site(next)),
        Operation::RTS if !follows_a_call() => Some(emulator.site(next)),
        _ => None,
    }
}
