//! Runs a frame on either emulator, and reports each instruction as a [`Step`].

use std::{ops::ControlFlow, sync::LazyLock};

use framepump_nes::{
    Access, AccessKind, Beam, Cycle, Executed, Mode, Nes, Observer, Operation, SkippedLaps, decode,
};

use super::{
    Machine, View,
    step::{CpuState, Interrupt, Register, Step},
};
use crate::{
    buttons::Buttons,
    formats::place::is_a_register,
    registers::{STACK, unmirrored},
    units::{Address, Cycles},
};

/// What an opcode does, and whether that is to read or write its operand, if it has one in memory.
#[derive(Clone, Copy)]
struct Kind {
    operation: Operation,
    mode: Mode,
    reads: bool,
    writes: bool,
}

static KINDS: LazyLock<[Kind; 256]> = LazyLock::new(|| {
    use Operation::*;
    std::array::from_fn(|opcode| {
        let (operation, mode) = decode(opcode as u8);
        let (reads, writes) = match operation {
            JMP | JSR => (false, false),
            STA | STX | STY | SAX | SHA | SHX | SHY | TAS => (false, true),
            ASL | LSR | ROL | ROR | INC | DEC | SLO | RLA | SRE | RRA | DCP | ISC => (true, true),
            _ => (true, false),
        };
        Kind {
            operation,
            mode,
            reads,
            writes,
        }
    })
});

/// What costs time, and so must be asked for.
#[derive(Clone, Copy)]
pub(crate) struct Wants {
    pub(crate) accesses: bool,
    pub(crate) every_lap: bool,
}

struct Tracer<F> {
    hear: F,
    wants: Wants,
    flow: ControlFlow<()>,
    /// The last steps, in a ring, of which a skipped lap is made.
    recent: [Step; SkippedLaps::LONGEST],
    latest: usize,
    began: Cycle,
}

impl Machine {
    /// Runs a whole frame, and tells `hear` of each instruction.
    #[cfg(feature = "command")]
    pub(crate) fn trace_frame(&mut self, pads: [Buttons; 2], mut hear: impl FnMut(&Step, View)) {
        let wants = Wants {
            accesses: false,
            every_lap: false,
        };
        self.run_traced(pads, wants, |step, _, view| {
            hear(step, view);
            ControlFlow::Continue(())
        });
    }

    /// Tells `hear` of each instruction once it has run, until it breaks off or the frame is over.
    /// Says whether the frame is.
    pub(crate) fn run_traced(
        &mut self,
        pads: [Buttons; 2],
        wants: Wants,
        mut hear: impl FnMut(&Step, &[Access], View) -> ControlFlow<()>,
    ) -> bool {
        match self {
            Self::Own(own) => {
                let mut tracer = Tracer {
                    hear,
                    wants,
                    flow: ControlFlow::Continue(()),
                    recent: [Step::begin(View::Own(own.nes())); SkippedLaps::LONGEST],
                    latest: 0,
                    began: Cycle::default(),
                };
                own.run(pads, Some(&mut tracer))
            }
            Self::Tetanes(tetanes) => tetanes.run(pads, |tetanes| {
                let mut step = Step::begin(View::Tetanes(tetanes));
                let (cycles, interrupt) = tetanes.run_timed_instruction();
                let view = View::Tetanes(tetanes);
                step.finish(view, cycles, interrupt);
                let accesses = if wants.accesses {
                    step.accesses(view)
                } else {
                    Vec::new()
                };
                hear(&step, &accesses, view)
            }),
        }
    }
}

impl<F: FnMut(&Step, &[Access], View) -> ControlFlow<()>> Observer for Tracer<F> {
    fn wants_accesses(&self) -> bool {
        self.wants.accesses
    }

    fn wants_every_lap(&self) -> bool {
        self.wants.every_lap
    }

    fn wants_a_stop(&self) -> bool {
        self.flow.is_break()
    }

    fn before_instruction(&mut self, nes: &Nes) {
        self.latest = (self.latest + 1) % SkippedLaps::LONGEST;
        self.recent[self.latest] = Step::begin(View::Own(nes));
        self.began = nes.now();
    }

    fn after_instruction(&mut self, nes: &Nes, executed: &Executed<'_>) {
        let step = &mut self.recent[self.latest];
        step.finish(
            View::Own(nes),
            Cycles(nes.now() - self.began),
            executed.interrupt,
        );
        self.flow = (self.hear)(step, executed.accesses, View::Own(nes));
    }

    fn skipped(&mut self, nes: &Nes, skipped: SkippedLaps) {
        let beam = [self.recent[self.latest].beam[1], nes.beam()];
        for age in (0..skipped.instructions).rev() {
            let step =
                self.recent[(self.latest + SkippedLaps::LONGEST - age) % SkippedLaps::LONGEST];
            let cycles = Cycles(step.cycles.0 * u64::from(skipped.laps));
            let laps = Step {
                skipped_laps: skipped.laps,
                cycles,
                beam,
                ..step
            };
            // Whoever would stop at these has already stopped at the lap that was run.
            let _ = (self.hear)(&laps, &[], View::Own(nes));
        }
    }
}

impl Step {
    /// The next instruction, as far as it is known before it runs.
    #[inline(always)]
    pub(super) fn begin(view: View) -> Self {
        let (site, before, beam) = (view.next_site(), view.cpu_state(), view.beam());
        let opcode = view.peek(site.address);
        let Kind {
            operation,
            mode,
            reads,
            writes,
        } = KINDS[usize::from(opcode)];
        let operand = match mode.size() {
            1 => 0,
            2 => view.peek(site.address + 1).into(),
            _ => u16::from_le_bytes([view.peek(site.address + 1), view.peek(site.address + 2)]),
        };
        let target = if reads || writes {
            view.target(mode, operand, before)
        } else {
            None
        };
        let value = match target {
            Some(address) if is_a_register(address) => 0,
            Some(address) => view.peek(address),
            None => operand as u8,
        };
        Self {
            site,
            opcode,
            operation,
            mode,
            operand,
            target,
            read: target.filter(|_| reads),
            written: target.filter(|_| writes),
            value,
            before,
            after: before,
            next: site.address,
            cycles: Cycles(0),
            skipped_laps: 0,
            interrupt: None,
            beam: [beam; 2],
        }
    }

    #[inline(always)]
    pub(super) fn finish(
        &mut self,
        view: View,
        cycles: Cycles,
        interrupt: Option<framepump_nes::Interrupt>,
    ) {
        (self.after, self.next) = (view.cpu_state(), view.next_address());
        (self.cycles, self.beam[1]) = (cycles, view.beam());
        if let Some(interrupt) = interrupt {
            self.after.stack_pointer = self.after.stack_pointer.wrapping_add(Interrupt::PUSHES);
            self.cycles.0 -= Interrupt::CYCLES.0;
            self.interrupt = Some(Interrupt {
                is_nmi: interrupt == framepump_nes::Interrupt::Nmi,
                handler: view.next_site(),
            });
        }
    }

    /// For tetanes and for a call, which do not report them: those of the operand, and the pushes.
    pub(super) fn accesses(&self, view: View) -> Vec<Access> {
        let access = |kind, Address(address), value| Access {
            kind,
            address,
            value,
        };
        let read = self.read.map(|address| {
            let loaded = Register::ALL
                .into_iter()
                .find(|&register| self.loads(register));
            access(
                AccessKind::Read,
                address,
                loaded.map_or(self.value, |register| self.after.get(register)),
            )
        });
        let written = (self.written).map(|address| {
            access(
                AccessKind::Write,
                address,
                self.stored().unwrap_or(view.peek(address)),
            )
        });
        let by_instruction = match self.operation {
            Operation::PHA | Operation::PHP => 1,
            Operation::JSR => 2,
            Operation::BRK => Interrupt::PUSHES,
            _ => 0,
        };
        let pushes = by_instruction + self.interrupt.map_or(0, |_| Interrupt::PUSHES);
        let pushed = (1..=pushes).rev().map(|depth| {
            let address = STACK + view.cpu_state().stack_pointer.wrapping_add(depth).into();
            access(AccessKind::Write, address, view.peek(address))
        });
        read.into_iter().chain(written).chain(pushed).collect()
    }
}

impl View<'_> {
    #[inline(always)]
    pub(crate) fn cpu_state(self) -> CpuState {
        match self {
            Self::Own(nes) => {
                let cpu = nes.cpu();
                CpuState {
                    a: cpu.a,
                    x: cpu.x,
                    y: cpu.y,
                    stack_pointer: cpu.stack_pointer,
                    carry: cpu.flags.carry,
                }
            }
            Self::Tetanes(tetanes) => tetanes.cpu_state(),
        }
    }

    #[inline(always)]
    pub(super) fn beam(self) -> Beam {
        match self {
            Self::Own(nes) => nes.beam(),
            Self::Tetanes(tetanes) => tetanes.beam(),
        }
    }

    #[inline(always)]
    fn target(self, mode: Mode, operand: u16, cpu: CpuState) -> Option<Address> {
        let byte = operand as u8;
        let pointer = |low: u8| {
            u16::from_le_bytes([low, low.wrapping_add(1)].map(|at| self.ram()[usize::from(at)]))
        };
        let address = match mode {
            Mode::Zero => byte.into(),
            Mode::ZeroX => byte.wrapping_add(cpu.x).into(),
            Mode::ZeroY => byte.wrapping_add(cpu.y).into(),
            Mode::Absolute => operand,
            Mode::AbsoluteX => operand.wrapping_add(cpu.x.into()),
            Mode::AbsoluteY => operand.wrapping_add(cpu.y.into()),
            Mode::IndirectX => pointer(byte.wrapping_add(cpu.x)),
            Mode::IndirectY => pointer(byte).wrapping_add(cpu.y.into()),
            Mode::Implied
            | Mode::Accumulator
            | Mode::Immediate
            | Mode::Relative
            | Mode::Indirect => return None,
        };
        Some(unmirrored(address))
    }
}
