//! The loop that runs a frame, with its two shortcuts for the CPU: running freely on memory alone,
//! and skipping the laps of an idle loop.

use super::{Nes, Outputs};
use crate::{
    bus::{Pace, SystemBus, Wiring},
    clock::Cycle,
    observer::{Executed, Observer, PpuEvent, SkippedLaps},
    pads::Pad,
};

/// In cycles between two looks at whether the CPU is getting anywhere. It grows while it is.
const SHORTEST_WAIT: u64 = 16;
const LONGEST_WAIT: u64 = 256;
/// In bytes, between any two instructions of an idle loop.
const WIDEST_LOOP: u16 = 48;

pub(super) struct Frame<'a, 'b> {
    nes: &'a mut Nes,
    number: u32,
    wiring: Wiring<'b>,
    observer: Option<&'b mut dyn Observer>,
    is_stopped: bool,
}

impl<'a, 'b> Frame<'a, 'b> {
    /// Runs the rest of the frame, and says whether the observer let it get to the end.
    pub(super) fn run(nes: &'a mut Nes, pads: [Pad; 2], outputs: Outputs<'b>, pace: Pace) -> bool {
        let Outputs {
            picture,
            speaker,
            observer,
        } = outputs;
        let chips = &mut nes.chips;
        chips.pads.hold(pads);
        let wants_every_lap = observer
            .as_ref()
            .is_some_and(|observer| observer.wants_every_lap());
        let accesses = observer
            .as_ref()
            .is_some_and(|observer| observer.wants_accesses())
            .then(Vec::new);
        let mut frame = Self {
            number: chips.ppu.frame,
            nes,
            wiring: Wiring {
                pace,
                picture,
                speaker,
                accesses,
            },
            observer,
            is_stopped: false,
        };
        if pace == Pace::Exact || wants_every_lap {
            while !frame.is_over() {
                frame.step();
            }
        } else {
            frame.run_with_shortcuts();
        }
        frame.bus().settle();
        let is_finished = frame.nes.chips.ppu.frame != frame.number;
        if is_finished && let Some(speaker) = frame.wiring.speaker {
            speaker.end_frame(frame.nes.chips.now);
        }
        is_finished
    }

    fn run_with_shortcuts(&mut self) {
        let (mut wait, mut last) = (SHORTEST_WAIT, self.nes.cpu);
        while !self.is_over() {
            let cpu = self.nes.cpu;
            let is_near = cpu.pc.abs_diff(last.pc) <= WIDEST_LOOP
                && (cpu.x, cpu.y, cpu.stack_pointer) == (last.x, last.y, last.stack_pointer);
            let is_idle = (is_near || self.nes.chips.schedule.has_polled) && self.skip_idle_laps();
            wait = if is_idle {
                SHORTEST_WAIT
            } else {
                (wait * 2).min(LONGEST_WAIT)
            };
            last = cpu;
            self.run_until(self.nes.chips.now + wait);
        }
    }

    /// It stops early at the frame's end, and at a read of $2002 that may be a loop's.
    fn run_until(&mut self, until: Cycle) {
        self.nes.chips.schedule.has_polled = false;
        while self.nes.chips.now < until && !self.nes.chips.schedule.has_polled && !self.is_over() {
            let mut bus = SystemBus {
                chips: &mut self.nes.chips,
                wiring: &mut self.wiring,
            };
            if self.observer.is_some() || !bus.run_freely(&mut self.nes.cpu, until) {
                self.step();
            }
        }
    }

    /// Runs on for a few instructions. If they come back to the same registers and change nothing,
    /// so will every lap until a chip is due, and those laps are skipped. Says whether that was so.
    fn skip_idle_laps(&mut self) -> bool {
        let (registers, start) = (self.nes.cpu, self.nes.chips.now);
        let schedule = &mut self.nes.chips.schedule;
        (schedule.is_disturbed, schedule.has_polled) = (false, false);
        for instructions in 1..=SkippedLaps::LONGEST {
            self.step();
            let chips = &mut self.nes.chips;
            if chips.schedule.is_disturbed || self.is_stopped {
                return false;
            }
            if self.nes.cpu == registers {
                let lap = chips.now - start;
                let laps = (chips.idle_cycles() / lap) as u32;
                chips.now += u64::from(laps) * lap;
                if let Some(observer) = self.observer.as_mut().filter(|_| laps > 0) {
                    observer.skipped(self.nes, SkippedLaps { laps, instructions });
                }
                return true;
            }
        }
        false
    }

    /// One instruction on the whole bus.
    #[inline(always)]
    fn step(&mut self) {
        match self.observer {
            Some(_) => self.step_observed(),
            None => drop(self.nes.step(&mut self.wiring)),
        }
    }

    fn step_observed(&mut self) {
        let Some(observer) = &mut self.observer else {
            return;
        };
        observer.before_instruction(self.nes);
        let before = self.nes.ppu_signals();
        let interrupt = self.nes.step(&mut self.wiring);
        let after = self.nes.ppu_signals();
        if after != before {
            let risen = PpuEvent::ALL.into_iter().zip(after.into_iter().zip(before));
            risen
                .filter(|&(_, (is, was))| is && !was)
                .for_each(|(event, _)| observer.ppu_event(event));
        }
        let accesses = self.wiring.accesses.as_deref().unwrap_or_default();
        observer.after_instruction(
            self.nes,
            &Executed {
                accesses,
                interrupt,
            },
        );
        self.is_stopped = observer.wants_a_stop();
        self.wiring.accesses.iter_mut().for_each(Vec::clear);
    }

    fn is_over(&self) -> bool {
        self.nes.chips.ppu.frame != self.number || self.is_stopped
    }

    fn bus(&mut self) -> SystemBus<'_, 'b> {
        SystemBus {
            chips: &mut self.nes.chips,
            wiring: &mut self.wiring,
        }
    }
}
