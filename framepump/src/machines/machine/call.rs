//! Calls one routine on a whole console, in no time.

use super::{
    Machine, View,
    step::{Access, Step},
};
use crate::{
    cpu_registers::CpuRegisters,
    machines::bare_cpu::{CYCLE_LIMIT, Returned},
    units::{Address, Cycles, PrgOffset},
};

/// No code can lie here, so reaching it means that the routine has returned.
const RETURN_ADDRESS: Address = Address(0x4018);

impl View<'_> {
    /// A copy that is about to run the routine at `start.pc`. An error gives the cause.
    pub(crate) fn about_to_call(
        self,
        mut start: CpuRegisters,
        bank: Option<PrgOffset>,
    ) -> Result<Machine, String> {
        let mut copy = self.to_blind_machine();
        if let Some(offset) = bank {
            copy.switch_in(start.pc, offset)?;
        }
        for (address, byte) in start.push_return_to(RETURN_ADDRESS) {
            copy.poke(address, byte);
        }
        copy.set_registers(start);
        Ok(copy)
    }
}

impl Machine {
    /// Runs the routine at `start.pc` with interrupts and samples off. What it wrote to RAM stays;
    /// the rest of the console is as it was. An error gives the cause, and where the routine stopped.
    pub(crate) fn call(
        &mut self,
        start: CpuRegisters,
        bank: Option<PrgOffset>,
    ) -> Result<Returned, (String, Address)> {
        let mut copy = self
            .view()
            .about_to_call(start, bank)
            .map_err(|cause| (cause, start.pc))?;
        let cycles = copy.run_routine(&mut |_, _| {});
        let end = copy.view().next_address();
        if copy.view().check_for_a_jam().is_err() {
            return Err(("jammed the CPU".to_owned(), end));
        } else if end != RETURN_ADDRESS {
            return Err((format!("did not return within {CYCLE_LIMIT} cycles"), end));
        }
        *self.ram_mut() = *copy.view().ram();
        self.cartridge_ram_mut()
            .copy_from_slice(copy.cartridge_ram_mut());
        Ok(Returned {
            registers: copy.view().cpu_state().registers(),
            cycles,
        })
    }

    /// Runs a copy from [`View::about_to_call`], and tells `hear` of each instruction.
    pub(crate) fn trace_routine(&mut self, mut hear: impl FnMut(&Step, &[Access], View)) {
        let mut last: Option<(Step, Cycles)> = None;
        self.run_routine(&mut |view, now| {
            if let Some((mut step, began)) = last.replace((Step::begin(view), now)) {
                step.finish(view, Cycles(now.0 - began.0), None);
                hear(&step, &step.accesses(view), view);
            }
        });
    }

    /// `look` sees it before each instruction and after the last, with the cycles so far.
    fn run_routine(&mut self, look: &mut dyn FnMut(View, Cycles)) -> Cycles {
        let mut is_over = |view: View, cycles: u64| {
            look(view, Cycles(cycles));
            view.next_address() == RETURN_ADDRESS
                || cycles > CYCLE_LIMIT.into()
                || view.check_for_a_jam().is_err()
        };
        match self {
            Self::Own(own) => {
                let nes = own.tamper();
                let start = nes.now();
                nes.run_undisturbed(&mut |nes| is_over(View::Own(nes), nes.now() - start));
                Cycles(nes.now() - start)
            }
            Self::Tetanes(tetanes) => {
                let mut cycles = Cycles(0);
                tetanes.quieten();
                while !is_over(View::Tetanes(tetanes), cycles.0) {
                    cycles.0 += tetanes.run_instruction_without_nmi().0;
                }
                cycles
            }
        }
    }
}
