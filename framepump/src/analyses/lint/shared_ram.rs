//! `interrupt-race` in RAM: a handler overwrites a scratch byte, or reads half of a new word.

use std::collections::BTreeMap;

use super::{
    Check,
    findings::{Findings, Occurrence},
    rules::Rule,
};
use crate::{
    formats::place::CodePlace,
    machines::machine::{
        View,
        step::{Interrupt, Mode, Operation, Step},
    },
    memory_map::RAM_SIZE,
    units::{Address, Cycles, Site},
};

/// A byte that is read later than this after it was written may be a flag that awaits the handler.
const LIFE_OF_A_SCRATCH_BYTE: Cycles = Cycles(1_000);
const BETWEEN_THE_HALVES_OF_A_WORD: Cycles = Cycles(20);

pub(super) struct SharedRam {
    /// The time spent outside the handlers.
    clock: Cycles,
    /// The outermost handler that is running, and the stack pointer that it returns to.
    running: Option<(Visit, u8)>,
    last_visit: Option<Visit>,
    bytes: Vec<Byte>,
    low_half: Option<LowHalf>,
    /// Each is a fault unless its byte proves to be a message. With where it was read.
    overwritten: BTreeMap<Address, (Interrupt, Occurrence)>,
}

/// One run of a handler.
#[derive(Clone, Copy)]
struct Visit {
    interrupt: Interrupt,
    number: u32,
}

#[derive(Clone, Copy, Default)]
struct Byte {
    /// By the interrupted code.
    written_at: Option<Cycles>,
    /// The handler that has written it since, and the value that it found.
    lost: Option<(Interrupt, u8)>,
    /// The numbers of the last visits that used it, and that read what they had not written.
    used_in: u32,
    read_in: u32,
    /// One side means the other to read it.
    is_a_message: bool,
}

/// The last write outside the handlers.
#[derive(Clone, Copy)]
struct LowHalf {
    address: Address,
    operation: Operation,
    written_at: Cycles,
    visits_before: u32,
    /// Whether a sum has gone on since, with the same carry.
    has_carried: bool,
}

impl Default for SharedRam {
    fn default() -> Self {
        Self {
            clock: Cycles(0),
            running: None,
            last_visit: None,
            bytes: vec![Byte::default(); RAM_SIZE],
            low_half: None,
            overwritten: BTreeMap::new(),
        }
    }
}

impl Check for SharedRam {
    #[inline]
    fn step(&mut self, step: &Step, view: View, findings: &mut Findings) {
        match self.running {
            None => self.step_outside(step, view, findings),
            Some((visit, stack_pointer)) => {
                self.step_inside(visit, step);
                // A handler may also leave by starting the stack afresh.
                if step.after.stack_pointer == stack_pointer
                    || step.operation == Operation::TXS && step.leaves_stack_above(stack_pointer)
                {
                    self.running = None;
                }
            }
        }
        if let Some(interrupt) = step.interrupt.filter(|_| self.running.is_none()) {
            let number = self.visits() + 1;
            self.last_visit = Some(Visit { interrupt, number });
            self.running = self.last_visit.zip(Some(step.after.stack_pointer));
        }
    }

    fn end_run(&mut self, findings: &mut Findings) {
        for (&address, &(interrupt, read)) in &self.overwritten {
            if self.bytes[usize::from(address.0)].is_a_message {
                continue;
            }
            let finding = findings.add(Rule::InterruptRace, interrupt.handler, |symbols| {
                format!(
                    "the {} handler overwrites {}, which the interrupted code has just written and reads back at {}",
                    interrupt.name(),
                    symbols.describe(address),
                    CodePlace::new(read.site, symbols)
                )
            });
            if let Some(finding) = finding {
                (finding.frame, finding.variable) = (Some(read.frame), Some(address));
            }
        }
    }
}

impl SharedRam {
    fn visits(&self) -> u32 {
        self.last_visit.map_or(0, |visit| visit.number)
    }

    #[inline]
    fn step_inside(&mut self, visit: Visit, step: &Step) {
        for_each_read(step, |address| {
            let byte = &mut self.bytes[usize::from(address.0)];
            if byte.used_in != visit.number {
                (byte.used_in, byte.read_in) = (visit.number, visit.number);
                byte.is_a_message = true;
            }
        });
        if let Some(address) = step.written.filter(is_in_ram) {
            let byte = &mut self.bytes[usize::from(address.0)];
            byte.used_in = visit.number;
            byte.lost.get_or_insert((visit.interrupt, step.value));
        }
    }

    #[inline]
    fn step_outside(&mut self, step: &Step, view: View, findings: &mut Findings) {
        self.clock.0 += step.cycles.0;
        for_each_read(step, |address| {
            if self.bytes[usize::from(address.0)].lost.is_some() {
                self.read_what_a_handler_wrote(address, step, view, findings);
            }
        });
        match (step.operation, &mut self.low_half) {
            (Operation::ADC | Operation::SBC, Some(low)) => low.has_carried = true,
            (Operation::CLC | Operation::SEC, low) => *low = None,
            _ => {}
        }
        let Some(address) = step.written.filter(is_in_ram) else {
            return;
        };
        let byte = &mut self.bytes[usize::from(address.0)];
        (byte.written_at, byte.lost) = (Some(self.clock), None);
        let low_half = self.low_half.replace(LowHalf {
            address,
            operation: step.operation,
            written_at: self.clock,
            visits_before: self.visits(),
            has_carried: false,
        });
        if let Some((low, visit)) = low_half.zip(self.last_visit)
            && visit.number > low.visits_before
            && self.is_torn(low, step, visit)
        {
            report_a_torn_word(low.address, visit.interrupt, step.site, findings);
        }
    }

    fn read_what_a_handler_wrote(
        &mut self,
        address: Address,
        step: &Step,
        view: View,
        findings: &Findings,
    ) {
        let byte = &mut self.bytes[usize::from(address.0)];
        let Some((interrupt, kept)) = byte.lost.take() else {
            return;
        };
        let age = byte.written_at.map(|then| Cycles(self.clock.0 - then.0));
        byte.is_a_message |= age.is_none_or(|age| age > LIFE_OF_A_SCRATCH_BYTE);
        let found = match step.read == Some(address) {
            true => step.value,
            false => view.peek(address),
        };
        if found != kept {
            let read = findings.occurrence(step.site);
            self.overwritten.entry(address).or_insert((interrupt, read));
        }
    }

    /// Whether this write ends a change to a word, of which the visit read both halves.
    fn is_torn(&self, low: LowHalf, step: &Step, visit: Visit) -> bool {
        let high = low.address + 1;
        let is_one_sum = match step.operation {
            Operation::INC | Operation::DEC => step.operation == low.operation,
            _ => low.has_carried && step.stored() != Some(step.value),
        };
        let was_read = |half: Address| self.bytes[usize::from(half.0)].read_in == visit.number;
        step.written == Some(high)
            && is_one_sum
            && self.clock.0 - low.written_at.0 <= BETWEEN_THE_HALVES_OF_A_WORD.0
            && was_read(low.address)
            && was_read(high)
    }
}

/// It is only a warning, since the two bytes may be neighbours and no word.
fn report_a_torn_word(low: Address, by: Interrupt, site: Site, findings: &mut Findings) {
    let at = findings.occurrence(site);
    let finding = findings.add_warning(Rule::InterruptRace, at, |symbols| {
        format!(
            "the {} handler reads {} and the byte after it, when only the first has its new value",
            by.name(),
            symbols.describe(low)
        )
    });
    if let Some(finding) = finding {
        finding.variable = Some(low);
    }
}

/// The bytes of RAM that an instruction reads: its pointer, and its operand.
#[inline(always)]
fn for_each_read(step: &Step, mut read: impl FnMut(Address)) {
    if step.mode == Mode::IndirectY {
        let low = step.operand as u8;
        read(Address(low.into()));
        read(Address(low.wrapping_add(1).into()));
    }
    if let Some(address) = step.read.filter(is_in_ram) {
        read(address);
    }
}

fn is_in_ram(address: &Address) -> bool {
    usize::from(address.0) < RAM_SIZE
}
