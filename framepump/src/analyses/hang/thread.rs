//! The code that runs outside the interrupts that come while it is watched, and what it waits for.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use crate::{
    analyses::listing::{BRANCH_SIZE, operand_address},
    buttons::Buttons,
    machines::machine::{
        Machine, View,
        step::{Mode, Operation, Step, decode},
    },
    units::{Address, Frames, Site},
};

/// A loop goes round at least once in this time.
pub(super) const LONGEST_LAP: Frames = Frames(70);
/// No game means to take so many IRQs in a frame with nothing between them.
const IRQS_OF_A_STORM: u32 = 50;
/// In instructions, from a branch to the jump or the return by which it leaves a loop.
const LONGEST_WAY_OUT: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wait {
    /// A branch could leave the outermost loop, and always goes this way.
    Loop { branch: Site, is_taken: bool },
    /// The `rti` after which the same IRQ comes again.
    Irq(Site),
}

#[derive(Default)]
pub(super) struct Thread {
    visits: FxHashMap<Site, Visit>,
    /// The stack pointer to which the handler that is running will return.
    interrupted_at: Option<u8>,
    /// Whether the flags come from memory or from a count, and not from a constant.
    are_flags_worked_out: bool,
    /// In the last frame, the IRQs that came straight after an `rti`, and the last such `rti`.
    storm: Option<(u32, Site)>,
    /// How long it has been watched.
    frame: Frames,
    pub(super) has_been_interrupted: bool,
    pub(super) has_been_rendering: bool,
}

struct Visit {
    step: Step,
    last_frame: Frames,
    /// For a branch, whether it has had a condition to test.
    has_a_condition: bool,
}

impl Wait {
    pub(super) fn site(self) -> Site {
        match self {
            Self::Loop { branch: site, .. } | Self::Irq(site) => site,
        }
    }

    /// Whether the game goes on waiting, if this step decides that.
    pub(super) fn goes_on_at(self, step: &Step) -> Option<bool> {
        match self {
            _ if step.site != self.site() => None,
            Self::Irq(_) => Some(step.interrupt.is_some()),
            Self::Loop { .. } if step.interrupt.is_some() => None,
            Self::Loop { branch, is_taken } => {
                Some((step.next != branch.address + BRANCH_SIZE) == is_taken)
            }
        }
    }
}

impl Thread {
    /// Gives nothing if the CPU jams.
    pub(super) fn play(&mut self, machine: &mut Machine, pads: [Buttons; 2]) -> Option<()> {
        self.storm = None;
        // A handler that has outlasted its frame may be where the game hangs.
        self.interrupted_at = None;
        machine.trace_frame(pads, |step, _| self.hear(step));
        self.frame.0 += 1;
        machine.view().check_for_a_jam().ok()
    }

    /// How many different instructions it has run.
    pub(super) fn size(&self) -> usize {
        self.visits.len()
    }

    pub(super) fn reads_nothing(&self) -> bool {
        self.steps().all(|step| step.read.is_none())
    }

    pub(super) fn has_no_choice(&self) -> bool {
        self.visits
            .values()
            .all(|visit| self.way_not_taken(visit).is_none())
    }

    pub(super) fn is_still_in(&self, wait: Wait) -> bool {
        match wait {
            Wait::Loop { branch, .. } => {
                self.frame - self.visits[&branch].last_frame <= LONGEST_LAP
            }
            Wait::Irq(_) => self.storm.is_some(),
        }
    }

    /// `code` is for reading the instructions that have not run.
    pub(super) fn wait(&self, code: View) -> Option<Wait> {
        if let Some((IRQS_OF_A_STORM.., site)) = self.storm {
            return Some(Wait::Irq(site));
        }
        // Counted so that a stack that began at 0 is at its top there.
        let height = |step: &Step| step.before.stack_pointer.wrapping_sub(1);
        let top = self.steps().map(height).max()?;
        let outermost = || {
            self.visits
                .values()
                .filter(|visit| height(&visit.step) == top)
        };
        let addresses = || outermost().map(|visit| visit.step.site.address);
        let span = addresses().min()?..=addresses().max()?;
        let waits = outermost().filter_map(|visit| {
            let (branch, other) = (visit.step.site, self.way_not_taken(visit)?);
            let is_taken = other == branch.address + BRANCH_SIZE;
            (self.leads_out(other, &span, code)).then_some(Wait::Loop { branch, is_taken })
        });
        waits.min_by_key(|wait| wait.site())
    }

    fn steps(&self) -> impl Iterator<Item = &Step> {
        self.visits.values().map(|visit| &visit.step)
    }

    fn has_run(&self, address: Address) -> bool {
        self.steps().any(|step| step.site.address == address)
    }

    /// Where a branch with a condition would go on, if it has never gone there.
    fn way_not_taken(&self, visit: &Visit) -> Option<Address> {
        let Visit {
            step,
            has_a_condition,
            ..
        } = visit;
        (*has_a_condition && step.mode == Mode::Relative).then_some(())?;
        let on = step.site.address + BRANCH_SIZE;
        let away = operand_address(step);
        [on, away].into_iter().find(|&way| !self.has_run(way))
    }

    /// Whether the code from here returns or leaves the loop's span, before it joins the loop again.
    fn leads_out(&self, mut address: Address, span: &RangeInclusive<Address>, code: View) -> bool {
        for _ in 0..LONGEST_WAY_OUT {
            if self.has_run(address) || !span.contains(&address) {
                return !span.contains(&address);
            }
            address = match decode(code.peek(address)) {
                (Operation::RTS | Operation::RTI, _) | (_, Mode::Indirect) => return true,
                (Operation::JMP, _) => code.address_at(address + 1),
                (_, mode) => address + mode.size() as u16,
            };
        }
        false
    }

    fn hear(&mut self, step: &Step) {
        self.has_been_rendering |= step.beam[1].is_rendering;
        if step.operation == Operation::RTI && step.interrupt.is_some_and(|it| !it.is_nmi) {
            let so_far = self.storm.map_or(0, |(count, _)| count);
            self.storm = Some((so_far + step.runs(), step.site));
        }
        match self.interrupted_at {
            Some(level) if step.leaves_stack_above(level.wrapping_sub(1)) => {
                self.interrupted_at = None;
            }
            Some(_) => return,
            None => self.visit(step),
        }
        if step.interrupt.is_some() {
            self.interrupted_at = Some(step.after.stack_pointer);
            self.has_been_interrupted = true;
        }
    }

    fn visit(&mut self, step: &Step) {
        use Operation::*;
        let visit = self.visits.entry(step.site).or_insert(Visit {
            step: *step,
            last_frame: self.frame,
            has_a_condition: false,
        });
        visit.last_frame = self.frame;
        visit.has_a_condition |= self.are_flags_worked_out;
        match (step.operation, step.mode) {
            (STA | STX | STY | JMP | JSR | RTS | NOP | PHA | PHP, _) | (_, Mode::Relative) => {}
            (LDA | LDX | LDY, Mode::Immediate) | (CLC | SEC | CLV, _) => {
                self.are_flags_worked_out = false;
            }
            _ => self.are_flags_worked_out = true,
        }
    }
}
