//! `interrupt-race`: a handler uses the PPU or the mapper in the midst of a run of writes to it.

use super::{Check, findings::Findings, rules::Rule};
use crate::{
    formats::{place::CodePlace, rom::Header},
    machines::machine::{
        View,
        step::{Beam, Interrupt, Operation, Step},
    },
    memory_map::PRG_START,
    registers::{
        MMC1, MMC1_BITS, MMC1_RESET, MMC3, MMC3_DECODED, PPU_ADDRESS, PPU_DATA, PPU_SCROLL,
        PPU_STATUS,
    },
    units::Address,
};

const MMC3_SELECT: Address = Address(0x8000);
const MMC3_DATA: Address = Address(0x8001);
const MMC3_REGISTER_BITS: u8 = 0x07;
const WRITES_IN_AN_ADDRESS: u8 = 2;

pub(super) struct Races {
    mapper: u16,
    latches: Latches,
    /// What handlers have spoiled for the code that is running.
    spoiled: Spoiled,
    suspended: Vec<Suspended>,
}

/// What the hardware remembers from one write to the next.
#[derive(Clone, Copy, Default)]
struct Latches {
    /// Of the pair of writes to $2005 or $2006.
    is_half_written: bool,
    mmc1_bits: u8,
    mmc3_register: u8,
}

#[derive(Default)]
struct Spoiled {
    /// With the writes to $2006 that it takes to mend.
    video_address: Option<(Interrupt, u8)>,
    mmc1_bits: Option<Interrupt>,
    mmc3_register: Option<Interrupt>,
}

/// Code that waits for a handler to return.
struct Suspended {
    interrupt: Interrupt,
    stack_pointer: u8,
    beam: Beam,
    latches: Latches,
    spoiled: Spoiled,
    has_met_the_ppu_latch: bool,
    has_met_mmc1: bool,
}

impl Races {
    pub(super) fn new(header: &Header) -> Self {
        Self {
            mapper: header.mapper(),
            latches: Latches::default(),
            spoiled: Spoiled::default(),
            suspended: Vec::new(),
        }
    }
}

impl Check for Races {
    #[inline]
    fn step(&mut self, step: &Step, _: View, findings: &mut Findings) {
        match step.target {
            Some(at) if (PPU_STATUS..=PPU_DATA).contains(&at) => self.use_ppu(step, findings),
            Some(at) if at >= PRG_START && step.written.is_some() => {
                self.use_mapper(step, findings)
            }
            _ => {}
        }
        match step.operation {
            Operation::RTI => self.resume(step),
            // Sound code sees that it was interrupted, and begins again before it returns.
            Operation::RTS => {
                let harm = "starts MMC1's five writes afresh, and the interrupted code goes on with its own";
                report(self.spoiled.mmc1_bits.take(), harm, step, findings);
            }
            _ => {}
        }
        if let Some(interrupt) = step.interrupt {
            self.suspend(interrupt, step);
        }
    }
}

impl Races {
    fn use_ppu(&mut self, step: &Step, findings: &mut Findings) {
        let address = &mut self.spoiled.video_address;
        match (step.read, step.written) {
            (Some(PPU_STATUS), _) => {
                self.latches.is_half_written = false;
                *address = address.map(|(by, _)| (by, WRITES_IN_AN_ADDRESS));
            }
            (_, Some(PPU_SCROLL)) => self.latches.is_half_written ^= true,
            (_, Some(PPU_ADDRESS)) => {
                self.latches.is_half_written ^= true;
                *address = address.and_then(|(by, left)| (left > 1).then(|| (by, left - 1)));
            }
            (Some(PPU_DATA), _) | (_, Some(PPU_DATA)) => {
                let harm = "moves the PPU's address, and the interrupted code goes on using $2007";
                return report(address.take().map(|(by, _)| by), harm, step, findings);
            }
            _ => return,
        }
        if let Some(suspended) = self.suspended.last_mut() {
            suspended.has_met_the_ppu_latch = true;
        }
    }

    fn use_mapper(&mut self, step: &Step, findings: &mut Findings) {
        // `inc` and its kin first write back the byte that was there.
        let value = step.stored().unwrap_or(step.value);
        let register = step.written.map(|at| Address(at.0 & MMC3_DECODED));
        match (self.mapper, register) {
            (MMC1, _) => self.use_mmc1(value, step, findings),
            (MMC3, Some(MMC3_SELECT)) => {
                self.latches.mmc3_register = value & MMC3_REGISTER_BITS;
                self.spoiled.mmc3_register = None;
            }
            (MMC3, Some(MMC3_DATA)) => {
                let harm =
                    "selects another register of MMC3, and the interrupted code then writes $8001";
                report(self.spoiled.mmc3_register.take(), harm, step, findings);
            }
            _ => {}
        }
    }

    fn use_mmc1(&mut self, value: u8, step: &Step, findings: &mut Findings) {
        let is_a_reset = value & MMC1_RESET != 0;
        if let Some(suspended) = self.suspended.last_mut() {
            let is_first = !std::mem::replace(&mut suspended.has_met_mmc1, true);
            if is_first && !is_a_reset && suspended.latches.mmc1_bits != 0 {
                let harm = "comes between MMC1's five writes, and makes its own";
                report(Some(suspended.interrupt), harm, step, findings);
                // That is one fault, though it spoils both runs of writes.
                suspended.latches.mmc1_bits = 0;
            }
        }
        if is_a_reset {
            (self.latches.mmc1_bits, self.spoiled.mmc1_bits) = (0, None);
        } else {
            self.latches.mmc1_bits = (self.latches.mmc1_bits + 1) % MMC1_BITS;
        }
    }

    fn suspend(&mut self, interrupt: Interrupt, step: &Step) {
        let stack_pointer = step.after.stack_pointer;
        // A handler that never returned has lost its place on the stack.
        self.suspended
            .retain(|suspended| suspended.stack_pointer > stack_pointer);
        self.suspended.push(Suspended {
            interrupt,
            stack_pointer,
            beam: step.beam[1],
            latches: self.latches,
            spoiled: std::mem::take(&mut self.spoiled),
            has_met_the_ppu_latch: false,
            has_met_mmc1: false,
        });
    }

    fn resume(&mut self, step: &Step) {
        let is_this = |last: &mut Suspended| last.stack_pointer == step.after.stack_pointer;
        let Some(before) = self.suspended.pop_if(is_this) else {
            return;
        };
        let (by, beam) = (before.interrupt, step.beam[1]);
        self.spoiled = before.spoiled;
        // While the PPU renders, it moves the address by itself.
        if !before.beam.is_rendering && !beam.is_rendering {
            if before.latches.is_half_written && before.has_met_the_ppu_latch {
                self.spoiled.video_address = Some((by, WRITES_IN_AN_ADDRESS + 1));
            } else if before.beam.vram_address != beam.vram_address {
                self.spoiled.video_address = Some((by, WRITES_IN_AN_ADDRESS));
            }
        }
        if before.latches.mmc1_bits != 0 && before.has_met_mmc1 {
            self.spoiled.mmc1_bits = Some(by);
        }
        if before.latches.mmc3_register != self.latches.mmc3_register {
            self.spoiled.mmc3_register = Some(by);
        }
    }
}

fn report(by: Option<Interrupt>, harm: &str, step: &Step, findings: &mut Findings) {
    if let Some(interrupt) = by {
        findings.add(Rule::InterruptRace, interrupt.handler, |symbols| {
            let place = CodePlace::new(step.site, symbols);
            format!("the {} handler {harm} at {place}", interrupt.name())
        });
    }
}
